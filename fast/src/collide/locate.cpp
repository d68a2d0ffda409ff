#include <nearhit/locate.hpp>

#include "../exact/predicates.hpp"
#include "../numeric/mode.hpp"
#include "general.hpp"

namespace nearhit::detail {
namespace {

/// Negative inside, zero on the boundary, and positive outside.
int locate_in_shape(const Point& p, const Edges& shape) {
  if (shape.filled()) return locate_in(shape, p);
  if (shape.radius() > 0) return compare_to_segment(p, shape[0], {shape.radius(), 0, 0});
  return within(Edges(ShapeRef(p)), shape, 0) ? 0 : 1;
}

}  // namespace

template <class T>
Location locate_point(const Point& point, const BasicShapeRef<T>& shape) noexcept {
  if (!in_default_mode()) return again_in_default_mode(locate_point<T>, point, shape);
  int side = 1;
  if (shape.kind == Kind::polygon) {
    side = locate_in_polygon(shape, point);
  } else if (is_valid(point) && is_valid(shape)) {
    side = locate_in_shape(point, Edges(shape));
  }
  if (side == 0) return Location::boundary;
  return side < 0 ? Location::inside : Location::outside;
}

NEARHIT_INSTANTIATE(locate_point);

Side side_of(const Line& line, const Point& point) noexcept {
  if (!in_default_mode()) return again_in_default_mode(side_of, line, point);
  const Segment along{line.a, line.b};
  const int side = is_valid(along) && is_valid(point) ? orientation(along, point) : 0;
  if (side == 0) return Side::on;
  return side > 0 ? Side::left : Side::right;
}

}  // namespace nearhit::detail

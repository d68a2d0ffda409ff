#include <nearhit/locate.hpp>

#include "../exact/predicates.hpp"
#include "../numeric/mode.hpp"
#include "../shapes/convert.hpp"
#include "general.hpp"

namespace nearhit::detail {
namespace {

/// The sign of the distance from p to s, less the reach.
int compare_to_segment(const Point& p, const Segment& s, const Reach& reach) {
  if (dot_sign(s, {s.a, p}) <= 0) return compare_to_point(p, s.a, reach);
  if (dot_sign(s, {s.b, p}) >= 0) return compare_to_point(p, s.b, reach);
  return compare_to_line(p, s.a, s, reach);
}

/// Negative inside, zero on the boundary, and positive outside.
int locate_in_shape(const Edges& point, const Edges& shape) {
  if (shape.filled()) return locate_in(shape, point.vertex(0));
  if (shape.radius() > 0)
    return compare_to_segment(point.vertex(0), shape[0], {shape.radius(), 0, 0});
  return within(point, shape, 0) ? 0 : 1;
}

}  // namespace

template <class T>
Location locate(const BasicShapeRef<T>& point, const BasicShapeRef<T>& shape) noexcept {
  if (!in_default_mode()) return again_in_default_mode(locate<T>, point, shape);
  int side = 1;
  if (shape.kind == Kind::polygon) {
    side = locate_in_polygon(shape, widen(point.fixed[0]));
  } else if (is_valid(point) && is_valid(shape)) {
    side = locate_in_shape(Edges(point), Edges(shape));
  }
  if (side == 0) return Location::boundary;
  return side < 0 ? Location::inside : Location::outside;
}

template <class T>
Side orientation(const BasicShapeRef<T>& line, const BasicShapeRef<T>& point) noexcept {
  if (!in_default_mode()) return again_in_default_mode(orientation<T>, line, point);
  if (!is_valid(line) || !is_valid(point)) return Side::on;
  const int side =
      orientation(Segment{widen(line.fixed[0]), widen(line.fixed[1])}, widen(point.fixed[0]));
  if (side == 0) return Side::on;
  return side > 0 ? Side::left : Side::right;
}

template Location locate(const ShapeRef&, const ShapeRef&) noexcept;
template Location locate(const ShapeReff&, const ShapeReff&) noexcept;
template Side orientation(const ShapeRef&, const ShapeRef&) noexcept;
template Side orientation(const ShapeReff&, const ShapeReff&) noexcept;

}  // namespace nearhit::detail

// Which views are valid, and why not, in any floating-point mode.
#include <nearhit/nearhit.hpp>

#include <numeric>

#include "binary.hpp"
#include "double2.hpp"
#include "edges.hpp"

namespace nearhit::detail {
namespace {

/// A subnormal that is read as zero is finite either way.
template <class T>
bool all_finite(std::span<const BasicPoint<T>> points) {
  using namespace single;
  Mask finite = ~Mask{};
  for (const auto [x, y] : points) finite = both(finite, is_finite(both_axes({x, y})));
  return all(finite);
}

template <class T>
bool is_valid_view(const BasicShapeRef<T>& shape) {
  const auto points = shape.points();
  if (points.empty() || !all_finite(points)) return false;
  switch (shape.kind) {
    case Kind::circle:
    case Kind::capsule: return is_finite(shape.radius) && nearhit::is_valid(shape.radius);
    case Kind::box:
    case Kind::outline: return !less(points[1].x, points[0].x) && !less(points[1].y, points[0].y);
    case Kind::polygon: return rise_to(shape.ring_ends, points.size());
    case Kind::point:
    case Kind::segment:
    case Kind::triangle:
    case Kind::polyline:
    case Kind::ray:
    case Kind::line: break;
  }
  return true;
}

}  // namespace

bool is_valid(const ShapeRef& shape) noexcept { return is_valid_view(shape); }
bool is_valid(const ShapeReff& shape) noexcept { return is_valid_view(shape); }

template <class T>
const char* why_invalid(const BasicShapeRef<T>& shape) noexcept {
  const auto points = shape.points();
  if (points.empty()) return "it has no points";
  if (!all_finite(points)) return "it holds NaN or an infinity";
  if (shape_info(shape.kind).round) return "its radius must be finite and not negative";
  if (shape.kind != Kind::polygon) return "its min is past its max";
  const auto ends = shape.ring_ends;
  if (ends.front() == 0)
    return "its ring ends must rise to its count of points, and these look like starts";
  if (std::accumulate(ends.begin(), ends.end(), std::size_t{0}) == points.size())
    return "its ring ends must rise to its count of points, and these look like sizes";
  return "its ring ends must rise to its count of points";
}
template const char* why_invalid(const ShapeRef&) noexcept;
template const char* why_invalid(const ShapeReff&) noexcept;

}  // namespace nearhit::detail

// The kinds of shape, and what they have in common.
#pragma once

#include <nearhit/shapes/kinds.hpp>
#include <stdexcept>

namespace nearhit::kit {

using Kind = ShapeKind;

/// What a shape is without its radius.
enum class Core : std::uint8_t { point, segment, box, triangle, polyline, polygon, ray, line };

constexpr Core core(Kind kind) {
  switch (kind) {
    case Kind::point:
    case Kind::circle: return Core::point;
    case Kind::segment:
    case Kind::capsule: return Core::segment;
    case Kind::box:
    case Kind::outline: return Core::box;
    case Kind::triangle: return Core::triangle;
    case Kind::polyline: return Core::polyline;
    case Kind::polygon: return Core::polygon;
    case Kind::ray: return Core::ray;
    case Kind::line: return Core::line;
  }
  throw std::logic_error("a shape of no known kind");
}

inline bool is_point(Kind kind) { return core(kind) == Core::point; }
inline bool is_segment(Kind kind) { return core(kind) == Core::segment; }
inline bool is_box(Kind kind) { return core(kind) == Core::box; }
inline bool is_polygon(Kind kind) { return kind == Kind::polygon; }
inline bool is_unbounded(Kind kind) { return !is_bounded(kind); }
/// A segment, a capsule, a ray or a line.
inline bool is_straight(Kind kind) { return is_segment(kind) || is_unbounded(kind); }
/// A triangle or a polygon.
inline bool has_rings(Kind kind) {
  return core(kind) == Core::triangle || core(kind) == Core::polygon;
}
/// Those, or a polyline.
inline bool is_polygonal(Kind kind) { return has_rings(kind) || core(kind) == Core::polyline; }
inline bool has_any_size(Kind kind) { return shape_info(kind).points == 0; }
/// Whether its last point is a vector, as a ray's direction is, and not a position.
inline bool has_vector(Kind kind) { return shape_info(kind).vectors > 0; }
inline bool is_round(Kind kind) { return shape_info(kind).round; }

}  // namespace nearhit::kit

// A convex shape as a ring of vertices with unit edges, and a radius. All of this folder needs
// valid shapes and the default floating-point mode.
#pragma once

#include "../numeric/small_vector.hpp"
#include "exact_push.hpp"

namespace nearhit::detail {

/// It runs anticlockwise from the first vertex in the order of `comes_before`, and no vertex is
/// straight or repeated. A segment has two edges, and a point none.
struct Hull {
  /// With more vertices than this, it allocates.
  static constexpr std::size_t kMostInline = 32;

  struct Vertex {
    Point at;
    Point along;  // the edge that leaves it, of length 1
  };

  SmallVector<Vertex, kMostInline + 1> vertices;  // the first comes again at the end
  double radius;

  // A ray or a line is a segment with one or both ends at infinity. Both vertices hold its origin.
  unsigned far = 0;  // a bit for each vertex that is at infinity
  Segment way;       // its first edge

  [[nodiscard]] std::size_t edges() const { return vertices.size() - 1; }
  [[nodiscard]] bool has_area() const { return edges() > 2 || radius > 0; }
  [[nodiscard]] bool is_far(std::size_t i) const { return (far >> (i % 2) & 1U) != 0; }
  [[nodiscard]] Segment edge(std::size_t i) const {
    if (far != 0) return i == 0 ? way : Segment{way.b, way.a};
    return {vertices[i].at, vertices[i + 1].at};
  }
};

/// Each coordinate is good to a relative 5u, with u = 2^-53, or else it has underflowed.
inline Point direction_of(Point from, Point to) {
  const Point v = to - from;
  const bool overflows = !is_finite(std::abs(v.x) + std::abs(v.y));
  return polar(overflows ? 0.25 * to - 0.25 * from : v).unit;
}

inline void set_capsule(Hull& hull, Point a, Point b, double radius) {
  hull.radius = radius;
  if (same_point(a, b)) {
    hull.vertices.resize(1);
    hull.vertices[0] = {a, {0, 0}};
    return;
  }
  const std::array ends{a, b};
  const std::size_t first = comes_before(a, b) ? 0 : 1;
  const Point along = direction_of(ends[first], ends[1 - first]);
  hull.vertices.resize(3);
  hull.vertices[0] = hull.vertices[2] = {ends[first], along};
  hull.vertices[1] = {ends[1 - first], -1 * along};
}

inline void set_box(Hull& hull, Point low, Point high) {
  if (low.x == high.x || low.y == high.y) return set_capsule(hull, low, high, 0);
  hull.radius = 0;
  hull.vertices.resize(5);
  hull.vertices[0] = hull.vertices[4] = {low, {1, 0}};
  hull.vertices[1] = {{high.x, low.y}, {0, 1}};
  hull.vertices[2] = {high, {-1, 0}};
  hull.vertices[3] = {{low.x, high.y}, {0, -1}};
}

/// As set_hull, for the kinds that take a loop.
template <class T>
bool set_other_hull(Hull& hull, const BasicShapeRef<T>& shape, double sense);

/// Fills a new hull, unless the shape is not convex. With a `sense` of -1 it is reflected in the
/// origin, and must be bounded.
template <class T>
bool set_hull(Hull& hull, const BasicShapeRef<T>& shape, double sense = 1) {
  const auto at = [&](int i) { return sense * Point{shape.fixed[i].x, shape.fixed[i].y}; };
  switch (shape.kind) {
    case Kind::point:
    case Kind::circle: set_capsule(hull, at(0), at(0), shape.radius); return true;
    case Kind::segment:
    case Kind::capsule: set_capsule(hull, at(0), at(1), shape.radius); return true;
    case Kind::box: set_box(hull, at(sense > 0 ? 0 : 1), at(sense > 0 ? 1 : 0)); return true;
    case Kind::outline:
    case Kind::polyline: return false;
    case Kind::triangle:
    case Kind::polygon:
    case Kind::ray:
    case Kind::line: break;
  }
  return set_other_hull(hull, shape, sense);
}

/// The same, but it declines a shape for which it would allocate.
template <class T>
bool set_small_hull(Hull& hull, const BasicShapeRef<T>& shape, double sense = 1) {
  return shape.borrowed.size() <= Hull::kMostInline && set_hull(hull, shape, sense);
}

}  // namespace nearhit::detail

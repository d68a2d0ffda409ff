// A convex shape as a ring of vertices with unit edges, and a radius. All of this folder needs
// valid shapes and the default floating-point mode.
#pragma once

#include <span>

#include "../numeric/small_vector.hpp"
#include "exact_push.hpp"

namespace nearhit::detail {

/// It runs anticlockwise from the first vertex in the order of `comes_before`, and no vertex is
/// straight or repeated. A segment has two edges, and a point none.
struct Hull {
  /// With more vertices than this, it allocates.
  static constexpr std::size_t kMostInline = 32;

  /// With the edge that leaves it.
  struct Vertex {
    Point at;
    Point along;  // of length 1
    /// It rises with the edge's angle, from just past straight down, and is off by under 1.1.
    /// Integers are quicker to compare than cross products.
    std::int64_t angle;
  };
  static constexpr std::int64_t kHalfTurn = std::int64_t{1} << 46;
  /// Angles that are further apart than this are in the true order.
  static constexpr std::int64_t kAngleDoubt = 2;

  Hull() { storage.resize(2 * kMostInline); }

  /// Takes its vertices from the storage, which has room after them. The first comes again there.
  void close(std::size_t first, std::size_t count) {
    vertices = {storage.begin() + first, count + 1};
    storage[first + count] = {vertices[0].at, vertices[0].along, 4 * kHalfTurn};
  }

  std::span<const Vertex> vertices;
  SmallVector<Vertex, 2 * kMostInline> storage;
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

/// `step` needs only the signs of the edge. |y| - |x| rises at least as fast as the angle does.
inline Hull::Vertex vertex_of(simd::Double2 at, simd::Double2 step, simd::Double2 along) {
  using namespace simd;
  const Double2 size = abs(along);
  const unsigned forward = lane_bits(step > Double2(0.0));
  const unsigned backward = lane_bits(Double2(0.0) > step);
  const std::int64_t is_left = (backward | (backward >> 1U & ~forward)) & 1U;
  const auto slope = static_cast<std::int64_t>(
      with_sign(abs(Double2(1.0) - size + second(size)), second(along)).lanes[0] * 0x1p44);
  return {as_point(at), as_point(along),
          Hull::kHalfTurn / 2 + is_left * Hull::kHalfTurn + ((slope ^ -is_left) + is_left)};
}

inline Hull::Vertex vertex_of(Point at, Point next) {
  using simd::both_axes;
  return vertex_of(both_axes(at), both_axes(next) - both_axes(at),
                   both_axes(direction_of(at, next)));
}

inline void set_point(Hull& hull, Point p, double radius) {
  hull.radius = radius;
  hull.storage[0] = {p, {0, 0}, 4 * Hull::kHalfTurn};
  hull.vertices = {hull.storage.begin(), 1};
}

inline void set_capsule(Hull& hull, Point a, Point b, double radius) {
  if (same_point(a, b)) return set_point(hull, a, radius);
  hull.radius = radius;
  const Hull::Vertex forth = vertex_of(a, b);
  const bool is_left = comes_before(b, a);
  hull.storage[0] = hull.storage[2] = forth;
  hull.storage[1] = {b, -1 * forth.along,
                     forth.angle + Hull::kHalfTurn - 2 * Hull::kHalfTurn * is_left};
  hull.close(is_left, 2);
}

inline void set_box(Hull& hull, Point low, Point high) {
  if (low.x == high.x || low.y == high.y) return set_capsule(hull, low, high, 0);
  constexpr std::int64_t kQuarter = Hull::kHalfTurn / 2;
  hull.radius = 0;
  hull.storage[0] = {low, {1, 0}, kQuarter};
  hull.storage[1] = {{high.x, low.y}, {0, 1}, 2 * kQuarter};
  hull.storage[2] = {high, {-1, 0}, 3 * kQuarter};
  hull.storage[3] = {{low.x, high.y}, {0, -1}, 4 * kQuarter};
  hull.close(0, 4);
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
    case Kind::circle: set_point(hull, at(0), shape.radius); return true;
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

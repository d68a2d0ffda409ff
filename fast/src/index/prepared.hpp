// A valid shape, in doubles, with what the index needs to test it again and again.
#pragma once

#include <memory>
#include <vector>

#include "edge_tree.hpp"

namespace nearhit::detail {

/// A polyline or a polygon with more vertices than this is large, and has a tree of its edges.
inline constexpr std::size_t kMostSmall = 32;

/// It owns nothing.
struct Prepared {
  Bounds bounds;  // of its core; for a ray or a line, of nothing useful
  std::span<const Point> points;
  std::span<const std::uint32_t> ring_ends;
  const EdgeTree* tree;  // if it is large
  double radius;
  Kind kind;
};

/// The bounds are worked out here.
inline Prepared prepare(Kind kind, std::span<const Point> points,
                        std::span<const std::uint32_t> ring_ends, double radius) {
  Bounds bounds = bounds_of(points[0]);
  for (const Point p : points.subspan(1)) bounds = joined(bounds, bounds_of(p));
  return {bounds, points, ring_ends, nullptr, radius, kind};
}
Prepared prepare(Kind kind, const EdgeTree& tree);

inline ShapeRef view_of(const Prepared& shape) {
  if (shape_info(shape.kind).points == 0) return {shape.kind, {}, 0, shape.points, shape.ring_ends};
  const std::span<const Point> p = shape.points;
  return {shape.kind,
          {p[0], p.size() > 1 ? p[1] : Point{}, p.size() > 2 ? p[2] : Point{}},
          shape.radius};
}

/// Whether its core is the segment from its first point to its last.
inline bool is_capsule(Kind kind) {
  return kind == Kind::point || kind == Kind::segment || kind == Kind::circle ||
         kind == Kind::capsule;
}
inline Capsule as_capsule(const Prepared& shape) {
  return {shape.points.front(), shape.points.back(), shape.radius};
}

/// The shape of a query. The view must be valid, and outlive this.
class PreparedQuery {
 public:
  template <class T>
  explicit PreparedQuery(const BasicShapeRef<T>& shape);
  PreparedQuery(const PreparedQuery&) = delete;  // it may point into itself
  PreparedQuery& operator=(const PreparedQuery&) = delete;

  [[nodiscard]] const Prepared& shape() const { return shape_; }

 private:
  std::array<Point, kMostSmall> points_;
  std::unique_ptr<EdgeTree> tree_;
  Prepared shape_;
};

/// A shape of fixed size, in the precision T in which it came.
template <class T>
BasicShapeRef<T> narrowed(const ShapeRef& shape) {
  const auto exactly = [](Point p) {
    return BasicPoint<T>{static_cast<T>(p.x), static_cast<T>(p.y)};
  };
  return {shape.kind,
          {exactly(shape.fixed[0]), exactly(shape.fixed[1]), exactly(shape.fixed[2])},
          static_cast<T>(shape.radius)};
}

/// The same as the single call.
bool within(const Prepared& a, const Prepared& b, double r);

/// Whether p is in a triangle or a polygon, or on its boundary.
bool holds(const Prepared& polygon, Point p);

/// Whether a box that is within r of the shape's bounds is surely not within r of the shape. That
/// takes an exact test, which is tried only if the box is so small that the shape may well miss it.
bool passes_by(const Prepared& shape, const Bounds& box, double r);

/// Whether test(i, edge i) holds for some edge of the tree that may be within r of a small shape.
template <class Test>
bool any_edge_near(const EdgeTree& tree, const Prepared& small, double r, const Test& test) {
  const FurtherThan too_far(small.radius + r);
  const bool bounded = is_bounded(small.kind);
  const auto in_range = [&](const Bounds& box) { return !bounded || !too_far(box, small.bounds); };
  return tree.any_edge(
      tree.root(), [&](const Bounds& box) { return in_range(box) && !passes_by(small, box, r); },
      [&](std::uint32_t i, const Segment& s) { return in_range(bounds_of(s)) && test(i, s); });
}

}  // namespace nearhit::detail

// Plain geometry, which steers the generator, measures sizes and lays out pictures. It is exact on
// small integers and rounds elsewhere, so the oracle has the last word on every contract.
#pragma once

#include <algorithm>
#include <cmath>

#include "cases/transform.hpp"

namespace nearhit::kit {

/// Unlike plane::length, it does not overflow.
inline double norm(Point p) { return std::hypot(p.x, p.y); }
inline bool has_finite_xy(Point p) { return std::isfinite(p.x) && std::isfinite(p.y); }

inline Box enclosing(const Box& a, const Box& b) {
  return {Box::from_corners(a.min, b.min).min, Box::from_corners(a.max, b.max).max};
}

/// Zero stays zero.
inline Point unit_vector(Point v) {
  const double longer = std::max(std::abs(v.x), std::abs(v.y));
  if (longer == 0) return v;
  v = {v.x / longer, v.y / longer};
  return (1 / norm(v)) * v;
}

/// Of a ray or a line.
inline Point unit_direction(const Shape& shape) {
  const Point way = direction(shape);
  return unit_vector(has_finite_xy(way) ? way : 0.5 * last(shape) - 0.5 * first(shape));
}

namespace plane {

struct Edge {
  Point from, to;
};

inline double dot(Point p, Point q) { return p.x * q.x + p.y * q.y; }
inline double cross(Point p, Point q) { return p.x * q.y - p.y * q.x; }
inline double length(Point v) { return std::sqrt(dot(v, v)); }
inline double max_norm(Point v) { return std::max(std::abs(v.x), std::abs(v.y)); }
inline Point along(Edge edge) { return edge.to - edge.from; }
/// `v` or its opposite, whichever does not point against `way`.
inline Point toward(Point way, Point v) { return dot(way, v) < 0 ? -1 * v : v; }
inline Point rounded(Point p) { return {std::round(p.x), std::round(p.y)}; }
inline bool on_lattice(Point p) { return same(p, rounded(p)) && max_norm(p) < 0x1p53; }

/// How many equal lattice steps make up `v`. It is 1 for zero, and off the lattice.
double lattice_steps(Point v);
/// One of those steps.
Point primitive(Point v);

/// The sign is the winding.
double twice_area(const Vertices& ring);

/// The corners of the core. A ray has its origin and the point at t = 1.
Vertices corners(const Shape& shape);
/// The edges between them. A single point is an edge of no length.
std::vector<Edge> edges(const Shape& shape);

/// The point of the edge that is nearest to p.
Point foot(Edge edge, Point p);

/// By the even-odd rule.
bool encloses(std::span<const Edge> boundary, Point p);
double distance(std::span<const Edge> boundary, Point p);

/// From a to b, the axis of the widest gap or the least depth between two small convex cores.
Point separating_axis(const Shape& a, const Shape& b);

/// With every vertex and direction times `factor`.
Shape magnified(Shape shape, double factor);

}  // namespace plane
}  // namespace nearhit::kit

// Exact truth about a convex body at a position. The position is added without rounding, which the
// oracle's shapes cannot say.
#pragma once

#include <nearhit/shapes/shape_ref.hpp>
#include <vector>

namespace nearhit::bodies {

inline bool same(Point p, Point q) { return p.x == q.x && p.y == q.y; }

struct Edge {
  ShapeKind kind;  // a segment, a ray or a line
  Point start;
  Segment way;  // from one end to the other, or along a ray or a line
  Box bounds;   // with the figure's radius
};

/// All within a radius of some edges and, if it is filled, of what they enclose.
struct Figure {
  explicit Figure(const ShapeRef& shape);

  std::vector<Edge> edges;
  double radius;
  bool filled;
  Box bounds;
  double largest;  // of its numbers, a ray's direction aside
};

/// Whether the body's inside meets the obstacle.
bool overlaps(const Figure& body, Point at, const Figure& obstacle);

/// The same anywhere on the way, for a body that does not overlap it at `from`.
bool runs_into(const Figure& body, Point from, Point to, const Figure& obstacle);

/// Those that are less than `slack` from the body.
std::vector<Edge> edges_near(const Figure& body, Point at, const Figure& obstacle, double slack);

/// Whether an edge of the obstacle reaches at most `slack` past the body, along a unit normal.
bool is_behind(const Figure& body, Point at, const Figure& obstacle, const Edge& edge, Point normal,
               double slack);

}  // namespace nearhit::bodies

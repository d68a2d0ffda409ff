// One exact form of every shape: vertices, edges, what they enclose, and a radius.
#pragma once

#include <span>
#include <vector>

#include "oracle/oracle.hpp"
#include "predicates.hpp"

namespace nearhit::oracle {

using Kind = ShapeKind;

/// All points within `radius` of a core. The core is every edge, and all that the edges of any one
/// region enclose by the even-odd rule.
///
/// CGAL's own circle will not do: some of its tests take it for a curve, and others for a disc.
struct ExactShape {
  Kind kind{};
  /// Neighbours differ. A box starts at its least corner and runs counterclockwise. A ray has its
  /// origin, and a line its two points.
  std::vector<Vertex> vertices{};
  /// The index past each ring or chain. Every connected part of the edges has one.
  std::vector<std::size_t> ring_ends{};
  /// Sorted by region. A lone vertex has one of zero length. A ray or a line has one, cut short.
  std::vector<Edge> edges{};
  /// The corners, counterclockwise, of a convex core or of an outline. Otherwise it is empty.
  std::vector<Vertex> hull{};
  CGAL::Bbox_2 box{};
  Rational radius{};
  std::optional<Vector2> direction{};  // of a ray or a line that is more than a point

  [[nodiscard]] bool is_point() const { return vertices.size() == 1 && !direction; }
  [[nodiscard]] bool is_segment() const { return edges.size() == 1 && !is_point(); }
  [[nodiscard]] bool is_hollow() const { return kind == Kind::outline && hull.size() == 4; }
  [[nodiscard]] bool is_convex() const { return !hull.empty() && !is_hollow(); }
  [[nodiscard]] bool is_filled() const { return edges.front().region != Edge::kNoRegion; }
  [[nodiscard]] bool is_ray() const { return direction && kind == Kind::ray; }
  [[nodiscard]] bool is_line() const { return direction && kind == Kind::line; }

  [[nodiscard]] std::span<const Vertex> ring(std::size_t i) const {
    const std::size_t start = i == 0 ? 0 : ring_ends[i - 1];
    return std::span(vertices).subspan(start, ring_ends[i] - start);
  }
};

/// The largest of its numbers, a ray's direction aside.
double magnitude(const ShapeRef& shape);

/// A ray or a line has no edge until it is clipped.
ExactShape exact_shape(const ShapeRef& view, Unit unit = {});
ExactShape exact_point(const Vertex& p);
ExactShape exact_segment(const Vertex& p, const Vertex& q);
/// What one ring encloses. Neighbours must differ.
ExactShape exact_ring(std::span<const Vertex> ring);

/// Gives a ray or a line an edge that goes on for at least that length. Other shapes stay as they
/// are.
void clip(ExactShape& shape, const Rational& length);
/// The same, far past a point that may lie outside the case.
ExactShape clipped_past(ExactShape shape, const Point2& p, const Rational& magnitude);
/// Clips both so far out that neither their distance nor their depth in a bounded shape changes.
void clip_pair(ExactShape& a, ExactShape& b, const Rational& magnitude);

ExactShape translated(const ExactShape& shape, const Vector2& move);

/// All that a bounded shape covers on its way.
ExactShape swept(const ExactShape& shape, const Vector2& move);

bool all_collinear(std::span<const Vertex> vertices);
/// How often a walk round the ring turns back, in the order of `compare_xy`. Twice, if it is
/// convex.
int count_reversals(std::span<const Vertex> ring);

}  // namespace nearhit::oracle

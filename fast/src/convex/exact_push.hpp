// Convex cores: whether one is, exactly, and the shortest way out of one for another.
#pragma once

#include <optional>

#include "../exact/values.hpp"
#include "../shapes/edges.hpp"

namespace nearhit::detail {

/// One ring that runs anticlockwise. With no area it is its two ends, which may be one point.
struct Convex {
  const Edges& edges;
  int winding;  // 1 if the vertices are stored anticlockwise, -1 if clockwise, and 0 with no area
  Segment ends;

  [[nodiscard]] std::size_t size() const { return winding == 0 ? 2 : edges.vertex_count(); }
  [[nodiscard]] std::size_t next(std::size_t i) const { return i + 1 < size() ? i + 1 : 0; }
  [[nodiscard]] Point vertex(std::size_t i) const {
    if (winding == 0) return i == 0 ? ends.a : ends.b;
    return edges.vertex(winding > 0 ? i : size() - 1 - i);
  }
  [[nodiscard]] Segment edge(std::size_t i) const { return {vertex(i), vertex(next(i))}; }
};

/// In the order of x, and then of y.
inline bool comes_before(Point p, Point q) { return (p.x < q.x) | ((p.x == q.x) & (p.y < q.y)); }

/// A ring that always turns one way goes once round if it changes between rising and falling in
/// that order only twice.
inline std::optional<Convex> as_convex(const Edges& edges) {
  const std::size_t count = edges.vertex_count();
  if (edges.unbounded() || edges.ring_count() > 1) return {};
  const Point first = edges.vertex(0);
  std::size_t last = count - 1;
  while (last > 0 && same_point(edges.vertex(last), first)) --last;

  Segment before{edges.vertex(last), first};
  Segment ends{first, first};
  bool left = false, right = false, back = false;
  int changes = 0;
  for (std::size_t i = 1; i <= count; ++i) {
    const Segment edge{before.b, edges.vertex(i < count ? i : 0)};
    if (same_point(edge.a, edge.b)) continue;
    const int turn = cross_sign(before, edge);
    const bool changed = comes_before(before.a, before.b) != comes_before(edge.a, edge.b);
    left |= turn > 0;
    right |= turn < 0;
    back |= turn == 0 && changed;
    changes += changed ? 1 : 0;
    ends = {std::min(ends.a, edge.b, comes_before), std::max(ends.b, edge.b, comes_before)};
    before = edge;
  }
  if (!left && !right) return Convex{edges, 0, ends};
  if (!edges.filled() || (left && right) || back || changes != 2) return {};
  return Convex{edges, left ? 1 : -1, ends};
}

struct Translation {
  Vector<Wide> normal;  // of length 1: the way that the first shape moves
  Wide depth;           // zero exactly when they only touch
};

/// Of two that collide.
Translation minimum_translation(const Convex& a, const Convex& b) noexcept;

}  // namespace nearhit::detail

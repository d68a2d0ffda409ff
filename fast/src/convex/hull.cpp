#include "hull.hpp"

namespace nearhit::detail {
namespace {

using Ring = SmallVector<Point, Hull::kMostInline + 2>;

/// Fills the hull if the ring turns the same way at every vertex, and goes once round.
bool set_strictly_convex(Hull& hull, Ring& ring) {
  const std::size_t count = ring.size();
  ring.resize(count + 2);
  ring[count] = ring[0];
  ring[count + 1] = ring[1];
  std::ptrdiff_t turns = 0;
  std::size_t first = 0;
  std::size_t lowest_count = 0;
  for (std::size_t i = 1; i <= count; ++i) {
    turns += cross_sign({ring[i - 1], ring[i]}, {ring[i], ring[i + 1]});
    const bool lowest = comes_before(ring[i], ring[i - 1]) & comes_before(ring[i], ring[i + 1]);
    first += lowest * i;
    lowest_count += lowest;
  }
  if (static_cast<std::size_t>(std::abs(turns)) != count || lowest_count != 1) return false;

  hull.radius = 0;
  hull.vertices.resize(count + 1);
  const std::size_t step = turns > 0 ? 1 : count - 1;
  for (std::size_t k = 0, i = first; k < count; ++k) {
    const std::size_t next = i + step > count ? i + step - count : i + step;
    hull.vertices[k] = {ring[i], direction_of(ring[i], ring[next])};
    i = next;
  }
  hull.vertices[count] = hull.vertices[0];
  return true;
}

/// A ring that is flat, or has straight or repeated vertices, or is not convex at all.
[[gnu::noinline]] bool set_without_straight_vertices(Hull& hull, const Edges& edges, double sense) {
  const std::optional<Convex> convex = as_convex(edges);
  if (!convex) return false;
  if (convex->winding == 0) {
    set_capsule(hull, sense * convex->ends.a, sense * convex->ends.b, 0);
    return true;
  }
  Ring ring;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const Segment edge = edges[i];
    if (same_point(edge.a, edge.b)) continue;
    if (orientation(edge, edges.neighbour(i, &Edges::previous)) != 0)
      ring.push_back(sense * edge.a);
  }
  return set_strictly_convex(hull, ring);
}

void set_unbounded(Hull& hull, const Edges& edges) {
  set_capsule(hull, edges.vertex(0), edges.vertex(0), 0);
  const std::optional<Unbounded>& u = edges.unbounded();
  if (!u) return;
  set_capsule(hull, u->way.a, u->way.b, 0);
  hull.way = hull.edge(0);
  hull.far = u->is_line ? 0b11 : (comes_before(u->way.a, u->way.b) ? 0b10 : 0b01);
  for (Hull::Vertex& vertex : hull.vertices) vertex.at = u->origin;
}

}  // namespace

template <class T>
bool set_other_hull(Hull& hull, const BasicShapeRef<T>& shape, double sense) {
  if (!is_bounded(shape.kind)) {
    set_unbounded(hull, Edges(shape));
    return true;
  }
  if (shape.ring_ends.size() > 1) return false;
  const auto points = shape.points();
  if (points.size() >= 3) {
    Ring ring;
    ring.resize(points.size());
    for (std::size_t i = 0; i < points.size(); ++i)
      ring[i] = sense * Point{points[i].x, points[i].y};
    if (set_strictly_convex(hull, ring)) return true;
  }
  return set_without_straight_vertices(hull, Edges(shape), sense);
}
NEARHIT_INSTANTIATE(set_other_hull);

}  // namespace nearhit::detail

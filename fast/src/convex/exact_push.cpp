// The shortest way out is along the normal of an edge, as in the method of separating axes. Only if
// the cores are apart, and closest at a vertex of each, is it along the line between those.
#include "exact_push.hpp"

namespace nearhit::detail {
namespace {

/// Whether no vertex lies beyond `way.a` in the direction of `way`.
bool ends_at(const Convex& shape, const Segment& way) {
  for (std::size_t i = 0; i < shape.size(); ++i) {
    if (dot_sign(way, {way.a, shape.vertex(i)}) > 0) return false;
  }
  return true;
}

/// One of the shapes must be round, so that there are few pairs of vertices.
std::optional<Translation> between_vertices(const Convex& a, const Convex& b, const Reach& reach) {
  const auto longer = [](const auto& u, const auto& v) { return dot(u, u) - dot(v, v); };
  Segment nearest{b.vertex(0), a.vertex(0)};
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; j < b.size(); ++j) {
      const Segment pair{b.vertex(j), a.vertex(i)};
      if (same_point(pair.a, nearest.a) && same_point(pair.b, nearest.b)) continue;
      if (sign_of(longer, nearest, pair) > 0) nearest = pair;
    }
  }
  if (same_point(nearest.a, nearest.b) || !ends_at(b, nearest) ||
      !ends_at(a, {nearest.b, nearest.a})) {
    return std::nullopt;
  }
  const Vector<Wide> w = to_wide(nearest);
  return Translation{normalized(w),
                     -value_of(kPointExcess, nearest, reach) / (to_wide(reach) + length(w))};
}

/// Keeps the move that takes p out across edge e, if it is the shortest so far. `sense` is -1 if it
/// is the edge that moves.
void try_edge(std::optional<Translation>& best, const Segment& e, const Point& p,
              const Reach& reach, double sense) {
  const Segment to_p{e.a, p};
  const Vector<Wide> along = to_wide(e);
  const Vector<Wide> w = to_wide(to_p);
  const Wide size = length(along);
  const Wide r = to_wide(reach);
  // With no exact arithmetic the depth is good to 2^-58 of its terms, which rules out most edges.
  const Wide doubt = (abs(w.x) + abs(w.y) + r) * Wide(1, -54);
  if (best && (best->depth + doubt - r) * size < cross(along, w)) return;

  const Wide inside = value_of(kCross, e, to_p);
  // Outside the edge, r + inside / size could cancel, so it is taken in squares.
  const Wide depth = sign(inside) >= 0
                         ? r + inside / size
                         : -value_of(kLineExcess, e, to_p, reach) / (size * (r * size - inside));
  if (!best || depth < best->depth) best = {(Wide(-sense) / size) * left_of(along), depth};
}

/// Rotating calipers: as the edges of `outer` turn, the vertex of `inner` that is deepest behind
/// them moves forward.
void try_edges(std::optional<Translation>& best, const Convex& outer, const Convex& inner,
               const Reach& reach, double sense) {
  std::optional<std::size_t> deepest;
  for (std::size_t i = 0; i < outer.size(); ++i) {
    const Segment e = outer.edge(i);
    if (same_point(e.a, e.b)) continue;
    std::size_t v = deepest.value_or(0);
    for (std::size_t k = 1; !deepest && k < inner.size(); ++k) {
      if (cross_sign(e, {inner.vertex(v), inner.vertex(k)}) > 0) v = k;
    }
    for (std::size_t k = 0; k < inner.size() && cross_sign(e, inner.edge(v)) >= 0; ++k) {
      v = inner.next(v);
    }
    deepest = v;
    try_edge(best, e, inner.vertex(v), reach, sense);
  }
}

}  // namespace

Translation minimum_translation(const Convex& a, const Convex& b) noexcept {
  const Reach reach{a.edges.radius(), b.edges.radius(), 0};
  std::optional<Translation> best;
  if (!is_zero(reach)) best = between_vertices(a, b, reach);
  if (best) return *best;
  try_edges(best, b, a, reach, 1);
  try_edges(best, a, b, reach, -1);
  // Two cores that are one point have no edge, and any way will do.
  return best.value_or(Translation{{Wide(), Wide(1.0)}, to_wide(reach)});
}

}  // namespace nearhit::detail

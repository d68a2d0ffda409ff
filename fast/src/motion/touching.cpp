#include "touching.hpp"

namespace nearhit::detail {
namespace {

Touching entered_by(Touching touching) {
  touching.only_entered = true;
  return touching;
}

/// What cut the path short may be hidden by a neighbour, as a corner or a side is at the seam of
/// two tiles.
Facing from_cones(const Touching& touching, Point surface) {
  Exposure exposure;
  std::optional<Cone> of_blocker;
  touching.for_each([&](const Sum& /*sum*/, const std::optional<Cone>& cone, bool is_blocker) {
    if (cone) exposure.add(*cone);
    if (is_blocker) of_blocker = cone;
  });
  // The contact was a poor guess, so what lies there may be out of reach.
  if (!of_blocker) return touching.own;
  if (touching.near.figure.may_touch && !touching.only_entered && exposure.is_corridor())
    return from_cones(entered_by(touching), surface);
  const Facing nearest = exposure.exposed(touching.own);
  // Sliding along that surface is what was blocked, by one that is nearly parallel or by a real
  // ledge.
  if (grazes(nearest) && same_point(nearest.normal, surface)) {
    const Facing& next = nearest.angle > 0 ? of_blocker->last : of_blocker->first;
    return same_point(next.normal, surface) ? touching.own : next;
  }
  const auto order = [&](const Facing& one) {
    return std::tuple(std::abs(one.angle - nearest.angle), one.shape != touching.own.shape,
                      one.shape, one.angle);
  };
  std::optional<Facing> edge;
  std::array ends{exposure.first(), exposure.last()};
  std::array<Cover, 2> covers{};
  touching.for_each([&](const Sum& sum, const std::optional<Cone>& cone, bool /*is_blocker*/) {
    if (cone && cone->edge && exposure.admits(*cone->edge) &&
        (!edge || order(*cone->edge) < order(*edge)))
      edge = cone->edge;
    for (const int side : {0, 1}) {
      if (cone || !ends[side]) continue;
      const Point normal = ends[side]->normal;
      covers[side] = std::max(covers[side], cover_of(sum, normal, (2 * side - 1) * left_of(normal),
                                                     touching.tolerance));
    }
  });
  // A body's own side may lie on the blocker's edge but for rounding, and that edge is the surface.
  const auto snapped = [&](const Facing& one) {
    const bool is_twin = of_blocker->edge && one.normal.x != 0 && one.normal.y != 0 &&
                         std::abs(of_blocker->edge->angle - one.angle) < 0x1p-44;
    return is_twin ? *of_blocker->edge : one;
  };
  // A body may start on what it moves away from, which then hides the face on that side.
  for (const int side : {0, 1}) {
    if (covers[side] >= covers[1 - side] || !ends[side]) continue;
    const Facing& end = *ends[side];
    // One that grazes is the next stretch of the floor that it slides on.
    const bool goes_on = covers[1 - side] == Cover::inside && dot(end.normal, touching.way) < 0 &&
                         dot(end.normal, surface) > 0 && !same_point(end.normal, surface);
    if (!grazes(end) || goes_on) return snapped(end);
  }
  // The tolerance leaves a range of normals, and a flat floor's is among them.
  return edge.value_or(snapped(nearest));
}

/// A body may touch several shapes in different places, as in a gap of its own width. Their cones
/// then suggest a hollow that is not there, or the face of a shape that is not in the way. So if
/// the slide along `chosen` is blocked, this is a face along which it is free, or else one that is
/// hit.
Facing or_open_face(const Touching& touching, Point surface, const Facing& chosen) {
  const auto is_free = [&](Point normal, Point arm) {
    bool free = true;
    touching.for_each(
        [&](const Sum& sum, const std::optional<Cone>& /*cone*/, bool /*is_blocker*/) {
          free = free && cover_of(sum, normal, arm, touching.tolerance) != Cover::inside;
        });
    return free;
  };
  const Point along = left_of(chosen.normal);
  if (is_free(chosen.normal, dot(along, touching.way) < 0 ? -1 * along : along)) return chosen;

  const auto order = [](const Facing& one) {
    return std::tuple(-std::abs(one.angle), one.shape, one.angle);
  };
  std::optional<Facing> open;
  bool is_real = false;  // an edge's, or that of something in the way
  touching.for_each([&](const Sum& sum, const std::optional<Cone>& cone, bool is_blocker) {
    if (!cone) return;
    is_real |= (cone->edge && cone->edge->angle == chosen.angle) ||
               (cone->low <= chosen.angle && chosen.angle <= cone->high &&
                (is_blocker || touching.enters(sum)));
    for (const auto& [end, limit, side] :
         {std::tuple(cone->first, cone->low, -1), std::tuple(cone->last, cone->high, 1)}) {
      // Where the cone goes on past a face, that face ends here.
      const Point arm = side * left_of(end.normal);
      if (std::abs(limit - end.angle) < 0x1p-16 && !grazes(end) &&
          dot(arm, touching.way) > kGrazing && (!open || order(end) < order(*open)) &&
          is_free(end.normal, arm))
        open = end;
    }
  });
  if (!open && is_real) return chosen;
  const Facing other = open ? *open : from_cones(entered_by(touching), surface);
  // Nearly level faces are a seam, where the tolerance has had its say.
  return std::abs(other.angle - chosen.angle) > 0x1p-4 ? other : chosen;
}

}  // namespace

Facing exposed_normal(const Touching& touching, Point surface) {
  const Facing chosen = from_cones(touching, surface);
  return touching.near.figure.may_touch ? or_open_face(touching, surface, chosen) : chosen;
}

}  // namespace nearhit::detail

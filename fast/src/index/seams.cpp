#include "seams.hpp"

#include "../convex/exposure.hpp"
#include "../distance/first_hit.hpp"

namespace nearhit::detail {
namespace {

/// Calls visit(hull) for a small shape if it is convex, and otherwise for each of its edges.
template <class Visit>
void for_each_hull(const ShapeRef& shape, double sense, const Visit& visit) {
  Hull hull;
  if (set_hull(hull, shape, sense)) return visit(hull);
  const Edges edges(shape);
  for (std::size_t i = 0; i < edges.size(); ++i) {
    set_capsule(hull, sense * edges[i].a, sense * edges[i].b, 0);
    visit(hull);
  }
}

}  // namespace

template <class T>
BasicPoint<T> normal_at_seam(const World& world, const Prepared& query, Point direction,
                             std::span<const Contender> contenders, const Contender& first,
                             BasicPoint<T> normal) {
  const auto is_apart_from_first = [&](const Contender& other) {
    return other.shape != first.shape && !are_level(world, first, other);
  };
  if (std::ranges::none_of(contenders, is_apart_from_first)) return normal;
  const auto moving_of = [&](const Contender& c) { return piece_of(query, c.query_edge); };
  const auto still_of = [&](const Contender& c) { return piece_of(world.shapes[c.shape], c.edge); };
  const Edges moving(moving_of(first));
  const Edges still(still_of(first));
  const auto hit =
      first_hit(moving, {direction, {moving.radius(), still.radius(), 0}, false}, still);
  if (!hit) return normal;
  const Point move = to_point(hit->t * to_wide(from_zero(direction)));
  const double tolerance = 8 * ulp<double>(std::max(largest_number(moving), largest(move)));
  if (!is_finite(tolerance)) return normal;

  const Point way = polar(direction).unit;
  const Facing own = facing(in_doubles(normal), way, first.shape);
  Exposure exposure;
  bool sees_own = false;
  for (const Contender& contender : contenders) {
    for_each_hull(moving_of(contender), -1, [&](const Hull& reflected) {
      for_each_hull(still_of(contender), 1, [&](const Hull& hull) {
        const Sum sum(reflected, hull, move, std::min(0x1p53 * tolerance, kNoLimit));
        const std::optional<Cone> cone = cone_of(sum, way, tolerance, contender.shape);
        if (cone) exposure.add(*cone);
        sees_own |= cone && contender.shape == first.shape;
      });
    });
  }
  if (!sees_own) return normal;
  const Facing exposed = exposure.exposed(own);
  const bool is_same = std::abs(exposed.angle - own.angle) < 4 * std::numeric_limits<T>::epsilon();
  return is_same || grazes(exposed) ? normal : narrow<T>(exposed.normal);
}
NEARHIT_INSTANTIATE(normal_at_seam);

}  // namespace nearhit::detail

// Ray casts and shape casts. The search finds the piece that is hit first, and the single call
// gives the numbers.
#include "../numeric/mode.hpp"
#include "impact.hpp"
#include "seams.hpp"

namespace nearhit::detail {
namespace {

template <class T>
BasicRayHit<T> first_on_ray(const World& world, const BasicRay<T>& ray, T max_t,
                            const Filter& filter) {
  const Point origin = widened(ray.origin);
  const Point direction = widened(ray.direction);
  if (!is_finite(origin.x) || !is_finite(origin.y) || !is_finite(direction.x) ||
      !is_finite(direction.y) || !(max_t >= 0)) {
    return {HitStatus::invalid, kNoShape, 0, {}};
  }
  const Prepared start{bounds_of(origin), {&origin, 1}, {}, nullptr, 0, Kind::point};
  Impact measure(direction, false);
  const Enclosure end = measure.at(max_t);
  const BranchAndBound search(world, start, filter, measure, std::min(end.high, kNoLimit));
  if (search.touched() != kNoShape) return {HitStatus::hit, search.touched(), 0, {}};
  if (search.contenders().empty()) return {HitStatus::miss, kNoShape, 0, {}};
  const Contender first = search.winner();
  if (is_finite(max_t) && first.estimate.high >= end.low) {
    const std::optional<Surd> t = search.exact(first);
    if (!t || compare(*t, exact_time(max_t)) > 0) return {HitStatus::miss, kNoShape, 0, {}};
  }
  BasicRayCast<T> cast = cast_ray(ray, piece_in<T>(world, first));
  // Whether a tiny t is good enough depends on the largest number of the whole shape.
  if (cast.status == HitStatus::out_of_range)
    cast = cast_ray(ray, world.shapes.view<T>(first.shape));

  return {cast.status, first.shape, std::min(cast.t, max_t),
          normal_at_seam(world, start, direction, search.contenders(), first, cast.normal)};
}

/// An edge with the one before and the one after, which the normal depends on where corner meets
/// corner.
std::array<Point, 4> with_neighbours(const Edges& edges, std::size_t edge) {
  const std::size_t end = edges.next(edge);
  return {edges.neighbour(edge, &Edges::previous), edges.vertex(edge), edges.vertex(end),
          edges.neighbour(end, &Edges::next)};
}

/// The lowest shape that this one collides with after a move, or kNoShape.
template <class T>
std::uint32_t in_the_way(const World& world, BasicShapeRef<T> shape, BasicPoint<T> move,
                         const Filter& filter) {
  SmallVector<BasicPoint<T>, kMostSmall> points;
  for (const BasicPoint<T> p : shape.borrowed) points.push_back({p.x + move.x, p.y + move.y});
  for (BasicPoint<T>& p : shape.fixed) p = {p.x + move.x, p.y + move.y};
  shape.borrowed = {points.begin(), points.size()};
  std::uint32_t lowest = kNoShape;
  if (is_valid(shape))
    for_each_within(world, PreparedQuery(shape).shape(), 0, filter,
                    [&](std::uint32_t i) { lowest = std::min(lowest, i); });
  return lowest;
}

/// Rounding can put the moved shape on one that the move itself misses. Each round stops short of
/// one of those, and a second is rare. The last resort is not to move, since the start is clear.
template <class T>
BasicPoint<T> clear_of_all(const World& world, const BasicShapeRef<T>& shape, BasicPoint<T> stop,
                           const Filter& filter) {
  for (int round = 0; round < 256; ++round) {
    const std::uint32_t other = in_the_way(world, shape, stop, filter);
    if (other == kNoShape) return stop;
    stop = cast_valid(shape, stop, world.shapes.view<T>(other)).stop;
  }
  return {};
}

template <class T>
BasicShapeHit<T> cast_shape(const World& world, const BasicShapeRef<T>& shape,
                            const BasicPoint<T>& move, const Filter& filter) {
  if (!is_valid(shape) || !is_bounded(shape.kind) || !is_valid(move)) {
    return {HitStatus::invalid, kNoShape, 0, {}, {}};
  }
  const PreparedQuery query(shape);
  Impact measure(widened(move), true);
  const BranchAndBound search(world, query.shape(), filter, measure, measure.at(1).high);
  if (search.touched() != kNoShape) return {HitStatus::hit, search.touched(), 0, {}, {}};
  if (search.contenders().empty())
    return {HitStatus::miss, kNoShape, 1, {}, clear_of_all(world, shape, move, filter)};

  const Contender first = search.winner();
  BasicShapeRef<T> still = world.shapes.view<T>(first.shape);
  std::array<BasicPoint<T>, 4> corners{};
  if (world.shapes[first.shape].tree != nullptr) {
    std::ranges::transform(with_neighbours(Edges(still), first.edge), corners.begin(), narrow<T>);
    still = BasicPolyline<T>{corners};
  }
  const BasicShapeCast<T> cast = cast_valid(shape, move, still);

  return {
      cast.status, first.shape, cast.t,
      normal_at_seam(world, query.shape(), widened(move), search.contenders(), first, cast.normal),
      clear_of_all(world, shape, cast.stop, filter)};
}

}  // namespace

template <class T>
BasicRayHit<T> index_ray_cast(const World& world, const BasicRay<T>& ray, T max_t,
                              const Filter& filter) {
  return with_default_mode([&] { return first_on_ray(world, ray, max_t, filter); });
}

/// t is one of the two numbers next to the true one, so only a tie needs the index's exact order.
template <class T>
BasicRayCast<T> cast_ray_up_to(const BasicRay<T>& ray, const BasicShapeRef<T>& shape, T max_t) {
  if (!is_valid(max_t)) return {HitStatus::invalid, 0, {}};
  const BasicRayCast<T> cast = cast_ray(ray, shape);
  if (cast.status == HitStatus::invalid || less(cast.t, max_t)) return cast;
  const bool reached =
      !less(max_t, cast.t) && BasicIndex<T>{shape}.ray_cast(ray, max_t).shape != kNoShape;
  return reached ? cast : BasicRayCast<T>{HitStatus::miss, 0, {}};
}

template <class T>
BasicShapeHit<T> index_shape_cast(const World& world, const BasicShapeRef<T>& shape,
                                  const BasicPoint<T>& move, const Filter& filter) {
  return with_default_mode([&] { return cast_shape(world, shape, move, filter); });
}

NEARHIT_INSTANTIATE(index_ray_cast);
NEARHIT_INSTANTIATE(cast_ray_up_to);
NEARHIT_INSTANTIATE(index_shape_cast);

}  // namespace nearhit::detail

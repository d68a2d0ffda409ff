// A sweep is the first leg of a step.
#include <nearhit/motion.hpp>

#include "../numeric/mode.hpp"
#include "../shapes/cores.hpp"
#include "first_stop.hpp"
#include "step.hpp"

namespace nearhit::detail {
namespace {

/// The circle must start clear.
template <class T>
BasicSweep<T> first_leg(const BasicCircle<T>& circle, const BasicPoint<T>& to,
                        ShapeRefs<T> shapes) {
  const Disc<T> disc(circle.radius);
  const ListedShapes listed(shapes);
  Neighbourhood near(disc, listed);
  const std::optional<Blocked> hit = first_stop(near, {{widened(circle.center), widened(to)}});
  if (!hit) return {SweepStatus::miss, to, 1, {}};
  return {SweepStatus::hit, narrow<T>(hit->stop.position), static_cast<T>(hit->stop.fraction),
          narrow<T>(hit->normal)};
}

/// The same for a shape that it hits, and that is one piece. That has no neighbours to search.
template <class T>
BasicSweep<T> hit_on_one_piece(const BasicCircle<T>& circle, const BasicPoint<T>& to,
                               const BasicShapeRef<T>& shape) {
  const Disc<T> disc(circle.radius);
  const Piece piece = whole_piece(shape, {});
  const Leg leg({in_doubles(circle.center), in_doubles(to)});
  std::optional<Point> normal;
  const Stop stop = stop_before(disc, piece, leg, 1, &normal);
  return {SweepStatus::hit, narrow<T>(stop.position), static_cast<T>(stop.fraction),
          narrow<T>(normal ? *normal : normal_at(disc, piece, leg, stop.position))};
}

}  // namespace

template <class S, class T>
BasicSweep<T> tuned_sweep(const BasicCircle<T>& circle, const BasicPoint<T>& to,
                          const S& shape) noexcept {
  if (!in_default_mode()) return again_in_default_mode(tuned_sweep<S, T>, circle, to, shape);
  const BasicCapsule<T> path{circle.center, to, circle.radius};
  if (!collides(path, shape)) {
    if (!is_valid(path) || !is_valid(shape)) return {SweepStatus::invalid, circle.center, 0, {}};
    return {SweepStatus::miss, to, 1, {}};
  }
  if (const auto start = contact(circle, shape)) {
    return {SweepStatus::overlapping_start, circle.center, 0, start->normal};
  }
  const BasicShapeRef<T> only = shape;
  return kKindOf<S> == Kind::outline ? first_leg<T>(circle, to, {&only, 1})
                                     : hit_on_one_piece(circle, to, only);
}

template <class T>
BasicSweep<T> sweep_among(const BasicCircle<T>& circle, const BasicPoint<T>& to,
                          ShapeRefs<T> shapes) noexcept {
  if (!in_default_mode()) return again_in_default_mode(sweep_among<T>, circle, to, shapes);
  if (shapes.size() == 1 && is_simple(shapes[0].kind))
    return visit_simple(shapes[0], [&](const auto& only) { return tuned_sweep(circle, to, only); });
  if (!is_valid(circle) || !is_valid(to) || !all_valid(shapes))
    return {SweepStatus::invalid, circle.center, 0, {}};
  if (const auto start = contact(circle, shapes)) {
    return {SweepStatus::overlapping_start, circle.center, 0, start->normal};
  }
  return first_leg(circle, to, shapes);
}
NEARHIT_INSTANTIATE(sweep_among);

#define NEARHIT_SWEEP(S, T)                                                       \
  template BasicSweep<T> tuned_sweep(const BasicCircle<T>&, const BasicPoint<T>&, \
                                     const S&) noexcept;
#define NEARHIT_BOTH_PRECISIONS(S, ...) NEARHIT_SWEEP(S, double) NEARHIT_SWEEP(S##f, float)
NEARHIT_SIMPLE_SHAPES(NEARHIT_BOTH_PRECISIONS, )

}  // namespace nearhit::detail

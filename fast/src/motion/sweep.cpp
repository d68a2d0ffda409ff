#include <nearhit/motion.hpp>
#include <utility>

#include "../numeric/mode.hpp"
#include "../shapes/edges.hpp"
#include "surroundings.hpp"

namespace nearhit::detail {
namespace {

/// A triangle, a polyline or a polygon cuts the path with its edges, since the start is outside it.
template <class T>
bool cut_by(Stop& stop, const Capsule& path, const BasicShapeRef<T>& shape) {
  const auto cut = [&](const auto& part) { return cut_short<T>(stop, path, widened(part)); };
  if (is_simple(shape.kind)) return visit_simple(shape, cut);
  if (!is_bounded(shape.kind)) return cut_at_unbounded<T>(stop, path, widened(shape));
  const Edges edges(shape);
  bool shortened = false;
  for (std::size_t i = 0; i < edges.size(); ++i) shortened |= cut(edges[i]);
  return shortened;
}

template <class T>
BasicSweep<T> hit_at(const Stop& stop) {
  return {SweepStatus::hit, narrow<T>(stop.position), static_cast<T>(stop.fraction),
          narrow<T>(stop.touch.normal)};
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
  Stop stop{widened(to)};
  stop_before<T>(stop, widened(path), widened(shape));
  return hit_at<T>(stop);
}

template <class T>
BasicSweep<T> sweep_among(const BasicCircle<T>& circle, const BasicPoint<T>& to,
                          ShapeRefs<T> shapes) noexcept {
  if (!in_default_mode()) return again_in_default_mode(sweep_among<T>, circle, to, shapes);
  const Capsule path{widened(circle.center), widened(to), circle.radius};
  if (!is_valid(path) || !all_valid(shapes)) return {SweepStatus::invalid, circle.center, 0, {}};
  if (const auto start = contact(circle, shapes)) {
    return {SweepStatus::overlapping_start, circle.center, 0, start->normal};
  }
  Stop stop{path.b};
  // The rounded end of a shortened path can land on a shape that the longer path missed.
  for (bool shortened = true; std::exchange(shortened, false);) {
    for (const BasicShapeRef<T>& shape : shapes) shortened |= cut_by(stop, path, shape);
  }
  return is_hit(stop) ? hit_at<T>(stop) : BasicSweep<T>{SweepStatus::miss, to, 1, {}};
}
template Sweep sweep_among(const Circle&, const Point&, ShapeRefs<double>) noexcept;
template Sweepf sweep_among(const Circlef&, const Pointf&, ShapeRefs<float>) noexcept;

#define NEARHIT_SWEEP(S, T)                                                       \
  template BasicSweep<T> tuned_sweep(const BasicCircle<T>&, const BasicPoint<T>&, \
                                     const S&) noexcept;
#define NEARHIT_BOTH_PRECISIONS(S, ...) NEARHIT_SWEEP(S, double) NEARHIT_SWEEP(S##f, float)
NEARHIT_SIMPLE_SHAPES(NEARHIT_BOTH_PRECISIONS, )

}  // namespace nearhit::detail

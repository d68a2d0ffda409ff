#include <nearhit/motion.hpp>

#include "../numeric/mode.hpp"
#include "path.hpp"

namespace nearhit {

template <detail::SimpleShape S, class T>
BasicSweep<T> sweep(const BasicCircle<typename S::Number>& circle,
                    const BasicPoint<typename S::Number>& to, const S& shape) noexcept {
  using namespace detail;
  if (!in_default_mode()) return again_in_default_mode(sweep<S, T>, circle, to, shape);
  const BasicCapsule<T> path{circle.center, to, circle.radius};
  if (!collides(path, shape)) {
    if (!is_valid(path) || !is_valid(shape)) return {SweepStatus::invalid, circle.center, 0, {}};
    return {SweepStatus::miss, to, 1, {}};
  }
  if (const auto start = contact(circle, shape)) {
    return {SweepStatus::overlapping_start, circle.center, 0, start->normal};
  }
  Stop stop{widen(to)};
  stop_before<T>(stop, widen(path), widen(shape));
  return {SweepStatus::hit, narrow<T>(stop.position), static_cast<T>(stop.fraction),
          narrow<T>(stop.touch.normal)};
}

#define NEARHIT_SWEEP(S, T) \
  template BasicSweep<T> sweep<S>(const BasicCircle<T>&, const BasicPoint<T>&, const S&) noexcept;
#define NEARHIT_BOTH_PRECISIONS(S, ...) NEARHIT_SWEEP(S, double) NEARHIT_SWEEP(S##f, float)
NEARHIT_SIMPLE_SHAPES(NEARHIT_BOTH_PRECISIONS, )

}  // namespace nearhit

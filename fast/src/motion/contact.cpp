// contact, and bump_back from one shape.
#include <nearhit/motion.hpp>

#include "../numeric/mode.hpp"
#include "penetration.hpp"
#include "quick_bump.hpp"

namespace nearhit::detail {
namespace {

/// Tries ever wider margins until the exact test agrees. A margin fails only if it is below the
/// error of the move, so the next one overshoots by no more than that error.
template <class T, class S>
[[gnu::noinline]] std::optional<BasicCircle<T>> bump_carefully(const Circle& circle,
                                                               const S& shape) {
  if (!is_valid(circle) || !is_valid(shape)) return std::nullopt;
  // The circle's own ulps come first, so that a huge wall does not fling it far away.
  double margin = ulp<T>(largest(circle));
  Circle moved = circle;
  for (int attempt = 1; collides(moved, shape); ++attempt, margin *= 2) {
    if (attempt == 12) margin = std::max(margin, ulp<T>(largest(shape)));
    moved.center = rounded<T>(penetration(shape, circle, margin).centre);
  }
  if (!is_valid(moved)) return std::nullopt;
  return {{narrow<T>(moved.center), static_cast<T>(circle.radius)}};
}

}  // namespace

template <class S, class T>
std::optional<BasicContact<T>> tuned_contact(const BasicCircle<T>& circle,
                                             const S& shape) noexcept {
  if (!in_default_mode()) return again_in_default_mode(tuned_contact<S, T>, circle, shape);
  if (!collides(circle, shape)) return std::nullopt;
  const Penetration overlap = penetration(widened(shape), widened(circle), 0);
  return {{narrow<T>(overlap.normal), static_cast<T>(overlap.depth)}};
}

template <class S, class T>
NEARHIT_FLATTEN std::optional<BasicCircle<T>> tuned_bump_back(const BasicCircle<T>& circle,
                                                              const S& shape) noexcept {
  if (!in_default_mode()) return again_in_default_mode(tuned_bump_back<S, T>, circle, shape);
  const auto quick = simd::quick_bump<T>(widened(circle), widened(shape));
  if (!simd::all(quick.decided)) [[unlikely]] {
    return bump_carefully<T>(widened(circle), widened(shape));
  }
  return {{narrow<T>({quick.centre.lanes[0], quick.centre.lanes[1]}), circle.radius}};
}

#define NEARHIT_CONTACTS(S, T)                                                                     \
  template std::optional<BasicContact<T>> tuned_contact(const BasicCircle<T>&, const S&) noexcept; \
  template std::optional<BasicCircle<T>> tuned_bump_back(const BasicCircle<T>&, const S&) noexcept;
#define NEARHIT_BOTH_PRECISIONS(S, ...) NEARHIT_CONTACTS(S, double) NEARHIT_CONTACTS(S##f, float)
NEARHIT_SIMPLE_SHAPES(NEARHIT_BOTH_PRECISIONS, )

}  // namespace nearhit::detail

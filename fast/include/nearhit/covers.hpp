// Whether one circle holds all of another. The answer is exact, and all that collides.hpp says of
// its calls holds here too.
#pragma once

#include <nearhit/collides.hpp>

namespace nearhit {

namespace detail {
bool circle_covers(const Circle& a, const Circle& b) noexcept;
}  // namespace detail

/// Whether every point of `b` is in `a`, so `b` may touch its boundary from inside.
/// Under NDEBUG, false if a shape is invalid.
template <AnyShape A, AnyShape B>
NEARHIT_CHECKED [[nodiscard]] bool covers(const A& a, const B& b) noexcept {
  static_assert(detail::may_be<A>(ShapeKind::circle) && detail::may_be<B>(ShapeKind::circle),
                "nearhit::covers takes two circles");
  NEARHIT_REQUIRE_KIND("covers", a, Circle);
  NEARHIT_REQUIRE_KIND("covers", b, Circle);
  return detail::circle_covers(detail::as<Circle>(a), detail::as<Circle>(b));
}

}  // namespace nearhit

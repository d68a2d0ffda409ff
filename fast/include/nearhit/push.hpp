// The shortest move that takes one convex shape out of another. All that distance.hpp says of its
// calls holds here too.
//
// A polygon is convex if it has one ring, which goes once round and never turns the other way or
// back on itself, or which lies on one line. Any other gives `not_convex`.
#pragma once

#include <nearhit/distance.hpp>
#include <nearhit/hit_status.hpp>

namespace nearhit {

/// The vectors are zero unless the status is `hit`.
template <class T>
struct BasicPush {
  HitStatus status;
  BasicPoint<T> move;    // of the first shape
  BasicPoint<T> normal;  // the move's direction, of length 1, even if the move is zero
};
using Push = BasicPush<double>;
using Pushf = BasicPush<float>;

namespace detail {
template <class T>
BasicPush<T> find_push(const BasicShapeRef<T>& a, const BasicShapeRef<T>& b, bool clear) noexcept;

template <class T>
BasicPush<T> push(const BasicShapeRef<T>& a, const BasicShapeRef<T>& b, bool clear) noexcept {
  if (!may_be_convex(a.kind) || !may_be_convex(b.kind)) return {HitStatus::invalid, {}, {}};
  return find_push(a, b, clear);
}
}  // namespace detail

/// The shortest move after which `a` only touches `b`, rounded. It is zero if they only touch now.
template <AnyShape A, AnyShape B, class T = NumberOf<A, B>>
[[nodiscard]] BasicPush<T> push(const A& a, const B& b) noexcept {
  static_assert(detail::may_be<A>(may_be_convex) && detail::may_be<B>(may_be_convex),
                "nearhit::push takes convex shapes: no outline, polyline, ray or line");
  return detail::push(detail::ref_in<T>(a), detail::ref_in<T>(b), false);
}

/// The same move, longer by at most twice kUlps. Adding it to each point of `a`, with one rounding
/// a coordinate, gives a valid shape that does not collide with `b`.
template <AnyShape A, AnyShape B, class T = NumberOf<A, B>>
[[nodiscard]] BasicPush<T> push_clear(const A& a, const B& b) noexcept {
  static_assert(detail::may_be<A>(may_be_convex) && detail::may_be<B>(may_be_convex),
                "nearhit::push_clear takes convex shapes: no outline, polyline, ray or line");
  return detail::push(detail::ref_in<T>(a), detail::ref_in<T>(b), true);
}

}  // namespace nearhit

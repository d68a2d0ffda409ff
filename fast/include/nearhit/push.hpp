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
template <class S>
concept ConvexShape = TypedShape<S> && may_be_convex(kKindOf<S>);

template <class T>
BasicPush<T> push(const BasicShapeRef<T>& a, const BasicShapeRef<T>& b) noexcept;
template <class T>
BasicPush<T> push_clear(const BasicShapeRef<T>& a, const BasicShapeRef<T>& b) noexcept;
}  // namespace detail

/// The shortest move after which `a` only touches `b`, rounded. It is zero if they only touch now.
template <detail::ConvexShape A, detail::ConvexShape B>
requires detail::Alike<A, B>
[[nodiscard]] BasicPush<typename A::Number> push(const A& a, const B& b) noexcept {
  return detail::push(BasicShapeRef(a), BasicShapeRef(b));
}

/// The same move, longer by at most twice kUlps. Adding it to each point of `a`, with one rounding
/// a coordinate, gives a valid shape that does not collide with `b`.
template <detail::ConvexShape A, detail::ConvexShape B>
requires detail::Alike<A, B>
[[nodiscard]] BasicPush<typename A::Number> push_clear(const A& a, const B& b) noexcept {
  return detail::push_clear(BasicShapeRef(a), BasicShapeRef(b));
}

}  // namespace nearhit

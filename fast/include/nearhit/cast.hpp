// The first hit of a ray, or of a shape that moves in a straight line. All that distance.hpp says
// of its calls holds here too.
#pragma once

#include <nearhit/distance.hpp>
#include <nearhit/hit_status.hpp>
#include <nearhit/shapes/ray.hpp>

namespace nearhit {

template <class T>
struct BasicRayCast {
  HitStatus status;
  T t;                   // the first hit is at origin + t * direction
  BasicPoint<T> normal;  // of length 1, or zero if the ray starts on the shape
};
using RayCast = BasicRayCast<double>;
using RayCastf = BasicRayCast<float>;

template <class T>
struct BasicShapeCast {
  HitStatus status;
  T t;                   // the fraction of the move at which they first touch; 1 on a miss
  BasicPoint<T> normal;  // of length 1, or zero on a miss and if they collide at the start
  BasicPoint<T> stop;    // the part of the move that is safe to make
};
using ShapeCast = BasicShapeCast<double>;
using ShapeCastf = BasicShapeCast<float>;

namespace detail {
template <class T>
BasicRayCast<T> cast_ray(const BasicRay<T>& ray, const BasicShapeRef<T>& shape) noexcept;
template <class T>
BasicRayCast<T> cast_ray_up_to(const BasicRay<T>& ray, const BasicShapeRef<T>& shape, T max_t);
template <class T>
BasicShapeCast<T> shape_cast(const BasicShapeRef<T>& a, const BasicPoint<T>& move,
                             const BasicShapeRef<T>& b) noexcept;
}  // namespace detail

/// t is one of the two numbers next to the true one, and 0 if the origin is on the shape. The
/// status is `out_of_range` if t is infinite, or so small that its rounding moves the hit by half
/// of kUlps. The direction may have any length, and does not count as an input for kUlps.
///
/// The normal points out of the shape, and faces the ray where the shape has no width. Of two edges
/// at nearly the same t, either may be taken. At a vertex it may point back along the ray.
template <AnyShape S, detail::StandsFor<BasicRay<NumberOf<S>>> R = BasicRay<NumberOf<S>>,
          class T = NumberOf<R, S>>
[[nodiscard]] BasicRayCast<T> ray_cast(const R& ray, const S& shape) noexcept {
  static_assert(detail::may_be<R>(ShapeKind::ray),
                "nearhit::ray_cast takes a ray, and then any shape");
  return detail::cast_ray(detail::as<BasicRay<T>>(ray), detail::ref_in<T>(shape));
}

/// The same, for t from 0 to `max_t`, exactly. A NaN or negative `max_t` is invalid. Where t rounds
/// to `max_t`, the exact comparison allocates.
template <AnyShape S, detail::StandsFor<BasicRay<NumberOf<S>>> R = BasicRay<NumberOf<S>>,
          class T = NumberOf<R, S>, std::convertible_to<T> Limit>
[[nodiscard]] BasicRayCast<T> ray_cast(const R& ray, const S& shape, Limit max_t) {
  static_assert(detail::may_be<R>(ShapeKind::ray),
                "nearhit::ray_cast takes a ray, and then any shape");
  return detail::cast_ray_up_to(detail::as<BasicRay<T>>(ray), detail::ref_in<T>(shape),
                                detail::number_in<T>(max_t));
}

/// Moves `a` by t * move, for t from 0 to 1. t and the normal are as for a ray against `b`.
///
/// Adding `stop` to each point of `a`, with one rounding a coordinate, gives a shape that does not
/// collide with `b`, unless they collide at the start, when it is zero. It is the whole move if
/// that misses and ends clear. Otherwise it is a part of the move that ends within kUlps of
/// touching. If a hit's stop takes `a` past the largest number, the status is `out_of_range`, and t
/// and the normal are still right.
template <AnyShape A, AnyShape B,
          detail::StandsFor<BasicPoint<NumberOf<A, B>>> P = BasicPoint<NumberOf<A, B>>,
          class T = NumberOf<A, P, B>>
[[nodiscard]] BasicShapeCast<T> shape_cast(const A& a, const P& move, const B& b) noexcept {
  static_assert(detail::may_be<A>(is_bounded) && detail::may_be<P>(ShapeKind::point) &&
                    detail::may_be<B>(is_bounded),
                "nearhit::shape_cast takes a shape, a point and a shape: no ray or line");
  return detail::shape_cast(detail::ref_in<T>(a), detail::as<BasicPoint<T>>(move),
                            detail::ref_in<T>(b));
}

}  // namespace nearhit

// The part of a segment, a ray, a line or a box that is in a convex shape. All that push.hpp says
// of its calls holds here too.
#pragma once

#include <nearhit/distance.hpp>
#include <nearhit/hit_status.hpp>

namespace nearhit {

/// The points are zero unless the status is `hit`.
template <class T>
struct BasicClip {
  HitStatus status;
  BasicPoint<T> a, b;  // the ends, in the first shape's direction, or a box's min and max
};
using Clip = BasicClip<double>;
using Clipf = BasicClip<float>;

namespace detail {
constexpr bool is_straight(Kind kind) { return kind == Kind::segment || !is_bounded(kind); }

template <class T>
BasicClip<T> find_clip(const BasicShapeRef<T>& a, const BasicShapeRef<T>& b) noexcept;
}  // namespace detail

/// Each end is within kUlps of both shapes, and no point of `a` that is left out is deeper in `b`
/// than that. An end of `a` that is in `b` comes back as it is, and a run along an edge whole.
template <AnyShape A, AnyShape B, class T = NumberOf<A, B>>
[[nodiscard]] BasicClip<T> clip(const A& a, const B& b) noexcept {
  static_assert((detail::may_be<A>(detail::is_straight) && detail::may_be<B>(may_be_convex)) ||
                    (detail::may_be<A>(ShapeKind::box) && detail::may_be<B>(ShapeKind::box)),
                "nearhit::clip takes a segment, ray or line and a convex shape, or two boxes");
  return detail::find_clip(detail::ref_in<T>(a), detail::ref_in<T>(b));
}

}  // namespace nearhit

// A point that two shapes share. All that distance.hpp says of its calls holds here too.
#pragma once

#include <nearhit/distance.hpp>
#include <nearhit/hit_status.hpp>

namespace nearhit {

template <class T>
struct BasicIntersection {
  HitStatus status;
  BasicPoint<T> point;  // zero unless the status is `hit`
};
using Intersection = BasicIntersection<double>;
using Intersectionf = BasicIntersection<float>;

namespace detail {
template <class T>
BasicIntersection<T> intersection(const BasicShapeRef<T>& a, const BasicShapeRef<T>& b) noexcept;
}  // namespace detail

/// One point within kUlps of both shapes. If they meet only at ends or vertices, it is exactly one
/// of those. Where two edges cross, each coordinate is the true one, rounded.
///
/// Rays and lines can cross far away, so between two of them the point counts as an input for
/// kUlps. Only with a ray or a line can it be past the largest number, which gives `out_of_range`.
template <AnyShape A, AnyShape B, class T = NumberOf<A, B>>
[[nodiscard]] BasicIntersection<T> intersection(const A& a, const B& b) noexcept {
  return detail::intersection(detail::ref_in<T>(a), detail::ref_in<T>(b));
}

}  // namespace nearhit

// Where two convex shapes press on each other. All that push.hpp says of its calls holds here too,
// but that a polygon of over 32 vertices allocates.
#pragma once

#include <array>
#include <cstdint>

#include <nearhit/distance.hpp>
#include <nearhit/hit_status.hpp>

namespace nearhit {

template <class T>
struct BasicManifoldPoint {
  BasicPoint<T> point;  // midway between a point of each shape, which lie along the normal
  T depth;              // from one of them to the other, and never negative
};

/// All that is not in use is zero.
template <class T>
struct BasicManifold {
  HitStatus status;
  BasicPoint<T> normal;  // from the second shape to the first, of length 1 even at a touch
  std::uint32_t count;   // 1 or 2 on a hit
  std::array<BasicManifoldPoint<T>, 2> points;  // the deepest first
};
using Manifold = BasicManifold<double>;
using Manifoldf = BasicManifold<float>;

namespace detail {
template <class T>
BasicManifold<T> find_manifold(const BasicShapeRef<T>& a, const BasicShapeRef<T>& b) noexcept;
}  // namespace detail

/// The first depth is minus the separation. There is a second point where two sides lie against
/// each other, and both ends of the stretch that they share penetrate or touch.
template <AnyShape A, AnyShape B, class T = NumberOf<A, B>>
[[nodiscard]] BasicManifold<T> manifold(const A& a, const B& b) noexcept {
  static_assert(detail::may_be<A>(may_be_convex) && detail::may_be<B>(may_be_convex),
                "nearhit::manifold takes convex shapes: no outline, polyline, ray or line");
  return detail::find_manifold(detail::ref_in<T>(a), detail::ref_in<T>(b));
}

}  // namespace nearhit

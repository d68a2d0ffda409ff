// Points, circles and boxes in pixels, or in 256ths of one. Such data has so many ties that the
// filter's branch on them would cost more than the test, so it goes here first.
//
// A finite number whose bits survive kPixelShift, as in grid.hpp, is a multiple of 2^-8, or of 2^-9
// if it takes the sum into the binade below. Under kPixelReach that is 26 bits, so the reach, a gap
// along an axis and their squares are exact, and so is the sum of two squares. A greater gap may
// round, but never to less than kPixelReach. That holds in any mode, though rounding down gives a
// -0 that leaves the input to the filter.
#pragma once

#include "../numeric/float4.hpp"
#include "one_query.hpp"

namespace nearhit::detail::simd {

template <class S>
concept BoxOrPoint = (kKindOf<S> == Kind::point || kKindOf<S> == Kind::circle ||
                      kKindOf<S> == Kind::box);

/// A guess, which is the same for nearly all of one program's input: no more than 17 bits each.
inline bool looks_like_pixels(const Point& p) {
  return (std::bit_cast<std::uint64_t>(p.x) | std::bit_cast<std::uint64_t>(p.y)) << 28U == 0;
}
inline bool looks_like_pixels(const Box& box) { return looks_like_pixels(box.min); }

/// How far `a` starts after the end of `b`, along each axis.
template <BoxOrPoint A, BoxOrPoint B>
Double2 after(const A& a, const B& b) {
  return both_axes(bounds(core(a)).min) - both_axes(bounds(core(b)).max);
}

/// Whether the input is valid, and in pixels.
template <BoxOrPoint A, BoxOrPoint B, class... R>
bool in_pixels(const A& a, const B& b, R... r) {
  Double2 stray(0.0);
  bool negative = false;
  const auto check = [&](Double2 x) {
    const Double2 shift(kPixelShift);
    stray = merged_bits(stray, differing_bits((x + shift) - shift, x));
  };
  const auto check_length = [&](double length) {
    negative |= std::bit_cast<std::int64_t>(length) < 0;
    check(to_lanes(length));
  };
  const auto check_shape = [&]<class S>(const S& shape) {
    if constexpr (Round<S>) check_length(shape.radius);
    const auto [min, max] = bounds(core(shape));
    check(both_axes(min));
    if constexpr (kKindOf<S> == Kind::box) {
      check(both_axes(max));
      stray = merged_bits(stray, from_bits(both_axes(min) > both_axes(max)));
    }
  };
  check_shape(a);
  check_shape(b);
  (check_length(r), ...);
  // An infinity or a NaN survives the shift, but not this.
  const Double2 sum = after(a, b) + after(b, a);
  stray = merged_bits(stray, sum - sum);
  return lane_bits(std::bit_cast<FloatMask>(stray.lanes) == 0) == 15 && !negative &&
         reach_of(a, b, r...) < kPixelReach;
}

template <BoxOrPoint A, BoxOrPoint B, class... R>
bool within_in_pixels(const A& a, const B& b, R... r) {
  const Double2 gap = max(max(after(a, b), after(b, a)), Double2(0.0));
  return dot(gap, gap).lanes[0] <= reach_of(a, b, r...) * reach_of(a, b, r...);
}

}  // namespace nearhit::detail::simd

// A box against a box. Their sum is a box, so comparisons and two orientations decide every case,
// ties included. These check their own input, and decline what is invalid or extreme.
#pragma once

#include "../distance/twofold.hpp"
#include "../exact/predicates.hpp"
#include "filter.hpp"

namespace nearhit::detail::simd {

/// Whether both are upright, with all numbers under 2^100.
inline bool are_ordinary(const Box& a, const Box& b) {
  const Double2 sizes = abs(both_axes(a.min)) + abs(both_axes(a.max)) +
                        (abs(both_axes(b.min)) + abs(both_axes(b.max)));
  return all(both(both(both_axes(a.max) >= both_axes(a.min), both_axes(b.max) >= both_axes(b.min)),
                  Double2(0x1p100) > sizes));
}

/// Each depth is one difference, so its sign is exact. A tie goes to y.
inline std::optional<QuickPush> push_boxes(const Box& a, const Box& b) {
  if (!are_ordinary(a, b)) return std::nullopt;
  const Double2 back = both_axes(a.max) - both_axes(b.min);
  const Double2 forth = both_axes(b.max) - both_axes(a.min);
  const Double2 depths = min(back, forth);
  const Double2 least = min(depths, swapped(depths));
  const Mask upward = Double2(depths.lanes[0]) >= second(depths);
  const Double2 axis = select(upward, Double2(Doubles{0, 1}), Double2(Doubles{1, 0}));
  const Double2 normal = with_sign(axis, back - forth) + Double2(0.0);
  return {{{normal.lanes[0], normal.lanes[1]}, least.lanes[0] + 0.0}};
}

/// Both axes are mirrored so that the move is not negative. `a` then enters a slab when its high
/// side reaches the low side of `b`.
///
/// The stop is where the gap along one axis is the margin, and along the other no more. With U as
/// in filter.cpp, rounding the stop and the sums moves a side by 1.5U, and in doubles the stop is
/// off by 2U more.
template <class T>
std::optional<QuickCast> cast_boxes(const Box& a, Point move, const Box& b) {
  const Double2 zero(0.0);
  const Double2 speed = abs(both_axes(move));
  if (!are_ordinary(a, b) || !all(Double2(0x1p100) > speed)) return std::nullopt;
  const Double2 sense = with_sign(Double2(1.0), both_axes(move));
  const auto low = [&](const Box& box) {
    return min(sense * both_axes(box.min), sense * both_axes(box.max));
  };
  const auto high = [&](const Box& box) {
    return max(sense * both_axes(box.min), sense * both_axes(box.max));
  };
  const Twofold gap = exact_difference(low(b), high(a));
  const Mask falls_short = (gap.high > speed) | both(gap.high >= speed, gap.low > zero);
  const QuickCast miss{false, 1, {}, 0};
  if (either(falls_short | (low(a) > high(b)))) return miss;
  const unsigned apart = lane_bits(gap.high > zero);
  if (apart == 0) return {{true, 0, {}, 0}};

  // 1 if the vector from u to v points to the left of the move.
  const auto turn = [&](Point u, Point v) {
    return cross_sign({{0, 0}, {speed.lanes[0], speed.lanes[1]}}, {u, v});
  };
  const auto corner = [](Double2 x, Double2 y) { return Point{x.lanes[0], y.lanes[1]}; };
  const int axis =
      (apart >> 1U) &
      ((~apart & 1U) | (turn(corner(high(a), high(a)), corner(low(b), low(b))) >= 0 ? 1U : 0U));
  const std::array<Double2, 2> own{high(a), low(a)};
  const std::array<Double2, 2> other{low(b), high(b)};
  // It misses if it has left the other slab by then.
  const int side = turn(corner(own[axis], own[1 - axis]), corner(other[axis], other[1 - axis]));
  if (side * (2 * axis - 1) > 0) return miss;

  const Double2 times = sizeof(T) == 8 ? rounded_quotient(gap, {speed}) : gap.high / speed;
  const double t = times.lanes[axis];
  const Double2 size = max(max(abs(low(a)), abs(high(a))), Double2(t) * speed);
  if (!(t > 0x1p-100 && gap.high.lanes[axis] > 0x1p-100)) return std::nullopt;
  const Double2 margin((sizeof(T) == 8 ? 4 : 2) * ulp<T>(greater_lane(size).lanes[0]));
  // With no speed, the quotient is minus infinity.
  const Double2 stop = max(greater_lane((gap.high - margin) / speed), zero);
  const double away = -sense.lanes[axis];
  return {{true, t, {away * (1 - axis) + 0.0, away * axis + 0.0}, stop.lanes[0]}};
}

}  // namespace nearhit::detail::simd

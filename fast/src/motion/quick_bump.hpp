// bump_back's filter: the plain formula, with a margin that exceeds its rounding error.
#pragma once

#include <limits>

#include "../distance/quick_separation.hpp"

namespace nearhit::detail::simd {

struct QuickBump {
  Double2 centre;
  Mask decided;  // in both lanes
  Double2 gap, margin;
};

/// Here U is the ulp of `top`, which is no larger than that of the largest input.
///
/// The gap after the push is off by 4U times the reach for the length and the factor, by 2U times
/// the reach for three sums, by 2.9U for the new centre, and beside a segment by 4.3U for w, d and
/// t * d. That is under 15U, unless a capsule's reach passes 1. So a margin of 16U both decides and
/// clears, and overshoots by under 32U. Floats are computed in doubles, so only their last rounding
/// counts, which is under 3U.
template <class T, class S>
QuickBump quick_bump(const Circle& circle, const S& shape) {
  constexpr double kMargin = std::numeric_limits<T>::epsilon() * (sizeof(T) == 8 ? 16 : 4);
  const QuickSeparation now = quick_separation(circle.center, core(shape));
  const Double2 centre = both_axes(circle.center);
  const Double2 radii(Doubles{circle.radius, radius_of(shape)});
  const Double2 reach = radii + swapped(radii);
  const Double2 top = binade(greater_lane(max(max(abs(centre), radii), now.scale)));
  const Double2 margin = top * Double2(kMargin);
  const Double2 depth = reach - now.gap;
  Mask valid = both(both(now.valid, not_negative(radii)),
                    both(top > Double2(0x1p-100), Double2(0x1p100) > top));
  if constexpr (std::same_as<S, Capsule>) valid = both(valid, top + top > reach);
  return {select(depth > Double2(0.0), centre + (depth + margin) / now.length * now.away, centre),
          both(valid, abs(depth) > margin), now.gap, margin};
}

/// Outwards as from a box, or into the room that the four sides leave, whichever is shorter. That
/// takes one rounded sum a coordinate, so half the margin does.
template <class T>
QuickBump quick_bump(const Circle& circle, const Outline& outline) {
  QuickBump result = quick_bump<T>(circle, outline.box);
  const Double2 centre = both_axes(circle.center);
  const Double2 reach = Double2(circle.radius) + result.margin * Double2(0.5);
  const Double2 low = both_axes(outline.box.min) + reach;
  const Double2 high = both_axes(outline.box.max) - reach;
  const Double2 inside = min(max(centre, low), high);
  const Mask room = both(high > low, swapped(high) > swapped(low));
  const Mask shorter =
      dot(result.centre - centre, result.centre - centre) > dot(inside - centre, inside - centre);
  result.centre = select(both(room, shorter), inside, result.centre);
  result.decided = both(result.decided, abs(result.gap + Double2(circle.radius)) > result.margin);
  return result;
}

}  // namespace nearhit::detail::simd

// bump_back's filter: the plain push, with a margin that outweighs its rounding.
#pragma once

#include <limits>

#include "offset.hpp"

namespace nearhit::detail::single {

struct Push {
  Twin centre;
  Mask decided;  // in both lanes
  Twin gap, margin;
};

/// Here U is the ulp of `top`, which is no larger than that of the largest input.
///
/// The gap after the push is off by 4U times the reach for the length and the factor, by 2U times
/// the reach for three sums, by 2.9U for the new centre, and beside a segment by 4.3U for w, d and
/// t * d. That is under 15U, unless a capsule's reach passes 1. So a margin of 16U both decides and
/// clears, and overshoots by under 32U. Floats are computed in doubles, so only their last rounding
/// counts, which is under 3U.
template <class T, class S>
Push push(const Circle& circle, const S& shape) {
  constexpr double kMargin = std::numeric_limits<T>::epsilon() * (sizeof(T) == 8 ? 16 : 4);
  const Offset now = offset(circle.center, core(shape));
  const Twin centre = both_axes(circle.center);
  const Twin radii(Doubles{circle.radius, radius_of(shape)});
  const Twin reach = radii + swapped(radii);
  const Twin top = binade(greater_lane(max(max(abs(centre), radii), now.scale)));
  const Twin margin = top * Twin(kMargin);
  const Twin depth = reach - now.gap;
  Mask sound =
      both(both(now.sound, not_negative(radii)), both(top > Twin(0x1p-100), Twin(0x1p100) > top));
  if constexpr (std::same_as<S, Capsule>) sound = both(sound, top + top > reach);
  return {select(depth > Twin(0.0), centre + (depth + margin) / now.length * now.away, centre),
          both(sound, abs(depth) > margin), now.gap, margin};
}

/// Outwards as from a box, or into the room that the four sides leave, whichever is shorter. That
/// takes one rounded sum a coordinate, so half the margin does.
template <class T>
Push push(const Circle& circle, const Outline& outline) {
  Push result = push<T>(circle, outline.box);
  const Twin centre = both_axes(circle.center);
  const Twin reach = Twin(circle.radius) + result.margin * Twin(0.5);
  const Twin low = both_axes(outline.box.min) + reach;
  const Twin high = both_axes(outline.box.max) - reach;
  const Twin inside = min(max(centre, low), high);
  const Mask room = both(high > low, swapped(high) > swapped(low));
  const Mask shorter =
      dot(result.centre - centre, result.centre - centre) > dot(inside - centre, inside - centre);
  result.centre = select(both(room, shorter), inside, result.centre);
  result.decided = both(result.decided, abs(result.gap + Twin(circle.radius)) > result.margin);
  return result;
}

}  // namespace nearhit::detail::single

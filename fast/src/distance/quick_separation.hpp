// What separation.hpp computes, with no branch and for ordinary magnitudes only. A point is one
// Double2 here, with x and y in its lanes, and a length fills both.
#pragma once

#include <optional>

#include "../filter/one_query.hpp"

namespace nearhit::detail::simd {

/// Only in the default mode. g++ combines this mask in fewer steps than that of sign_clear.
inline Mask not_negative(Double2 v) { return v > Double2(-0x1p-1074); }

struct QuickSeparation {
  Double2 away;    // along the normal
  Double2 length;  // of `away`
  Double2 gap;     // negative inside the core
  Double2 scale;   // in either lane, the core's largest number that the errors grow with
  Mask valid;  // in both lanes, unless the core is invalid or huge, or the normal is mostly noise
};

/// If `rest` is over 2^-20 of the root of `size`, its direction is off by under 2^-28. A length
/// along it is then off by the square of that, which is below an ulp.
inline QuickSeparation separation_along(Double2 rest, Double2 size, Double2 scale) {
  const Double2 squared = dot(rest, rest);
  return {rest, sqrt(squared), sqrt(squared), scale,
          both(squared > size * Double2(0x1p-40) + Double2(0x1p-400), Double2(0x1p400) > size)};
}

inline QuickSeparation quick_separation(const Point& p, const Point& q) {
  const Double2 w = both_axes(p) - both_axes(q);
  return separation_along(w, dot(w, w), Double2(0.0));
}

/// The point of a segment that is nearest to p. gap_to_segment is the same, with a query in each
/// lane.
struct QuickFoot {
  Double2 t;
  Double2 rest;  // from there to p
  Double2 size;  // as in an Estimate
};

inline QuickFoot quick_foot(const Point& p, const Segment& s) {
  const Double2 w = both_axes(p) - both_axes(s.a);
  const Double2 d = both_axes(s.b) - both_axes(s.a);
  const Double2 t =
      min(max(dot(w, d) / (dot(d, d) + Double2(kPadding)), Double2(0.0)), Double2(1.0));
  return {t, w - t * d, dot(w, w) + dot(d, d)};
}

inline QuickSeparation quick_separation(const Point& p, const Segment& s) {
  const QuickFoot foot = quick_foot(p, s);
  return separation_along(foot.rest, foot.size, max(abs(both_axes(s.a)), abs(both_axes(s.b))));
}

inline QuickSeparation quick_separation(const Point& p, const Box& box) {
  const Double2 before = both_axes(box.min) - both_axes(p);
  const Double2 after = both_axes(p) - both_axes(box.max);
  const Double2 out = max(before, after);
  const Double2 furthest = greater_lane(out);
  // Inside, and a hair's breadth outside, the way out is along one axis. A tie goes to y.
  const Mask outside = furthest > Double2(0x1p-200);
  const Mask sideways = Double2(out.lanes[0]) > Double2(out.lanes[1]);
  const Double2 axis = select(sideways, Double2(Doubles{1, 0}), Double2(Doubles{0, 1}));
  const Double2 away = select(outside, max(out, Double2(0.0)), axis);
  const Double2 length = sqrt(dot(away, away));
  const Mask upright = not_negative(both_axes(box.max) - both_axes(box.min));
  return {with_sign(away, after - before), length, select(outside, length, furthest), -furthest,
          both(upright, Double2(0x1p200) > abs(before) + abs(after))};
}

/// The shortest way for a circle out of a core that is grown by a radius.
struct QuickOverlap {
  Double2 normal;
  double depth;  // negative if they are apart
};

/// For a point or a box, whose `away` is good in each coordinate. With u = 2^-53 the normal is then
/// good to 4u, and the gap to 4u of itself. Nothing near a tie, nor for input that is invalid or
/// extreme.
template <class Core>
std::optional<QuickOverlap> quick_overlap(const Circle& circle, const Core& core, double radius) {
  const QuickSeparation now = quick_separation(circle.center, core);
  const Double2 radii(Doubles{circle.radius, radius});
  const Double2 reach = radii + swapped(radii);
  const Double2 depth = reach - now.gap;
  const Mask in_range = both(not_negative(radii), Double2(0x1p100) > reach + abs(now.gap));
  const Mask decided = abs(depth) > reach * Double2(0x1p-48) + Double2(0x1p-100);
  if (!all(both(both(now.valid, in_range), decided))) return std::nullopt;
  return {{now.away / now.length + Double2(0.0), depth.lanes[0]}};
}

}  // namespace nearhit::detail::simd

// How a point lies to a core, with no branch. A point is one Twin here, with x and y in its lanes,
// and a length fills both.
#pragma once

#include "../triage.hpp"

namespace nearhit::detail::single {

inline Twin both_axes(const Point& p) { return Twin(Doubles{p.x, p.y}); }
inline Twin swapped(Twin v) { return Twin(Doubles{v.lanes[1], v.lanes[0]}); }
inline Twin dot(Twin v, Twin w) { return v * w + swapped(v * w); }
inline Twin greater_lane(Twin v) { return max(v, swapped(v)); }

/// Only in the default mode. g++ combines this mask in fewer steps than that of sign_clear.
inline Mask not_negative(Twin v) { return v > Twin(-0x1p-1074); }

struct Offset {
  Twin away;    // along the normal
  Twin length;  // of `away`
  Twin gap;     // negative inside the core
  Twin scale;   // in either lane, the core's largest number that the errors grow with
  Mask sound;   // in both lanes, unless the core is invalid or huge, or the normal is mostly noise
};

/// Above 2^-20 of the scene, `rest` is turned by under 2^-28, whose cosine costs nothing.
inline Offset offset_along(Twin rest, Twin size, Twin scale) {
  const Twin squared = dot(rest, rest);
  return {rest, sqrt(squared), sqrt(squared), scale,
          both(squared > size * Twin(0x1p-40) + Twin(0x1p-400), Twin(0x1p400) > size)};
}

inline Offset offset(const Point& p, const Point& q) {
  const Twin w = both_axes(p) - both_axes(q);
  return offset_along(w, dot(w, w), Twin(0.0));
}

inline Offset offset(const Point& p, const Segment& s) {
  const Twin w = both_axes(p) - both_axes(s.a);
  const Twin d = both_axes(s.b) - both_axes(s.a);
  const Twin t = min(max(dot(w, d) / (dot(d, d) + Twin(kPadding)), Twin(0.0)), Twin(1.0));
  return offset_along(w - t * d, dot(w, w) + dot(d, d),
                      max(abs(both_axes(s.a)), abs(both_axes(s.b))));
}

inline Offset offset(const Point& p, const Box& box) {
  const Twin before = both_axes(box.min) - both_axes(p);
  const Twin after = both_axes(p) - both_axes(box.max);
  const Twin out = max(before, after);
  const Twin furthest = greater_lane(out);
  // Inside, and a hair's breadth outside, the way out is along one axis. A tie goes to y.
  const Mask outside = furthest > Twin(0x1p-200);
  const Mask sideways = Twin(out.lanes[0]) > Twin(out.lanes[1]);
  const Twin axis = select(sideways, Twin(Doubles{1, 0}), Twin(Doubles{0, 1}));
  const Twin away = select(outside, max(out, Twin(0.0)), axis);
  const Twin length = sqrt(dot(away, away));
  const Mask upright = not_negative(both_axes(box.max) - both_axes(box.min));
  return {with_sign(away, after - before), length, select(outside, length, furthest), -furthest,
          both(upright, Twin(0x1p200) > abs(before) + abs(after))};
}

}  // namespace nearhit::detail::single

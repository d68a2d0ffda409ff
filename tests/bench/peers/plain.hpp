#pragma once

#include "peer.hpp"
#include "plain_formulas.hpp"

namespace nearhit::bench {

template <class Add>
void describe_peer(Add add) {
  const auto circle = [](const Circle& c, const auto& other) {
    return squared_distance(c.center, other) <= c.radius * c.radius;
  };
  add("plain", kSegmentsWithin, kAsSegmentsAndR, [](const Segment& s, const Segment& t, double r) {
    return (int{straddle(s, t) < 0} | int{squared_from_ends(s, t) <= r * r}) != 0;
  });
  add("plain", kCircleSegment, kAsCircleSegment, circle);
  add("plain", kSegments, kAsSegments,
      [](const Segment& s, const Segment& t) { return straddle(s, t) <= 0; });
  add("plain", kCircleBox, kAsCircleBox, circle);
  add("plain", kPointSegment, kAsPointSegment,
      [](Point p, const Segment& s) { return squared_distance(p, s) == 0; });
}

}  // namespace nearhit::bench

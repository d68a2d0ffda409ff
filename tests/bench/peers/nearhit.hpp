#pragma once

#include <nearhit/nearhit.hpp>

#include "peer.hpp"

namespace nearhit::bench {

template <class Add>
void describe_peer(Add add) {
  const auto collide = [](const auto& a, const auto& b) { return collides(a, b); };
  add("nearhit", kSegmentsWithin, kAsSegmentsAndR,
      [](const Segment& s, const Segment& t, double r) { return within(s, t, r); });
  add("nearhit", kCircleSegment, kAsCircleSegment, collide);
  add("nearhit", kSegments, kAsSegments, collide);
  add("nearhit", kCircleBox, kAsCircleBox, collide);
  add("nearhit", kPointSegment, kAsPointSegment, collide);
}

}  // namespace nearhit::bench

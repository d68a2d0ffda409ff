// The algorithm:: functions, which are far quicker than building geometries.
#pragma once

#include <geos/algorithm/Distance.h>
#include <geos/algorithm/LineIntersector.h>
#include <geos/geom/Envelope.h>

#include "peer.hpp"

namespace nearhit::bench {

template <class Add>
void describe_peer(Add add) {
  using geos::algorithm::Distance;
  using geos::algorithm::LineIntersector;
  using geos::geom::Envelope;
  using C = geos::geom::Coordinate;
  const auto all = [](const Input& in) {
    return std::tuple(std::array{C(in.s.a.x, in.s.a.y), C(in.s.b.x, in.s.b.y),
                                 C(in.t.a.x, in.t.a.y), C(in.t.b.x, in.t.b.y)},
                      in.r);
  };
  add("geos", kSegmentsWithin, all, [](const auto& p, double r) {
    return Distance::segmentToSegment(p[0], p[1], p[2], p[3]) <= r;
  });
  add("geos", kCircleSegment, all,
      [](const auto& p, double r) { return Distance::pointToSegment(p[0], p[2], p[3]) <= r; });
  add("geos", kSegments, all, [](const auto& p, double /*r*/) {
    LineIntersector intersector;
    intersector.computeIntersection(p[0], p[1], p[2], p[3]);
    return intersector.hasIntersection();
  });
  add(
      "geos", kCircleBox,
      [](const Input& in) {
        return std::tuple(Envelope(C(in.s.a.x, in.s.a.y)),
                          Envelope(in.t.a.x, in.t.b.x, in.t.a.y, in.t.b.y), in.r);
      },
      [](const Envelope& p, const Envelope& box, double r) {
        return box.distanceSquared(p) <= r * r;
      });
  add("geos", kPointSegment, all, [](const auto& p, double /*r*/) {
    return LineIntersector::hasIntersection(p[0], p[2], p[3]);
  });
}

}  // namespace nearhit::bench

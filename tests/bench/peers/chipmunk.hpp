// cpShapesCollide, on shapes of one static body. A segment's radius stands for r.
#pragma once

#include <chipmunk/chipmunk.h>

#include <memory>

#include "peer.hpp"

namespace nearhit::bench {

inline cpBody* const kBody = cpBodyNewStatic();

inline std::shared_ptr<cpShape> placed(cpShape* shape) {
  cpShapeUpdate(shape, cpTransformIdentity);
  return {shape, cpShapeFree};
}
inline auto to_chipmunk(const Segment& s, double r = 0) {
  return placed(cpSegmentShapeNew(kBody, {s.a.x, s.a.y}, {s.b.x, s.b.y}, r));
}
inline auto to_chipmunk(const Circle& c) {
  return placed(cpCircleShapeNew(kBody, c.radius, {c.center.x, c.center.y}));
}
inline auto to_chipmunk(const Box& b) {
  return placed(cpBoxShapeNew2(kBody, {b.min.x, b.min.y, b.max.x, b.max.y}, 0));
}

template <class Add>
void describe_peer(Add add) {
  const auto collide = [](const auto& a, const auto& b) {
    return cpShapesCollide(a.get(), b.get()).count > 0;
  };
  add(
      "chipmunk", kSegmentsWithin,
      [](const Input& in) { return std::tuple(to_chipmunk(in.s, in.r), to_chipmunk(in.t)); },
      collide);
  add(
      "chipmunk", kCircleSegment,
      [](const Input& in) { return std::tuple(to_chipmunk(circle_of(in)), to_chipmunk(in.t)); },
      collide);
  add(
      "chipmunk", kSegments,
      [](const Input& in) { return std::tuple(to_chipmunk(in.s), to_chipmunk(in.t)); }, collide);
  add(
      "chipmunk", kCircleBox,
      [](const Input& in) {
        return std::tuple(to_chipmunk(circle_of(in)), to_chipmunk(box_of(in)));
      },
      collide);
}

}  // namespace nearhit::bench

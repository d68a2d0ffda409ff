// comparable_distance skips the square root.
#pragma once

#include "boost_shapes.hpp"
#include "peer.hpp"

namespace nearhit::bench {

template <class Add>
void describe_peer(Add add) {
  const auto near = [](const auto& a, const auto& b, double r) {
    return bg::comparable_distance(a, b) <= r * r;
  };
  const auto meet = [](const auto& a, const auto& b) { return bg::intersects(a, b); };
  add(
      "boost", kSegmentsWithin,
      [](const Input& in) { return std::tuple(to_boost(in.s), to_boost(in.t), in.r); }, near);
  add(
      "boost", kCircleSegment,
      [](const Input& in) { return std::tuple(to_boost(in.s.a), to_boost(in.t), in.r); }, near);
  add(
      "boost", kSegments,
      [](const Input& in) { return std::tuple(to_boost(in.s), to_boost(in.t)); }, meet);
  add(
      "boost", kCircleBox,
      [](const Input& in) { return std::tuple(to_boost(in.s.a), to_boost(box_of(in)), in.r); },
      near);
  add(
      "boost", kPointSegment,
      [](const Input& in) { return std::tuple(to_boost(in.s.a), to_boost(in.t)); }, meet);
}

}  // namespace nearhit::bench

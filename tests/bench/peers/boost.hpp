// comparable_distance skips the square root.
#pragma once

#define BOOST_ALLOW_DEPRECATED_HEADERS
#include <boost/geometry.hpp>

#include "peer.hpp"

namespace nearhit::bench {

namespace bg = boost::geometry;
using BoostPoint = bg::model::point<double, 2, bg::cs::cartesian>;

inline BoostPoint to_boost(Point p) { return {p.x, p.y}; }
inline bg::model::segment<BoostPoint> to_boost(const Segment& s) {
  return {to_boost(s.a), to_boost(s.b)};
}
inline bg::model::box<BoostPoint> to_boost(const Box& b) {
  return {to_boost(b.min), to_boost(b.max)};
}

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

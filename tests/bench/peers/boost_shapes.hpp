#pragma once

#define BOOST_ALLOW_DEPRECATED_HEADERS
#include <boost/geometry.hpp>

#include <nearhit/shapes.hpp>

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

}  // namespace nearhit::bench

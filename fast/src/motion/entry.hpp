// How far a point goes along a path before it is within reach of a core, in closed form. The path
// must get that near. The numbers must be already multiplied by their overflow_scale.
//
// The length can be far off on a grazing path, but the gap at it is off by only a few ulps: no step
// takes the difference of two squares.
#pragma once

#include "../numeric/vectors.hpp"

namespace nearhit::detail {

struct Heading {
  Point from;
  Point unit;
};

inline double entry_distance(const Heading& path, Point centre, double reach) {
  const Point w = centre - path.from;
  const double aside = std::min(std::abs(dot(w, left_of(path.unit))), reach);
  const auto roots = simd::sqrt(simd::both_axes({reach - aside, reach + aside})).lanes;
  return dot(w, path.unit) - roots[0] * roots[1];
}

/// How far a path goes to lose `height`, at the rate `closing`. Zero unless both are positive.
inline double closing_distance(double height, double closing) {
  return height > 0 && closing > 0 ? height / closing : 0;
}

/// Where the path enters the strip around the segment's line, it is beside the segment, or else it
/// goes on to the disc around the end that it is beyond.
inline double entry_distance(const Heading& path, const Segment& s, double reach) {
  const Polar side = polar(s.b - s.a);
  const Point w = path.from - s.a;
  const double height = dot(w, left_of(side.unit));
  const double rate = dot(path.unit, left_of(side.unit));
  const double length =
      closing_distance(std::abs(height) - reach, std::copysign(1.0, height) * -rate);
  const double along = dot(w, side.unit) + length * dot(path.unit, side.unit);
  if (along > 0 && along < side.length) return length;
  return entry_distance(path, along > 0 ? s.b : s.a, reach);
}

/// Likewise with the box grown by the reach, and the disc around a corner.
inline double entry_distance(const Heading& path, const Box& box, double reach) {
  const Point before = box.min - path.from;
  const Point after = path.from - box.max;
  const double length = std::max({closing_distance(before.x - reach, path.unit.x),
                                  closing_distance(after.x - reach, -path.unit.x),
                                  closing_distance(before.y - reach, path.unit.y),
                                  closing_distance(after.y - reach, -path.unit.y)});
  const Point low = before - length * path.unit;
  const Point high = after + length * path.unit;
  if (std::max(low.x, high.x) <= 0 || std::max(low.y, high.y) <= 0) return length;
  return entry_distance(
      path, Point{low.x > 0 ? box.min.x : box.max.x, low.y > 0 ? box.min.y : box.max.y}, reach);
}

}  // namespace nearhit::detail

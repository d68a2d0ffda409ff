// Oriented boxes that prune without ever losing a true pair.
//
// They live in a plane shrunk by kShrink, where no sum or projection can overflow. Every result is
// a few sums and products of differences, so with u = 2^-52 its error is under 16u times the sizes
// that went into it, in any rounding mode; that includes an axis being 4u off unit length. Each
// bound is moved outward by kSlack = 64u times those sizes, and by kTiny, which covers underflow
// and flush-to-zero. Sizes are measured from a hull's own centre, so an outlier loosens only the
// hulls that hold it.
#pragma once

#include <algorithm>
#include <cmath>
#include <nearhit/shapes.hpp>

#include "twin.hpp"

namespace nearhit::detail {

inline constexpr double kShrink = 0x1p-6;
inline constexpr double kSlack = 0x1p-46;
inline constexpr double kTiny = 0x1p-1010;

inline Point shrunk(Point p) { return {p.x * kShrink, p.y * kShrink}; }

/// A distance in the shrunk plane that is no less than r, or than r plus a radius.
inline double shrunk_reach(double r, double radius = 0) {
  return (r * kShrink + radius * kShrink) * (1 + kSlack) + kTiny;
}

inline constexpr Point kLevel{1, 0};

/// The points whose offset from `centre` is at most half.x along `axis`, and half.y across it.
struct Hull {
  Point centre, axis, half;
};

/// Along and across an axis.
inline Point in_frame(Point axis, Point v) {
  return {axis.x * v.x + axis.y * v.y, axis.x * v.y - axis.y * v.x};
}

/// A unit vector along v, or kLevel if none can be had.
inline Point unit_or_level(Point v) {
  const double longest = std::max(std::abs(v.x), std::abs(v.y));
  if (!(longest > kTiny)) return kLevel;
  const Point w{v.x / longest, v.y / longest};
  const double length = std::sqrt(w.x * w.x + w.y * w.y);
  return {w.x / length, w.y / length};
}

inline Point padded(Point half) {
  const double pad = (half.x + half.y) * kSlack + kTiny;
  return {half.x + pad, half.y + pad};
}

/// A box in some frame, with x and y in the lanes of a Twin, where min and max do not branch.
struct Extent {
  single::Twin low, high;
};

inline single::Twin as_twin(Point p) { return single::Twin(single::Doubles{p.x, p.y}); }
inline Point as_point(single::Twin t) { return {t.lanes[0], t.lanes[1]}; }

/// Where a segment lies in the frame of a centre and an axis, rounded outward.
inline Extent extent_of(const Segment& s, Point centre, Point axis) {
  using single::Twin;
  const auto turned = [](Twin t) { return pack(second(t), t); };
  const auto placed = [&](Point p) {
    const Twin v = as_twin(p) * Twin(kShrink) - as_twin(centre);
    return v * Twin(axis.x) + turned(v) * as_twin({axis.y, -axis.y});
  };
  const Twin a = placed(s.a);
  const Twin b = placed(s.b);
  const Twin size = abs(a) + abs(b);
  const Twin pad = (size + turned(size)) * Twin(kSlack) + Twin(kTiny);
  return {min(a, b) - pad, max(a, b) + pad};
}

inline Extent joined(const Extent& a, const Extent& b) {
  return {min(a.low, b.low), max(a.high, b.high)};
}

/// Whether two extents are within reach along both axes.
inline bool close(const Extent& a, const Extent& b, double reach) {
  return !single::either(max(a.low - b.high, b.low - a.high) > single::Twin(reach));
}

/// A hull in its own frame.
inline Extent extent_of(const Hull& hull) { return {-as_twin(hull.half), as_twin(hull.half)}; }

/// The hull of an extent in the frame of `origin` and `axis`.
inline Hull hull_of(const Extent& extent, Point origin, Point axis) {
  const Point middle = as_point((extent.low + extent.high) * single::Twin(0.5));
  const Point step = in_frame({axis.x, -axis.y}, middle);
  const Point centre{origin.x + step.x, origin.y + step.y};
  // The centre is rounded at the scale of the coordinates, so measure where it really went.
  const Point at = in_frame(axis, {centre.x - origin.x, centre.y - origin.y});
  const double drift = (std::abs(at.x) + std::abs(at.y)) * kSlack;
  return {centre, axis,
          padded(as_point(max(extent.high - as_twin(at), as_twin(at) - extent.low) +
                          single::Twin(drift)))};
}

inline Hull hull_of(const Segment& s) {
  const Point a = shrunk(s.a);
  const Point b = shrunk(s.b);
  const Point axis = unit_or_level({b.x - a.x, b.y - a.y});
  return hull_of(extent_of(s, a, axis), a, axis);
}

/// Where a hull lies in the frame of a centre and an axis: its middle and half size, rounded
/// outward.
struct Shadow {
  Point middle, half;
};

inline Shadow shadow_of(const Hull& hull, Point centre, Point axis) {
  const Point middle = in_frame(axis, {hull.centre.x - centre.x, hull.centre.y - centre.y});
  const Point turn = in_frame(axis, hull.axis);
  const double cos = std::abs(turn.x);
  const double sin = std::abs(turn.y);
  const double pad =
      ((std::abs(middle.x) + std::abs(middle.y)) + (hull.half.x + hull.half.y)) * kSlack + kTiny;
  return {
      middle,
      {cos * hull.half.x + sin * hull.half.y + pad, sin * hull.half.x + cos * hull.half.y + pad}};
}

/// A level hull around two others.
inline Hull hull_of(const Hull& a, const Hull& b) {
  const auto extent = [&](const Hull& hull) {
    const auto [middle, half] = shadow_of(hull, a.centre, kLevel);
    return Extent{as_twin(middle) - as_twin(half), as_twin(middle) + as_twin(half)};
  };
  return hull_of(joined(extent(a), extent(b)), a.centre, kLevel);
}

/// Whether `other` is surely out of reach, as seen in the frame of `hull`.
inline bool beyond(const Hull& hull, const Hull& other, double reach) {
  const auto [middle, half] = shadow_of(other, hull.centre, hull.axis);
  const double x = std::abs(middle.x) - half.x - hull.half.x;
  const double y = std::abs(middle.y) - half.y - hull.half.y;
  if (std::max(x, y) > reach) return true;
  // Corner to corner too, or two close piles of duplicates would be compared pair by pair.
  return std::min(x, y) > 0 && (x / reach) * (x / reach) + (y / reach) * (y / reach) > 1;
}

inline bool apart(const Hull& a, const Hull& b, double reach) {
  return beyond(a, b, reach) || ((a.axis.y != 0 || b.axis.y != 0) && beyond(b, a, reach));
}

}  // namespace nearhit::detail

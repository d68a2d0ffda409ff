// Oriented boxes that prune without ever losing a true pair.
//
// They live in a plane shrunk by kShrink, where no sum or projection can overflow. Every result is
// a few sums and products of differences, so with u = 2^-52 its error is under 16u times the sizes
// that went into it; that includes an axis being 4u off unit length. Each bound is moved outward by
// kSlack = 64u times those sizes, and by kTiny, which covers 32 underflows. Sizes are measured from
// a box's own centre, so an outlier loosens only the boxes that hold it.
//
// All of the index needs the default floating-point mode.
#pragma once

#include <algorithm>
#include <cmath>
#include <nearhit/shapes.hpp>

#include "bounds.hpp"

namespace nearhit::detail {

inline constexpr double kShrink = 0x1p-6;
inline constexpr double kSlack = 0x1p-46;
inline constexpr double kTiny = 0x1p-1070;

inline Point shrunk(Point p) { return {p.x * kShrink, p.y * kShrink}; }

/// A distance in the shrunk plane that is no less than r.
inline double shrunk_reach(double r) { return r * (kShrink * (1 + kSlack)) + kTiny; }

/// The axis of a box that is not tilted.
inline constexpr Point kAlongX{1, 0};

/// The points whose offset from `centre` is at most half.x along `axis`, and half.y across it.
struct OrientedBox {
  Point centre, axis, half;
};

/// Along and across an axis.
inline Point in_frame(Point axis, Point v) {
  return {axis.x * v.x + axis.y * v.y, axis.x * v.y - axis.y * v.x};
}

/// A unit vector along v, or kAlongX if none can be had.
inline Point unit_or_along_x(Point v) {
  const double longest = std::max(std::abs(v.x), std::abs(v.y));
  if (!(longest > kTiny)) return kAlongX;
  const Point w{v.x / longest, v.y / longest};
  const double length = std::sqrt(w.x * w.x + w.y * w.y);
  return {w.x / length, w.y / length};
}

inline Point padded(Point half) {
  const double pad = (half.x + half.y) * kSlack + kTiny;
  return {half.x + pad, half.y + pad};
}

/// A box in some frame.
using Extent = Bounds;

inline Double2 in_frame(Point p, Point centre, Point axis) {
  const Double2 v = both_axes(p) * Double2(kShrink) - both_axes(centre);
  return v * Double2(axis.x) + swapped(v) * both_axes({axis.y, -axis.y});
}

/// Where a segment lies in the frame of a centre and an axis, rounded to nearest.
inline Extent rough_extent(const Segment& s, Point centre, Point axis) {
  const Double2 a = in_frame(s.a, centre, axis);
  const Double2 b = in_frame(s.b, centre, axis);
  return {min(a, b), max(a, b)};
}

/// Rough extents, grown by their error and by `thickness`, which is at least kTiny.
inline Extent outward(const Extent& rough, double thickness) {
  const Double2 size = max(-rough.low, rough.high);
  const Double2 pad = (size + swapped(size)) * Double2(kSlack) + Double2(thickness);
  return {rough.low - pad, rough.high + pad};
}

inline Extent extent_of(const Segment& s, Point centre, Point axis, double thickness = kTiny) {
  return outward(rough_extent(s, centre, axis), thickness);
}

/// A box in its own frame.
inline Extent extent_of(const OrientedBox& box) {
  return {-both_axes(box.half), both_axes(box.half)};
}

/// The box of an extent in the frame of `origin` and `axis`.
inline OrientedBox box_around(const Extent& extent, Point origin, Point axis) {
  const Point middle = as_point((extent.low + extent.high) * Double2(0.5));
  const Point step = in_frame({axis.x, -axis.y}, middle);
  const Point centre{origin.x + step.x, origin.y + step.y};
  // The centre is rounded at the scale of the coordinates, so measure where it really went.
  const Point at = in_frame(axis, {centre.x - origin.x, centre.y - origin.y});
  const double drift = (std::abs(at.x) + std::abs(at.y)) * kSlack;
  return {centre, axis,
          padded(as_point(max(extent.high - both_axes(at), both_axes(at) - extent.low) +
                          Double2(drift)))};
}

inline OrientedBox box_around(const Segment& s, double thickness) {
  const Point a = shrunk(s.a);
  const Point b = shrunk(s.b);
  const Point axis = unit_or_along_x({b.x - a.x, b.y - a.y});
  return box_around(extent_of(s, a, axis, thickness), a, axis);
}

/// An axis-aligned box around bounds that are grown by a radius.
inline OrientedBox box_around(const Bounds& bounds, double radius) {
  const Double2 low = bounds.low * Double2(kShrink);
  const Double2 high = bounds.high * Double2(kShrink);
  const Double2 centre = (low + high) * Double2(0.5);
  return {as_point(centre), kAlongX,
          padded(as_point(max(high - centre, centre - low) + Double2(shrunk_reach(radius))))};
}

inline bool is_tilted(const OrientedBox& box) { return box.axis.x != 0 && box.axis.y != 0; }

/// A box projected on an axis and on its normal: the middle and half length of both intervals,
/// rounded outward.
struct Projection {
  Point middle, half;
};

inline Projection project(const OrientedBox& box, Point centre, Point axis) {
  const Point middle = in_frame(axis, {box.centre.x - centre.x, box.centre.y - centre.y});
  const Point rotation = in_frame(axis, box.axis);
  const double cos = std::abs(rotation.x);
  const double sin = std::abs(rotation.y);
  const double pad =
      ((std::abs(middle.x) + std::abs(middle.y)) + (box.half.x + box.half.y)) * kSlack + kTiny;
  return {middle,
          {cos * box.half.x + sin * box.half.y + pad, sin * box.half.x + cos * box.half.y + pad}};
}

/// No more than the gaps between the boxes, along and across the axis of the first.
inline Point gaps_in_frame(const OrientedBox& box, const OrientedBox& other) {
  const auto [middle, half] = project(other, box.centre, box.axis);
  return {std::abs(middle.x) - half.x - box.half.x, std::abs(middle.y) - half.y - box.half.y};
}

/// Whether `other` is surely out of reach, as seen in the frame of `box`.
inline bool beyond(const OrientedBox& box, const OrientedBox& other, double reach) {
  const auto [x, y] = gaps_in_frame(box, other);
  if (std::max(x, y) > reach) return true;
  // Corner to corner too, or two close piles of duplicates would be compared pair by pair.
  return std::min(x, y) > 0 && (x / reach) * (x / reach) + (y / reach) * (y / reach) > 1;
}

}  // namespace nearhit::detail

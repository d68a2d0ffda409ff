// What the tree knows of a shape, or of all the shapes under a node.
#pragma once

#include <bit>
#include <nearhit/collides.hpp>

#include "oriented_box.hpp"
#include "prepared.hpp"

namespace nearhit::detail {

/// A capsule around a bounded shape, by which the tree is divided.
struct Item {
  Segment segment;
  std::uint32_t index;  // in the caller's list
  /// The top half of a double: its radius in the shrunk plane. 0 if the shape is just the segment.
  std::uint32_t thickness;
};

Item item_of(const Prepared& shape, std::uint32_t index);

inline bool is_segment(const Item& item) { return item.thickness == 0; }

/// In the shrunk plane, and at least kTiny.
inline double thickness_of(const Item& item) {
  return std::bit_cast<double>((std::uint64_t{item.thickness} << 32U) |
                               std::bit_cast<std::uint64_t>(kTiny));
}

/// In the caller's units. It leaves out kTiny, since multiplying a subnormal would be slow.
inline double unshrunk_thickness(const Item& item) {
  return std::bit_cast<double>(std::uint64_t{item.thickness} << 32U) * (1 / kShrink);
}

inline Extent extent_of(const Item& item, Point centre, Point axis) {
  return extent_of(item.segment, centre, axis, thickness_of(item));
}

/// The longest step along x and y, in the shrunk plane.
inline Point longest_step(Point so_far, const Item& item) {
  const Double2 step = abs(both_axes(shrunk(item.segment.b)) - both_axes(shrunk(item.segment.a)));
  return as_point(max(both_axes(so_far), step + Double2(thickness_of(item))));
}

/// The diagonal of the bounds on which all the cores lie, if there is one.
enum class Diagonal : std::uint8_t { none, rising, falling };

/// The oriented box is rounded outward, so it cannot tell shapes that are a hair more than r apart.
/// The rest is exact, and can.
struct BoundingVolume {
  Bounds bounds;  // of the cores
  double radius;  // the greatest
  Diagonal diagonal;
  OrientedBox box;
};

inline Segment diagonal_of(const Bounds& bounds, Diagonal diagonal) {
  const auto [low, high] = as_box(bounds);
  return diagonal == Diagonal::rising ? Segment{low, high}
                                      : Segment{{low.x, high.y}, {high.x, low.y}};
}

BoundingVolume volume_of(const Segment& s, double radius);
/// It must be bounded.
BoundingVolume volume_of(const Prepared& shape);

/// The two exact tests of `apart`.
bool boxes_within(const BoundingVolume& a, const BoundingVolume& b, double r);
bool diagonals_within(const BoundingVolume& a, const BoundingVolume& b, double r);

/// True only if no shape under one volume is within r of a shape under the other.
inline bool apart(const BoundingVolume& a, const BoundingVolume& b, double r) {
  const Double2 gap = gap_of(a.bounds, b.bounds);
  const Double2 reach(a.radius + b.radius + r);
  // With gaps under 0.7 of the reach, even the corners are within it.
  if (simd::either(gap > reach * Double2(0.7))) {
    if (simd::either(gap > reach * Double2(1 + kSlack)) || !boxes_within(a, b, r)) return true;
  }
  if (is_tilted(a.box) && beyond(a.box, b.box, shrunk_reach(r))) return true;
  if (is_tilted(b.box) && beyond(b.box, a.box, shrunk_reach(r))) return true;
  return a.diagonal != Diagonal::none && b.diagonal != Diagonal::none && !diagonals_within(a, b, r);
}

}  // namespace nearhit::detail

// A wide node: the bounds of eight nodes, in floats. It skips three levels of the tree.
//
// A search mostly waits on memory and on mispredicted branches, and a fan spares most of both. A
// node has one only if its box is axis-aligned and floats can tell its parts apart.
#pragma once

#include <array>
#include <cstdint>

#include "bounds.hpp"

namespace nearhit::detail {

struct Node;

using Floats [[gnu::vector_size(16)]] = float;
using FloatMask = decltype(Floats{} > Floats{});

/// Every coordinate of a fan is below this, so a product of two cannot overflow.
inline constexpr float kFanRange = 0x1p60F;
inline constexpr std::uint32_t kNoFan = UINT32_MAX;

/// By side, low and high, and then by axis.
using FloatBox = std::array<std::array<float, 2>, 2>;

/// Around bounds that are grown by a radius. Past the range of floats, it is infinite.
inline FloatBox float_box(const Bounds& bounds, double radius) {
  const Double2 reach(radius * (1 + 0x1p-22) + 0x1p-100);
  const Double2 low = bounds.low - (abs(bounds.low) * Double2(0x1p-22) + reach);
  const Double2 high = bounds.high + (abs(bounds.high) * Double2(0x1p-22) + reach);
  return {{{static_cast<float>(low.lanes[0]), static_cast<float>(low.lanes[1])},
           {static_cast<float>(high.lanes[0]), static_cast<float>(high.lanes[1])}}};
}

inline bool in_fan_range(const FloatBox& box) {
  return std::max({-box[0][0], -box[0][1], box[1][0], box[1][1]}) < kFanRange;
}

struct Fan {
  static constexpr std::uint32_t kLanes = 8;

  /// As in a FloatBox, for four lanes each.
  using Boxes = std::array<std::array<Floats, 2>, 2>;

  std::array<Boxes, 2> halves;
  /// So that the node need not be read: a leaf's first item, or another node's fan.
  std::array<std::uint32_t, kLanes> below;
  std::array<std::uint8_t, kLanes> leaf_sizes;  // 0 if it is no leaf
  unsigned used;                                // a bit for each lane
  std::array<const Node*, kLanes> nodes;
};

inline Floats max(Floats a, Floats b) { return a > b ? a : b; }

inline unsigned lane_bits(FloatMask mask) {
#ifdef __SSE2__
  return _mm_movemask_ps(std::bit_cast<Floats>(mask));
#else
  return (mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8);
#endif
}

/// A bit for each lane that meets the box.
inline unsigned lanes_meeting(const Fan& fan, const FloatBox& box) {
  const auto meet = [&](const Fan::Boxes& b) {
    return lane_bits((b[0][0] <= box[1][0]) & (b[0][1] <= box[1][1]) & (b[1][0] >= box[0][0]) &
                     (b[1][1] >= box[0][1]));
  };
  return (meet(fan.halves[0]) | meet(fan.halves[1]) << 4U) & fan.used;
}

}  // namespace nearhit::detail

// A wide node: the bounds of eight nodes, in floats. It skips three levels of the tree.
//
// A search mostly waits on memory and on mispredicted branches, and a wide node spares most of
// both. A node has one only if its box is axis-aligned and floats can tell its parts apart.
#pragma once

#include <array>
#include <cstdint>

#include "../numeric/float4.hpp"
#include "bounds.hpp"

namespace nearhit::detail {

struct Node;

using simd::Float4;
using simd::lane_bits;
using simd::max;

/// Every coordinate of a wide node is below this, so a product of two cannot overflow.
inline constexpr float kWideRange = 0x1p60F;
inline constexpr std::uint32_t kNoWideNode = UINT32_MAX;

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

inline bool in_wide_range(const FloatBox& box) {
  return std::max({-box[0][0], -box[0][1], box[1][0], box[1][1]}) < kWideRange;
}

/// As in a FloatBox, for four lanes each.
using FourBoxes = std::array<std::array<Float4, 2>, 2>;
using WideBoxes = std::array<FourBoxes, 2>;

inline FloatBox lane_box(const WideBoxes& boxes, std::uint32_t lane) {
  const auto& [low, high] = boxes[lane / 4];
  const std::uint32_t k = lane % 4;
  return {{{low[0][k], low[1][k]}, {high[0][k], high[1][k]}}};
}

inline void set_lane_box(WideBoxes& boxes, std::uint32_t lane, const FloatBox& box) {
  auto& [low, high] = boxes[lane / 4];
  const std::uint32_t k = lane % 4;
  low[0][k] = box[0][0];
  low[1][k] = box[0][1];
  high[0][k] = box[1][0];
  high[1][k] = box[1][1];
}

/// A bit for each lane that meets the box.
inline unsigned lanes_meeting(const WideBoxes& boxes, const FloatBox& box) {
  const auto meet = [&](const FourBoxes& b) {
    return lane_bits((b[0][0] <= box[1][0]) & (b[0][1] <= box[1][1]) & (b[1][0] >= box[0][0]) &
                     (b[1][1] >= box[0][1]));
  };
  return meet(boxes[0]) | meet(boxes[1]) << 4U;
}

struct WideNode {
  static constexpr std::uint32_t kLanes = 8;

  WideBoxes boxes;
  /// So that the node need not be read: a leaf's first item, or another node's wide node.
  std::array<std::uint32_t, kLanes> below;
  std::array<std::uint8_t, kLanes> leaf_sizes;  // 0 if it is no leaf
  unsigned used;                                // a bit for each lane
  std::array<const Node*, kLanes> nodes;
};

}  // namespace nearhit::detail

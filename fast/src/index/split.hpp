// How to divide a node. These choices affect only speed, so plain rounding will do.
#pragma once

#include "tree.hpp"

namespace nearhit::detail {

/// What a few segments of a node, evenly picked, say about all of them.
struct Sample {
  static constexpr std::size_t kMost = 31;
  std::size_t size;
  std::array<Point, kMost> middles, steps;  // in the shrunk plane
  /// Their direction, if they agree on one and are long enough for it to matter. Else kAlongX.
  Point axis;
  bool aligned;  // whether they do
};

Sample take_sample(std::span<const Item> items);

struct Division {
  std::size_t first_size;
  std::array<Point, 2> longest;  // bounds on each part's steps along x and y
};

/// What is known of all the items, and not only of the sample.
struct Lengths {
  Point longest;  // bounds their steps along x and y
  // Across the sample's axis, if it has one: their greatest step, and how far they spread.
  double widest = 0, breadth = 0;
};

/// Reorders the items into two parts, neither empty. If `evenly`, each has an eighth or more.
Division divide(std::span<Item> items, const Sample& sample, const Lengths& lengths, bool evenly);

}  // namespace nearhit::detail

// One tree over all the bounded shapes. Its boxes turn to fit, so that long diagonals prune too.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "bounding_volume.hpp"
#include "wide_node.hpp"

namespace nearhit::detail {

/// Large leaves suit a join of the tree with itself, and small ones suit single queries.
inline constexpr std::uint32_t kLeafSize = 16;
inline constexpr std::uint32_t kSmallLeafSize = 8;
/// Less work than this is not worth a task.
inline constexpr std::uint32_t kTaskSize = 2048;

struct Node {
  std::unique_ptr<std::array<Node, 2>> children;
  std::uint32_t begin, size;
  std::uint32_t wide = kNoWideNode;
  /// Set while grouping, once all its shapes are known to be in one group.
  mutable std::atomic<bool> united;
  BoundingVolume volume;
};

struct Tree {
  std::unique_ptr<Item[]> items;  // in the order of the leaves
  Node root{};                    // of size 0 if there are none
  std::vector<WideNode> wide_nodes;
};

/// No path from the root is longer: 32 uneven splits, and then an eighth or more off each time.
inline constexpr std::size_t kMostDepth = 200;

/// Runs two tasks, perhaps at once. This library has no threads of its own.
using Fork = void (*)(const std::function<void()>&, const std::function<void()>&);

/// Builds the nodes over `root.size` items. `longest` bounds their longest_step. `shapes` is by
/// index, and is read only for items that are not segments. `fork` may be null.
void build_nodes(Tree& tree, std::span<const Prepared> shapes, Point longest,
                 std::uint32_t leaf_size, Fork fork);

/// Wide nodes speed up single queries, and need leaves of at most eight. A join of the tree with
/// itself does not use them.
void build_wide_nodes(Tree& tree, std::span<const Prepared> shapes);

inline std::span<const Item> items_of(const Tree& tree, const Node& node) {
  return {tree.items.get() + node.begin, node.size};
}

}  // namespace nearhit::detail

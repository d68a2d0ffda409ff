// The shapes of an index, checked and copied, and the tree over them.
#pragma once

#include <deque>
#include <nearhit/index.hpp>
#include <string_view>

#include "tree.hpp"

namespace nearhit::detail {

/// Of shapes that are the same, only the first is in the tree or among the unbounded, so that a
/// pile of copies costs one test. A set that `bulk` makes of segments has only the tree.
struct ShapeSet {
  std::vector<Prepared> shapes;          // by number
  std::vector<std::uint32_t> next_copy;  // by number; kNoShape after the last
  std::vector<std::uint32_t> unbounded;  // rays and lines, which no box holds
  Tree tree;

  // What `shapes` points into.
  std::vector<Point> points;
  std::vector<std::uint32_t> ring_ends;
  std::deque<EdgeTree> edge_trees;
};

/// Throws InvalidShape for the first that is invalid, or std::length_error. `name` is the list's.
template <class T>
void require_valid(std::span<const BasicShapeRef<T>> shapes, std::string_view name);

/// The shapes must be valid.
template <class T>
std::unique_ptr<ShapeSet> build_set(std::span<const BasicShapeRef<T>> shapes, Fork fork);

/// Calls visit(number) for a shape and for each later copy of it.
template <class Visit>
void for_copies(const ShapeSet& set, std::uint32_t first, const Visit& visit) {
  for (std::uint32_t i = first; i != kNoShape; i = set.next_copy[i]) visit(i);
}

}  // namespace nearhit::detail

// Shapes that are indexed at once, under the tree that no layout defeats. It never changes.
#pragma once

#include <algorithm>
#include <nearhit/index.hpp>

#include "tree.hpp"

namespace nearhit::detail {

/// Shapes are known by their places in the list that it was made from. Of those that are the same,
/// only the first is in the tree or among the unbounded, so that a pile of copies costs one test.
struct Batch {
  std::vector<std::uint32_t> next_copy;  // kNoShape after the last
  std::vector<std::uint32_t> unbounded;  // rays and lines, which no box holds
  Tree tree;
};

template <class T>
bool same_shape(const BasicShapeRef<T>& a, const BasicShapeRef<T>& b) {
  const auto same = [](BasicPoint<T> p, BasicPoint<T> q) { return p.x == q.x && p.y == q.y; };
  return a.kind == b.kind && a.radius == b.radius &&
         std::ranges::equal(a.points(), b.points(), same) &&
         std::ranges::equal(a.ring_ends, b.ring_ends);
}

/// For each shape, the last one before it that is the same, or kNoShape.
template <class T>
std::vector<std::uint32_t> earlier_copies(std::span<const BasicShapeRef<T>> shapes);

/// Fills an empty batch. `fork` may be null.
void build_batch(Batch& batch, std::span<const Prepared> shapes,
                 std::span<const std::uint32_t> earlier, Fork fork);

/// Calls visit(place) for a shape and for each later copy of it.
template <class Visit>
void for_copies(const Batch& batch, std::uint32_t first, const Visit& visit) {
  for (std::uint32_t i = first; i != kNoShape; i = batch.next_copy[i]) visit(i);
}

}  // namespace nearhit::detail

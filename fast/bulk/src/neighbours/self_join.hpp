// The tree against itself: every pair of shapes that the boxes cannot rule out.
//
// A Sink has test(i, j), for two positions in the tree's order; update(node), called after tests on
// its shapes; and is_finished(node, node) and is_finished(position, node), which say that no pair
// between those is of interest any more.
#pragma once

#include <oneapi/tbb/parallel_invoke.h>

#include <bit>
#include <nearhit/detail/stop.hpp>

#include "shape_set.hpp"

namespace nearhit::detail {

/// Whether test(leaf) holds for some leaf under `node`. It is not asked if skip(node) holds for
/// the leaf or for a node above it.
template <class Skip, class Test>
bool any_leaf(const Node& node, const Skip& skip, const Test& test) {
  if (skip(node)) return false;
  if (!node.children) return test(node);
  return any_leaf((*node.children)[0], skip, test) || any_leaf((*node.children)[1], skip, test);
}

template <class Sink>
class SelfJoin {
 public:
  SelfJoin(const ShapeSet& set, double r, Sink& sink)
      : set_(set), items_(set.tree.items.get()), r_(r), reach_(shrunk_reach(r)), sink_(sink) {}

  void inside(const Node& node) const {
    if (!node.children) return leaves(node, node);
    const auto& children = *node.children;
    both(
        node.size, [&] { inside(children[0]); }, [&] { inside(children[1]); });
    between(children[0], children[1]);
    sink_.update(node);
  }

 private:
  template <class First, class Second>
  static void both(std::uint32_t size, const First& first, const Second& second) {
    if (size > kTaskSize) return tbb::parallel_invoke(first, second);
    first();
    second();
  }

  static double half_perimeter(const Node& node) {
    return node.volume.box.half.x + node.volume.box.half.y;
  }

  void between(const Node& a, const Node& b) const {
    if (apart(a.volume, b.volume, r_) || sink_.is_finished(a, b)) return;
    throw_if_stopped(stop_);
    const bool a_is_larger = half_perimeter(a) > half_perimeter(b);
    const Node& large = a_is_larger ? a : b;
    const Node& small = a_is_larger ? b : a;
    if (!large.children && !small.children) return leaves(small, large);
    if (!large.children && half_perimeter(large) > 2 * half_perimeter(small))
      return one_by_one(large, small);
    // Of two that are about as large, the fuller one, so that both shrink at the same pace.
    const bool split_small =
        small.children && (!large.children || (2 * half_perimeter(small) > half_perimeter(large) &&
                                               small.size > large.size));
    const Node& parent = split_small ? small : large;
    const Node& other = split_small ? large : small;
    const auto& children = *parent.children;
    both(
        parent.size, [&] { between(children[0], other); }, [&] { between(children[1], other); });
    sink_.update(parent);
  }

  /// A large leaf is mostly empty, and its shapes' own boxes prune far better.
  void one_by_one(const Node& leaf, const Node& tree) const {
    for (std::uint32_t i = leaf.begin; i < leaf.begin + leaf.size; ++i) {
      const BoundingVolume own = is_segment(items_[i]) ? volume_of(items_[i].segment, 0)
                                                       : volume_of(set_.shapes[items_[i].index]);
      const OrientedBox& frame = own.box;
      any_leaf(
          tree,
          [&](const Node& node) {
            return sink_.is_finished(i, node) || apart(own, node.volume, r_);
          },
          [&](const Node& near) {
            for (std::uint32_t j = near.begin; j < near.begin + near.size; ++j) {
              if (close(extent_of(items_[j], frame.centre, frame.axis), extent_of(frame), reach_))
                sink_.test(i, j);
            }
            sink_.update(near);
            return false;
          });
    }
    sink_.update(leaf);
  }

  /// Both leaves' items in the frame of the first, which may be the second too. Plain segments in
  /// an axis-aligned frame need no turning.
  void leaves(const Node& a, const Node& b) const {
    const OrientedBox& frame = a.volume.box;
    if (set_.shapes.all().empty() && !is_tilted(frame)) {
      leaves(a, b, a.volume.bounds, r_, [](const Item& item) { return bounds_of(item.segment); });
    } else {
      leaves(a, b, extent_of(frame), reach_,
             [&](const Item& item) { return extent_of(item, frame.centre, frame.axis); });
    }
  }

  template <class ExtentOf>
  void leaves(const Node& a, const Node& b, const Extent& all, double reach,
              ExtentOf extent) const {
    std::array<Extent, kLeafSize> others;
    std::array<std::uint32_t, kLeafSize> positions;
    std::uint32_t count = 0;
    for (std::uint32_t j = b.begin; j < b.begin + b.size; ++j) {
      others[count] = extent(items_[j]);
      positions[count] = j;
      count += &a == &b || close(others[count], all, reach) ? 1 : 0;
    }
    for (std::uint32_t i = 0; i < a.size && count > 0; ++i) {
      const Extent own = &a == &b ? others[i] : extent(items_[a.begin + i]);
      unsigned near = 0;
      for (std::uint32_t k = 0; k < (&a == &b ? i : count); ++k) {
        near |= (close(own, others[k], reach) ? 1U : 0U) << k;
      }
      for (; near != 0; near &= near - 1)
        sink_.test(a.begin + i, positions[std::countr_zero(near)]);
    }
    sink_.update(a);
    sink_.update(b);
  }

  const ShapeSet& set_;
  const Item* items_;
  double r_, reach_;
  Sink& sink_;
  StopFlag stop_ = stop_flag();
};

}  // namespace nearhit::detail

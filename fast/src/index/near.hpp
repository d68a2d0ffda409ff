// The search for the shapes of a set that are within r of a shape.
#pragma once

#include "shape_set.hpp"

namespace nearhit::detail {

inline bool within(const ShapeSet& set, const Item& item, const Prepared& shape, double r) {
  if (!is_segment(item)) return within(set.shapes[item.index], shape, r);
  const std::array ends{item.segment.a, item.segment.b};
  return within({bounds_of(item.segment), ends, {}, nullptr, 0, Kind::segment}, shape, r);
}

/// The tests of a node that bounds alone cannot make: of a turned box, of a ring that passes around
/// it, and of a gap that is a hair more than r.
class ExactNodeCuller {
 public:
  ExactNodeCuller(const Prepared& shape, double r) : shape_(shape), r_(r) {}

  /// True only if the shape is not within r of any under the node.
  bool rules_out(const Node& node);

 private:
  const Prepared& shape_;
  double r_;
  std::optional<BoundingVolume> volume_;  // most searches never need it
};

/// Whether test(item) holds for some item of the tree that may be within r of the shape.
template <class Test>
bool any_item_near(const Tree& tree, const Prepared& shape, double r, const Test& test) {
  if (tree.root.size == 0) return false;
  const Double2 far(std::numeric_limits<double>::infinity());
  const Bounds bounds = is_bounded(shape.kind) ? shape.bounds : Bounds{-far, far};
  const double reach = shape.radius + r;
  const auto in_range = [&](const Bounds& box, double radius, double margin) {
    return close(box, bounds, (reach + radius) * margin);
  };
  const auto any_of = [&](std::span<const Item> items) {
    unsigned near = 0;
    for (std::size_t k = 0; k < items.size(); ++k) {
      const double radius = unshrunk_thickness(items[k]);
      near |= (in_range(bounds_of(items[k].segment), radius, 1 + kSlack) ? 1U : 0U) << k;
    }
    for (; near != 0; near &= near - 1) {
      if (test(items[std::countr_zero(near)])) return true;
    }
    return false;
  };
  const double size = half_perimeter(bounds) + reach;
  const FloatBox window = float_box(bounds, reach);
  ExactNodeCuller culler(shape, r);

  std::array<const Node*, WideNode::kLanes * kMostDepth> stack;
  stack[0] = &tree.root;
  for (std::size_t count = 1; count > 0;) {
    const Node& node = *stack[--count];
    const BoundingVolume& volume = node.volume;
    if (!in_range(volume.bounds, volume.radius, 1 + kSlack)) continue;
    const bool plain = !is_tilted(volume.box) && volume.diagonal == Diagonal::none &&
                       half_perimeter(volume.bounds) > size &&
                       in_range(volume.bounds, volume.radius, 1 - kSlack);
    if (!plain && culler.rules_out(node)) continue;
    if (node.wide != kNoWideNode) {
      const WideNode& wide = tree.wide_nodes[node.wide];
      for (unsigned met = lanes_meeting(wide, window); met != 0; met &= met - 1) {
        const int k = std::countr_zero(met);
        if (wide.leaf_sizes[k] == 0) {
          stack[count++] = wide.nodes[k];
        } else if (any_of({&tree.items[wide.below[k]], wide.leaf_sizes[k]})) {
          return true;
        }
      }
    } else if (node.children) {
      for (const Node& child : *node.children) stack[count++] = &child;
    } else if (any_of(items_of(tree, node))) {
      return true;
    }
  }
  return false;
}

/// Whether found(number) holds for some shape within r of this one, in any order. Copies are left
/// out, and so are shapes for which wanted(number) is false.
template <class Wanted, class Found>
bool any_within(const ShapeSet& set, const Prepared& shape, double r, const Wanted& wanted,
                const Found& found) {
  for (const std::uint32_t i : set.unbounded) {
    if (wanted(i) && within(set.shapes[i], shape, r) && found(i)) return true;
  }
  return any_item_near(set.tree, shape, r, [&](const Item& item) {
    return wanted(item.index) && within(set, item, shape, r) && found(item.index);
  });
}

/// In order, with copies.
std::vector<std::uint32_t> all_within(const ShapeSet& set, const Prepared& shape, double r);

/// Any one of them, or kNoShape.
std::uint32_t one_within(const ShapeSet& set, const Prepared& shape, double r);

}  // namespace nearhit::detail

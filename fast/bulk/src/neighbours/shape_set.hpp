// A list of shapes that does not change, and the tree over it.
#pragma once

#include "index/near.hpp"

namespace nearhit::detail {

/// A set of segments has only the tree.
struct ShapeSet : Batch {
  ShapeSet() = default;
  /// The shapes must be valid.
  template <class T>
  ShapeSet(std::span<const BasicShapeRef<T>> given, std::span<const std::uint32_t> earlier,
           Fork fork)
      : shapes(given, earlier) {
    build_batch(*this, shapes.all(), earlier, fork);
  }

  ShapeStore shapes;
};

/// Whether found(number) holds for some shape within r of this one, in any order. Copies are left
/// out, and so are shapes for which wanted(number) is false.
template <class Wanted, class Found>
bool any_within(const ShapeSet& set, const Prepared& shape, double r, const Wanted& wanted,
                const Found& found) {
  const auto is_near = [&](const Prepared& other) { return within(other, shape, r); };
  for (const std::uint32_t i : set.unbounded) {
    if (wanted(i) && is_near(set.shapes[i]) && found(i)) return true;
  }
  return any_item_near(set.tree, shape, r, [&](const Item& item) {
    return wanted(item.index) && test_item(item, set.shapes[item.index], is_near) &&
           found(item.index);
  });
}

}  // namespace nearhit::detail

#include "batch.hpp"

#include <string_view>
#include <utility>

namespace nearhit::detail {
namespace {

template <class T>
std::size_t hash_of(const BasicShapeRef<T>& shape) {
  const auto bytes = std::as_bytes(shape.points());
  const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  std::size_t hash = std::hash<std::string_view>()(text) + std::hash<T>()(shape.radius);
  for (const std::uint32_t end : shape.ring_ends) hash = 31 * hash + end;
  return hash;
}

}  // namespace

template <class T>
std::vector<std::uint32_t> earlier_copies(std::span<const BasicShapeRef<T>> shapes) {
  std::vector<std::uint32_t> earlier(shapes.size());
  std::vector<std::uint32_t> table(std::bit_ceil(4 * shapes.size()), kNoShape);
  for (std::uint32_t i = 0; i < shapes.size(); ++i) {
    std::size_t slot = hash_of(shapes[i]) & (table.size() - 1);
    while (table[slot] != kNoShape && !same_shape(shapes[table[slot]], shapes[i])) {
      slot = (slot + 1) & (table.size() - 1);
    }
    earlier[i] = std::exchange(table[slot], i);
  }
  return earlier;
}

NEARHIT_INSTANTIATE(earlier_copies);

void build_batch(Batch& batch, std::span<const Prepared> shapes,
                 std::span<const std::uint32_t> earlier, Fork fork) {
  batch.next_copy.assign(shapes.size(), kNoShape);
  Tree& tree = batch.tree;
  tree.items = std::make_unique_for_overwrite<Item[]>(shapes.size());
  Point longest{0, 0};
  for (std::uint32_t i = 0; i < shapes.size(); ++i) {
    if (earlier[i] != kNoShape) {
      batch.next_copy[earlier[i]] = i;
    } else if (is_bounded(shapes[i].kind)) {
      longest = longest_step(longest, tree.items[tree.root.size++] = item_of(shapes[i], i));
    } else {
      batch.unbounded.push_back(i);
    }
  }
  build_nodes(tree, shapes, longest, kSmallLeafSize, fork);
  build_wide_nodes(tree, shapes);
}

}  // namespace nearhit::detail

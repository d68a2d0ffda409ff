#include "shape_set.hpp"

#include <string>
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

template <class T>
bool same_shape(const BasicShapeRef<T>& a, const BasicShapeRef<T>& b) {
  const auto same = [](BasicPoint<T> p, BasicPoint<T> q) { return p.x == q.x && p.y == q.y; };
  return a.kind == b.kind && a.radius == b.radius &&
         std::ranges::equal(a.points(), b.points(), same) &&
         std::ranges::equal(a.ring_ends, b.ring_ends);
}

/// For each shape, the last one before it that is the same, or kNoShape.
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

/// The set's vectors must have room, so that what points into them stays good.
template <class T>
Prepared store(ShapeSet& set, const BasicShapeRef<T>& shape) {
  const auto points = shape.points();
  if (points.size() > kMostSmall)
    return prepare(shape.kind, set.edge_trees.emplace_back(shape, kCellsPerVertex * points.size()));
  for (const auto [x, y] : points) set.points.push_back({x, y});
  set.ring_ends.insert(set.ring_ends.end(), shape.ring_ends.begin(), shape.ring_ends.end());
  return prepare(shape.kind, std::span(set.points).last(points.size()),
                 std::span(set.ring_ends).last(shape.ring_ends.size()), shape.radius);
}

}  // namespace

template <class T>
void require_valid(std::span<const BasicShapeRef<T>> shapes, std::string_view name) {
  if (shapes.size() >= kNoShape) throw std::length_error("2^32 - 1 shapes or more");
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    const BasicShapeRef<T>& shape = shapes[i];
    require_point_count(shape.borrowed.size());
    if (is_valid(shape)) continue;
    throw InvalidShape(std::string(name) + "[" + std::to_string(i) + "] is an invalid " +
                           shape_info(shape.kind).name + ": it " + why_invalid(shape),
                       i);
  }
}

template <class T>
std::unique_ptr<ShapeSet> build_set(std::span<const BasicShapeRef<T>> shapes, Fork fork) {
  auto set = std::make_unique<ShapeSet>();
  std::size_t points = 0;
  std::size_t rings = 0;
  for (const BasicShapeRef<T>& shape : shapes) {
    if (shape.points().size() > kMostSmall) continue;
    points += shape.points().size();
    rings += shape.ring_ends.size();
  }
  set->points.reserve(points);
  set->ring_ends.reserve(rings);
  set->shapes.reserve(shapes.size());
  set->next_copy.assign(shapes.size(), kNoShape);
  Tree& tree = set->tree;
  tree.items = std::make_unique_for_overwrite<Item[]>(shapes.size());
  Point longest{0, 0};
  const std::vector<std::uint32_t> earlier = earlier_copies(shapes);
  for (std::uint32_t i = 0; i < shapes.size(); ++i) {
    if (earlier[i] != kNoShape) {
      set->next_copy[earlier[i]] = i;
      set->shapes.push_back(set->shapes[earlier[i]]);
      continue;
    }
    const Prepared& shape = set->shapes.emplace_back(store(*set, shapes[i]));
    if (is_bounded(shape.kind)) {
      longest = longest_step(longest, tree.items[tree.root.size++] = item_of(shape, i));
    } else {
      set->unbounded.push_back(i);
    }
  }
  build_nodes(tree, set->shapes, longest, kSmallLeafSize, fork);
  build_wide_nodes(tree);
  return set;
}

template void require_valid(std::span<const ShapeRef>, std::string_view);
template void require_valid(std::span<const ShapeReff>, std::string_view);
template std::unique_ptr<ShapeSet> build_set(std::span<const ShapeRef>, Fork);
template std::unique_ptr<ShapeSet> build_set(std::span<const ShapeReff>, Fork);

}  // namespace nearhit::detail

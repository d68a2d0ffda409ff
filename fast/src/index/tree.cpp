#include "tree.hpp"

#include "../exact/predicates.hpp"
#include "../numeric/vectors.hpp"
#include "split.hpp"

namespace nearhit::detail {
namespace {

/// Deeper than this, nodes are only halved, so that no input can exhaust the stack.
constexpr int kMostUnevenSplits = 32;

bool lies_on(Point p, const Segment& line) {
  return same_point(p, line.a) || same_point(p, line.b) || orientation(line, p) == 0;
}
bool lies_along(const Segment& s, const Segment& line) {
  return lies_on(s.a, line) && lies_on(s.b, line);
}

/// The diagonal of the bounds for which all_along(segment) holds.
template <class AllAlong>
Diagonal common_diagonal(const Bounds& bounds, AllAlong all_along) {
  if (!simd::all(bounds.high > bounds.low)) return Diagonal::rising;
  for (const Diagonal diagonal : {Diagonal::rising, Diagonal::falling}) {
    if (all_along(diagonal_of(bounds, diagonal))) return diagonal;
  }
  return Diagonal::none;
}

void fit_leaf(BoundingVolume& volume, std::span<const Item> items,
              std::span<const Prepared> shapes) {
  const auto bounds = [&](const Item& item) {
    return is_segment(item) ? bounds_of(item.segment) : shapes[item.index].bounds;
  };
  Bounds all = bounds(items[0]);
  double radius = 0;
  for (const Item& item : items) {
    all = joined(all, bounds(item));
    if (!is_segment(item)) radius = std::max(radius, shapes[item.index].radius);
  }
  volume.bounds = all;
  volume.radius = radius;
  volume.diagonal = common_diagonal(all, [&](const Segment& line) {
    return std::ranges::all_of(items, [&](const Item& item) {
      if (is_segment(item)) return lies_along(item.segment, line);
      const Prepared& shape = shapes[item.index];
      return shape.kind != Kind::box && shape.kind != Kind::outline &&
             std::ranges::all_of(shape.points, [&](Point p) { return lies_on(p, line); });
    });
  });
}

void fit_parent(BoundingVolume& volume, const BoundingVolume& a, const BoundingVolume& b) {
  volume.bounds = joined(a.bounds, b.bounds);
  volume.radius = std::max(a.radius, b.radius);
  volume.diagonal = common_diagonal(volume.bounds, [&](const Segment& line) {
    return a.diagonal != Diagonal::none && b.diagonal != Diagonal::none &&
           lies_along(diagonal_of(a.bounds, a.diagonal), line) &&
           lies_along(diagonal_of(b.bounds, b.diagonal), line);
  });
}

struct Builder {
  Item* all;
  std::span<const Prepared> shapes;
  std::uint32_t leaf_size;
  Fork fork;

  void build(Node& node, Point longest, int uneven) const {
    const std::span items(all + node.begin, node.size);
    const Sample sample = take_sample(items);
    BoundingVolume& volume = node.volume;
    // Without an axis, the box follows from the bounds. With one, it takes a pass of its own.
    Lengths lengths{longest};
    if (sample.aligned) {
      Extent extent = rough_extent(items[0].segment, sample.middles[0], sample.axis);
      Double2 widest(0.0);
      Item thickest = items[0];
      for (const Item& item : items) {
        const Extent own = rough_extent(item.segment, sample.middles[0], sample.axis);
        extent = joined(extent, own);
        widest = max(widest, own.high - own.low);
        thickest.thickness = std::max(thickest.thickness, item.thickness);
      }
      lengths.widest = widest.lanes[1] + 2 * thickness_of(thickest);
      lengths.breadth = (extent.high - extent.low).lanes[1];
      volume.box =
          box_around(outward(extent, thickness_of(thickest)), sample.middles[0], sample.axis);
    }
    if (node.size <= leaf_size) {
      fit_leaf(volume, items, shapes);
    } else {
      build_children(node, divide(items, sample, lengths, uneven >= kMostUnevenSplits), uneven);
      fit_parent(volume, (*node.children)[0].volume, (*node.children)[1].volume);
    }
    if (!sample.aligned) volume.box = box_around(volume.bounds, volume.radius);
  }

  void build_children(Node& node, const Division& division, int uneven) const {
    const auto first_size = static_cast<std::uint32_t>(division.first_size);
    if (std::min(first_size, node.size - first_size) <= node.size / 8) ++uneven;
    node.children = std::make_unique<std::array<Node, 2>>();
    const auto build_child = [&](std::size_t k) {
      Node& child = (*node.children)[k];
      child.begin = node.begin + (k == 0 ? 0 : first_size);
      child.size = k == 0 ? first_size : node.size - first_size;
      build(child, division.longest[k], uneven);
    };
    if (fork != nullptr && node.size > kTaskSize) {
      fork([&] { build_child(0); }, [&] { build_child(1); });
    } else {
      build_child(0);
      build_child(1);
    }
  }
};

FloatBox float_box(const Node& node) { return float_box(node.volume.bounds, node.volume.radius); }

bool can_be_wide(const Node& node) {
  const BoundingVolume& volume = node.volume;
  if (!node.children || is_tilted(volume.box) || volume.diagonal != Diagonal::none) return false;
  const Double2 most = max(abs(volume.bounds.low), abs(volume.bounds.high));
  const double resolution = std::max({most.lanes[0], most.lanes[1], 0x1p-40}) * 0x1p-16;
  return half_perimeter(volume.bounds) > resolution && in_wide_range(float_box(node));
}

/// Opens the fullest node again and again.
std::vector<Node*> lanes_under(Node& top) {
  std::vector<Node*> lanes{&top};
  lanes.reserve(WideNode::kLanes);
  while (lanes.size() < WideNode::kLanes) {
    const auto fullest = std::ranges::max_element(
        lanes, {}, [](const Node* node) { return can_be_wide(*node) ? node->size : 0; });
    if (!can_be_wide(**fullest)) break;
    auto& [first, second] = *(*fullest)->children;
    *fullest = &first;
    lanes.push_back(&second);
  }
  return lanes;
}

void add_wide_leaf(Tree& tree, std::span<const Prepared> shapes, Node& leaf) {
  const std::span items = items_of(tree, leaf);
  if (std::ranges::all_of(items, is_segment)) return;
  WideNode wide{};
  for (std::uint32_t k = 0; k < items.size(); ++k) {
    const Prepared& shape = shapes[items[k].index];
    set_lane_box(wide.boxes, k, float_box(shape.bounds, shape.radius));
    wide.below[k] = leaf.begin + k;
    wide.leaf_sizes[k] = 1;
    wide.used |= 1U << k;
  }
  leaf.wide = tree.wide_nodes.size();
  tree.wide_nodes.push_back(wide);
}

void add_wide_nodes(Tree& tree, std::span<const Prepared> shapes, Node& node) {
  if (!node.children) return;
  if (!can_be_wide(node)) {
    for (Node& child : *node.children) add_wide_nodes(tree, shapes, child);
    return;
  }
  WideNode wide{};
  std::uint32_t k = 0;
  for (Node* lane : lanes_under(node)) {
    lane->children ? add_wide_nodes(tree, shapes, *lane) : add_wide_leaf(tree, shapes, *lane);
    const bool has_items = !lane->children && lane->wide == kNoWideNode;
    set_lane_box(wide.boxes, k, float_box(*lane));
    wide.below[k] = has_items ? lane->begin : lane->wide;
    wide.leaf_sizes[k] = has_items ? lane->size : 0;
    wide.nodes[k] = lane;
    wide.used |= 1U << k++;
  }
  node.wide = tree.wide_nodes.size();
  tree.wide_nodes.push_back(wide);
}

}  // namespace

void build_nodes(Tree& tree, std::span<const Prepared> shapes, Point longest,
                 std::uint32_t leaf_size, Fork fork) {
  if (tree.root.size > 0)
    Builder{tree.items.get(), shapes, leaf_size, fork}.build(tree.root, longest, 0);
}

void build_wide_nodes(Tree& tree, std::span<const Prepared> shapes) {
  add_wide_nodes(tree, shapes, tree.root);
  tree.wide_nodes.shrink_to_fit();
}

}  // namespace nearhit::detail

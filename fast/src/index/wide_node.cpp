#include <algorithm>

#include "tree.hpp"

namespace nearhit::detail {
namespace {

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

void add_wide_nodes(std::vector<WideNode>& wide_nodes, Node& node) {
  if (!node.children) return;
  if (!can_be_wide(node)) {
    for (Node& child : *node.children) add_wide_nodes(wide_nodes, child);
    return;
  }
  WideNode wide{};
  std::uint32_t k = 0;
  for (Node* lane : lanes_under(node)) {
    add_wide_nodes(wide_nodes, *lane);
    const FloatBox box = float_box(*lane);
    for (const int side : {0, 1}) {
      for (const int axis : {0, 1}) wide.halves[k / 4][side][axis][k % 4] = box[side][axis];
    }
    wide.below[k] = lane->children ? lane->wide : lane->begin;
    wide.leaf_sizes[k] = lane->children ? 0 : lane->size;
    wide.nodes[k] = lane;
    wide.used |= 1U << k++;
  }
  node.wide = wide_nodes.size();
  wide_nodes.push_back(wide);
}

}  // namespace

void build_wide_nodes(Tree& tree) { add_wide_nodes(tree.wide_nodes, tree.root); }

}  // namespace nearhit::detail

#include <algorithm>

#include "tree.hpp"

namespace nearhit::detail {
namespace {

FloatBox float_box(const Node& node) { return float_box(node.cover.bounds, node.cover.radius); }

bool suits_a_fan(const Node& node) {
  const Cover& cover = node.cover;
  if (!node.children || is_tilted(cover.box) || cover.diagonal != Diagonal::none) return false;
  const Double2 most = max(abs(cover.bounds.low), abs(cover.bounds.high));
  const double resolution = std::max({most.lanes[0], most.lanes[1], 0x1p-40}) * 0x1p-16;
  return half_perimeter(cover.bounds) > resolution && in_fan_range(float_box(node));
}

/// Opens the fullest node again and again.
std::vector<Node*> lanes_under(Node& top) {
  std::vector<Node*> lanes{&top};
  lanes.reserve(Fan::kLanes);
  while (lanes.size() < Fan::kLanes) {
    const auto fullest = std::ranges::max_element(
        lanes, {}, [](const Node* node) { return suits_a_fan(*node) ? node->size : 0; });
    if (!suits_a_fan(**fullest)) break;
    auto& [first, second] = *(*fullest)->children;
    *fullest = &first;
    lanes.push_back(&second);
  }
  return lanes;
}

void add_fans(std::vector<Fan>& fans, Node& node) {
  if (!node.children) return;
  if (!suits_a_fan(node)) {
    for (Node& child : *node.children) add_fans(fans, child);
    return;
  }
  Fan fan{};
  std::uint32_t k = 0;
  for (Node* lane : lanes_under(node)) {
    add_fans(fans, *lane);
    const FloatBox box = float_box(*lane);
    for (const int side : {0, 1}) {
      for (const int axis : {0, 1}) fan.halves[k / 4][side][axis][k % 4] = box[side][axis];
    }
    fan.below[k] = lane->children ? lane->fan : lane->begin;
    fan.leaf_sizes[k] = lane->children ? 0 : lane->size;
    fan.nodes[k] = lane;
    fan.used |= 1U << k++;
  }
  node.fan = fans.size();
  fans.push_back(fan);
}

}  // namespace

void build_fans(Tree& tree) { add_fans(tree.fans, tree.root); }

}  // namespace nearhit::detail

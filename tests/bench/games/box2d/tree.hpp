// b2DynamicTree, used as Box2D's broad phase uses it.
#pragma once

#include <utility>

#include "shape.hpp"

namespace nearhit::bench::box2d {

/// The margin that Box2D gives a moving shape of this radius.
inline float own_margin(float radius) {
  return std::min(B2_MAX_AABB_MARGIN, B2_AABB_MARGIN_FRACTION * radius);
}

/// Items are numbered from 0 as they are added. Each has a fat box, which is its box and a margin.
class Tree {
 public:
  Tree() = default;
  Tree(const Tree&) = delete;
  ~Tree() { b2DynamicTree_Destroy(&tree_); }

  void add(b2AABB box, float margin) {
    const b2AABB fat = grown(box, margin);
    const int proxy = b2DynamicTree_CreateProxy(&tree_, fat, 1, items_.size());
    changed_.push_back(items_.size());
    items_.push_back({fat, margin, proxy, true});
  }

  void move(std::uint32_t i, b2AABB box) {
    Item& item = items_[i];
    if (b2AABB_Contains(item.fat, box)) return;
    item.fat = grown(box, item.margin);
    b2DynamicTree_EnlargeProxy(&tree_, item.proxy, item.fat);
    if (!std::exchange(item.changed, true)) changed_.push_back(i);
  }

  /// Call it after the moves. Unless it is `full`, only what was enlarged is built again.
  void rebuild(bool full = false) { b2DynamicTree_Rebuild(&tree_, full); }

  /// The pairs whose fat boxes meet. They are kept, so only items that left theirs ask the tree.
  const auto& near_pairs() {
    std::erase_if(pairs_,
                  [&](auto p) { return items_[p.first].changed || items_[p.second].changed; });
    for (const std::uint32_t i : changed_) {
      query(items_[i].fat, [&](std::uint32_t j) {
        if (i < j || !items_[j].changed) pairs_.emplace_back(i, j);
      });
    }
    for (const std::uint32_t i : changed_) items_[i].changed = false;
    changed_.clear();
    return pairs_;
  }

  template <class Found>
  void query(b2AABB box, Found found) const {
    const auto call = [](int, std::uint64_t i, void* context) {
      (*static_cast<Found*>(context))(static_cast<std::uint32_t>(i));
      return true;
    };
    b2DynamicTree_QueryAll(&tree_, box, call, &found);
  }

  /// Finds the first hit, with t up to 1. cast(i, ray) casts at one item.
  template <class Cast>
  bool hits(b2Vec2 origin, b2Vec2 direction, Cast cast) const {
    bool hit = false;
    auto clip = [&](std::uint64_t i, const b2RayCastInput& part) {
      const b2CastOutput output = cast(i, part);
      hit |= output.hit;
      return output.hit ? output.fraction : part.maxFraction;
    };
    const auto call = [](const b2RayCastInput* part, int, std::uint64_t i, void* context) {
      return (*static_cast<decltype(clip)*>(context))(i, *part);
    };
    const b2RayCastInput ray{origin, direction, 1};
    b2DynamicTree_RayCast(&tree_, &ray, 1, call, &clip);
    return hit;
  }

 private:
  struct Item {
    b2AABB fat;
    float margin;
    int proxy;
    bool changed;
  };
  b2DynamicTree tree_ = b2DynamicTree_Create(16);
  std::vector<Item> items_;
  std::vector<std::uint32_t> changed_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs_;
};

}  // namespace nearhit::bench::box2d

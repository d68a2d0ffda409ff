// Box2D's side of the crowds.
#include "../crowds.hpp"
#include "tree.hpp"

namespace nearhit::bench {
namespace box2d {
namespace {

b2AABB bounds(const Circlef& c) { return grown({vec(c.center), vec(c.center)}, c.radius); }

class TreeCrowd : public Crowd {
 public:
  TreeCrowd(const std::vector<Circlef>& circles, std::optional<float> margin) {
    for (const Circlef& c : circles) tree_.add(bounds(c), margin.value_or(own_margin(c.radius)));
    tree_.rebuild(true);
  }

  std::size_t move_and_pair(const std::vector<Circlef>& circles) override {
    circles_ = circles.data();
    for (std::uint32_t i = 0; i < circles.size(); ++i) tree_.move(i, bounds(circles[i]));
    tree_.rebuild();
    std::size_t count = 0;
    for (const auto& [i, j] : tree_.near_pairs())
      count += reaches(i, vec(circles[j].center), circles[j].radius);
    return count;
  }

  [[nodiscard]] std::size_t count_in(const Boxf& box) const override {
    std::size_t count = 0;
    tree_.query(aabb(box), [&](std::uint32_t i) {
      count += reaches(i, b2Clamp(vec(circles_[i].center), vec(box.min), vec(box.max)), 0);
    });
    return count;
  }

  [[nodiscard]] bool hits(const Rayf& ray) const override {
    return tree_.hits(vec(ray.origin), vec(ray.direction),
                      [&](std::size_t i, const b2RayCastInput& part) {
                        const b2Circle circle{vec(circles_[i].center), circles_[i].radius};
                        return b2RayCastCircle(&circle, &part);
                      });
  }

 private:
  [[nodiscard]] bool reaches(std::uint32_t i, b2Vec2 point, float radius) const {
    const float reach = circles_[i].radius + radius;
    return b2DistanceSquared(vec(circles_[i].center), point) <= reach * reach;
  }

  Tree tree_;
  const Circlef* circles_ = nullptr;  // the game's own, which the tree does not copy
};

}  // namespace
}  // namespace box2d

std::unique_ptr<Crowd> box2d_crowd(const std::vector<Circlef>& circles,
                                   std::optional<float> margin) {
  return std::make_unique<box2d::TreeCrowd>(circles, margin);
}

}  // namespace nearhit::bench

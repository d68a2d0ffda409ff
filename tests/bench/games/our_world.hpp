// nearhit's side of the platformer: one index, with layers.
#pragma once

#include <nearhit/index.hpp>
#include <nearhit/push.hpp>

#include "level.hpp"

namespace nearhit::bench {

template <class T>
class OurWorld : public World<T> {
 public:
  /// Unless `insert_all`, the solids go to the index's constructor.
  OurWorld(const Level& level, bool insert_all) {
    if (insert_all) {
      for (const auto& solid : level.solids) add(solid, kSolid);
    } else {
      std::vector<BasicShapeRef<T>> solids;
      for (const auto& solid : level.solids) solids.push_back(keep(solid));
      index_ = BasicIndex<T>(solids);
    }
    for (const auto& one_way : level.one_ways) add(one_way, kOneWay);
    for (const auto& platform : level.platforms) platforms_.push_back(add(platform.shape, kSolid));
    for (const auto& walker : level.walkers) {
      walkers_.push_back(add(walker.shape, kWalker));
      index_.set(walkers_.back().number, walkers_.back().shape, in<T>(walker.start));
    }
  }

  void move_platforms(const std::vector<BasicPoint<T>>& offsets) override {
    for (std::size_t i = 0; i < offsets.size(); ++i)
      index_.set(platforms_[i].number, platforms_[i].shape, offsets[i]);
  }

  void move_walkers(std::vector<Motion<T>>& motions) override {
    const StepRules rules{Response::slide, kLegs - 1, {kSolid | kOneWay}, kOneWay};
    for (std::size_t i = 0; i < motions.size(); ++i) {
      Motion<T>& motion = motions[i];
      BasicBody<T> body{walkers_[i].shape, motion.position, motion.velocity};
      index_.step(body, rules, [&](const BasicTouch<T>& touch) { motion.touch(touch.normal); });
      index_.set(walkers_[i].number, body.shape, body.position);
      motion.position = body.position;
      motion.velocity = body.velocity;
    }
  }

  std::size_t contacts() override {
    std::size_t count = 0;
    index_.pairs_within(0, {kWalker}, [&](std::uint32_t i, std::uint32_t j) {
      const BasicShapeRef<T> a = index_[i], b = index_[j];
      if (a.kind == ShapeKind::circle && b.kind == ShapeKind::circle) {
        count += contact(shape_as<BasicCircle<T>>(a), shape_as<BasicCircle<T>>(b)).has_value();
      } else {
        count += push(a, b).status == HitStatus::hit;
      }
    });
    return count;
  }

  [[nodiscard]] std::size_t walkers_in(const BasicBox<T>& box) const override {
    std::size_t count = 0;
    index_.within(box, 0, {kWalker}, [&](std::uint32_t) { ++count; });
    return count;
  }

  [[nodiscard]] bool blocked(BasicPoint<T> from, BasicPoint<T> gaze) const override {
    return index_.ray_cast(BasicRay<T>{from, gaze}, 1, {kSolid}).status == HitStatus::hit;
  }

 private:
  static constexpr std::uint32_t kSolid = 1, kOneWay = 2, kWalker = 4;

  struct Member {
    BasicShapeRef<T> shape;
    std::uint32_t number;
  };

  BasicShapeRef<T> keep(const Figure<double>& figure) {
    return figures_.emplace_back(placed<T>(figure)).ref();
  }
  Member add(const Figure<double>& figure, std::uint32_t layer) {
    const BasicShapeRef<T> shape = keep(figure);
    return {shape, index_.insert(shape, layer)};
  }

  BasicIndex<T> index_;
  std::vector<Figure<T>> figures_;  // for the polygons' points
  std::vector<Member> platforms_, walkers_;
};

}  // namespace nearhit::bench

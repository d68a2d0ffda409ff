// Box2D's side of the platformer: a tree for the terrain and one for the walkers, and a mover that
// casts and slides.
#include "../level.hpp"
#include "tree.hpp"

namespace nearhit::bench {
namespace box2d {
namespace {

struct Thing {
  b2AABB local;
  b2Vec2 position{};
  bool one_way;
  b2ShapeProxy proxy;
  Shape shape;

  explicit Thing(const Figure<double>& figure, bool is_one_way = false)
      : one_way(is_one_way), proxy(proxy_of(placed<float>(figure))), shape(proxy) {
    local = b2MakeAABB(proxy.points, proxy.count, proxy.radius);
  }
  [[nodiscard]] b2AABB bounds() const { return moved(local, position); }
};

/// The normal points from `a` to `b`.
b2LocalManifold manifold(const Thing& a, const Thing& b) {
  return manifold(a.shape, b.shape, b.position - a.position);
}

class TreeWorld : public World<float> {
 public:
  explicit TreeWorld(const Level& level) {
    b2SetLengthUnitsPerMeter(static_cast<float>(level.tile));
    slop_ = B2_LINEAR_SLOP;
    // A platform's fat box holds its whole swing, so the terrain's tree never changes.
    for (const auto& [shape, swing] : level.platforms)
      add_terrain(Thing(shape), b2Length(vec(in<float>(swing))));
    for (const auto& solid : level.solids) add_terrain(Thing(solid), 0);
    for (const auto& one_way : level.one_ways) add_terrain(Thing(one_way, true), 0);
    terrain_tree_.rebuild(true);
    for (const auto& walker : level.walkers) {
      walkers_.emplace_back(walker.shape).position = vec(in<float>(walker.start));
      walker_tree_.add(walkers_.back().bounds(), kMargin * static_cast<float>(level.tile));
    }
  }
  ~TreeWorld() override { b2SetLengthUnitsPerMeter(1); }

  void move_platforms(const std::vector<Pointf>& offsets) override {
    for (std::size_t i = 0; i < offsets.size(); ++i) terrain_[i].position = vec(offsets[i]);
  }

  void move_walkers(std::vector<Motion<float>>& motions) override {
    for (std::uint32_t i = 0; i < motions.size(); ++i) {
      slide(walkers_[i], motions[i]);
      walker_tree_.move(i, walkers_[i].bounds());
    }
    walker_tree_.rebuild();
  }

  std::size_t contacts() override {
    std::size_t count = 0;
    for (const auto& [i, j] : walker_tree_.near_pairs()) {
      const Thing &a = walkers_[i], &b = walkers_[j];
      if (!b2AABB_Overlaps(a.bounds(), b.bounds())) continue;
      count += separation(a.shape.kind < b.shape.kind ? manifold(b, a) : manifold(a, b)) <= 0;
    }
    return count;
  }

  [[nodiscard]] std::size_t walkers_in(const Boxf& box) const override {
    const b2AABB area = aabb(box);
    const b2Vec2 half = b2AABB_Extents(area);
    const Shape trigger(b2MakeBox(half.x, half.y));
    std::size_t count = 0;
    walker_tree_.query(area, [&](std::uint32_t i) {
      const Thing& walker = walkers_[i];
      const b2Vec2 offset = walker.position - b2AABB_Center(area);
      count += b2AABB_Contains(area, walker.bounds()) ||
               (b2AABB_Overlaps(area, walker.bounds()) &&
                separation(manifold(trigger, walker.shape, offset)) <= 0);
    });
    return count;
  }

  [[nodiscard]] bool blocked(Pointf from, Pointf gaze) const override {
    return terrain_tree_.hits(vec(from), vec(gaze), [&](std::size_t i, b2RayCastInput ray) {
      const Thing& thing = terrain_[i];
      ray.origin -= thing.position;
      return thing.one_way ? b2CastOutput{} : b2RayCastPolygon(&thing.shape.as_polygon, &ray);
    });
  }

 private:
  static constexpr float kMargin = 0.5F;  // in tiles; about the fastest, and wider than Box2D's own

  void add_terrain(const Thing& thing, float margin) {
    terrain_.push_back(thing);
    terrain_tree_.add(thing.bounds(), margin);
  }

  /// The first hit among what is near. If the walker starts too close, the normal is zero.
  std::pair<const Thing*, b2CastOutput> cast(const Thing& walker, b2Vec2 move) const {
    // b2ShapeCast stops a round shape a slop inside, and any other a slop short.
    const b2AABB start = grown(walker.bounds(), (walker.proxy.radius > 0 ? -0.75F : 1.25F) * slop_);
    const b2AABB swept = b2AABB_Union(start, moved(start, move));
    std::pair<const Thing*, b2CastOutput> first{nullptr, {}};
    first.second.fraction = 1;
    for (const Thing* thing : near_) {
      if (!b2AABB_Overlaps(swept, thing->bounds()) || (thing->one_way && move.y > 0)) continue;
      const b2Transform at{walker.position - thing->position, b2Rot_identity};
      const b2ShapeCastPairInput input{thing->proxy, walker.proxy,          at,
                                       move,         first.second.fraction, false};
      const b2CastOutput output = b2ShapeCast(&input);
      if (output.hit && (!thing->one_way || output.normal.y > 0)) first = {thing, output};
    }
    return first;
  }

  void slide(Thing& walker, Motion<float>& motion) {
    b2Vec2 velocity = vec(motion.velocity), move = velocity;
    // One query serves every leg.
    near_.clear();
    terrain_tree_.query(grown(walker.bounds(), b2Length(move) + 2 * slop_),
                        [&](std::uint32_t i) { near_.push_back(&terrain_[i]); });
    for (int leg = 0; leg < kLegs; ++leg) {
      const auto [thing, hit] = cast(walker, move);
      walker.position += hit.fraction * move;
      if (thing == nullptr) break;
      b2Vec2 normal = hit.normal;
      float back = slop_;  // or the next cast would start too close
      if (normal == b2Vec2_zero) {
        const b2LocalManifold overlap = manifold(*thing, walker);
        if (overlap.pointCount == 0) break;
        normal = overlap.normal;
        back = (walker.proxy.radius > 0 ? 0 : 2 * slop_) - separation(overlap);
      }
      walker.position += back * normal;
      const auto along = [&](b2Vec2 v) { return v - std::min(b2Dot(v, normal), 0.0F) * normal; };
      move = along((1 - hit.fraction) * move);
      velocity = along(velocity);
      motion.touch({normal.x, normal.y});
    }
    motion.position = {walker.position.x, walker.position.y};
    motion.velocity = {velocity.x, velocity.y};
  }

  float slop_;
  std::vector<Thing> terrain_, walkers_;  // the platforms come first
  Tree terrain_tree_, walker_tree_;
  std::vector<const Thing*> near_;
};

}  // namespace
}  // namespace box2d

std::unique_ptr<World<float>> box2d_world(const Level& level) {
  return std::make_unique<box2d::TreeWorld>(level);
}

}  // namespace nearhit::bench

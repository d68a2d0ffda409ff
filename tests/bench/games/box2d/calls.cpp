// Box2D's single casts and manifolds.
#include "../calls.hpp"

#include "../games.hpp"
#include "shape.hpp"

namespace nearhit::bench {
using namespace box2d;

Work box2d_casts(const std::vector<Case<float>>& cases) {
  std::vector<b2ShapeCastPairInput> inputs;
  inputs.reserve(cases.size());
  for (const auto& c : cases)
    inputs.push_back({proxy_of(c.b), proxy_of(c.a), b2Transform_identity, vec(c.move), 1, false});
  return counting(inputs, [](const auto& input) { return b2ShapeCast(&input).hit; });
}

Work box2d_manifolds(const std::vector<Case<float>>& cases) {
  std::vector<std::pair<Shape, Shape>> pairs;
  pairs.reserve(cases.size());
  for (const auto& c : cases) pairs.emplace_back(proxy_of(c.b), proxy_of(c.a));
  return counting(pairs, [](const auto& pair) {
    return manifold(pair.first, pair.second, b2Vec2_zero).pointCount > 0;
  });
}

}  // namespace nearhit::bench

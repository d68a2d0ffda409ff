// bump_back and step: every place and leg is clear, and no wall is crossed.
#include "checks.hpp"

namespace nearhit::general {
namespace {

/// Among simple shapes, the step is the one that the plain list gives.
template <class T>
void require_as_list(const Scene<T>& scene, const BasicMover<T>& mover, const StepRules& rules,
                     const BasicIndexStep<T>& result) {
  std::vector<detail::ObstacleOf<T>> list;
  for (const std::uint32_t i : scene.seen) {
    scene.at(i).visit([&]<class S>(const S& shape) {
      if constexpr (detail::SimpleShape<S>) list.emplace_back(shape);
    });
  }
  if (list.size() < scene.seen.size()) return;
  const BasicStep<T> plain = nearhit::step(mover, list, {rules.response, rules.max_bounces});
  const auto same = [](BasicPoint<T> p, BasicPoint<T> q) { return p.x == q.x && p.y == q.y; };
  REQUIRE(result.status == plain.status && result.hits == plain.hits && result.legs == plain.legs);
  REQUIRE(same(result.mover.circle.center, plain.mover.circle.center));
  REQUIRE(same(result.mover.velocity, plain.mover.velocity));
}

}  // namespace

template <class T>
void check_step(Scene<T>& scene) {
  const Sample query = scene.ask(scene.away(scene.random.shape(Kind::circle)));
  const BasicMover<T> mover{
      shape_as<BasicCircle<T>>(scene.own(query)),
      scene.own(scene.ask({Kind::point, {scene.towards(query.points[0])}})).fixed[0]};
  const StepRules rules{scene.random.below(2) == 0 ? Response::slide : Response::bounce, 6,
                        scene.filter};
  std::array<BasicSegment<T>, 7> legs{};
  const auto bump =
      in_mode(scene.mode, [&] { return scene.index.bump_back(mover.circle, scene.filter); });
  const auto result = in_mode(scene.mode, [&] { return scene.index.step(mover, rules, legs); });
  REQUIRE(bump.has_value() == (result.status != StepStatus::no_room));
  require_as_list(scene, mover, rules, result);
  if (!bump) return;
  REQUIRE(scene.first_touched(BasicShapeRef(bump->circle)) == kNoShape);
  REQUIRE(scene.first_touched(BasicShapeRef(result.mover.circle)) == kNoShape);
  for (const auto& [a, b] : std::span(legs).first(result.legs))
    REQUIRE(scene.first_touched(BasicShapeRef(BasicCapsule<T>{a, b, mover.circle.radius})) ==
            kNoShape);

  Numbers started_on;
  for (const auto& touch : bump->touches) started_on.push_back(touch.shape);
  for (const std::uint32_t i : started_on) scene.log << "starts on " << i << '\n';
  REQUIRE(started_on == scene.index.within(mover.circle, 0, scene.filter));
  REQUIRE(result.touches.size() == started_on.size() + result.hits);
  const BasicSegment<T> way{mover.circle.center, bump->circle.center};
  for (const std::uint32_t i : scene.seen) {
    const bool is_wall = scene.samples[i].kind == Kind::polyline ||
                         scene.samples[i].kind == Kind::segment ||
                         !is_bounded(scene.samples[i].kind);
    if (is_wall && nearhit::within(BasicShapeRef(way), scene.at(i), 0))
      REQUIRE(nearhit::within(BasicShapeRef(way.a), scene.at(i), 0));
  }
  for (const auto& touch : result.touches)
    REQUIRE(std::abs(std::hypot(touch.normal.x, touch.normal.y) - 1) < 1e-6);
}

template void check_step(Scene<double>&);
template void check_step(Scene<float>&);

}  // namespace nearhit::general

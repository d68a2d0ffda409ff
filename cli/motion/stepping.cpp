#include "motion/stepping.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cfloat>

#include "cases/transform.hpp"
#include "report/svg_shapes.hpp"
#include "system/errors.hpp"

namespace nearhit::cli {
namespace {

using namespace kit;

Moved take_step(const Scene& scene, SceneMover& mover) {
  if (!mover.is_body) {
    const Mover circle{{mover.position, mover.shape.radius}, mover.velocity};
    IndexStep done = scene.index.step(circle, scene.rules);
    mover.position = done.mover.circle.center;
    mover.velocity = done.mover.velocity;
    return {done.status, std::move(done.touches)};
  }
  Body body{view(mover.shape), mover.position, mover.velocity};
  std::vector<Touch> touches;
  const StepStatus status =
      scene.index.step(body, scene.rules, [&](Touch touch) { touches.push_back(touch); });
  mover.position = body.position;
  mover.velocity = body.velocity;
  return {status, std::move(touches)};
}

std::string obstacles_under(const Scene& scene, const SceneMover& mover) {
  const Shape shape = placed(mover, mover.position);
  std::vector<std::uint32_t> numbers = scene.index.within(view(shape), 0, {kSolid});
  if (numbers.empty()) return "an obstacle";  // by less than the rounding
  numbers.resize(std::min<std::size_t>(numbers.size(), 8));
  return fmt::format("obstacle{} {}", numbers.size() > 1 ? "s" : "", fmt::join(numbers, ", "));
}

/// For a mover in the middle of what was perhaps meant as a room.
std::string hint_for(Point centre, const Scene& scene) {
  for (const std::uint32_t i : scene.index.within(centre, 0, {kSolid})) {
    if (scene.shapes[i].kind == Kind::box) return R"(. A "box" is solid; a room is an "outline")";
    if (scene.shapes[i].kind == Kind::polygon)
      return R"(. A "polygon" is solid; a room is a hole in one, or a "polyline" that ends where it began)";
  }
  return "";
}

}  // namespace

Shape placed(const SceneMover& mover, Point position) {
  Shape shape = moved(mover.shape, position);
  for (Point& p : shape.vertices)
    p = {std::clamp(p.x, -DBL_MAX, DBL_MAX), std::clamp(p.y, -DBL_MAX, DBL_MAX)};
  return shape;
}

bool bump_out(const Scene& scene, SceneMover& mover) {
  SceneMover still = mover;
  still.velocity = {};
  const StepStatus status = take_step(scene, still).status;
  if (status == StepStatus::no_room || status == StepStatus::out_of_range) return false;
  mover.position = still.position;
  return true;
}

std::vector<std::string> depenetrate(Scene& scene) {
  std::vector<std::string> notes;
  for (std::size_t i = 0; i < scene.movers.size(); ++i) {
    SceneMover& mover = scene.movers[i];
    const SceneMover before = mover;
    const bool has_room = bump_out(scene, mover);
    if (has_room && same(mover.position, before.position)) continue;
    const std::string start =
        fmt::format("mover {} starts on {}", i, obstacles_under(scene, before));
    if (!has_room) {
      throw InputError(
          start + ", and there is no room to bump it out nearby" +
          (mover.is_body ? "" : ". Touching counts, so a gap must be wider than the mover"));
    }
    notes.push_back(fmt::format("{}, and is bumped out to ({}, {}){}", start, mover.position.x,
                                mover.position.y,
                                hint_for(centre_of(placed(before, before.position)), scene)));
  }
  return notes;
}

Moved step_mover(Scene& scene, std::size_t number) {
  SceneMover& mover = scene.movers[number];
  mover.velocity = mover.velocity + scene.gravity;
  Moved result = take_step(scene, mover);
  // Of what a step takes, only that sum can be invalid.
  if (result.status == StepStatus::out_of_range || result.status == StepStatus::invalid)
    throw InputError(fmt::format("mover {} would pass the largest number", number));
  return result;
}

}  // namespace nearhit::cli

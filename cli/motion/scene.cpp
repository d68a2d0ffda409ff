#include "motion/scene.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "system/errors.hpp"
#include "system/text.hpp"

namespace nearhit::cli {
namespace {

using namespace kit;

constexpr std::uint32_t kMostBounces = 1'000'000;

/// Other keys are the user's own, but one that is nearly ours would silently change the run.
void expect_object(const Json& value, const std::string& label,
                   const std::vector<std::string>& keys) {
  if (!value.is_object())
    throw InputError(fmt::format("{} must be an object, not {}", label, value.type_name()));
  if (const auto slips = misspelt_keys(value, keys); !slips.empty())
    throw InputError(fmt::format("{} has {}", label, slips.front()));
}

const Json& list_in(const Json& scene, const char* key) {
  if (!scene.contains(key)) throw InputError(fmt::format(R"(the scene has no list of "{}")", key));
  if (!scene[key].is_array())
    throw InputError(fmt::format(R"("{}" must be a list, not {})", key, scene[key].type_name()));
  return scene[key];
}

Mover mover_from_json(const Json& value, const std::string& label) {
  expect_object(value, label, {"circle", "velocity"});
  for (const char* key : {"response", "max_bounces"}) {
    if (value.contains(key))
      throw InputError(
          fmt::format(R"({} has "{}", which is a key of the whole scene)", label, key));
  }
  if (!value.contains("circle")) throw InputError(label + R"( needs "circle": [x, y, radius])");
  const Shape circle = shape_from_json(value, label);
  const Json velocity = value.value("velocity", Json());
  if (!velocity.is_array() || velocity.size() != 2 || !velocity[0].is_number() ||
      !velocity[1].is_number()) {
    throw InputError(label + R"( needs "velocity": [vx, vy], a list of 2 numbers)");
  }
  return {{first(circle), circle.radius}, {velocity[0].get<double>(), velocity[1].get<double>()}};
}

StepRules rules_from_json(const Json& scene) {
  StepRules rules;
  const Json response = scene.value("response", Json());
  if (response == "slide") {
    rules.response = Response::slide;
  } else if (!response.is_null() && response != "bounce") {
    throw InputError(R"("response" must be "bounce" or "slide", not )" +
                     printable(one_line(response), 40));
  }
  if (const Json cap = scene.value("max_bounces", Json()); !cap.is_null()) {
    const double count = cap.is_number() ? cap.get<double>() : -1;
    if (count < 0 || count > kMostBounces || count != std::trunc(count)) {
      throw InputError(
          fmt::format(R"("max_bounces" must be a whole number from 0 to {})", kMostBounces));
    }
    rules.max_bounces = static_cast<std::uint32_t>(count);
  }
  return rules;
}

std::string obstacles_named(std::vector<std::uint32_t> numbers) {
  numbers.resize(std::min<std::size_t>(numbers.size(), 8));
  return fmt::format("obstacle{} {}", numbers.size() > 1 ? "s" : "", fmt::join(numbers, ", "));
}

/// For a mover in the middle of what was perhaps meant as a room.
std::string hint_for(Point centre, const Scene& scene) {
  for (const std::uint32_t i : scene.index.within(centre, 0)) {
    if (scene.shapes[i].kind == Kind::box) return R"(. A "box" is solid; a room is an "outline")";
    if (scene.shapes[i].kind == Kind::polygon)
      return R"(. A "polygon" is solid; a room is a hole in one, or a "polyline" that ends where it began)";
  }
  return "";
}

}  // namespace

Scene scene_from_json(const Json& value) {
  expect_object(value, "the scene", {"obstacles", "movers", "response", "max_bounces"});
  if (value.value("format", Json(1)) != 1)
    throw InputError(R"("format" is not 1, which this version of nearhit reads)");
  Scene scene;
  scene.rules = rules_from_json(value);
  for (const Json& obstacle : list_in(value, "obstacles")) {
    const std::string label = fmt::format("obstacle {}", scene.shapes.size());
    scene.shapes.push_back(shape_from_json(obstacle, label));
  }
  std::vector<ShapeRef> refs;
  for (const Shape& shape : scene.shapes) refs.emplace_back(view(shape));
  scene.index = Index(refs);
  for (const Json& mover : list_in(value, "movers")) {
    scene.movers.push_back(mover_from_json(mover, fmt::format("mover {}", scene.movers.size())));
  }
  return scene;
}

Json to_json(const Mover& mover) {
  Json json = kit::to_json(owned(BasicShapeRef(mover.circle)));
  json["velocity"] = {json_number(mover.velocity.x), json_number(mover.velocity.y)};
  return json;
}

std::vector<std::string> depenetrate(Scene& scene) {
  std::vector<std::string> notes;
  for (std::size_t i = 0; i < scene.movers.size(); ++i) {
    Circle& circle = scene.movers[i].circle;
    const std::vector<std::uint32_t> under = scene.index.within(circle, 0);
    if (under.empty()) continue;
    const std::string start = fmt::format("mover {} starts on {}", i, obstacles_named(under));
    const std::optional<Bump> clear = scene.index.bump_back(circle);
    if (!clear) {
      throw InputError(start + ", and there is no room to bump it out nearby. Touching counts, " +
                       "so a gap must be wider than the mover");
    }
    const Point centre = clear->circle.center;
    notes.push_back(fmt::format("{}, and is bumped out to ({}, {}){}", start, centre.x, centre.y,
                                hint_for(circle.center, scene)));
    circle.center = centre;
  }
  return notes;
}

Step step_mover(Scene& scene, std::size_t mover, std::vector<Point>* corners) {
  std::vector<Segment> legs(corners != nullptr ? scene.rules.max_bounces + 1 : 0);
  const IndexStep result = scene.index.step(scene.movers[mover], scene.rules, legs);
  if (result.status == StepStatus::out_of_range) {
    throw InputError(fmt::format("mover {} would pass the largest number", mover));
  }
  scene.movers[mover] = result.mover;
  for (std::size_t i = 0; corners != nullptr && i < result.legs; ++i) corners->push_back(legs[i].b);
  return {result.status, result.mover, result.hits, result.legs};
}

}  // namespace nearhit::cli

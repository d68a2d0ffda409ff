#include "motion/scene.hpp"

#include <fmt/format.h>

#include "cases/transform.hpp"
#include "system/errors.hpp"
#include "system/text.hpp"

namespace nearhit::cli {
namespace {

using namespace kit;

constexpr std::uint32_t kMostBounces = 1'000'000;

/// What a scene's format says of its keys.
class Keys {
 public:
  Keys(const Json& scene, std::vector<std::string>& warnings) : warnings_(warnings) {
    const Json format = scene.is_object() ? scene.value("format", Json(1)) : Json(1);
    if (format != 1 && format != 2) {
      throw InputError(R"(this version of nearhit reads a "format" of 1 or 2, not )" +
                       printable(one_line(format), 40));
    }
    has_bodies_ = format == 2;
  }

  [[nodiscard]] bool has_bodies() const { return has_bodies_; }

  /// Other keys are the user's own, but one that is nearly ours would silently change the run.
  void expect_object(const Json& value, const std::string& label, std::vector<std::string> keys,
                     const std::vector<std::string>& of_format_2) const {
    if (!value.is_object())
      throw InputError(fmt::format("{} must be an object, not {}", label, value.type_name()));
    if (has_bodies_) keys.insert(keys.end(), of_format_2.begin(), of_format_2.end());
    if (const auto slips = misspelt_keys(value, keys); !slips.empty())
      throw InputError(fmt::format("{} has {}", label, slips.front()));
  }

  /// A key of format 2, or null. In format 1 it is the user's own, but was more likely meant as
  /// ours.
  [[nodiscard]] Json member(const Json& object, const std::string& label, const char* key) const {
    Json value = object.value(key, Json());
    if (has_bodies_ || value.is_null()) return value;
    warnings_.push_back(fmt::format(
        R"({} has "{}", which is ignored unless the scene has "format": 2)", label, key));
    return {};
  }

 private:
  std::vector<std::string>& warnings_;
  bool has_bodies_;
};

const Json& list_in(const Json& scene, const char* key) {
  if (!scene.contains(key)) throw InputError(fmt::format(R"(the scene has no list of "{}")", key));
  if (!scene[key].is_array())
    throw InputError(fmt::format(R"("{}" must be a list, not {})", key, scene[key].type_name()));
  return scene[key];
}

Point point_from_json(const Json& list, const std::string& label, const char* key) {
  if (!list.is_array() || list.size() != 2 || !list[0].is_number() || !list[1].is_number())
    throw InputError(fmt::format(R"({} needs "{}": [x, y], a list of 2 numbers)", label, key));
  return {list[0].get<double>(), list[1].get<double>()};
}

void refuse_scene_keys(const Json& value, const std::string& label,
                       std::initializer_list<const char*> keys) {
  for (const char* key : keys) {
    if (value.contains(key))
      throw InputError(
          fmt::format(R"({} has "{}", which is a key of the whole scene)", label, key));
  }
}

SceneMover mover_from_json(const Json& value, const std::string& label, const Keys& keys) {
  keys.expect_object(value, label, {"circle", "velocity"}, {"position"});
  refuse_scene_keys(value, label, {"response", "max_bounces"});
  if (keys.has_bodies()) refuse_scene_keys(value, label, {"gravity", "up"});
  const Json position = keys.member(value, label, "position");
  if (position.is_null() && !value.contains("circle")) {
    throw InputError(fmt::format(
        R"({} needs "circle": [x, y, radius], or else a convex shape and "position": [x, y]{})",
        label, keys.has_bodies() ? "" : R"(, in a scene that has "format": 2)"));
  }
  Shape shape = shape_from_json(value, label);
  const Point velocity = point_from_json(value.value("velocity", Json()), label, "velocity");
  if (position.is_null()) {
    const Point centre = std::exchange(first(shape), {});
    return {shape, centre, velocity, false};
  }
  const Body body{view(shape), point_from_json(position, label, "position"), velocity};
  if (const char* why = why_invalid(body))
    throw InputError(fmt::format("{}: the body {}", label, why));
  return {shape, body.position, velocity, true};
}

bool is_one_way(const Json& obstacle, const std::string& label, const Keys& keys) {
  keys.expect_object(obstacle, label, {}, {"one_way"});
  if (keys.has_bodies() && obstacle.contains("position"))
    throw InputError(label + R"( has "position", which only a mover takes)");
  if (keys.has_bodies()) refuse_scene_keys(obstacle, label, {"up"});
  const Json one_way = keys.member(obstacle, label, "one_way");
  if (!one_way.is_null() && !one_way.is_boolean())
    throw InputError(label + R"(: "one_way" must be true or false)");
  return one_way == true;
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

void read_gravity(const Json& value, const Keys& keys, Scene& scene) {
  if (const Json gravity = keys.member(value, "the scene", "gravity"); !gravity.is_null())
    scene.gravity = point_from_json(gravity, "the scene", "gravity");
  if (!same(scene.gravity, {})) scene.rules.up = -1 * scene.gravity;
  if (const Json up = keys.member(value, "the scene", "up"); !up.is_null())
    scene.rules.up = point_from_json(up, "the scene", "up");
  if (same(scene.rules.up, {})) throw InputError(R"("up" must be a direction, not [0, 0])");
}

Json point_json(Point p) { return {json_number(p.x), json_number(p.y)}; }

}  // namespace

Scene scene_from_json(const Json& value) {
  Scene scene;
  const Keys keys(value, scene.warnings);
  keys.expect_object(value, "the scene", {"obstacles", "movers", "response", "max_bounces"},
                     {"gravity", "up"});
  scene.rules = rules_from_json(value);
  scene.rules.one_way = kOneWay;
  read_gravity(value, keys, scene);
  std::vector<std::uint32_t> one_way;
  for (const Json& obstacle : list_in(value, "obstacles")) {
    const std::uint32_t number = scene.shapes.size();
    const std::string label = fmt::format("obstacle {}", number);
    scene.shapes.push_back(shape_from_json(obstacle, label));
    if (is_one_way(obstacle, label, keys)) one_way.push_back(number);
  }
  std::vector<ShapeRef> refs;
  for (const Shape& shape : scene.shapes) refs.emplace_back(view(shape));
  scene.index = Index(refs);
  for (const std::uint32_t number : one_way) scene.index.set_layers(number, kOneWay);
  for (const Json& mover : list_in(value, "movers")) {
    const std::string label = fmt::format("mover {}", scene.movers.size());
    scene.movers.push_back(mover_from_json(mover, label, keys));
  }
  return scene;
}

Json to_json(const SceneMover& mover) {
  Json json = kit::to_json(
      mover.is_body ? mover.shape : Shape{Kind::circle, {mover.position}, mover.shape.radius});
  if (mover.is_body) json["position"] = point_json(mover.position);
  json["velocity"] = point_json(mover.velocity);
  return json;
}

}  // namespace nearhit::cli

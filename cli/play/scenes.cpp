// What the page does to a scene.
#include <algorithm>
#include <cmath>

#include "cases/transform.hpp"
#include "motion/scene.hpp"
#include "play/answers.hpp"
#include "system/errors.hpp"
#include "textbook/motion.hpp"

namespace nearhit::cli {
namespace {

using namespace kit;

/// These bound the work that one request can ask for.
constexpr std::size_t kMostItems = 100;
constexpr int kMostAdvances = 1000;

Scene small_scene(const Json& json) {
  Scene scene = scene_from_json(json);
  if (std::max(scene.movers.size(), scene.shapes.size()) > kMostItems) {
    throw InputError(
        "the page takes up to 100 movers and 100 obstacles. 'nearhit simulate' takes more");
  }
  scene.rules.max_bounces = std::min(scene.rules.max_bounces, StepRules{}.max_bounces);
  return scene;
}

/// Makes it the scene's one mover, and bumps it clear. False if it is stuck.
bool place_alone(Scene& scene, const Mover& mover) {
  scene.movers = {mover};
  try {
    depenetrate(scene);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

/// Bumps the movers clear, and says which are stuck.
std::vector<bool> place_each(Scene& scene, std::vector<Mover>& movers) {
  std::vector<bool> stuck;
  for (Mover& mover : movers) {
    stuck.push_back(!place_alone(scene, mover));
    if (!stuck.back()) mover = scene.movers[0];
  }
  return stuck;
}

/// Empty if the textbook's step, from the same start, does nothing wrong.
std::string textbook_fault(Mover mover, const Scene& scene) {
  std::vector<ShapeRef> obstacles;
  for (const Shape& shape : scene.shapes) obstacles.emplace_back(view(shape));
  const Point start = mover.circle.center;
  textbook::step(mover.circle, mover.velocity, obstacles);
  if (!is_valid(mover.circle)) return "gave NaN";
  if (scene.index.any_within(Segment{start, mover.circle.center}, 0)) return "went through";
  return scene.index.any_within(mover.circle, 0) ? "still collided" : "";
}

Shape part_way(const Shape& from, const Shape& to, double t) {
  Numbers values = numbers(from);
  const Numbers ends = numbers(to);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = std::lerp(values[i], ends[i], t);
  Shape shape = from;
  read_numbers(shape, {values.data(), values.size()});
  return shape;
}

/// No point of the shape goes farther on the way.
double longest_travel(const Shape& from, const Shape& to) {
  Point most{};
  for (std::size_t i = 0; i < from.vertices.size(); ++i) {
    const Point move = to.vertices[i] - from.vertices[i];
    most = {std::max(most.x, std::abs(move.x)), std::max(most.y, std::abs(move.y))};
  }
  return std::hypot(most.x, most.y) + std::abs(to.radius - from.radius);
}

/// An obstacle on its way, and the movers that it can push.
struct Drag {
  Json scene;  // without its movers
  std::size_t number;
  Shape obstacle;
  std::vector<Mover*> movers{};
};

/// Puts the obstacle there, and bumps the movers off it. Nothing changes if one of them has no
/// room, or if its centre would pass through an obstacle.
bool advance(Drag& drag, const Shape& obstacle) {
  if (why_invalid(obstacle)) return false;
  std::optional<Scene> scene;
  std::vector<Mover> pushed;
  for (const Mover* mover : drag.movers) {
    pushed.push_back(*mover);
    if (!collides(mover->circle, view(obstacle))) continue;
    if (!scene) {
      drag.scene["obstacles"][drag.number] = to_json(obstacle);
      scene = scene_from_json(drag.scene);
    }
    if (!place_alone(*scene, *mover)) return false;
    pushed.back() = scene->movers[0];
    if (scene->index.any_within(Segment{mover->circle.center, pushed.back().circle.center}, 0))
      return false;
  }
  for (std::size_t i = 0; i < pushed.size(); ++i) *drag.movers[i] = pushed[i];
  drag.obstacle = obstacle;
  return true;
}

/// Conservative advancement: each advance is too short to reach a mover's centre, so no mover ends
/// on the other side.
void drag_towards(Drag& drag, const Shape& to) {
  const Shape from = drag.obstacle;
  if (from.kind != to.kind || from.ring_ends != to.ring_ends ||
      from.vertices.size() != to.vertices.size()) {
    advance(drag, to);  // a vertex was added or removed
    return;
  }
  const double travel = longest_travel(from, to);
  double t = 0;
  for (int i = 0; i < kMostAdvances && t < 1 && travel > 0; ++i) {
    double room = travel;
    for (const Mover* mover : drag.movers)
      room = std::min(room, distance(mover->circle.center, view(drag.obstacle)) / 2);
    t = std::min(t + room / travel, 1.0);
    if (!advance(drag, part_way(from, to, t))) return;
  }
}

}  // namespace

void check_scene(const Json& scene) { small_scene(scene); }

Json answer_step(const Json& request) {
  Scene scene = small_scene(request);
  std::vector<Mover> movers = scene.movers;
  const std::vector<bool> stuck = place_each(scene, movers);
  scene.movers = movers;
  Json reply = Json::array();
  for (std::size_t i = 0; i < movers.size(); ++i) {
    Json& item = reply.emplace_back(Json{
        {"mover", to_json(movers[i])}, {"stuck", stuck[i]}, {"path", Json::array()}, {"hits", 0}});
    if (stuck[i]) continue;
    std::vector<Point> corners{movers[i].circle.center};
    const Step result = step_mover(scene, i, &corners);
    item.update({{"mover", to_json(result.mover)},
                 {"hits", result.hits},
                 {"textbook", textbook_fault(movers[i], scene)}});
    for (const Point corner : corners) item["path"].push_back(Json::array({corner.x, corner.y}));
  }
  return reply;
}

Json answer_drag(const Json& request) {
  if (!request.contains("scene")) throw InputError(R"(a drag needs a "scene")");
  Json json = request["scene"];
  Scene scene = small_scene(json);
  std::vector<Mover> movers = scene.movers;
  const std::vector<bool> stuck = place_each(scene, movers);
  if (!request.contains("to")) return {{"stuck", stuck}};
  const Json number = request.value("obstacle", Json());
  if (!number.is_number_unsigned() || number.get<std::size_t>() >= scene.shapes.size())
    throw InputError(R"("obstacle" is not the number of an obstacle)");

  json["movers"] = Json::array();
  Drag drag{json, number, scene.shapes[number.get<std::size_t>()]};
  for (std::size_t i = 0; i < movers.size(); ++i) {
    // One that is stuck holds nothing back, so that it can be freed.
    if (!stuck[i]) drag.movers.push_back(&movers[i]);
  }
  drag_towards(drag, shape_from_json(request["to"], R"("to")"));
  json["obstacles"][drag.number] = to_json(drag.obstacle);
  Scene after = scene_from_json(json);
  const std::vector<bool> still_stuck = place_each(after, movers);
  for (const Mover& mover : movers) json["movers"].push_back(to_json(mover));
  return {{"obstacle", to_json(drag.obstacle)}, {"movers", json["movers"]}, {"stuck", still_stuck}};
}

}  // namespace nearhit::cli

// What the page does to a scene.
#include <algorithm>
#include <cmath>

#include "cases/transform.hpp"
#include "motion/stepping.hpp"
#include "play/answers.hpp"
#include "report/svg_shapes.hpp"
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

/// Bumps the movers out, and says which are stuck.
std::vector<bool> place_each(Scene& scene) {
  std::vector<bool> stuck;
  for (SceneMover& mover : scene.movers) stuck.push_back(!bump_out(scene, mover));
  return stuck;
}

/// Empty if the textbook's step of a circle, from the same start, does nothing wrong. It knows no
/// one-way obstacles, and so is asked without them.
std::string textbook_fault(const SceneMover& start, const Scene& scene) {
  std::vector<ShapeRef> obstacles;
  for (const std::uint32_t i : scene.index.numbers()) {
    if (scene.index.layers(i) == kSolid) obstacles.push_back(scene.index[i]);
  }
  Circle circle{start.position, start.shape.radius};
  Point velocity = start.velocity + scene.gravity;
  textbook::step(circle, velocity, obstacles);
  if (!is_valid(circle)) return "gave NaN";
  if (scene.index.any_within(Segment{start.position, circle.center}, 0, {kSolid}))
    return "went through";
  return scene.index.any_within(circle, 0, {kSolid}) ? "still collided" : "";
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
  Scene& scene;
  std::uint32_t number;
  Shape obstacle;
  std::vector<SceneMover*> movers{};
};

Point middle(const SceneMover& mover) { return centre_of(placed(mover, mover.position)); }

/// Puts the obstacle there, and bumps the movers off it. Nothing changes if one of them has no
/// room, or if its centre would pass through an obstacle.
bool advance(Drag& drag, const Shape& obstacle) {
  if (why_invalid(obstacle)) return false;
  Index& index = drag.scene.index;
  index.set(drag.number, view(obstacle));
  std::vector<Point> positions;
  for (const SceneMover* mover : drag.movers) {
    SceneMover pushed = *mover;
    if (!bump_out(drag.scene, pushed) ||
        (!same(pushed.position, mover->position) &&
         index.any_within(Segment{middle(*mover), middle(pushed)}, 0, {kSolid}))) {
      index.set(drag.number, view(drag.obstacle));
      return false;
    }
    positions.push_back(pushed.position);
  }
  for (std::size_t i = 0; i < positions.size(); ++i) drag.movers[i]->position = positions[i];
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
    for (const SceneMover* mover : drag.movers)
      room = std::min(room, distance(middle(*mover), view(drag.obstacle)) / 2);
    t = std::min(t + room / travel, 1.0);
    if (!advance(drag, part_way(from, to, t))) return;
  }
}

}  // namespace

std::vector<std::string> check_scene(const Json& scene) { return small_scene(scene).warnings; }

Json answer_step(const Json& request) {
  Scene scene = small_scene(request);
  const std::vector<bool> stuck = place_each(scene);
  Json reply = Json::array();
  for (std::size_t i = 0; i < scene.movers.size(); ++i) {
    const SceneMover start = scene.movers[i];
    Json& item = reply.emplace_back(
        Json{{"mover", to_json(start)}, {"stuck", stuck[i]}, {"path", Json::array()}, {"hits", 0}});
    if (stuck[i]) continue;
    const Moved result = step_mover(scene, i);
    item.update({{"mover", to_json(scene.movers[i])}, {"hits", result.touches.size()}});
    if (!start.is_body) item["textbook"] = textbook_fault(start, scene);
    const auto pass = [&](Point p) { item["path"].push_back(Json::array({p.x, p.y})); };
    pass(start.position);
    for (const Touch& touch : result.touches) pass(touch.center);
    pass(scene.movers[i].position);
  }
  return reply;
}

Json answer_drag(const Json& request) {
  if (!request.contains("scene")) throw InputError(R"(a drag needs a "scene")");
  Scene scene = small_scene(request["scene"]);
  const std::vector<bool> stuck = place_each(scene);
  if (!request.contains("to")) return {{"stuck", stuck}};
  const Json number = request.value("obstacle", Json());
  if (!number.is_number_unsigned() || number.get<std::size_t>() >= scene.shapes.size())
    throw InputError(R"("obstacle" is not the number of an obstacle)");

  Drag drag{scene, number.get<std::uint32_t>(), scene.shapes[number.get<std::size_t>()]};
  for (std::size_t i = 0; i < scene.movers.size(); ++i) {
    // One that is stuck holds nothing back, so that it can be freed.
    if (!stuck[i] && scene.index.layers(drag.number) == kSolid)
      drag.movers.push_back(&scene.movers[i]);
  }
  drag_towards(drag, shape_from_json(request["to"], R"("to")"));
  const std::vector<bool> still_stuck = place_each(scene);
  Json movers = Json::array();
  for (const SceneMover& mover : scene.movers) movers.push_back(to_json(mover));
  return {{"obstacle", to_json(drag.obstacle)}, {"movers", movers}, {"stuck", still_stuck}};
}

}  // namespace nearhit::cli

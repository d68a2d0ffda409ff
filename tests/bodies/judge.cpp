// The promises that hold for every step of a body.
#include <algorithm>
#include <utility>

#include "stage.hpp"

namespace nearhit::bodies {
namespace {

constexpr double kSlackUlps = 48;

/// Wide enough for the square of any double.
long double length(Point head, Point tail = {}) {
  const long double x = static_cast<long double>(head.x) - tail.x;
  const long double y = static_cast<long double>(head.y) - tail.y;
  return std::sqrt(x * x + y * y);
}

bool is_finite(Point p) { return std::isfinite(p.x) && std::isfinite(p.y); }

}  // namespace

double Stage::epsilon() const { return draw_.random.floats() ? 0x1p-23 : 0x1p-52; }

double Stage::slack(const Path& path, Point at, const Figure& obstacle) const {
  double most =
      std::max({draw_.random.floats() ? 0x1p-126 : 0x1p-1022, figure.largest, obstacle.largest});
  for (const Point p : {path.start, path.velocity, at})
    most = std::max({most, std::abs(p.x), std::abs(p.y)});
  // The placed body may reach past a power of two that no input does.
  const double placed = figure.largest + std::max(std::abs(at.x), std::abs(at.y));
  if (std::isfinite(placed)) most = std::max(most, placed);
  return kSlackUlps * std::ldexp(epsilon(), std::ilogb(most));
}

std::vector<std::uint32_t> Stage::overlapped(Point position) const {
  std::vector<std::uint32_t> numbers;
  for (std::uint32_t i = 0; solid && i < figures_.size(); ++i) {
    if (overlaps(figure, position, figures_[i])) numbers.push_back(i);
  }
  return numbers;
}

void Stage::judge_hit(const Path& path, const Touch& hit) const {
  const Figure& obstacle = figures_[hit.shape];
  const double allowed = slack(path, hit.center, obstacle);
  const std::vector<Edge> near = edges_near(figure, hit.center, obstacle, allowed);
  require(!near.empty(), "a hit far from its shape");
  const auto fits = [&](const Edge& edge) {
    return is_behind(figure, hit.center, obstacle, edge, hit.normal, allowed);
  };
  require(std::ranges::any_of(near, fits), "a normal that does not part the shapes");
  require(rules.one_way == 0 || dot(hit.normal, rules.up) > 0, "a one-way hit that is not on top");
  if (!surface) return;

  // A true normal is that of an edge which the body touches, or lies between two of those.
  bool leans_back = false;
  bool leans_forward = false;
  for (const Edge& edge : edges_near(figure, hit.center, *surface, allowed)) {
    const long double lean =
        dot(hit.normal, edge.way.b - edge.way.a) / length(edge.way.b, edge.way.a);
    leans_back |= lean <= 8 * epsilon();
    leans_forward |= lean >= -8 * epsilon();
  }
  require(leans_back && leans_forward && dot(hit.normal, rules.up) > 0, "a ghost normal");
}

/// Without this, a body that never moved would break no promise.
void Stage::judge_travel(const Path& path) const {
  const long double allowed = slack(path, path.end, figure);
  const long double speed = length(path.velocity);
  long double drift = 0;
  long double way = 0;
  Point at = path.freed;
  for (const Touch& hit : path.hits) {
    drift += slack(path, hit.center, figures_[hit.shape]);
    way += length(hit.center, std::exchange(at, hit.center));
  }
  way += length(path.end, at);
  const long double gained = length(path.new_velocity) - speed;
  require(gained <= drift && (rules.response == Response::slide || -gained <= drift),
          "a change of speed");
  require(path.hits.size() <= rules.max_bounces + 1, "more hits than the cap allows");
  if (path.status != StepStatus::moved) return;
  if (path.hits.empty()) {
    require(length(path.end, draw_.rounded(path.freed + path.velocity)) <= allowed,
            "a free step that ends elsewhere");
  }
  const long double excess = way - speed;
  require(excess <= allowed + drift &&
              (rules.response == Response::slide || -excess <= allowed + drift),
          "a path of the wrong length");
}

void Stage::judge(const Path& path) const {
  require(path.status != StepStatus::invalid, "a valid body refused");
  require(is_finite(path.freed) && is_finite(path.end) && is_finite(path.new_velocity),
          "a number that is not finite");
  if (path.status == StepStatus::no_room) {
    require(!is_clear(path.start), "no room for a body that is clear");
    require(same(path.end, path.start) && same(path.new_velocity, path.velocity),
            "a change with no room");
    return;
  }
  for (const auto* touches : {&path.inside, &path.hits}) {
    for (const auto& [shape, normal, center] : *touches) {
      require(shape < figures_.size() && is_finite(center), "a touch of nothing");
      require(std::abs(length(normal) - 1) <= 4 * epsilon(), "a normal that is no unit");
    }
  }
  if (!path.inside.empty()) {
    std::vector<std::uint32_t> numbers(path.inside.size());
    std::ranges::transform(path.inside, numbers.begin(), &Touch::shape);
    std::ranges::sort(numbers);
    require(numbers == overlapped(path.start), "other shapes than it starts in");
    require(is_clear(path.freed), "an overlap after the push");
  }

  Point at = path.freed;
  const auto go = [&](Point to) {
    const auto blocks = [&](const Figure& obstacle) { return runs_into(figure, at, to, obstacle); };
    if (solid && !same(at, to) && std::ranges::any_of(figures_, blocks))
      require(false, is_clear(to) ? "a leg through a wall" : "an overlap");
    at = to;
  };
  for (const Touch& hit : path.hits) {
    go(hit.center);
    judge_hit(path, hit);
  }
  go(path.end);
  judge_travel(path);
}

}  // namespace nearhit::bodies

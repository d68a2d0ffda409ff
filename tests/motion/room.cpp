#include "motion/room.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "cases/transform.hpp"
#include "motion/checks.hpp"
#include "support/precision.hpp"

namespace nearhit::kit {
namespace {

constexpr double kRoom = 100;

/// Anticlockwise. The wedge is a room long, and its tip comes last.
std::vector<Point> corners_of(double mouth) {
  return {{kRoom, mouth / 2},  {kRoom, kRoom / 2},  {0, kRoom / 2}, {0, -kRoom / 2},
          {kRoom, -kRoom / 2}, {kRoom, -mouth / 2}, {2 * kRoom, 0}};
}

/// The walls whose boxes come near the leg. No other can touch it, and the oracle is slow.
std::vector<Obstacle> walls_near(const Segment& leg, double radius,
                                 const std::vector<Segment>& walls) {
  std::vector<Obstacle> near;
  const Box a = Box::from_corners(leg.a, leg.b);
  for (const Segment& wall : walls) {
    const Box b = Box::from_corners(wall.a, wall.b);
    const double apart =
        std::max({a.min.x - b.max.x, b.min.x - a.max.x, a.min.y - b.max.y, b.min.y - a.max.y});
    if (apart <= radius + 1) near.emplace_back(wall);
  }
  return near;
}

bool is_inside(Point p, const std::vector<Segment>& walls) {
  bool inside = false;
  for (const auto& [a, b] : walls) {
    if ((a.y > p.y) == (b.y > p.y)) continue;
    inside ^= truly_within(Segment{p, {1e10, p.y}}, Segment{a, b}, 0);
  }
  return inside;
}

}  // namespace

RoomRun run_in_a_room(Choices& choices, std::uint64_t steps) {
  const double offset = choices.among({0.0, 1e3, 1e6, 1e9, -1e9});
  const double mouth = choices.among({30.0, 10.0, 2.0, 0.1});
  const double radius = mouth * choices.among({0.0, 1e-9, 0.01, 0.2});
  const double speed = kRoom * choices.among({0.01, 0.3, 1.0, 10.0});
  const double turn = choices.among({0.0, 6.28 * choices.fraction()});
  const double aim =
      choices.among({0.0, 0.0, mouth / kRoom * choices.fraction(), 6.28 * choices.fraction()});
  const auto turned = [&](Point p, double angle) {
    return std::cos(angle) * p + std::sin(angle) * perpendicular(p);
  };
  const auto placed = [&](Point p) { return turned(p, turn) + Point{offset, offset}; };

  const std::vector<Point> corners = corners_of(mouth);
  std::vector<Segment> walls;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    walls.push_back({placed(corners[i]), placed(corners[(i + 1) % corners.size()])});
  }
  const std::vector<Obstacle> obstacles(walls.begin(), walls.end());
  Mover mover{{placed({0.9 * kRoom, 0}), radius}, turned({speed, 0}, turn + aim)};
  std::vector<Segment> legs(StepRules{}.max_bounces + 1);

  RoomRun run;
  double covered = 0;
  const auto fail = [&](std::string_view what) {
    run.fault =
        fmt::format("{} at step {}: offset {}, mouth {}, radius {}, speed {}, turn {}, aim {}",
                    what, run.steps, offset, mouth, radius, speed, turn, aim);
    return run;
  };
  while (run.steps < steps) {
    const Step result = step(mover, obstacles, {}, legs);
    ++run.steps;
    run.hits += result.hits;
    run.capped += result.status == StepStatus::capped ? 1 : 0;
    Point at = mover.circle.center;
    for (const Segment& leg : std::span(legs).first(result.legs)) {
      const auto blocks = [&](const Segment& wall) {
        return collides(Capsule{at, leg.b, radius}, wall);
      };
      if (!same(at, leg.a) || std::ranges::any_of(walls, blocks))
        return fail("a leg that is not clear");
      if (const std::ptrdiff_t i = &leg - legs.data();
          i < 8 || i + 1 == static_cast<std::ptrdiff_t>(result.legs)) {
        const auto breach = oracle::check_path({at, radius}, {&leg, 1}, leg.b,
                                               views(walls_near(leg, radius, walls)));
        if (!breach.empty()) return fail(breach);
      }
      covered += std::hypot(leg.b.x - at.x, leg.b.y - at.y);
      at = leg.b;
    }
    if (!same(at, result.mover.circle.center)) return fail("a jump");
    if (result.legs == 0) return fail("a step with no motion");
    mover = result.mover;
    if (run.steps % 20 != 0) continue;
    if (!is_inside(at, walls)) return fail("an escape");
    if (std::exchange(covered, 0) < speed) return fail("a stall: under one step's way in twenty");
  }
  return std::abs(std::hypot(mover.velocity.x, mover.velocity.y) / speed - 1) > 1e-12
             ? fail("a drift in speed")
             : run;
}

}  // namespace nearhit::kit

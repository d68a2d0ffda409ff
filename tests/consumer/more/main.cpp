#include <cmath>
#include <cstdio>
#include <nearhit/bulk.hpp>
#include <nearhit/distance.hpp>
#include <nearhit/motion.hpp>
#include <nearhit/neighbours.hpp>
#include <vector>

int main() {
  using namespace nearhit;
  const std::vector<Segment> walls{{{5, -9}, {5, 9}}, {{6, 9}, {9, 9}}, {{40, 0}, {50, 0}}};
  const std::vector<Obstacle> obstacles(walls.begin(), walls.end());
  const Circle ball{{0, 0}, 1};
  const Circlef sunk{{4.5F, 0}, 1};
  const Boxf box{{5, -9}, {9, 9}};

  std::vector<std::uint8_t> hits(walls.size());
  bulk::within(ball, walls, 4.0, hits);
  const std::optional<ClosestPoints> closest = closest_points(ball, walls[0]);
  const std::optional<Contactf> touch = contact(sunk, box);
  const Sweep swept = sweep(ball, Point{10, 0}, walls[0]);
  std::vector<Segment> legs(4);
  const Step stepped = step(Mover{ball, {10, 0}}, obstacles, StepRules{Response::bounce, 3}, legs);
  const auto close = [](double value, double truth) {
    return std::abs(value - truth) <= kUlps * 1e-14;
  };

  const bool answers[] = {
      hits == std::vector<std::uint8_t>{1, 0, 0},
      bulk::groups_within(walls, 1) == std::vector<std::uint32_t>{0, 0, 1},
      bulk::pairs_within(walls, 1).at(0).j == 1,
      close(distance(ball, walls[0]), 4),
      closest && close(closest->on_a.x, 1) && close(closest->on_b.x, 5),
      touch && touch->normal.x < 0 && touch->depth > 0.49F,
      !collides(bump_back(sunk, box).value(), box),
      bump_back(Circle{{4.5, 0}, 1}, obstacles).value().center.x < 4,
      swept.status == SweepStatus::hit && close(swept.position.x, 4) && close(swept.fraction, 0.4),
      stepped.status == StepStatus::moved && stepped.hits == 1 && stepped.legs == 2,
      close(stepped.mover.circle.center.x, -2) && close(legs[0].b.x, 4),
  };
  for (const bool right : answers) std::puts(right ? "right" : "WRONG");
}

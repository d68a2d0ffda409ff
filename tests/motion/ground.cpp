#include "motion/ground.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nearhit/motion.hpp>
#include <vector>

#include "cases/transform.hpp"
#include "motion/checks.hpp"
#include "support/precision.hpp"

namespace nearhit::kit {
namespace {

using detail::widened;

constexpr int kPieces = 12;

/// The ground runs along `forward`, so it may as well be a wall or a ceiling.
struct Ground {
  Point origin, forward, up;
  double slope;      // the steepest
  double thickness;  // the radius of its capsules
  double length = 0;
  std::vector<Obstacle> pieces{};
};

struct Walker {
  double radius, speed, gravity;
  double fastest_fall;  // which a slope can turn into half the speed backwards
  bool keeps_falling;   // or else its velocity is set anew for each step
};

double dot(Point v, Point w) { return v.x * w.x + v.y * w.y; }

template <class T>
Point place(const Ground& ground, Point p) {
  return widened(narrowed<T>(ground.origin + p.x * ground.forward + p.y * ground.up));
}

template <class T>
Ground draw_ground(Choices& choices) {
  const bool integers = choices.one_in(2);
  const auto digits = [&](double value) { return integers ? std::trunc(value) : value; };
  const auto offset = [&] {
    return choices.among({0.0, -100.0, 1e3, 1e6, -1e6, digits(1e6 * choices.fraction())});
  };
  const bool turned = choices.one_in(6);
  const double angle = 6.28 * choices.fraction();
  const Point forward = turned ? Point{std::cos(angle), std::sin(angle)}
                               : choices.among<Point>({{1, 0}, {-1, 0}, {0, 1}, {0, -1}});
  Ground ground{{offset(), offset()},
                forward,
                choices.sign() * perpendicular(forward),
                choices.among({0.0, 1e-9, 1e-3, 0.03, 0.1, 0.1, 0.3, 0.3, 0.57}),
                choices.among({0.0, 0.0, 0.0, 2.0, 3 * choices.fraction()})};
  const bool tiled = !turned && ground.thickness == 0 && choices.one_in(2);
  const double longest = choices.among({2.0, 20.0, 60.0});
  Point from{0, 0};
  for (int i = 0; i < kPieces; ++i) {
    const double run = digits(2 + longest * choices.fraction());
    const double rise = digits(run * ground.slope * (2 * choices.fraction() - 1));
    const Point to = from + Point{run, choices.one_in(tiled ? 2 : 8) ? 0 : rise};
    Point a = place<T>(ground, from);
    Point b = place<T>(ground, to);
    if (choices.one_in(2)) std::swap(a, b);
    if (tiled && to.y == from.y) {
      const Point below = place<T>(ground, to - Point{0, choices.among({0.0, 1.0, 32.0})});
      ground.pieces.emplace_back(Box::from_corners(place<T>(ground, from), below));
    } else if (ground.thickness > 0) {
      ground.pieces.emplace_back(Capsule{a, b, static_cast<T>(ground.thickness)});
    } else {
      ground.pieces.emplace_back(Segment{a, b});
    }
    std::swap(ground.pieces.back(), ground.pieces[choices.below(ground.pieces.size())]);
    ground.length = from.x;
    from = to;
  }
  return ground;
}

template <class T>
Walker draw_walker(Choices& choices, const Ground& ground) {
  const double most = std::max(std::abs(ground.origin.x), std::abs(ground.origin.y)) + 1e3;
  const double ulp = std::ldexp(std::numeric_limits<T>::epsilon(), std::ilogb(most));
  const double radius = choices.among({0.0, 3 * ulp * choices.fraction(), 0.5, 1.0, 16.0,
                                       choices.fraction(), 50 * choices.fraction()});
  const double speed =
      std::max(8 * ulp, choices.among({0.25, 1.0, 2.0, 5.0, 40.0, 0.3 + 8 * choices.fraction()}));
  const double fastest_fall = speed / std::max(2 * ground.slope, 0.125);
  const double gravity = speed * choices.among({0.02, 0.25, 1.0, 8 * choices.fraction()});
  return {radius, speed, std::min(gravity, fastest_fall), fastest_fall, choices.one_in(2)};
}

bool are_clear(std::span<const Segment> legs, const Circle& start, Point end,
               const Ground& ground) {
  Point at = start.center;
  for (const Segment& leg : legs) {
    const auto blocks = [&](const auto& shape) {
      return collides(Capsule{at, leg.b, start.radius}, shape);
    };
    for (const Obstacle& piece : ground.pieces) {
      if (std::visit(blocks, piece)) return false;
    }
    at = leg.b;
  }
  return same(at, end);
}

template <class T>
Walk walk_in(Choices& choices) {
  const Ground ground = draw_ground<T>(choices);
  const Walker walker = draw_walker<T>(choices, ground);
  std::vector<detail::ObstacleOf<T>> obstacles;
  for (const Obstacle& piece : ground.pieces) {
    std::visit([&](const auto& shape) { obstacles.emplace_back(narrowed<T>(shape)); }, piece);
  }
  const double height = 1.25 * (walker.radius + ground.thickness) + 2;
  BasicMover<T> mover{narrowed<T>(Circle{place<T>(ground, {1, height}), walker.radius}), {}};
  const auto covered = [&] {
    return dot(widened(mover.circle.center) - ground.origin, ground.forward);
  };

  Walk walk;
  const auto fail = [&](std::string_view what) {
    if (!walk.fault.empty()) return;
    walk.fault = fmt::format("{} at step {}: {} at ({}, {}), slope {}, radius {}, speed {}", what,
                             walk.steps, sizeof(T) == 4 ? "f32" : "f64", ground.origin.x,
                             ground.origin.y, ground.slope, walker.radius, walker.speed);
  };
  std::vector<BasicSegment<T>> written(StepRules{}.max_bounces + 1);
  std::vector<Segment> legs;
  for (int stalls = 0, oracle_turns = 3; !walk.arrived && stalls < 100; ++walk.steps) {
    const double rising = walker.keeps_falling ? dot(widened(mover.velocity), ground.up) : 0;
    const double fall = std::min(walker.gravity - rising, walker.fastest_fall);
    mover.velocity = narrowed<T>(walker.speed * ground.forward - fall * ground.up);
    const Circle start = widened(mover.circle);
    const double before = covered();
    const BasicStep<T> result = step(mover, obstacles, {Response::slide}, written);
    mover = result.mover;

    legs.clear();
    for (std::size_t i = 0; i < result.legs; ++i) legs.push_back(widened(written[i]));
    const Point end = widened(mover.circle.center);
    if (!are_clear(legs, start, end, ground)) fail("a leg that is not clear");
    if (result.hits > 1 && oracle_turns-- > 0) {
      const oracle::Breach breach = oracle::check_path(start, legs, end, views(ground.pieces));
      if (!breach.empty()) fail(breach);
    }
    if (result.status != StepStatus::moved) fail("dropped motion");
    if (covered() <= before) {
      fail("a stall");
      ++stalls;
    }
    walk.arrived = covered() >= ground.length;
  }
  return walk;
}

}  // namespace

Walk walk_over_ground(Choices& choices) {
  return choices.one_in(2) ? walk_in<float>(choices) : walk_in<double>(choices);
}

}  // namespace nearhit::kit

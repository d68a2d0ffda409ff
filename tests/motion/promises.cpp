#include "motion/promises.hpp"

#include <fmt/format.h>

#include <nearhit/motion.hpp>

#include "cases/text.hpp"
#include "cases/transform.hpp"
#include "motion/checks.hpp"
#include "support/precision.hpp"
#include "textbook/motion.hpp"

namespace nearhit::kit {
namespace {

using detail::widened;
using oracle::Breach;

oracle::Allowance allowance(const Trial& trial) {
  const Format format = format_of(trial.c.precision);
  const double most = magnitude(trial.c);
  const double ulp = most > 0 ? std::ldexp(format.epsilon, std::ilogb(most)) : 0;
  return {(trial.ulps > 0 ? trial.ulps : kUlps) * std::max(ulp, format.least), format.epsilon,
          format.most};
}

Breach distance_breach(const Trial& trial) {
  const auto ask = [&](const auto& a, const auto& b) -> double {
    return in_mode(trial.mode, [&] { return distance(a, b); });
  };
  return oracle::check_distance(view(trial.c.a), view(trial.c.b), with_shapes(trial.c, ask),
                                allowance(trial));
}

Breach closest_points_breach(const Trial& trial) {
  const auto ask = [&](const auto& a, const auto& b) -> Segment {
    const auto points = in_mode(trial.mode, [&] { return closest_points(a, b); }).value();
    return {widened(points.on_a), widened(points.on_b)};
  };
  return oracle::check_closest_points(view(trial.c.a), view(trial.c.b), with_shapes(trial.c, ask),
                                      allowance(trial));
}

/// Calls `ask` with the first shape's path, and the second shape.
template <class Ask>
auto with_path(const Trial& trial, Ask ask) {
  const Capsule path{first(trial.c.a), last(trial.c.a), trial.c.a.radius};
  return std::visit(
      [&](const auto& shape) {
        if (trial.c.precision == Precision::f64)
          return ask(Circle{path.a, path.radius}, path.b, shape);
        return ask(narrowed(Circle{path.a, path.radius}), narrowed(path.b), narrowed(shape));
      },
      typed(trial.c.b));
}

Circle start_of(const Trial& trial) { return {first(trial.c.a), trial.c.a.radius}; }

Breach contact_breach(const Trial& trial) {
  const auto widen = [](const auto& touch) -> std::optional<oracle::Contact> {
    if (!touch) return std::nullopt;
    return {{widened(touch->normal), touch->depth}};
  };
  const auto answer =
      with_path(trial, [&](const auto& circle, const auto& /*to*/, const auto& shape) {
        if (trial.maker == Maker::textbook) return widen(textbook::contact(circle, shape));
        return widen(in_mode(trial.mode, [&] { return contact(circle, shape); }));
      });
  return oracle::check_contact(start_of(trial), view(trial.c.b), answer, allowance(trial));
}

Breach bump_back_breach(const Trial& trial) {
  const auto answer = with_path(
      trial,
      [&](const auto& circle, const auto& /*to*/, const auto& shape) -> std::optional<Circle> {
        if (trial.maker == Maker::textbook) return widened(textbook::bump_back(circle, shape));
        const auto moved = in_mode(trial.mode, [&] { return bump_back(circle, shape); });
        return moved ? std::optional(widened(*moved)) : std::nullopt;
      });
  return oracle::check_bump_back(start_of(trial), view(trial.c.b), answer, allowance(trial));
}

Breach sweep_breach(const Trial& trial) {
  const auto answer = with_path(trial, [&](const auto& circle, const auto& to, const auto& shape) {
    const auto found = in_mode(trial.mode, [&] { return sweep(circle, to, shape); });
    return oracle::Sweep{found.status == SweepStatus::hit,
                         found.status == SweepStatus::overlapping_start, widened(found.position),
                         found.fraction, widened(found.normal)};
  });
  return oracle::check_sweep(start_of(trial), last(trial.c.a), view(trial.c.b), answer,
                             allowance(trial));
}

/// The second shape, and up to two more that share its numbers, so that they meet it in corners.
std::vector<Obstacle> obstacles_of(const Case& c, Choices& choices) {
  std::vector<Obstacle> obstacles{typed(c.b)};
  const double most = std::min(4 * magnitude(c), format_of(c.precision).most);
  const Point beside{first(c.a).x, last(c.b).y};
  for (std::size_t more = choices.below(3); more > 0; --more) {
    obstacles.push_back(choices.among<Obstacle>(
        {Outline{{{-most, -most}, {most, most}}}, Segment{first(c.b), last(c.a)},
         Segment{last(c.b), last(c.a)}, Segment{first(c.b), beside},
         Capsule{last(c.a), beside, c.b.radius}, Box::from_corners(last(c.b), last(c.a))}));
  }
  return obstacles;
}

long double length(Point v) { return std::hypot(static_cast<long double>(v.x), v.y); }

/// A bouncing mover keeps its speed, and one that is not capped covers that distance.
template <class T>
Breach pace_breach(const BasicMover<T>& before, const BasicStep<T>& after,
                   std::span<const Segment> legs, Response response) {
  using Limits = std::numeric_limits<T>;
  const long double speed = length(widened(before.velocity));
  const long double drift =
      (after.hits + 1) * 4 * (speed * Limits::epsilon() + Limits::denorm_min());
  const long double gain = length(widened(after.mover.velocity)) - speed;
  if (gain > drift || (response == Response::bounce && gain < -drift)) return "the speed changed";
  long double covered = 0;
  long double furthest = std::max(speed, length(widened(after.mover.circle.center)));
  for (const Segment& leg : legs) {
    covered += std::hypot(static_cast<long double>(leg.b.x) - leg.a.x,
                          static_cast<long double>(leg.b.y) - leg.a.y);
    furthest = std::max(furthest, length(leg.a));
  }
  const long double noise =
      (after.hits + 1) * kUlps * (furthest * Limits::epsilon() + Limits::denorm_min());
  const bool whole = response == Response::bounce && after.status == StepStatus::moved;
  return covered > speed + noise || (whole && covered < speed - noise)
             ? "the path has the wrong length"
             : "";
}

template <class T>
Breach step_breach_in(const Trial& trial) {
  Choices choices(trial.extra);
  const std::vector<Obstacle> shapes = obstacles_of(trial.c, choices);
  std::vector<detail::ObstacleOf<T>> obstacles;
  for (const Obstacle& shape : shapes) {
    std::visit([&](const auto& s) { obstacles.emplace_back(narrowed<T>(s)); }, shape);
  }
  const double most = std::numeric_limits<T>::max();
  const Point way =
      choices.among({1.0, 1.0, 1.0, 2.0, 30.0, 0x1p70}) * (last(trial.c.a) - first(trial.c.a));
  const BasicMover<T> mover{
      narrowed<T>(start_of(trial)),
      narrowed<T>(Point{std::clamp(way.x, -most, most), std::clamp(way.y, -most, most)})};
  const StepRules rules{choices.among({Response::bounce, Response::slide}),
                        choices.among({0U, 3U, 12U})};
  std::vector<BasicSegment<T>> room(rules.max_bounces + 1);
  const BasicStep<T> result =
      in_mode(trial.mode, [&] { return step(mover, obstacles, rules, room); });

  const bool was_clear =
      oracle::check_path(start_of(trial), {}, first(trial.c.a), views(shapes)).empty();
  if (result.status == StepStatus::invalid) return "valid input was refused";
  if (result.status == StepStatus::no_room) return was_clear ? "no room for a clear mover" : "";
  if (result.legs > room.size()) return "more legs than the cap allows";
  std::vector<Segment> legs;
  for (std::size_t i = 0; i < result.legs; ++i) legs.push_back(widened(room[i]));
  const Circle start =
      was_clear ? start_of(trial) : widened(bump_back(mover.circle, obstacles).value());
  for (const Obstacle& shape : shapes) {
    const bool thin =
        std::holds_alternative<Segment>(shape) || std::holds_alternative<Outline>(shape);
    if (thin && !was_clear && !truly_within(first(trial.c.a), shape, 0) &&
        truly_within(Segment{first(trial.c.a), start.center}, shape, 0)) {
      return "it was bumped through a wall";
    }
  }
  const Breach breach =
      oracle::check_path(start, legs, widened(result.mover.circle.center), views(shapes));
  return breach.empty() ? pace_breach(mover, result, legs, rules.response) : breach;
}

Breach step_breach(const Trial& trial) {
  return trial.c.precision == Precision::f64 ? step_breach_in<double>(trial)
                                             : step_breach_in<float>(trial);
}

/// A mover spends its life an ulp from a wall, and often moves along it.
Case hugging(Case c, Choices& choices) {
  const auto stop_short = [&](const auto& circle, const auto& /*to*/, const auto& shape) {
    return widened(bump_back(circle, shape).value_or(circle).center);
  };
  Point& p = first(c.a);
  p = with_path({c}, stop_short);
  const auto beside = [&](double wall) {
    return nudged(c.precision, wall + choices.sign() * c.a.radius, choices.integer(-2, 2));
  };
  if (choices.one_in(2)) p.x = beside(choices.among({first(c.b).x, last(c.b).x}));
  if (choices.one_in(2)) last(c.a).x = nudged(c.precision, p.x, choices.integer(-3, 3));
  return c;
}

}  // namespace

std::span<const Promise> promises() {
  static const std::vector<Promise> all = [] {
    std::vector<Kind> any(detail::kSimpleKinds);
    std::ranges::transform(std::span(kShapeInfos).first(any.size()), any.begin(), &ShapeInfo::kind);
    const std::vector still{Kind::circle, Kind::circle, Kind::point};
    const std::vector moving{Kind::capsule, Kind::capsule, Kind::segment};
    return std::vector<Promise>{
        {"distance", any, distance_breach}, {"closest_points", any, closest_points_breach},
        {"contact", still, contact_breach}, {"bump_back", still, bump_back_breach},
        {"sweep", moving, sweep_breach},    {"step", moving, step_breach}};
  }();
  return all;
}

const Promise& find_promise(std::string_view name) {
  const auto found = std::ranges::find(promises(), name, &Promise::name);
  if (found == promises().end())
    throw std::invalid_argument("no promise is called " + std::string(name));
  return *found;
}

Trial draw_trial(Choices& choices, const Promise& promise) {
  const Query query{promise.firsts[choices.below(promise.firsts.size())],
                    kShapeInfos[choices.below(detail::kSimpleKinds)].kind};
  const Precision precision = choices.one_in(3) ? Precision::f32 : Precision::f64;
  const Mode mode = choices.one_in(4) ? all_modes()[choices.below(all_modes().size())] : Mode{};
  const std::uint64_t extra = choices.word();
  Case c = generate(choices, {query, precision, {Touching::hit, {}, kFullRange}}).c;
  if (is_segment(promise.firsts[0]) && choices.one_in(3)) {
    if (const Case close = normalized(hugging(c, choices)); is_valid(close)) c = close;
  }
  // The families seldom reach the last binades, where the results begin to overflow.
  const int to_top =
      std::ilogb(format_of(precision).most) - std::ilogb(std::max(magnitude(c), 1e-30));
  return {choices.one_in(16) ? scaled(c, to_top - choices.integer(0, 2)) : c, Maker::fast, mode,
          extra};
}

std::string describe(const Trial& trial) {
  return fmt::format("{} {}, {}, extra {}", name(trial.c.precision), describe(trial.c),
                     describe(trial.mode), trial.extra);
}

}  // namespace nearhit::kit

#include "step.hpp"

#include "../numeric/mode.hpp"
#include "first_stop.hpp"

namespace nearhit::detail {
namespace {

/// Hits in a row with no headway. A corner of 45 degrees takes three.
constexpr int kPinched = 4;
constexpr int kTrapped = 8 * kPinched;

/// The part of `time` for which the position stays short of the largest number.
double time_in_range(Precision precision, Point at, Point velocity, double time) {
  for (const auto [x, speed] : {Point{at.x, velocity.x}, Point{at.y, velocity.y}}) {
    const double half_gap = precision.most() / 2 - (speed < 0 ? -x : x) / 2;
    if (speed != 0) time = std::min(time, half_gap / std::abs(speed) * (2 - 0x1p-48));
  }
  return time;
}

// How a hit changes a velocity. An error here cannot cause an overlap, since every leg is tested.

/// A velocity as a vector of ordinary length and a power of two, so that no speed overflows.
struct Velocity {
  Point way;
  double scale;
};

inline Velocity factored(Point velocity) {
  if (const double size = taxicab(velocity); size > 0x1p-100 && size < 0x1p100)
    return {velocity, 1};
  const double scale = binade(largest(velocity));
  return {{velocity.x / scale, velocity.y / scale}, scale};
}

/// Keeps the speed from drifting, as it would with a normal that is a little too long.
inline Point with_speed_of(Point model, Point velocity) {
  const auto [way, scale] = factored(model);
  const Point turned{velocity.x / scale, velocity.y / scale};
  const double length = polar(turned).length;
  return length > 0 ? (polar(way).length / length) * velocity : model;
}

inline Point after_hit(Point velocity, Point normal, Response response) {
  const auto [way, scale] = factored(velocity);
  if (dot(way, normal) >= 0) return velocity;
  const Point surface = left_of(normal);
  return scale * (response == Response::bounce ? way - (2 * dot(way, normal)) * normal
                                               : dot(way, surface) * surface);
}

/// The way out between two surfaces. Between parallel ones, it is the way that `onward` leans.
inline Point bisector(Point first, Point second, Point onward) {
  const Point sum = first + second;
  if (dot(first, second) > 0) return polar(sum).unit;
  // The sum of nearly opposite normals has lost its digits, but their difference has not.
  const Point axis = left_of(polar(first - second).unit);
  return (dot(axis, largest(sum) > 0x1p-48 ? sum : onward) < 0 ? -1 : 1) * axis;
}

/// A mover that touches two surfaces at once has no one mirror image, so it takes their bisector.
inline Point out_of_pinch(Point velocity, Point first, Point second) {
  const auto [way, scale] = factored(velocity);
  return scale * (polar(way).length * bisector(first, second, way));
}

/// A sharp wedge turns a mover round only after pi / angle bounces. This is the velocity with which
/// it would come back to the same depth. Walls `width` apart that do not meet within the way of 64
/// steps are a corridor.
inline Point out_of_wedge(Point velocity, Point first, Point second, double width) {
  if (dot(first, second) > -0.99 || width / 64 > largest(first + second) * largest(velocity))
    return velocity;
  return after_hit(velocity, bisector(first, second, factored(velocity).way), Response::bounce);
}

/// A mover in the course of a step.
struct Flight {
  Point at, velocity, first_velocity;
  Point goal;        // where that velocity would end the step
  double time = 1;   // the part of the step that is left
  Point normal{};    // of the last hit
  Point leg{};       // the move that ended in that hit
  double scale = 0;  // its largest coordinate so far
  int idle = 0;      // hits since it last made headway
};

/// A slider that would turn against its first direction rests, or it would rock in a hollow for
/// ever. Only surfaces that face each other can pinch it, since any others deflect it outward.
Point velocity_after(const Flight& flight, Point normal, Response response, bool last_hit) {
  Point velocity = after_hit(flight.velocity, normal, response);
  if (!is_finite(velocity)) return velocity;
  if (response == Response::slide) {
    const bool pinched = flight.idle >= kPinched && dot(normal, flight.normal) < 0;
    const bool turned_back = dot(factored(velocity).way, factored(flight.first_velocity).way) <= 0;
    return pinched || turned_back ? Point{0, 0} : velocity;
  }
  if (flight.idle > 0 && flight.idle % kPinched == 0) {
    velocity = out_of_pinch(velocity, normal, flight.normal);
  } else if (last_hit) {
    velocity = out_of_wedge(velocity, normal, flight.normal, std::abs(dot(flight.leg, normal)));
  }
  return is_finite(velocity) ? with_speed_of(flight.first_velocity, velocity) : velocity;
}

/// A coordinate whose speed is as it was keeps its goal, so that a slide along a floor is rounded
/// once.
void turn(Flight& flight, Point velocity) {
  using namespace simd;
  const Double2 goal = both_axes(flight.goal);
  const Mask keeps =
      both(both_axes(velocity).lanes == both_axes(flight.velocity).lanes, is_finite(goal));
  flight.goal = as_point(select(keeps, goal, both_axes(flight.at + flight.time * velocity)));
  flight.velocity = velocity;
}

/// The figure must start clear.
StepResult fly(Neighbourhood& near, Point start, Point velocity, const StepRules& rules, Point up,
               Listener listener) {
  const Precision precision = near.figure.precision;
  StepResult result{StepStatus::moved, start, velocity, 0, 0};
  const auto end = [&](StepStatus status) {
    result.status = status;
    return result;
  };
  for (Flight flight{start, velocity, velocity, start + velocity};;) {
    double time = flight.time;
    Point target = precision.rounded(flight.goal);
    if (!is_finite(target)) [[unlikely]] {
      time = time_in_range(precision, flight.at, flight.velocity, time);
      target = precision.rounded(flight.at + time * flight.velocity);
      if (!is_finite(target)) return end(StepStatus::out_of_range);
    }
    target = on_free_side(precision, flight.at, target, flight.normal);
    const std::optional<Blocked> hit = first_stop(near, {{flight.at, target}, flight.normal, up});
    result.position = hit ? hit->stop.position : target;
    if (!same_point(result.position, flight.at)) {
      if (listener.moved != nullptr) (*listener.moved)(result.legs, {flight.at, result.position});
      ++result.legs;
    }
    if (!hit) return end(time < flight.time ? StepStatus::out_of_range : StepStatus::moved);

    flight.scale = std::max(flight.scale, largest(flight.at));
    flight.leg = result.position - flight.at;
    flight.idle =
        largest(flight.leg) > 8 * near.figure.ulp_at({flight.scale, 0}) ? 0 : flight.idle + 1;
    flight.at = result.position;
    flight.time -= hit->stop.fraction * time;
    const bool last_hit = result.hits++ == rules.max_bounces || flight.idle == kTrapped;
    if (listener.touched != nullptr) (*listener.touched)(hit->shape, hit->normal, flight.at);
    turn(flight, velocity_after(flight, hit->normal, rules.response, last_hit));
    flight.normal = hit->normal;
    if (!is_finite(precision.rounded(flight.velocity))) return end(StepStatus::out_of_range);
    result.velocity = flight.velocity;
    if (last_hit) return end(StepStatus::capped);
  }
}

}  // namespace

StepResult run_step(const Figure& figure, const Surroundings& surroundings, Point position,
                    Point velocity, const StepRules& rules, Listener listener) {
  const bool has_up = is_finite(rules.up) && !same_point(rules.up, {0, 0});
  if (!is_finite(position) || !is_finite(velocity) || !has_up)
    return {StepStatus::invalid, position, velocity, 0, 0};
  const Point up = rules.one_way == 0       ? Point{0, 0}
                   : taxicab(rules.up) == 1 ? rules.up
                                            : polar(rules.up).unit;
  Neighbourhood near(figure, surroundings);
  const Point target = figure.precision.rounded(position + velocity);
  near.look_along({position, is_finite(target) ? target : position});
  const std::optional<Point> start =
      is_clear(near, position) ? position : depenetrate(near, position, up, listener.touched);
  if (!start) return {StepStatus::no_room, position, velocity, 0, 0};
  return fly(near, *start, velocity, rules, up, listener);
}

template <class T>
BasicStep<T> step_circle(const BasicMover<T>& mover, const Surroundings& surroundings,
                         const StepRules& rules, std::span<BasicSegment<T>> legs,
                         const TouchSink* touched) {
  if (!is_valid(mover.circle)) return {StepStatus::invalid, mover, 0, 0};
  const auto keep = [&](std::uint64_t i, Segment leg) {
    if (i < legs.size()) legs[i] = {narrow<T>(leg.a), narrow<T>(leg.b)};
  };
  const Callback<void, std::uint64_t, Segment> moved = keep;
  const StepResult done =
      run_step(Disc<T>(mover.circle.radius), surroundings, in_doubles(mover.circle.center),
               in_doubles(mover.velocity), rules, {touched, &moved});
  return {done.status,
          {{narrow<T>(done.position), mover.circle.radius}, narrow<T>(done.velocity)},
          done.hits,
          done.legs};
}

template <class T>
BasicStep<T> step_among(const BasicMover<T>& mover, Obstacles<T> obstacles, const StepRules& rules,
                        std::span<BasicSegment<T>> legs) noexcept {
  if (!in_default_mode())
    return again_in_default_mode(step_among<T>, mover, obstacles, rules, legs);
  if (!all_valid(obstacles)) return {StepStatus::invalid, mover, 0, 0};
  return step_circle(mover, ListedShapes(obstacles, rules), rules, legs);
}

NEARHIT_INSTANTIATE(step_circle);
NEARHIT_INSTANTIATE(step_among);

}  // namespace nearhit::detail

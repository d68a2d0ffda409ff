#include <nearhit/motion.hpp>

#include "../numeric/mode.hpp"
#include "path.hpp"
#include "response.hpp"
#include "surroundings.hpp"

namespace nearhit::detail {
namespace {

/// Hits in a row with no headway. A corner of 45 degrees takes three.
constexpr int kPinched = 4;
constexpr int kTrapped = 8 * kPinched;

/// `to`, put back on the free side of the line through `from` with that normal, if rounding took it
/// across. A convex obstacle lies wholly behind that line, so the way there cannot hit it again.
/// Only the coordinate that is more across the surface changes, which costs no headway.
template <class T>
Point on_free_side(Point from, Point to, Point normal) {
  const Point rise{(to.x - from.x) * normal.x, (to.y - from.y) * normal.y};
  // Twice the error of that sum, with the normal's own. Along an axis there is none.
  const double missing = 0x1p-50 * (std::abs(rise.x) + std::abs(rise.y)) - (rise.x + rise.y);
  if (!(missing > 0)) return to;
  const auto across = std::abs(normal.x) > std::abs(normal.y) ? &Point::x : &Point::y;
  const double lift = missing / std::abs(normal.*across);
  Point lifted = to;
  // Over half an ulp more, so that it is not rounded back.
  lifted.*across += std::copysign(lift + 0.6 * ulp<T>(std::abs(to.*across) + lift), normal.*across);
  return is_valid(narrow<T>(lifted)) ? rounded<T>(lifted) : to;
}

/// A stop, and the obstacle that its touch is from.
struct Blocked : Stop {
  std::size_t by = 0;
};

/// All that a path may meet, however it is cut short. Rounding the stop and putting it on the free
/// side move it by far less than this margin.
template <class T>
Capsule region_of(const Capsule& path) {
  return {path.a, path.b, path.radius + 256 * ulp<T>(largest(path))};
}

/// Tries the obstacles in turn until none shortens the path. After 16 rounds it stays at the start,
/// which is clear. `normal` is that of the surface that the path starts from, or zero.
template <class T>
Blocked first_stop(const Capsule& path, Point normal, const Nearby<T>& obstacles) {
  Blocked stop{{path.b}};
  const auto cut = [&](const auto& shape) { return cut_short<T>(stop, path, widened(shape)); };
  for (std::size_t i = 0, unchecked = obstacles.size(); unchecked > 0; ++i) {
    if (i / obstacles.size() > 16) return {{path.a, 0, stop.touch}, stop.by};
    --unchecked;
    if (!obstacles.visit(i % obstacles.size(), cut)) continue;
    stop.by = i % obstacles.size();
    stop.position = on_free_side<T>(path.a, stop.position, normal);
    unchecked = obstacles.size();
  }
  return stop;
}

/// A path stops a few ulps short, so what cut it may be hidden behind another obstacle, as a corner
/// or a side is at the seam of two tiles. The nearest face that the path runs into is not hidden.
template <class T>
Blocked exposed_face(const Capsule& path, Blocked stop, const Nearby<T>& obstacles) {
  Separation& nearest = stop.touch;
  if (nearest.corner) nearest.gap += 2 * ulp<T>(std::max(largest(stop.position), nearest.gap));
  const auto is_nearer = [&](const auto& shape) {
    if (!collides(path, widened(shape))) return false;
    const Separation face = from_surface(stop.position, widened(shape));
    const bool nearer =
        !face.corner && face.gap < nearest.gap && dot(path.b - path.a, face.normal) < 0;
    if (nearer) nearest = face;
    return nearer;
  };
  for (std::size_t i = 0; i < obstacles.size(); ++i) {
    if (obstacles.visit(i, is_nearer)) stop.by = i;
  }
  return stop;
}

/// The part of `time` for which the position stays short of the largest number.
template <class T>
double time_in_range(Point at, Point velocity, double time) {
  constexpr double kMost = std::numeric_limits<T>::max();
  if (is_valid(narrow<T>(at + time * velocity))) return time;
  for (const auto [x, speed] : {Point{at.x, velocity.x}, Point{at.y, velocity.y}}) {
    const double half_gap = kMost / 2 - (speed < 0 ? -x : x) / 2;
    if (speed != 0) time = std::min(time, half_gap / std::abs(speed) * (2 - 0x1p-48));
  }
  return time;
}

/// A mover in the course of a step.
struct Flight {
  Point at, velocity, first_velocity;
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
  if (!is_valid(velocity)) return velocity;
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
  return is_valid(velocity) ? with_speed_of(flight.first_velocity, velocity) : velocity;
}

}  // namespace

template <class T>
BasicStep<T> step_among(const BasicMover<T>& mover, Obstacles<T> obstacles, const StepRules& rules,
                        std::span<BasicSegment<T>> legs) noexcept {
  if (!in_default_mode())
    return again_in_default_mode(step_among<T>, mover, obstacles, rules, legs);
  if (!is_valid(mover.circle) || !is_valid(mover.velocity) || !all_valid(obstacles))
    return {StepStatus::invalid, mover, 0, 0};
  Surroundings<T> around(obstacles);
  const std::optional<BasicCircle<T>> start = depenetrate(mover.circle, around);
  if (!start) return {StepStatus::no_room, mover, 0, 0};
  return advance<T>({*start, mover.velocity}, around, rules, legs);
}

template <class T>
BasicStep<T> advance(const BasicMover<T>& mover, Surroundings<T>& around, const StepRules& rules,
                     std::span<BasicSegment<T>> legs) {
  const auto [start, radius] = widened(mover.circle);
  BasicStep<T> result{StepStatus::moved, mover, 0, 0};
  const auto end = [&](StepStatus status) {
    result.status = status;
    return result;
  };
  for (Flight flight{start, widened(mover.velocity), widened(mover.velocity)};;) {
    const double time = time_in_range<T>(flight.at, flight.velocity, flight.time);
    const Point target = rounded<T>(flight.at + time * flight.velocity);
    const Capsule path{flight.at, on_free_side<T>(flight.at, target, flight.normal), radius};
    if (!is_valid(path)) return end(StepStatus::out_of_range);
    const Nearby<T> obstacles = around.near(region_of<T>(path));
    const Blocked stop = first_stop<T>(path, flight.normal, obstacles);
    result.mover.circle.center = narrow<T>(stop.position);
    if (!same_point(stop.position, flight.at)) {
      if (result.legs < legs.size())
        legs[result.legs] = {narrow<T>(flight.at), narrow<T>(stop.position)};
      ++result.legs;
    }
    if (!is_hit(stop))
      return end(time < flight.time ? StepStatus::out_of_range : StepStatus::moved);

    flight.scale = std::max(flight.scale, largest(flight.at));
    flight.leg = stop.position - flight.at;
    flight.idle = largest(flight.leg) > 8 * ulp<T>(flight.scale) ? 0 : flight.idle + 1;
    flight.at = stop.position;
    flight.time -= stop.fraction * time;
    const bool last_hit = result.hits++ == rules.max_bounces || flight.idle == kTrapped;
    const Blocked face = exposed_face<T>(path, stop, obstacles);
    const Point normal = face.touch.normal;
    around.on_hit(face.by, normal, stop.position);
    flight.velocity = velocity_after(flight, normal, rules.response, last_hit);
    flight.normal = normal;
    if (!is_valid(narrow<T>(flight.velocity))) return end(StepStatus::out_of_range);
    result.mover.velocity = narrow<T>(flight.velocity);
    if (last_hit) return end(StepStatus::capped);
  }
}

template Step advance(const Mover&, Surroundings<double>&, const StepRules&, std::span<Segment>);
template Stepf advance(const Moverf&, Surroundings<float>&, const StepRules&, std::span<Segmentf>);
template Step step_among(const Mover&, Obstacles<double>, const StepRules&,
                         std::span<Segment>) noexcept;
template Stepf step_among(const Moverf&, Obstacles<float>, const StepRules&,
                          std::span<Segmentf>) noexcept;

}  // namespace nearhit::detail

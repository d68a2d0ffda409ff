#include <nearhit/motion.hpp>

#include "mode.hpp"
#include "path.hpp"
#include "response.hpp"

namespace nearhit {
namespace detail {
namespace {

/// Hits in a row with no headway. A corner of 45 degrees takes three.
constexpr int kPinched = 4;
constexpr int kTrapped = 8 * kPinched;

/// Goes round until no obstacle cuts the path any more. Staying put is always clear.
template <class T>
Stop first_stop(const Capsule& path, std::span<const OneOf<T>> obstacles) {
  Stop stop{path.b};
  std::size_t unchecked = obstacles.size();
  for (std::size_t i = 0; unchecked > 0; ++i) {
    if (i / obstacles.size() > 16) return {path.a, 0, stop.touch};
    const auto cut = [&](const auto& shape) { return cut_short<T>(stop, path, widen(shape)); };
    unchecked =
        (std::visit(cut, obstacles[i % obstacles.size()]) ? obstacles.size() : unchecked) - 1;
  }
  return stop;
}

/// A corner that is flush with another obstacle's face, as at the seam of two tiles, is no corner.
template <class T>
Point seamless_normal(const Stop& stop, std::span<const OneOf<T>> obstacles) {
  if (!stop.touch.corner) return stop.touch.normal;
  const double noise = 2 * ulp<T>(std::max(largest(stop.position), stop.touch.gap));
  for (const OneOf<T>& obstacle : obstacles) {
    const Clearance face = std::visit(
        [&](const auto& shape) { return from_surface(stop.position, widen(shape)); }, obstacle);
    const double corner_behind = stop.touch.gap * dot(stop.touch.normal, face.normal) - face.gap;
    if (!face.corner && corner_behind >= -noise) return face.normal;
  }
  return stop.touch.normal;
}

/// The part of `time` for which the position stays short of the largest number.
template <class T>
double time_in_range(Point at, Point velocity, double time) {
  constexpr double kMost = std::numeric_limits<T>::max();
  if (is_valid(narrow<T>(at + time * velocity))) return time;
  for (const auto [x, speed] : {Point{at.x, velocity.x}, Point{at.y, velocity.y}}) {
    const double half_room = kMost / 2 - (speed < 0 ? -x : x) / 2;
    if (speed != 0) time = std::min(time, half_room / std::abs(speed) * (2 - 0x1p-48));
  }
  return time;
}

/// A mover in the course of a step.
struct Flight {
  Point at, velocity, first_velocity;
  double time = 1;   // that is left
  Point lift{};      // added to the next target
  Point normal{};    // of the last hit
  Point leg{};       // that led to it
  double scale = 0;  // the largest number that it has had
  int idle = 0;      // hits since it last made headway
};

/// When a hit was rounding's doing, as in a slide along a slope, the same target would hit again.
/// Along an axis nothing rounds.
template <class T>
Point lift_after(const Flight& flight, Point normal) {
  if (normal.x == 0 || normal.y == 0) return {0, 0};
  const Point rest = flight.time * flight.velocity;
  const double noise = 4 * ulp<T>(std::max(largest(flight.at), largest(rest)));
  return std::abs(dot(rest, normal)) < noise ? noise * normal : Point{0, 0};
}

/// A slider that would turn against its first direction rests, or it would rock in a hollow for
/// ever.
Point velocity_after(const Flight& flight, Point normal, Response response, bool last_hit) {
  Point velocity = after_hit(flight.velocity, normal, response);
  if (!is_valid(velocity)) return velocity;
  const bool pinched = flight.idle > 0 && flight.idle % kPinched == 0;
  if (response == Response::slide) {
    const bool turned_back = dot(split(velocity).way, split(flight.first_velocity).way) <= 0;
    return pinched || turned_back ? Point{0, 0} : velocity;
  }
  if (pinched) {
    velocity = out_of_pinch(velocity, normal, flight.normal);
  } else if (last_hit) {
    velocity = out_of_wedge(velocity, normal, flight.normal, std::abs(dot(flight.leg, normal)));
  }
  return is_valid(velocity) ? with_speed_of(flight.first_velocity, velocity) : velocity;
}

template <class T>
BasicStep<T> advance(const BasicMover<T>& mover, std::span<const OneOf<T>> obstacles,
                     const StepRules& rules, std::span<BasicSegment<T>> legs) noexcept {
  if (!in_default_mode()) return again_in_default_mode(advance<T>, mover, obstacles, rules, legs);
  const std::optional<BasicCircle<T>> start = bump_back(mover.circle, obstacles);
  if (!start || !is_valid(mover.velocity)) {
    bool valid = is_valid(mover.circle) && is_valid(mover.velocity);
    for (const OneOf<T>& obstacle : obstacles) {
      valid = valid && std::visit([](const auto& shape) { return is_valid(shape); }, obstacle);
    }
    return {valid ? StepStatus::no_room : StepStatus::invalid, mover, 0, 0};
  }

  BasicStep<T> result{StepStatus::moved, {*start, mover.velocity}, 0, 0};
  const auto end = [&](StepStatus status) {
    result.status = status;
    return result;
  };
  for (Flight flight{widen(start->center), widen(mover.velocity), widen(mover.velocity)};;) {
    const double time = time_in_range<T>(flight.at, flight.velocity, flight.time);
    const Capsule path{flight.at, rounded<T>(flight.at + (time * flight.velocity + flight.lift)),
                       start->radius};
    if (!is_valid(path)) return end(StepStatus::out_of_range);
    const Stop stop = first_stop<T>(path, obstacles);
    result.mover.circle.center = narrow<T>(stop.position);
    if (!same_point(stop.position, flight.at) && result.legs++ < legs.size()) {
      legs[result.legs - 1] = {narrow<T>(flight.at), narrow<T>(stop.position)};
    }
    if (!is_hit(stop))
      return end(time < flight.time ? StepStatus::out_of_range : StepStatus::moved);

    flight.scale = std::max(flight.scale, largest(flight.at));
    flight.leg = stop.position - flight.at;
    flight.idle = largest(flight.leg) > 8 * ulp<T>(flight.scale) ? 0 : flight.idle + 1;
    flight.at = stop.position;
    flight.time -= stop.fraction * time;
    const bool last_hit = result.hits++ == rules.max_bounces || flight.idle == kTrapped;
    const Point normal =
        flight.idle < kPinched - 1 ? seamless_normal<T>(stop, obstacles) : stop.touch.normal;
    const Point lift = lift_after<T>(flight, normal);
    flight.velocity = velocity_after(flight, normal, rules.response, last_hit);
    flight.lift =
        same_point(flight.velocity, {0, 0}) || flight.idle >= kPinched ? Point{0, 0} : lift;
    flight.normal = normal;
    if (!is_valid(narrow<T>(flight.velocity))) return end(StepStatus::out_of_range);
    result.mover.velocity = narrow<T>(flight.velocity);
    if (last_hit) return end(StepStatus::capped);
  }
}

}  // namespace
}  // namespace detail

Step step(const Mover& mover, std::span<const Obstacle> obstacles, const StepRules& rules,
          std::span<Segment> legs) noexcept {
  return detail::advance<double>(mover, obstacles, rules, legs);
}

Stepf step(const Moverf& mover, std::span<const Obstaclef> obstacles, const StepRules& rules,
           std::span<Segmentf> legs) noexcept {
  return detail::advance<float>(mover, obstacles, rules, legs);
}

}  // namespace nearhit

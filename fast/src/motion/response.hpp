// How a hit changes a velocity. An error here cannot cause an overlap, since every leg is tested.
#pragma once

#include <nearhit/motion.hpp>

#include "../numeric/vectors.hpp"

namespace nearhit::detail {

/// A velocity as a vector near length 1 and a power of two, so that no speed overflows.
struct Velocity {
  Point way;
  double scale;
};

inline Velocity factored(Point velocity) {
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

}  // namespace nearhit::detail

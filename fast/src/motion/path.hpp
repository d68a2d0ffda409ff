// Where a circle on a straight path must stop. All numbers are values of the precision T, held in
// doubles. The inputs must be valid, and the start clear.
#pragma once

#include <nearhit/motion.hpp>
#include <nearhit/shapes/ray.hpp>

#include "../distance/separation.hpp"

namespace nearhit::detail {

/// The end of the part of a path that is known to be clear of the shapes seen so far.
struct Stop {
  Point position;
  double fraction = 1;
  Separation touch{};  // of the position, from the shape that last cut the path short
};

inline bool is_hit(const Stop& stop) { return stop.fraction < 1; }

template <TypedShape S>
bool is_blocked(const Stop& stop, const Capsule& path, const S& shape) {
  return collides(Capsule{path.a, stop.position, path.radius}, shape);
}

/// Moves `stop` back to just before a shape that blocks the path. The position is rounded, so the
/// shorter path may meet a shape that the longer one missed.
template <class T, TypedShape S>
void stop_before(Stop& stop, const Capsule& path, const S& shape) noexcept;

/// The same for any shape. It returns whether the path as far as `stop` met it.
template <class T, TypedShape S>
bool cut_short(Stop& stop, const Capsule& path, const S& shape) noexcept {
  if (!is_blocked(stop, path, shape)) return false;
  stop_before<T>(stop, path, shape);
  return true;
}

// The same for a ray or a line, and its separation from a point.

template <class S>
concept UnboundedShape = TypedShape<S> && !is_bounded(kKindOf<S>);

Separation from_unbounded(Point p, const ShapeRef& shape);
template <class T>
bool cut_at_unbounded(Stop& stop, const Capsule& path, const ShapeRef& shape);

template <UnboundedShape S>
Separation from_surface(Point p, const S& shape) {
  return from_unbounded(p, BasicShapeRef(shape));
}

template <class T, TypedShape S>
requires UnboundedShape<S>
bool cut_short(Stop& stop, const Capsule& path, const S& shape) noexcept {
  return cut_at_unbounded<T>(stop, path, BasicShapeRef(shape));
}

}  // namespace nearhit::detail

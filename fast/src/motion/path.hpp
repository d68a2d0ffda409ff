// Where a circle on a straight path must stop. All numbers are values of the precision T, held in
// doubles. The inputs must be valid, and the start clear.
#pragma once

#include <nearhit/motion.hpp>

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

/// The part of a path up to a fraction, with its end rounded.
template <class T>
Capsule up_to(const Capsule& path, double t) {
  return {path.a, rounded<T>(lerp(path.a, path.b, t)), path.radius};
}

/// The last fraction whose path stays 5 ulps from the shape. Rounding moves a path by less, so this
/// fraction comes before the true contact, and up to there the gap only shrinks. The next fraction
/// is 2.9U further and comes within 5U, and each path is 3.6U off, so the gap is under 16U.
///
/// The search is on the bits of the fraction, and the ulps are those of the path so far, so that an
/// enormous path loses nothing. is_within(part, r) is the exact test of the shape.
template <class T, class IsWithin>
double bisect_fraction(const Capsule& path, double limit, const IsWithin& is_within) {
  std::int64_t clear = 0;
  for (auto blocked = std::bit_cast<std::int64_t>(limit); blocked - clear > 1;) {
    const std::int64_t middle = clear + (blocked - clear) / 2;
    const Capsule part = up_to<T>(path, std::bit_cast<double>(middle));
    (is_within(part, 5 * ulp<T>(largest(core(part)))) ? blocked : clear) = middle;
  }
  return std::bit_cast<double>(clear);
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

}  // namespace nearhit::detail

// The distance between two shapes, and the witness points at which it is reached. A point that
// would be past the largest number, as only one on a ray or a line can be, is infinite.
#pragma once

#include "../shapes/edges.hpp"

namespace nearhit::detail {

/// For shapes that do not collide. Within 14U. It may be zero or less if they barely miss, and may
/// overflow.
double gap_between(const Edges& a, const Edges& b) noexcept;

/// For shapes that do not collide. From a point of the first to one of the second.
Segment witness_points(const Edges& a, const Edges& b) noexcept;

/// For shapes that collide though their cores do not. A point on both.
Point between_cores(const Edges& a, const Edges& b) noexcept;

/// For shapes that collide. A point on both.
Point common_point(const Edges& a, const Edges& b) noexcept;

/// Of the line through p along u and the line through q along v, which must not be parallel.
Point crossing(const Point& p, const Segment& u, const Point& q, const Segment& v) noexcept;

/// Only a distance of zero may round to zero.
template <class T>
T narrow_distance(double gap) {
  if constexpr (std::same_as<T, float>) {
    if (gap > 0 && gap < 0x1p-149) return std::numeric_limits<T>::denorm_min();
  }
  return static_cast<T>(gap);
}

}  // namespace nearhit::detail

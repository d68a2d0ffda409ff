// Rays and lines against points, segments and each other.
//
// Two convex sets in the plane that do not meet are closest at an end of one of them, or else are
// parallel, and then any point of a line is as close as any other. So two of them are within reach
// exactly when an end or an origin of one is within reach of the other, or when they cross.
#pragma once

#include "../shapes/edges.hpp"
#include "predicates.hpp"

namespace nearhit::detail {

inline int orientation(const Unbounded& u, const Point& p) {
  return cross_sign(u.way, {u.origin, p});
}

/// Whether the point of u that is nearest to p is the origin of a ray.
inline bool is_behind(const Point& p, const Unbounded& u) {
  return !u.is_line && dot_sign(u.way, {u.origin, p}) <= 0;
}

/// No point is nearer to a ray than to its line.
inline bool near(const Point& p, const Unbounded& u, const Reach& reach) {
  return compare_to_line(p, u.origin, u.way, reach) <= 0 &&
         (!is_behind(p, u) || near(p, u.origin, reach));
}

/// Whether they meet in one point, which is no end of either. With d the direction, the lines meet
/// at t = cross(s, origin - s.a) / cross(d, s), whose divisor has the sign of the side of s.b.
inline bool crosses(const Unbounded& u, const Segment& s) {
  const int side = orientation(u, s.b);
  return side * orientation(u, s.a) < 0 && (u.is_line || orientation(s, u.origin) == side);
}

/// The same, by that formula for each of them.
inline bool crosses(const Unbounded& u, const Unbounded& v) {
  const int turn = cross_sign(u.way, v.way);
  return turn != 0 && (u.is_line || orientation(v, u.origin) == turn) &&
         (v.is_line || orientation(u, v.origin) == -turn);
}

inline bool near(const Unbounded& u, const Unbounded& v, const Reach& reach) {
  return crosses(u, v) || near(u.origin, v, reach) || near(v.origin, u, reach);
}

}  // namespace nearhit::detail

// The exact predicates. Each is the sign of a polynomial, as sign_of.hpp finds it. All inputs must
// be valid. A segment may stand for the vector from its a to its b, whose coordinates would round.
#pragma once

#include <cmath>
#include <nearhit/shapes.hpp>

#include "../filter/error_bounds.hpp"
#include "../numeric/binary.hpp"

// The benchmark defines this, to count how far each query gets.
#ifndef NEARHIT_ENTER
#define NEARHIT_ENTER(stage)
#endif

namespace nearhit::detail {

/// Both radii and r. They stay apart because their sum would round.
struct Reach {
  double first = 0, second = 0, r = 0;
};

inline bool is_zero(const Reach& reach) {
  return is_zero(reach.first) && is_zero(reach.second) && is_zero(reach.r);
}

// For the near ties that the filter of the tuned pairs leaves, in any floating-point mode.

/// Whether p is within reach of q.
bool near(const Point& p, const Point& q, const Reach& reach) noexcept;

/// Whether p is within reach of s.
bool near(const Point& p, const Segment& s, const Reach& reach) noexcept;

/// Whether they share a point.
bool segments_meet(const Segment& s, const Segment& t) noexcept;

// The rest have a filter of their own, which needs the default mode.

int cross_sign_exactly(const Segment& u, const Segment& v) noexcept;

/// 1 if v points to the left of u, -1 if to the right, and 0 if they are parallel or one is zero.
///
/// Each product carries three roundings of 2^-53 and the difference a fourth, so the error is under
/// half of the band. Underflow adds at most 2^-1074. After an overflow the band is infinite or NaN.
inline int cross_sign(const Segment& u, const Segment& v) {
  const double left = (u.b.x - u.a.x) * (v.b.y - v.a.y);
  const double right = (u.b.y - u.a.y) * (v.b.x - v.a.x);
  const double band = (std::abs(left) + std::abs(right)) * kCrossError + 0x1p-1000;
  if (std::abs(left - right) > band) [[likely]] {
    return 2 * static_cast<int>(left > right) - 1;
  }
  return cross_sign_exactly(u, v);
}

inline int dot_sign(const Segment& u, const Segment& v) {
  return cross_sign(u, {{-v.a.y, v.a.x}, {-v.b.y, v.b.x}});
}

/// 1 if p is left of the line along s, -1 if right, and 0 if on it or if s has no length.
inline int orientation(const Segment& s, const Point& p) { return cross_sign(s, {s.a, p}); }

/// Whether neither lies wholly to one side of the other's line. If their boxes meet, they then do.
inline bool straddle_each_other(const Segment& s, const Segment& t) {
  return orientation(s, t.a) * orientation(s, t.b) <= 0 &&
         orientation(t, s.a) * orientation(t, s.b) <= 0;
}

/// The sign of the distance from p to q, less the reach.
int compare_to_point(const Point& p, const Point& q, const Reach& reach) noexcept;

/// The same, to the line through `origin` along `way`, which must not be zero.
int compare_to_line(const Point& p, const Point& origin, const Segment& way,
                    const Reach& reach) noexcept;

/// The same, to a segment.
inline int compare_to_segment(const Point& p, const Segment& s, const Reach& reach) {
  if (dot_sign(s, {s.a, p}) <= 0) return compare_to_point(p, s.a, reach);
  if (dot_sign(s, {s.b, p}) >= 0) return compare_to_point(p, s.b, reach);
  return compare_to_line(p, s.a, s, reach);
}

}  // namespace nearhit::detail

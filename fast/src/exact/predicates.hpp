// The exact predicates that decide every pair of simple shapes, in any floating-point mode.
// All inputs must be valid.
#pragma once

#include <nearhit/shapes.hpp>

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

/// Whether p is within reach of q.
bool near(const Point& p, const Point& q, const Reach& reach) noexcept;

/// Whether p is within reach of s.
bool near(const Point& p, const Segment& s, const Reach& reach) noexcept;

/// Whether they share a point.
bool segments_meet(const Segment& s, const Segment& t) noexcept;

/// 1 if p is left of the line along s, -1 if right, and 0 if on it or if s has no length.
int orientation(const Segment& s, const Point& p) noexcept;

}  // namespace nearhit::detail

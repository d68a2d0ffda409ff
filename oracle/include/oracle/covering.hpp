// Whether every point of b is in a. Both must be bounded, or these throw std::invalid_argument.
#pragma once

#include "oracle/oracle.hpp"

namespace nearhit::oracle {

/// `apart` if b is not covered, `touching` if it is and meets the boundary of a, and `overlapping`
/// if it has room to spare. `undecided` if it meets only edges with the inside on both sides.
Overlap covering(const Pair& pair);

/// How far b reaches out of a, or minus its clearance from the edges of a. It is rounded, but never
/// to zero or to infinity. Unless a is convex, the reach is a proved lower bound.
double covering_margin(const Pair& pair);
/// Whether the size of that is over limit + extra, exactly.
bool covering_margin_exceeds(const Pair& pair, double limit, double extra);

}  // namespace nearhit::oracle

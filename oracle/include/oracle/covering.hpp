// Whether every point of b is in a. Both must be circles, or these throw std::invalid_argument.
#pragma once

#include "oracle/oracle.hpp"

namespace nearhit::oracle {

/// How far b reaches out of a, or minus its clearance from the boundary of a. It is rounded, but
/// never to zero or to infinity.
double covering_margin(const Pair& pair);
/// Whether the size of that is over limit + extra, exactly.
bool covering_margin_exceeds(const Pair& pair, double limit, double extra);

}  // namespace nearhit::oracle

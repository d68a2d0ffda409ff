// The shortest link between the cores of two valid shapes.
#pragma once

#include "rim.hpp"

namespace nearhit::detail {

/// Within 14U. It may be zero or less for shapes that barely miss, and may overflow.
double gap_between(const Rim& a, const Rim& b) noexcept;

/// From a point of the first shape to one of the second. Both are finite.
Segment closest_link(const Rim& a, const Rim& b, bool colliding) noexcept;

}  // namespace nearhit::detail

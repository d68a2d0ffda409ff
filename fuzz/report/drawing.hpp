// Pictures of a case, as SVG with y upward. They hold only numbers and fixed words.
#pragma once

#include "check/exhibit.hpp"

namespace nearhit::kit {

/// The shapes, the reach and the closest points, and an inset if the gap is too small to see.
std::string draw_case(const Case& c);

/// Empty if the exhibit has no map.
std::string draw_map(const Exhibit& exhibit);

}  // namespace nearhit::kit

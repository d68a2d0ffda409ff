// Flush tiles: obstacles that together make one box, or one segment along an axis.
#pragma once

#include "cases/case.hpp"

namespace nearhit::kit {

/// The same moves among the same walls, each of one piece. Nothing if no tiles are flush.
std::optional<Case> with_merged_tiles(const Case& c);

}  // namespace nearhit::kit

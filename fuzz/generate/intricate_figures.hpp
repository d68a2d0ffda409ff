// The families whose polygons and polylines have many vertices or a pattern. families.cpp says what
// each makes.
#pragma once

#include "generate/parts.hpp"

namespace nearhit::kit::figures {

Case regular(Draw& d);
Case zigzag(Draw& d);
Case large_hole(Draw& d);
Case many_vertices(Draw& d);

}  // namespace nearhit::kit::figures

// The builders of the families that start from another's figure. families.cpp says what each makes.
#pragma once

#include "generate/parts.hpp"

namespace nearhit::kit::distortions {

Case decimal(Draw& d);
Case tenths(Draw& d);
Case ulp_nudge(Draw& d);
Case offset(Draw& d);
Case rescaled(Draw& d);
Case mixed_exponents(Draw& d);
Case dense_contact(Draw& d);
Case collapsed_contact(Draw& d);
Case halves(Draw& d);
Case smallest(Draw& d);
Case smallest_or_zero(Draw& d);
Case tiny_radius(Draw& d);
Case direction_length(Draw& d);
Case screen(Draw& d);
Case power_of_two(Draw& d);
Case wide_range(Draw& d);
Case wide_contact(Draw& d);
Case whole_range(Draw& d);
Case large(Draw& d);
Case off_by_one(Draw& d);
Case sheared(Draw& d);

}  // namespace nearhit::kit::distortions

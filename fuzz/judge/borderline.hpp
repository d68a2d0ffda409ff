// Whether other rounding could have spared a function a failure, or a skip.
#pragma once

#include "candidates/candidate.hpp"

namespace nearhit::kit {

/// Whether some case within the rounding of floats gets an answer that is clearly better for `c`.
/// The same formula in another precision or order may then be right on `c`, by luck.
bool is_borderline(const Ask& ask, const Function& function, const Case& c, const Answer& answer);

/// Whether every such case is answered without a gross error.
bool is_isolated(const Ask& ask, const Function& function, const Case& c);

/// Whether the numbers have so few digits that their sums and products are exact, even in floats.
bool has_short_numbers(const Case& c);

}  // namespace nearhit::kit

// Corrects the verdicts that one answer cannot settle, by asking about copies of the case.
#pragma once

#include "judge/diagnose.hpp"

namespace nearhit::kit {

/// `range` stands only if the failure goes away at an ordinary scale. `rounding` stands, on a tie
/// or near the band, only if some copy of the case fares otherwise.
void review(const Ask& ask, const Function& function, std::span<Diagnosis> failures);

/// Asks about one case, and reviews the verdict. Nothing if the answer is allowed.
std::optional<Diagnosis> try_case(const Ask& ask, const Function& function, const Case& c,
                                  CallOptions options = {});

}  // namespace nearhit::kit

// Tells an error that the code makes from one that rounding makes, by asking about copies of the
// case. Rounding differs from copy to copy, and a slip or a wrong constant does not.
#pragma once

#include "judge/diagnose.hpp"

namespace nearhit::kit {

/// Whether it is `rounding` so far, but larger than the steady errors of sound code. Stopping
/// rules, relative epsilons and nearly parallel closest points reach a twentieth of the band.
bool may_be_bias(const Diagnosis& d);

/// Turns `rounding` into `bias` for each such error that keeps its kind and size in 128 copies.
void review_bias(const Ask& ask, const Function& function, std::span<Diagnosis> failures);

/// Whether the failure survives 64 scaled copies, or 64 jitters that neither scale nor shift.
bool is_steady(const Ask& ask, const Function& function, const Diagnosis& d);

}  // namespace nearhit::kit

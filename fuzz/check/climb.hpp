// Seeks a function's worst error, where that is near the rounding band.
//
// One cast to float in a formula of doubles errs by up to a band and a half, but passes the band
// only on long shapes and with unlucky digits. The families would need millions of cases for that.
#pragma once

#include "judge/diagnose.hpp"

namespace nearhit::kit {

/// Varies the worst failures so far, for up to `cases` cases, and returns the first one that errs
/// beyond the band, or else one with a bias. It soon gives up on a function that is right at a
/// sixteenth of the band.
std::optional<Diagnosis> climb(const Ask& ask, const Function& function, std::uint64_t seed,
                               std::uint64_t cases);

}  // namespace nearhit::kit

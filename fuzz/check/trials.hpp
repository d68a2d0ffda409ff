// Tries a function under another contract, so that a hint names only a flag that works.
#pragma once

#include "check/symptoms.hpp"

namespace nearhit::kit {

/// The seeded cases that a trial repeats.
struct TrialCases {
  std::uint64_t seed, count;
};

/// The narrowest --touching under which the function's answers on touching shapes pass.
Touching touching_convention(const Ask& ask, Function function, TrialCases cases);

/// Whether a function of doubles cannot see what floats cannot, and passes with --precision f32,
/// but for lost ties.
bool computes_in_floats(const Ask& ask, Function function, TrialCases cases);

/// The fewest and mildest preconditions that each failure of the finding breaks, and under which a
/// trial shows it no more. 0 if there are none. `all` are the function's findings.
Preconditions precondition_cure(const Ask& ask, const Function& function, const Finding& finding,
                                std::span<const Finding> all, TrialCases cases);

}  // namespace nearhit::kit

// Makes a counterexample one that a person can check on paper.
#pragma once

#include "judge/diagnose.hpp"

namespace nearhit::kit {

/// A simpler failure with the same verdict, mistake and cause. It stays inside the contract, and
/// gains no degeneracy, hole or concavity, which would point at the wrong cause. Its error stays
/// at least `least_share` of its size.
Diagnosis shrink(const Ask& ask, const Function& function, const Diagnosis& start,
                 double least_share = 0);

}  // namespace nearhit::kit

// Makes a counterexample one that a person can check on paper.
#pragma once

#include <utility>

#include "judge/diagnose.hpp"

namespace nearhit::kit {

/// The one order of "simpler than": first the digits that are not those of small integers, then the
/// sum of the magnitudes.
std::pair<int, double> complexity(const Case& c);

/// A simpler failure with the same verdict, answer and cause. It keeps the traits that may matter,
/// and gains no degeneracy, which would point at the wrong cause.
Diagnosis shrink(const Ask& ask, const Function& function, const Diagnosis& start);

}  // namespace nearhit::kit

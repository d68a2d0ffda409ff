// A counterexample, and which changes to it the candidate gets right.
#pragma once

#include "check/failure_map.hpp"

namespace nearhit::kit {

/// Half of all cases have no larger number.
inline constexpr double kModest = 100;

/// Each `cures` is set only if the function was asked about the changed case, and was right.
struct Counterexample : Diagnosis {
  bool recurs = true;  // false only in older results, which lack Cause::history
  bool swap_cures = false, reversal_cures = false, reduction_cures = false;
  bool jitter_cures = false, reach_cures = false;
  FailureMap map{};
  Traits cured_without{};  // its traits that a neighbour lacks, which was answered rightly
  Traits fails_without{};  // and those that a close one lacks, which failed as it did
};

Counterexample make_counterexample(const Ask& ask, const Function& function,
                                   const Diagnosis& failure, bool with_map);

}  // namespace nearhit::kit

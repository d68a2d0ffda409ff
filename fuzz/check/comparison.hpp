// Compares a whole run with a baseline by their ledgers, with no function to ask.
#pragma once

#include "check/gate.hpp"

namespace nearhit::kit {

/// Adds to the evidence's drift all that the ledgers show. `in_run` says which generated cases were
/// to be asked.
void measure_drift(const Gate& gate, FunctionResult& result,
                   const std::function<bool(CaseId)>& in_run);

/// Holds a finished run to a baseline. Throws InputError if the run
/// checked less.
void apply_baseline(const Baseline& baseline, Result& result);

}  // namespace nearhit::kit

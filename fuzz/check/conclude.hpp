// From evidence to findings, asking the candidate whatever more they need.
#pragma once

#include "check/result.hpp"

namespace nearhit::kit {

/// Groups the evidence, shrinks the counterexample of each finding, and runs the trials that its
/// hint needs. There is a thread for each connection.
void conclude(Result& result, std::span<const Ask> connections);

}  // namespace nearhit::kit

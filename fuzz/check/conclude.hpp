// From evidence to findings, asking the candidate whatever more they need.
#pragma once

#include "check/result.hpp"

namespace nearhit::kit {

/// Groups the evidence, shrinks the counterexample of each finding, and learns whether its error is
/// steady. There is a thread for each connection.
void conclude(Result& result, std::span<const Ask> connections);

}  // namespace nearhit::kit

// Tells a lost tie that is a bug, such as < for <=, from one that is rounding.
//
// The share of ties that a function loses does not tell, but persistence does: a bug loses every
// copy of the tie, and rounding differs from copy to copy.
#pragma once

#include "judge/diagnose.hpp"

namespace nearhit::kit {

/// Whether it is a lost tie that is `rounding` so far, and has exact copies inside the contract.
bool may_be_edge(Diagnosis d, const Contract& contract);

/// Turns `rounding` into `edge` for each such tie that is lost in all of its copies and variants.
void review_ties(const Ask& ask, const Function& function, std::span<Diagnosis> failures);

}  // namespace nearhit::kit

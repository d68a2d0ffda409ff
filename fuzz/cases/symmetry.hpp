// The ways to write one figure that differ only in which end, or which shape, comes first.
#pragma once

#include "cases/case.hpp"

namespace nearhit::kit {

struct Symmetry {
  bool reverse_a = false, reverse_b = false, swap = false;
};
Case applied(Symmetry symmetry, Case c);

/// All but the identity, that the query has.
std::vector<Symmetry> symmetries(const Query& query);

}  // namespace nearhit::kit

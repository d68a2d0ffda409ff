// Mutations that know geometry, for libFuzzer.
#pragma once

#include "generate/generator.hpp"

namespace nearhit::kit {

/// A neighbour of `c` that the contract covers, or `c` itself. `constants` are the candidate's own:
/// clang gives libFuzzer no hooks on floating-point comparisons, so it cannot learn them.
Case mutate(Choices& choices, const Case& c, const Contract& contract,
            std::span<const double> constants);

}  // namespace nearhit::kit

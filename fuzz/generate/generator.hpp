// The one generator, whatever drives it.
#pragma once

#include "generate/families.hpp"

namespace nearhit::kit {

struct Sample {
  Case c;
  FamilyId family = 0;
};

/// A case that the subject's contract covers. Throws InputError if none can be found.
Sample generate(Choices& choices, const Subject& subject);

/// The same from one family, unless it does not suit, or what it made is not covered.
std::optional<Case> generate(Choices& choices, const Subject& subject, FamilyId family);

/// Case number `index` of a seeded run. It depends on no other, so a run can be split at will.
Sample generate(std::uint64_t seed, std::uint64_t index, const Subject& subject);

/// The shortest of a few that have nothing special.
Case ordinary_scene(const Subject& subject, int variant);

/// A neighbour of `c` that the contract covers, or `c` itself. `constants` are the candidate's own:
/// clang gives libFuzzer no hooks on floating-point comparisons, so it cannot learn them.
Case mutate(Choices& choices, const Case& c, const Contract& contract,
            std::span<const double> constants);

}  // namespace nearhit::kit

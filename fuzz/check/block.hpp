// The unit of a seeded run. What is found in a block depends on no other.
#pragma once

#include "check/gate.hpp"

namespace nearhit::kit {

inline constexpr std::uint64_t kBlock = 500;

struct Block {
  std::uint64_t seed;
  std::uint64_t begin, end, planned;
  std::span<const Case> corpus{};  // to be asked in place of generated cases
};

/// With `deadly`, it leaves out those cases and the ones on which the baseline died.
Evidence run_block(const Ask& ask, const Function& function, const Block& block,
                   const Gate& gate = {}, const std::optional<Deadly>& deadly = {});

}  // namespace nearhit::kit

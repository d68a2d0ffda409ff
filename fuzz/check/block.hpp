// The unit of a seeded run. What is found in a block depends on no other.
#pragma once

#include "check/baseline.hpp"

namespace nearhit::kit {

inline constexpr std::uint64_t kBlock = 500;
inline constexpr std::uint64_t kMostDeaths = 100;  // after which a function's run stops
inline constexpr std::string_view kProbeFamily = "probe";

struct Block {
  std::size_t function;
  std::uint64_t begin, end, planned;
};

Evidence run_block(const Ask& ask, const Function& function, std::uint64_t seed, const Block& block,
                   const Gate& gate);

}  // namespace nearhit::kit

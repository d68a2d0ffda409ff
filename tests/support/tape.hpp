#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace nearhit::kit {

/// A fuzzer's bytes as the generator's choices. It is never empty.
inline std::vector<std::uint64_t> tape_of(std::span<const std::uint8_t> bytes) {
  std::vector<std::uint64_t> tape(bytes.size() / 8 + 1);
  std::ranges::copy(bytes, reinterpret_cast<std::uint8_t*>(tape.data()));
  return tape;
}

}  // namespace nearhit::kit

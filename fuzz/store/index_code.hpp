// A sorted list of indices as short text: the gaps between them in a Rice code, six bits a letter.
// It takes about a bit a case when half of them fail, and two letters a failure when few do.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace nearhit::kit {

std::string encode_indices(const std::vector<std::uint64_t>& indices);

/// Throws InputError unless the text holds exactly `count` indices.
std::vector<std::uint64_t> decode_indices(std::string_view text, std::uint64_t count);

}  // namespace nearhit::kit

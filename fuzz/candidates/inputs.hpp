// The user's files that a candidate is made of, so that no code is compared with itself.
#pragma once

#include <span>

#include "candidates/request.hpp"
#include "system/files.hpp"

namespace nearhit::kit {

/// Throws InputError if the two are the same, or use a file of the user's in common that is in none
/// of the files and folders of `shared`.
void refuse_if_same_code(const Request& newer, const Request& older,
                         std::span<const std::string> shared);

}  // namespace nearhit::kit

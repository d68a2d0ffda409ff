// The user's files that a candidate is made of, so that no code is compared with itself.
#pragma once

#include <span>

#include "candidates/open.hpp"

namespace nearhit::kit {

struct Side {
  Request request;
  std::string binary;  // as in its Candidate
};

/// Throws InputError if the two are the same, or use a file of the user's in common that is in none
/// of the files and folders of `shared`.
void refuse_if_same_code(const Side& new_side, const Side& old_side,
                         std::span<const std::string> shared);

}  // namespace nearhit::kit

// A whole run in words.
#pragma once

#include "check/result.hpp"

namespace nearhit::kit {

/// "FAILED: 2 failing findings in 100,000 cases."
std::string conclusion(const Result& result);

/// The result's notes, and whatever else a reader must know about the run as a whole.
std::vector<std::string> remarks(const Result& result);

}  // namespace nearhit::kit

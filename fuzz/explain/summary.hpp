// A whole run in words.
#pragma once

#include "check/result.hpp"

namespace nearhit::kit {

/// The kinds of input that the contracts leave out, such as "polygons with holes".
std::vector<std::string> not_asked(const Result& result);

/// "FAILED: 2 failing findings in 100,000 cases." A pass also says what was not asked.
std::string conclusion(const Result& result);

/// The result's notes, and whatever else a reader must know about the run as a whole.
std::vector<std::string> remarks(const Result& result);

}  // namespace nearhit::kit

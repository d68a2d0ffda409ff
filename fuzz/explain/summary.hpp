// A whole run in words.
#pragma once

#include "check/result.hpp"

namespace nearhit::kit {

/// The kinds of input that the contracts leave out, such as "polygons with holes".
std::vector<std::string> not_asked(const Result& result);

/// How the function checks less than its baseline did, or "". Then the same for every function.
std::string shortfall(const FunctionResult& owner);
std::vector<std::string> shortfalls(const Result& result);

/// "FAILED: 2 failing findings in 100,000 cases." A pass also says what was not asked.
std::string conclusion(const Result& result);

/// The result's notes, and whatever else a reader must know about the run as a whole.
std::vector<std::string> remarks(const Result& result);

}  // namespace nearhit::kit

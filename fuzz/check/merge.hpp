#pragma once

#include "check/result.hpp"

namespace nearhit::kit {

/// The result of the unsplit run, or the sum of several campaigns. Each part comes with a name for
/// messages. Throws InputError if a shard is missing, doubled or from another run.
Result merge(const std::vector<std::pair<std::string, Result>>& parts);

}  // namespace nearhit::kit

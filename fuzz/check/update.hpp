// Writing a baseline, or renewing one.
#pragma once

#include "check/search.hpp"

namespace nearhit::kit {

struct Update {
  Baseline baseline;
  Result result;  // in which every failure is known
};

/// Accepts what a run finds. Of `earlier`, it drops the entries that the candidate has lost, as
/// for `lost_entries`, and keeps those of other functions.
Update update_baseline(Candidate candidate, SearchOptions options, std::optional<Baseline> earlier,
                       const Request& request);

}  // namespace nearhit::kit

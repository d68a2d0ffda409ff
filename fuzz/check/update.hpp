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
Update update_baseline(Candidate candidate, SearchOptions options, std::optional<Baseline> earlier);

/// Adds the symptoms of the findings that fail a campaign, which has been held to that baseline.
void accept_campaign(Baseline& baseline, const Result& result);

}  // namespace nearhit::kit

// A libFuzzer campaign that goes on past its findings.
#pragma once

#include "campaign/corpus.hpp"
#include "campaign/instrument.hpp"
#include "check/search.hpp"

namespace nearhit::kit {

struct CampaignOptions {
  std::uint64_t seed = kDefaultSeed;
  Seconds time{60};
  Seconds timeout{2};  // for one answer
  std::size_t jobs = 1;
  bool minimise = false;  // afterwards, drop the entries that add no coverage
  /// Called with the findings so far whenever they grow, so that a kill loses little.
  std::function<void(const Result&)> checkpoint{};
  std::function<void(Seconds elapsed, const Result&)> progress{};
  /// Its cases are asked first, as by `check`. What the fuzzers find is then known by its symptom.
  const Baseline* baseline = nullptr;
};

/// An interrupt ends the campaign early, with its result.
Result run_campaign(const Instrumented& program, Corpus& corpus, const CampaignOptions& options);

}  // namespace nearhit::kit

// The seeded run: generate, ask, judge, group, shrink.
#pragma once

#include "check/gate.hpp"

namespace nearhit::kit {

inline constexpr std::uint64_t kDefaultSeed = 1;

struct SearchOptions {
  std::optional<std::uint64_t> seed{};   // else the baseline's, else the default
  std::optional<std::uint64_t> cases{};  // in all, shared evenly among the functions
  std::size_t threads = 1;
  Shard shard{};
  const Baseline* baseline = nullptr;
  std::vector<std::uint64_t>
      own_cases{};                 // for each function, where not 0 and `cases` is not given
  std::optional<int> generator{};  // else the baseline's, else the newest
  std::function<void(std::uint64_t done, std::uint64_t total)> progress{};
  bool advise = true;              // with hints and notes, which take trials
  bool accepting = false;          // the result becomes a baseline, so the run goes on past deaths
  bool sanitized = false;          // as for a Gate
  std::span<const Case> corpus{};  // each is also asked of the functions that take it
};

/// The same options give the same result, whatever the number of threads.
Result check(const Candidate& candidate, const SearchOptions& options);

}  // namespace nearhit::kit

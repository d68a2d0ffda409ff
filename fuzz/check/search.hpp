// The seeded run: generate, ask, judge, group, shrink.
#pragma once

#include "check/gate.hpp"
#include "check/result.hpp"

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

/// Groups the evidence, shrinks the counterexample of each finding, and learns whether its error is
/// steady. There is a thread for each connection.
void conclude(Result& result, std::span<const Ask> connections);

/// Gives each failing function the mildest flags under which a whole trial passes, if there are
/// any. Each that passes is asked a little beyond its default contract, and a failure there is a
/// note. `connect` makes the connections for that, since it may well break them.
void advise(Result& result, std::span<const Ask> connections, const std::function<Ask()>& connect);

}  // namespace nearhit::kit

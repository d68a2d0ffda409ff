// The outcome of a run. Every report is rendered from this value.
#pragma once

#include "check/deaths.hpp"
#include "check/symptoms.hpp"

namespace nearhit::kit {

/// A finding as a baseline keeps it.
struct StoredFinding {
  Verdict verdict;
  std::string symptom;
  std::uint64_t count;
  Case c;
  bool still_fails = true;  // once it has been replayed
  /// If only a campaign showed it, what it accepts there, as `any_like` gives it.
  std::string accepts{};
};

struct FunctionResult {
  Function function;
  std::uint64_t planned = 0;  // cases, over all shards
  Evidence evidence{};
  std::set<std::string> accepted{};      // the signatures in the baseline
  std::vector<StoredFinding> earlier{};  // and its findings
  double earlier_accuracy = 0;           // and its worst error inside the band, in epsilons
  std::optional<Deadly> deadly{};        // if the run goes on past deaths
  std::string advice{};                  // the flags under which a whole trial passed, if any did
  std::map<std::string, std::string> stored_hints{};  // by signature, from a result with no advice
  std::vector<Finding> findings{};                    // derived from the evidence
};

struct Shard {
  std::uint64_t index = 1, count = 1;  // from 1
};

struct Campaign {
  double seconds = 0;
  std::uint64_t edges_covered = 0, edges = 0;  // of the instrumented code's control-flow graph
  std::uint64_t corpus = 0;
};

struct Result {
  Identity candidate;
  std::uint64_t seed = 0;
  int generator = kGeneratorVersion;
  Shard shard{};
  bool gated = false;  // by a baseline
  std::vector<FunctionResult> functions{};
  std::optional<Campaign> campaign{};
  std::vector<std::string> notes{};
};

/// The finding's counterexample: shrunk, unless the run was cut short before that.
inline const Counterexample& counterexample_of(const FunctionResult& owner,
                                               const Finding& finding) {
  const Bucket& bucket = owner.evidence.buckets.at(finding.lead);
  return bucket.shrunk ? *bucket.shrunk : bucket.simplest;
}

/// Whether it fails the run unless it is known.
inline bool is_grave(const FunctionResult& owner, const Finding& finding) {
  return finding.grown || fails_run(finding.lead.verdict, owner.function.subject.contract);
}

inline bool fails_run(const FunctionResult& owner, const Finding& finding) {
  return !finding.known && is_grave(owner, finding);
}

/// Whether less was checked than when the baseline was written. That fails the run.
inline bool checks_less(const FunctionResult& owner) {
  return owner.evidence.fell_short || skips_more(owner.evidence.drift);
}

/// Whether some failure needs earlier calls. Then no single answer of the function proves anything.
bool depends_on_history(const FunctionResult& owner);

/// Its counterexample passes now, and nothing known shows its symptom.
bool is_fixed(const FunctionResult& owner, const StoredFinding& earlier);

/// `ask`, but past the deaths of each function that `result` says to go on with, when it is called.
Ask going_on(Ask ask, const Result& result);

std::vector<Function> functions_of(const Result& result);
std::uint64_t total_cases(const Result& result);
FamilyCounts cases_by_family(const Result& result);
/// Of a campaign.
std::uint64_t executions_per_second(const Result& result);
bool passed(const Result& result);

/// Of all the failures that would fail a run with no baseline.
Demands all_demands(const Evidence& evidence);

/// Throws InputError if a function skipped nine cases of ten, or would pass a run that a constant
/// answer passes too.
void refuse_if_vacuous(const Result& result);

/// Derives each function's findings from its evidence.
void regroup(Result& result);

}  // namespace nearhit::kit

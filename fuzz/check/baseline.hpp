// The regression gate: which failures have been accepted.
#pragma once

#include "check/result.hpp"

namespace nearhit::kit {

/// It goes up whenever the same answer to the same case may get a graver verdict.
inline constexpr int kJudgeVersion = 2;

struct BaselineEntry {
  Function function;
  std::uint64_t planned = 0, run = 0;  // fewer are run if the function keeps dying
  std::vector<StoredFinding> findings{};
  std::set<std::string> signatures{};
  /// By index, so that a second bug shows even when it has the symptom of the first.
  std::vector<std::uint64_t> failed{};
  std::vector<ErrorLevel>
      levels{};  // of each, if it has numbers, so that an error that grows shows
  int judge = kJudgeVersion;
};

struct Baseline {
  std::string source;  // for messages
  std::uint64_t seed = 0;
  int generator = kGeneratorVersion;
  std::vector<BaselineEntry> entries{};
};

/// The generator version that repeats its cases, or the newest if this program has no such version.
int generator_for(const Baseline& baseline);

/// The entry of that name, or else the only one that it can have been renamed from.
const BaselineEntry* find_entry(const Baseline& baseline, std::span<const Function> functions,
                                const Function& function);

/// "hits (circle-box, f64) now has the contract '--strict', and had the default contract", if so.
std::optional<std::string> contract_change(const BaselineEntry* entry, const Function& function,
                                           int generator);

/// Accepts everything that the run found. Entries of `earlier` for other functions are kept.
Baseline make_baseline(const Result& result, const Baseline* earlier = nullptr);

/// Marks every failure of a run that had no baseline as known.
void accept_all(FunctionResult& result);

/// One function's view of a baseline.
struct Gate {
  const BaselineEntry* entry = nullptr;  // null if all its failures are new
  bool same_cases = false;               // whether an index still names the case that it did
};

[[noreturn]] void refuse_as_foreign(const Baseline& baseline, const Function& function);

/// A gate for each function. Throws InputError if the baseline is for another query or contract.
std::vector<Gate> open_gates(const Baseline& baseline, std::span<const Function> functions,
                             std::uint64_t seed, std::vector<std::string>& notes);

/// For a failure beside the generated cases.
inline constexpr std::uint64_t kNoIndex = -1;

Status status_of(const Gate& gate, std::uint64_t index, const Diagnosis& failure);

/// Says so if the run fails a function whose entry an earlier judge wrote.
void note_stricter_judge(const Baseline& baseline, std::span<const Gate> gates, Result& result);

/// Asks again about the stored counterexamples, and hands the gate's knowledge to the result.
void replay(const Gate& gate, const Ask& ask, FunctionResult& result);

}  // namespace nearhit::kit

// The failures that have been accepted, and which functions they belong to.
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
  Ledger ledger{};  // so that a second bug shows even when it has the symptom of the first
  std::optional<Deadly> deadly{};
  double accuracy = 0;   // its worst error inside the band, in epsilons of a case's size
  bool complete = true;  // else it lists only failures, and its accuracy is a guess from those
  int judge = kJudgeVersion;
};

struct Baseline {
  std::string source;  // for messages
  std::uint64_t seed = 0;
  int generator = kGeneratorVersion;
  std::vector<BaselineEntry> entries{};
  std::vector<std::string> notes{};  // for the run that it gates
  bool stored = false;               // else it is made from older code, and cannot be updated
};

/// The generator version that repeats its cases, or the newest if this program has no such version.
int generator_for(const Baseline& baseline);

const BaselineEntry* find_entry(const Baseline& baseline, const Function& function);

/// Gives an entry its function's new name, where only one of each is left over for that query.
void follow_renames(Baseline& baseline, const Identity& candidate,
                    std::span<const Function> functions);

/// The entries that no function of the run takes.
std::vector<const BaselineEntry*> entries_not_run(const Baseline& baseline,
                                                  std::span<const Function> functions);

/// Those that the run would have chosen, had the candidate not lost them.
std::vector<const BaselineEntry*> lost_entries(const Baseline& baseline, const Identity& candidate,
                                               std::span<const Function> functions);

/// Follows the renames, and throws InputError if an entry is lost.
void match_entries(Baseline& baseline, const Identity& candidate,
                   std::span<const Function> functions);

/// "hits (circle-box, f64), near (point-box, f32) and 5 more"
std::string names_of(std::span<const BaselineEntry* const> entries);

/// "hits (circle-box, f64) now has the contract '--strict', and had the default contract", if so.
std::optional<std::string> contract_change(const BaselineEntry* entry, const Function& function,
                                           int generator);

[[noreturn]] void refuse_as_foreign(const Baseline& baseline, const Function& function);

/// Accepts everything that the run found. Entries of `earlier` for other functions are kept.
Baseline make_baseline(const Result& result, const Baseline* earlier = nullptr);

/// Marks every failure of a run that had no baseline as known.
void accept_all(FunctionResult& result);

}  // namespace nearhit::kit

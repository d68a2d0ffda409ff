// The regression gate: holds a run to a baseline, case by case.
#pragma once

#include "cases/transform.hpp"
#include "check/baseline.hpp"

namespace nearhit::kit {

/// How many times the baseline's worst error inside the band a number's error may be.
inline constexpr double kGrowthFactor = 100;

/// One function's view of a baseline.
struct Gate {
  const BaselineEntry* entry = nullptr;  // null if all its failures are new
  bool same_cases = false;               // whether an index still names the case that it did
  std::uint64_t seed = 0;
  Symmetry symmetry{};     // that is applied to each case before it is asked
  bool sanitized = false;  // the function is, unlike when the baseline was written
};

/// As it does once a campaign's crash has been accepted.
inline bool accepts_any_crash(const BaselineEntry& entry) {
  return entry.signatures.contains(any_like(Mistake::crash));
}

/// A gate for each function. Throws InputError if the baseline is for another query or contract.
std::vector<Gate> open_gates(const Baseline& baseline, std::span<const Function> functions,
                             std::vector<std::string>& notes);

/// Throws InputError if so many cases are fewer than those entries have in all.
void require_as_many(const Baseline& baseline, std::span<const Gate> gates, std::uint64_t cases);

/// Whether the baseline asked that case.
bool was_asked(const Gate& gate, CaseId id);

/// It is `borderline` until the function has been asked whether it is.
Status status_of(const Gate& gate, Failed failed, const Diagnosis& failure);

/// Settles an `unsure` failure where its neighbours tell more than its symptom does.
Status status_by_neighbours(const Gate& gate, const Ask& ask, const Function& function,
                            const Diagnosis& failure);

/// The level above which an error inside the band is far beyond the baseline's worst.
ErrorLevel far_level(const BaselineEntry& entry);

/// Whether the baseline answered a case that is now skipped.
bool is_new_skip(const Gate& gate, CaseId id);

/// Hands the entry's findings and symptoms to the result.
void take_knowledge(const BaselineEntry& entry, FunctionResult& result);

/// The same, and asks again about the stored counterexamples.
void replay(const Gate& gate, const Ask& ask, FunctionResult& result);

/// Says why a finding may be an old bug, if the run fails a function whose entry saw less.
void note_weaker_entries(const Baseline& baseline, std::span<const Gate> gates, Result& result);

/// Adds to the evidence's drift all that the ledgers show. `in_run` says which generated cases were
/// to be asked.
void measure_drift(const Gate& gate, FunctionResult& result,
                   const std::function<bool(CaseId)>& in_run);

/// Holds a finished run to a baseline. Throws InputError if the run
/// checked less.
void apply_baseline(const Baseline& baseline, Result& result);

}  // namespace nearhit::kit

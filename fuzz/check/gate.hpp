// The regression gate: holds a run to a baseline, case by case.
#pragma once

#include "check/baseline.hpp"

namespace nearhit::kit {

/// How many times the baseline's worst error inside the band a number's error may be.
inline constexpr double kGrowthFactor = 100;

/// A change that leaves a case the same figure.
struct Symmetry {
  bool reverse_a = false, reverse_b = false, swap = false;
};
Case applied(Symmetry symmetry, Case c);

/// All but the identity, that the query has.
std::vector<Symmetry> symmetries(const Query& query);

/// One function's view of a baseline.
struct Gate {
  const BaselineEntry* entry = nullptr;  // null if all its failures are new
  bool same_cases = false;               // whether an index still names the case that it did
  std::uint64_t seed = 0;
  Symmetry symmetry{};  // that is applied to each case before it is asked
};

/// A gate for each function. Throws InputError if the baseline is for another query or contract.
std::vector<Gate> open_gates(const Baseline& baseline, std::span<const Function> functions,
                             std::vector<std::string>& notes);

/// Throws InputError if so many cases are fewer than the baseline has.
void require_as_many(const Baseline& baseline, const Gate& gate, std::uint64_t cases);

/// Whether the baseline asked that case.
bool was_asked(const Gate& gate, CaseId id);

/// It is `borderline` until the function has been asked whether it is.
Status status_of(const Gate& gate, Failed failed, const Diagnosis& failure);

/// Whether an `unsure` failure is new whatever its symptom: it needs its very values, though no
/// degeneracy, and the baseline has no bug of that kind. That is what campaigns are for.
bool is_needle(const Gate& gate, const Ask& ask, const Function& function,
               const Diagnosis& failure);

/// The level above which an error inside the band is far beyond the baseline's worst.
ErrorLevel far_level(const BaselineEntry& entry);

/// Whether the baseline answered a case that is now skipped.
bool is_new_skip(const Gate& gate, CaseId id);

/// Adds to the evidence's drift all that the ledgers show. `in_run` says which generated cases were
/// to be asked.
void measure_drift(const Gate& gate, FunctionResult& result,
                   const std::function<bool(CaseId)>& in_run);

/// Asks again about the stored counterexamples, and hands the gate's knowledge to the result.
void replay(const Gate& gate, const Ask& ask, FunctionResult& result);

/// Says why a finding may be an old bug, if the run fails a function whose entry saw less.
void note_weaker_entries(const Baseline& baseline, std::span<const Gate> gates, Result& result);

/// Holds a finished run to a baseline, with no function to ask. Throws InputError if the run
/// checked less.
void apply_baseline(const Baseline& baseline, Result& result);

}  // namespace nearhit::kit

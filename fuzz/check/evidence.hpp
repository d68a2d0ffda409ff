// What a search has seen of one function. Evidence adds up in any order, so threads and shards
// give the result of a single run.
#pragma once

#include <map>
#include <memory>

#include "check/counterexample.hpp"
#include "check/coverage.hpp"
#include "check/drift.hpp"
#include "check/ledger.hpp"
#include "check/remedies.hpp"

namespace nearhit::kit {

/// A failure beside a baseline.
enum class Status : std::uint8_t {
  fresh,
  known,
  unsure,      // the baseline never ran the case, so the symptom decides
  borderline,  // other rounding may have moved a known bug here, so the drift decides
  grown,       // the contract allows it, but it is a far larger error than it was
};

/// Failures that nothing tells apart.
struct BucketKey {
  Status status;
  Verdict verdict;
  Mistake mistake;
  Cause cause;
  unsigned long traits;  // for a special cause only
  auto operator<=>(const BucketKey&) const = default;
};

using FamilyCounts = std::map<std::string, std::uint64_t, std::less<>>;
inline constexpr std::string_view kProbeFamily = "probe";
inline constexpr std::string_view kCorpusFamily = "corpus";

struct Tally {
  std::uint64_t count = 0;
  std::array<std::uint64_t, kTraitCount> by_trait{};
  FamilyCounts by_family;
  double worst_error = 0;
  double worst_epsilons = 0;   // beyond the tolerance, over epsilon times the case's magnitude
  double worst_magnitude = 0;  // of that case
  double least_magnitude = std::numeric_limits<double>::max();
  Demands demands{};  // of those that fail a run
  std::shared_ptr<const Diagnosis>
      worst{};                             // with the largest error, if that is more than rounding
  std::uint64_t steady = 0, unstable = 0;  // of the few gross errors that were probed
};

struct Bucket {
  Tally tally;
  Counterexample simplest;               // as it was found
  std::optional<Counterexample> shrunk;  // once a finding needs it
  CaseIds ids{};
};

/// The least accurate of the numbers that rounding excuses.
struct WorstAnswer {
  double epsilons;  // its error, over epsilon times the case's magnitude
  double error;
  Case c;
  Answer answer;
};

struct Evidence {
  std::uint64_t cases = 0, skipped = 0;
  std::uint64_t reached = 0;  // of the generated cases that have an id, asked or left out
  Coverage coverage;
  std::optional<WorstAnswer> worst;
  FamilyCounts family_cases;
  std::map<BucketKey, Bucket> buckets;
  Ledger ledger;
  Drift drift;
  std::uint64_t death_toll = 0;
  bool stopped_early = false;
  bool fell_short = false;  // it stopped before it had asked what the baseline did
};

void add(Tally& into, const Tally& other);
void add(Evidence& into, const BucketKey& key, const Bucket& bucket);
void add(Evidence& into, const WorstAnswer& answer);
void add(Evidence& into, const Evidence& other);

/// Whether some failure would fail a run that has no baseline.
bool has_failing(const Evidence& evidence, const Contract& contract);

/// An error in units of epsilon times the case's magnitude. It is finite.
double in_epsilons(double error, const Case& c);

/// `weight` is how many failures this one stands for.
void record(Evidence& into, const Diagnosis& failure, const Contract& contract,
            std::string_view family, Status status, std::uint64_t weight = 1, CaseId id = kNoId);

/// The better example: no collapsed shape, few degeneracies, an overlap rather than a shared end,
/// and then simple numbers.
bool is_plainer(const Counterexample& a, const Counterexample& b);

/// The traits that every failure has.
Traits shared_traits(const Tally& tally);

}  // namespace nearhit::kit

// What a search has seen of one function. Evidence adds up in any order, so threads and shards
// give the result of a single run.
#pragma once

#include <map>
#include <memory>

#include "check/counterexample.hpp"
#include "check/coverage.hpp"
#include "check/remedies.hpp"

namespace nearhit::kit {

/// Whether a baseline lists a failure. It is `unsure` for a case that the baseline never ran.
enum class Status : std::uint8_t { fresh, known, unsure };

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
};

/// The least accurate of the numbers that rounding excuses.
struct WorstAnswer {
  double epsilons;  // its error, over epsilon times the case's magnitude
  double error;
  Case c;
  Answer answer;
};

/// An error as a share of its case's size, in steps of a quarter of an octave.
using ErrorLevel = std::uint8_t;
ErrorLevel error_level(const Diagnosis& failure);

struct Evidence {
  std::uint64_t cases = 0, skipped = 0;
  Coverage coverage;
  std::optional<WorstAnswer> worst;
  FamilyCounts family_cases;
  std::map<BucketKey, Bucket> buckets;
  std::vector<std::uint64_t> failed;  // the indices of all failures, in order
  std::vector<ErrorLevel> levels;     // of their errors, unless the query is a yes or no
  std::uint64_t deaths = 0;
  bool stopped_early = false;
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
            std::string_view family, Status status, std::uint64_t weight = 1);

/// The better example: no collapsed shape, few degeneracies, an overlap rather than a shared end,
/// and then simple numbers.
bool is_plainer(const Counterexample& a, const Counterexample& b);

/// The traits that every failure has.
Traits shared_traits(const Tally& tally);

}  // namespace nearhit::kit

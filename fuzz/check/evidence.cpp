#include "check/evidence.hpp"

#include <algorithm>

#include "cases/complexity.hpp"

namespace nearhit::kit {
namespace {

double least_tolerance(const Diagnosis& d, const Contract& contract) {
  if (!fails_run(d.failure.verdict, contract)) return 0;
  const bool rounded = !knows_rounding(d.answer) || d.answer.flags.value_or(Flags{}).inexact;
  const bool band_applies = d.failure.verdict == Verdict::wrong && rounded && !contract.strict;
  return d.failure.error - (band_applies ? rounding_band(d.c) / 2 : 0);
}

}  // namespace

void add(Evidence& into, const BucketKey& key, const Bucket& bucket) {
  const auto [place, fresh] = into.buckets.try_emplace(key, bucket);
  if (fresh) return;
  Bucket& held = place->second;
  add(held.tally, bucket.tally);
  if (is_plainer(bucket.simplest, held.simplest)) {
    held.simplest = bucket.simplest;
    held.shrunk = bucket.shrunk;
  }
}

void add(Tally& into, const Tally& other) {
  into.count += other.count;
  into.unstable += other.unstable;
  for (std::size_t trait = 0; trait < kTraitCount; ++trait)
    into.by_trait[trait] += other.by_trait[trait];
  for (const auto& [family, count] : other.by_family) into.by_family[family] += count;
  into.worst_error = std::max(into.worst_error, other.worst_error);
  std::tie(into.worst_epsilons, into.worst_magnitude) =
      std::pair(std::max(std::pair(into.worst_epsilons, into.worst_magnitude),
                         std::pair(other.worst_epsilons, other.worst_magnitude)));
  into.broken.insert(other.broken.begin(), other.broken.end());
  into.least_magnitude = std::min(into.least_magnitude, other.least_magnitude);
  into.least_tolerance = std::max(into.least_tolerance, other.least_tolerance);
}

void add(Evidence& into, const WorstAnswer& answer) {
  if (into.worst && answer.epsilons < into.worst->epsilons) return;
  if (!into.worst || answer.epsilons > into.worst->epsilons ||
      numbers(answer.c) < numbers(into.worst->c))
    into.worst = answer;
}

ErrorLevel error_level(const Diagnosis& failure) {
  if (failure.failure.mistake == Mistake::not_finite) return UINT8_MAX;
  const double octaves =
      std::log2(std::max(failure.failure.error / case_size(failure.c), 0.0) + 0x1p-56);
  return static_cast<ErrorLevel>(
      failure.failure.error == 0 ? 0 : std::min(4 * (octaves + 56), UINT8_MAX - 2.0));
}

double in_epsilons(double error, const Case& c) {
  if (error == 0) return 0;
  return std::min(error / case_size(c) / format_of(c.precision).epsilon, 1e300);
}

void add(Evidence& into, const Evidence& other) {
  into.cases += other.cases;
  into.skipped += other.skipped;
  if (other.worst) add(into, *other.worst);
  for (const auto& [family, count] : other.family_cases) into.family_cases[family] += count;
  for (const auto& [key, bucket] : other.buckets) add(into, key, bucket);
  into.failed.insert(into.failed.end(), other.failed.begin(), other.failed.end());
  into.levels.insert(into.levels.end(), other.levels.begin(), other.levels.end());
  into.deaths += other.deaths;
  into.stopped_early = into.stopped_early || other.stopped_early;
}

void record(Evidence& into, const Diagnosis& failure, const Contract& contract,
            std::string_view family, Status status, std::uint64_t weight) {
  const Case& c = failure.c;
  const Verdict verdict = failure.failure.verdict;
  const double error = failure.failure.error;
  Bucket bucket{{weight,
                 failure.unstable ? weight : 0,
                 {},
                 {{std::string(family), weight}},
                 error,
                 in_epsilons(failure.failure.excess, c),
                 case_size(c),
                 magnitude(c),
                 least_tolerance(failure, contract)},
                {failure},
                {}};
  for (std::size_t trait = 0; trait < kTraitCount; ++trait) {
    bucket.tally.by_trait[trait] = failure.traits[trait] ? weight : 0;
  }
  if (gravity(verdict) <= gravity(Verdict::edge)) bucket.tally.broken = {broken_by(failure)};
  const bool by_traits = failure.cause == Cause::special && verdict != Verdict::range;
  add(into,
      {status, verdict, failure.failure.mistake, failure.cause,
       by_traits ? (failure.traits & ~kRobust).to_ulong() : 0},
      bucket);
}

bool is_plainer(const Counterexample& a, const Counterexample& b) {
  const auto rank = [](const Counterexample& e) {
    // Shapes that are parallel read more easily than those that miss it by the last digit.
    const std::size_t degeneracies = (e.traits & kDegeneracies).reset(kParallel).count();
    return std::tuple((e.traits & kCollapsed).any(), degeneracies, !e.traits[kOverlap],
                      e.traits[kOverlap] && e.traits[kContainment], complexity(e.c), numbers(e.c));
  };
  return rank(a) < rank(b);
}

Traits shared_traits(const Tally& tally) {
  Traits traits;
  for (std::size_t trait = 0; trait < kTraitCount; ++trait)
    traits[trait] = tally.by_trait[trait] == tally.count;
  return traits;
}

}  // namespace nearhit::kit

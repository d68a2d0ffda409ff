#include "check/evidence.hpp"

#include <algorithm>

#include "cases/complexity.hpp"

namespace nearhit::kit {
namespace {

bool is_worse(const Diagnosis& a, const Diagnosis& b) {
  return a.failure.error != b.failure.error ? a.failure.error > b.failure.error
                                            : numbers(a.c) < numbers(b.c);
}

/// An error that has grown is best shown at its largest.
bool is_better_example(Status status, const Counterexample& a, const Counterexample& b) {
  const auto size = [](const Counterexample& e) { return in_epsilons(e.failure.error, e.c); };
  return status == Status::grown && size(a) != size(b) ? size(a) > size(b) : is_plainer(a, b);
}

}  // namespace

void add(Evidence& into, const BucketKey& key, const Bucket& bucket) {
  const auto [place, fresh] = into.buckets.try_emplace(key, bucket);
  if (fresh) return;
  Bucket& held = place->second;
  add(held.tally, bucket.tally);
  held.ids.insert(held.ids.end(), bucket.ids.begin(), bucket.ids.end());
  if (is_better_example(key.status, bucket.simplest, held.simplest)) {
    held.simplest = bucket.simplest;
    held.shrunk = bucket.shrunk;
  }
}

void add(Tally& into, const Tally& other) {
  into.count += other.count;
  into.steady += other.steady;
  into.unstable += other.unstable;
  for (std::size_t trait = 0; trait < kTraitCount; ++trait)
    into.by_trait[trait] += other.by_trait[trait];
  for (const auto& [family, count] : other.by_family) into.by_family[family] += count;
  into.worst_error = std::max(into.worst_error, other.worst_error);
  std::tie(into.worst_epsilons, into.worst_magnitude) =
      std::pair(std::max(std::pair(into.worst_epsilons, into.worst_magnitude),
                         std::pair(other.worst_epsilons, other.worst_magnitude)));
  add(into.demands, other.demands);
  into.least_magnitude = std::min(into.least_magnitude, other.least_magnitude);
  if (other.worst && (!into.worst || is_worse(*other.worst, *into.worst))) into.worst = other.worst;
}

void add(Evidence& into, const WorstAnswer& answer) {
  if (into.worst && answer.epsilons < into.worst->epsilons) return;
  if (!into.worst || answer.epsilons > into.worst->epsilons ||
      numbers(answer.c) < numbers(into.worst->c))
    into.worst = answer;
}

bool has_failing(const Evidence& evidence, const Contract& contract) {
  return std::ranges::any_of(evidence.buckets, [&](const auto& entry) {
    return fails_run(entry.first.verdict, contract);
  });
}

double in_epsilons(double error, const Case& c) {
  if (error == 0) return 0;
  return std::min(error / case_size(c) / format_of(c.precision).epsilon, 1e300);
}

void add(Evidence& into, const Evidence& other) {
  into.cases += other.cases;
  into.skipped += other.skipped;
  add(into.coverage, other.coverage);
  if (other.worst) add(into, *other.worst);
  for (const auto& [family, count] : other.family_cases) into.family_cases[family] += count;
  for (const auto& [key, bucket] : other.buckets) add(into, key, bucket);
  into.reached += other.reached;
  add(into.ledger, other.ledger);
  add(into.drift, other.drift);
  into.death_toll += other.death_toll;
  into.fell_short = into.fell_short || other.fell_short;
  into.stopped_early = into.stopped_early || other.stopped_early;
}

void record(Evidence& into, const Diagnosis& failure, const Contract& contract,
            std::string_view family, Status status, std::uint64_t weight, CaseId id) {
  const Case& c = failure.c;
  const Verdict verdict = failure.failure.verdict;
  const double error = failure.failure.error;
  Bucket bucket{{weight,
                 {},
                 {{std::string(family), weight}},
                 error,
                 in_epsilons(failure.failure.excess, c),
                 case_size(c),
                 magnitude(c)},
                {failure},
                {}};
  if (id != kNoId) {
    bucket.ids.push_back(id);
    // What has overflowed is no answer, so any error there is no worse.
    const bool spoilt =
        verdict == Verdict::range && !fails_run(verdict, contract) && !is_yes_or_no(*c.op);
    into.ledger.failed.push_back({id, spoilt ? kUnanswered : error_level(failure)});
  }
  for (std::size_t trait = 0; trait < kTraitCount; ++trait) {
    bucket.tally.by_trait[trait] = failure.traits[trait] ? weight : 0;
  }
  if (fails_run(verdict, contract)) bucket.tally.demands = demands_of(failure, contract, weight);
  if (is_logic(verdict) && !is_lost_tie(failure.failure) && !is_scene(c) &&
      failure.failure.mistake != Mistake::not_finite)
    bucket.tally.worst = std::make_shared<Diagnosis>(failure);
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

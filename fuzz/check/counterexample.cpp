#include "check/counterexample.hpp"

#include <algorithm>

#include "cases/transform.hpp"
#include "judge/jitter.hpp"

namespace nearhit::kit {
namespace {

/// Nothing unless the radii and r are all zero.
std::vector<Case> with_tiny_radii(Case c, const Contract& contract) {
  if (radii(c).empty() || total_reach(c) > 0) return {};
  const double least = std::max(range_of(contract, c.precision).least,
                                16 * format_of(c.precision).epsilon * magnitude(c));
  std::vector<Case> cases;
  for (const double factor : {1, 8, 64}) {
    *radii(c).back() = factor * least;
    cases.push_back(normalized(c));
  }
  return cases;
}

/// Asks about neighbours, from the close to the far, for which traits the failure needs.
void probe_traits(const Ask& ask, const Function& function, Counterexample& example) {
  const Contract& contract = function.subject.contract;
  const Case& c = example.c;
  constexpr std::size_t kClose = 4;
  std::vector<Case> others;
  for (const double share : {0x1p-10, 0x1p-3, 1.0, 4.0}) {
    for (unsigned round = 0; round < kClose; ++round)
      others.push_back(
          jittered(c, contract, share * std::max(scene_extent(c), noise_floor(c)), others.size()));
  }
  others.push_back(reversed(c));
  for (std::uint64_t index = 0; index < 16; ++index)
    others.push_back(generate(0, index, function.subject).c);
  for (std::size_t i = 0; i < others.size(); ++i) {
    const Case& other = others[i];
    if (!covers(contract, other)) continue;
    const Traits lost = example.traits & ~traits_of(other, exact(other));
    if (i >= kClose && (lost & ~example.cured_without).none()) continue;
    const Answer answer = ask_one(ask, function, other);
    if (cures(example.failure, c, other, answer, contract)) {
      example.cured_without |= lost;
      example.jitter_cures |= i < kClose && example.cause == Cause::special;
    } else if (const auto again = judge_probe(other, answer, contract);
               i < kClose && again && again->verdict == example.failure.verdict &&
               again->mistake == broadly(example.failure.mistake)) {
      example.fails_without |= lost;
    }
  }
}

}  // namespace

Counterexample make_counterexample(const Ask& ask, const Function& function,
                                   const Diagnosis& failure, bool with_map) {
  const Case& c = failure.c;
  Counterexample example{failure};
  if (is_scene(c)) {
    example.cured_without = example.traits;  // as far as shrinking has shown
    return example;
  }
  if (failure.answer.outcome == Outcome::hang) return example;  // each probe could cost a timeout
  const Contract& contract = function.subject.contract;
  const auto cures = [&](const Case& other) {
    return covers(contract, other) &&
           kit::cures(failure.failure, c, other, ask_one(ask, function, other), contract);
  };
  example.swap_cures = c.op->symmetric && c.a.kind == c.b.kind && cures(swapped(c));
  example.reversal_cures = cures(reversed(c));
  if (magnitude(c) > kModest) {
    const auto reduced = scaled_exactly(c, 4 - std::ilogb(magnitude(c)));
    example.reduction_cures = reduced && cures(*reduced);
  }
  if (gravity(failure.failure.verdict) <= gravity(Verdict::edge))
    probe_traits(ask, function, example);
  if (failure.failure.mistake == Mistake::false_miss && failure.failure.verdict == Verdict::wrong) {
    const std::vector<Case> widened = with_tiny_radii(c, contract);
    example.reach_cures = !widened.empty() && std::ranges::all_of(widened, cures);
  }
  if (with_map) example.map = make_map(ask, function, c);
  return example;
}

}  // namespace nearhit::kit

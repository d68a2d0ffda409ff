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

}  // namespace

Counterexample make_counterexample(const Ask& ask, const Function& function,
                                   const Diagnosis& failure, bool with_map) {
  const Case& c = failure.c;
  Counterexample example{failure};
  if (failure.answer.outcome == Outcome::hang) return example;  // each probe could cost a timeout
  const Contract& contract = function.subject.contract;
  const auto cures = [&](const Case& other) {
    if (!covers(contract, other)) return false;
    const Answer answer = ask_one(ask, function, other);
    if (!overturns(failure.failure, other, answer, contract)) return false;
    const auto left = judge(other, answer, contract);
    return !left ||
           (left->failure.verdict == Verdict::rounding && left->failure.mistake >= Mistake::value);
  };
  example.swap_cures = c.op->symmetric && c.a.kind == c.b.kind && cures(swapped(c));
  example.reversal_cures = c.op->form.words.empty() && cures(reversed(c));
  if (magnitude(c) > kModest) {
    const auto reduced = scaled_exactly(c, 4 - std::ilogb(magnitude(c)));
    example.reduction_cures = reduced && cures(*reduced);
  }
  for (unsigned round = 0; round < 4 && failure.cause == Cause::special; ++round)
    example.jitter_cures =
        example.jitter_cures || cures(jittered(c, contract, case_size(c) / 1024, round));
  if (failure.failure.mistake == Mistake::false_miss && failure.failure.verdict == Verdict::wrong) {
    const std::vector<Case> widened = with_tiny_radii(c, contract);
    example.reach_cures = !widened.empty() && std::ranges::all_of(widened, cures);
  }
  if (with_map) example.map = make_map(ask, function, c);
  return example;
}

}  // namespace nearhit::kit

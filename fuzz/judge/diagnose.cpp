#include "judge/diagnose.hpp"

#include <algorithm>

#include "cases/transform.hpp"
#include "judge/jitter.hpp"
#include "judge/review.hpp"

namespace nearhit::kit {
namespace {

/// Neighbours of many failures, asked about in one batch.
struct Probes {
  std::vector<Case> cases;
  std::vector<Diagnosis*> owners;
};

void add(Probes& probes, Diagnosis& owner, const Case& c, const Contract& contract) {
  if (!covers(contract, c)) return;
  probes.cases.push_back(c);
  probes.owners.push_back(&owner);
}

/// Scaling down would not do: there an epsilon swallows every other bug too.
void find_scale_causes(const Ask& ask, const Function& function, std::span<Diagnosis*> failures) {
  const Contract& contract = function.subject.contract;
  Probes probes;
  for (Diagnosis* d : failures) {
    const Case large = at_top_scale(d->c, contract);
    if (magnitude(large) > magnitude(d->c)) add(probes, *d, large, contract);
  }
  const std::vector<Answer> answers = ask(function, probes.cases, {});
  for (std::size_t i = 0; i < answers.size(); ++i) {
    Diagnosis& d = *probes.owners[i];
    // The truth is the same at any scale, so the other of yes and no is right.
    if (is_yes_or_no(*d.c.op) ? overturns(d.failure, probes.cases[i], answers[i], contract)
                              : cures(d.failure, d.c, probes.cases[i], answers[i], contract))
      d.cause = Cause::scale;
  }
}

/// Up to `count` jittered copies of `c`, which has those traits.
///
/// Rounded to integers, a jitter often keeps a flat box or an equal coordinate, and may make one.
/// That copy would make a special failure look general, so another is drawn.
std::vector<Case> neighbours(const Case& c, Traits traits, const Contract& contract, double size,
                             unsigned count) {
  const bool integers = c.precision == Precision::i32;
  Traits unwanted;
  if (integers) {
    Case unrounded = c;
    unrounded.precision = Precision::f64;
    unrounded = jittered(unrounded, contract, size, 0);
    unwanted = (kDegeneracies | (traits & kIncidental & ~kRobust)) &
               ~traits_of(unrounded, exact(unrounded));
  }
  std::vector<Case> found;
  for (unsigned round = 0; round < (integers ? 16 : 1) * count && found.size() < count; ++round) {
    const Case next = jittered(c, contract, size, round);
    if (numbers(next) == numbers(c)) continue;
    if (unwanted.none() || (traits_of(next, exact(next)) & unwanted).none()) found.push_back(next);
  }
  return found;
}

void find_general_causes(const Ask& ask, const Function& function, std::span<Diagnosis*> failures) {
  const Contract& contract = function.subject.contract;
  Probes probes;
  for (Diagnosis* d : failures) {
    if (d->cause == Cause::scale || d->failure.verdict == Verdict::range) continue;
    const Case large = at_top_scale(d->c, contract);
    // Under a sixth of the margin, the truth cannot change. An edge has no margin, so its
    // neighbours lie farther out and go before the judge.
    const bool edge = d->failure.verdict == Verdict::edge;
    const double share = edge ? 0x1p-2 : std::min(d->failure.error / case_size(d->c) / 8, 0x1p-10);
    for (const Case& c :
         neighbours(large, d->traits, contract, share * case_size(large), edge ? 4 : 2))
      add(probes, *d, c, contract);
  }
  const std::vector<Answer> answers = ask(function, probes.cases, {});
  for (std::size_t i = 0; i < answers.size(); ++i) {
    Diagnosis& d = *probes.owners[i];
    if (d.cause == Cause::general || !repeats(d.failure, probes.cases[i], answers[i], contract))
      continue;
    const auto again = d.failure.verdict == Verdict::edge
                           ? judge_probe(probes.cases[i], answers[i], contract)
                           : d.failure;
    if (again && gravity(again->verdict) <= gravity(Verdict::bias)) d.cause = Cause::general;
  }
}

}  // namespace

std::optional<Diagnosis> judge(const Case& c, const Answer& answer, const Contract& contract) {
  const oracle::Pair pair = exact(c);
  const auto failure = judge(c, pair, answer, contract).failure;
  return failure ? std::optional(Diagnosis{c, pair, answer, *failure}) : std::nullopt;
}

Case at_top_scale(const Case& c, const Contract& contract) {
  if (magnitude(c) == 0) return c;
  double top = std::min(range_of(contract, c.precision).most, kDefaultRange);
  // A unit direction does not grow with the case. Past this size it would widen the band, and so
  // seem to cure any error.
  if (has_unit_direction(c.a, c.precision) || has_unit_direction(c.b, c.precision))
    top = std::min(top, std::max(1 / std::sqrt(format_of(c.precision).epsilon), 2 * magnitude(c)));
  const auto result = scaled_exactly(c, std::ilogb(top) - 1 - std::ilogb(magnitude(c)));
  return result && covers(contract, *result) ? *result : c;
}

void diagnose(const Ask& ask, const Function& function, std::span<Diagnosis> failures) {
  review(ask, function, failures);
  mark_history(ask, function, failures);
  std::vector<Diagnosis*> probed;
  for (Diagnosis& d : failures) {
    if (d.failure.verdict == Verdict::rounding || d.cause == Cause::history) continue;
    d.traits = traits_of(d.c, d.pair);
    // What a scene's failure needs is what shrinking leaves of it.
    if (!is_answer(d.answer.outcome) || is_scene(d.c)) continue;
    d.cause = Cause::special;
    probed.push_back(&d);
  }
  find_scale_causes(ask, function, probed);
  find_general_causes(ask, function, probed);
}

std::optional<Diagnosis> examine(const Ask& ask, const Function& function, const Case& c) {
  auto found = judge(c, ask_one(ask, function, c), function.subject.contract);
  if (found) diagnose(ask, function, std::span(&*found, 1));
  return found;
}

}  // namespace nearhit::kit

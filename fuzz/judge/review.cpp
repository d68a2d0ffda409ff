#include "judge/review.hpp"

#include <algorithm>
#include <set>

#include "cases/transform.hpp"

namespace nearhit::kit {
namespace {

/// The same figure at a size of about 16, less any detail a million times smaller than that.
std::optional<Case> ordinary_copy(const Case& c, const Contract& contract) {
  if (magnitude(c) == 0) return std::nullopt;
  const int size = std::min(4, std::ilogb(range_of(contract, c.precision).most) - 1);
  const int digits = 19 + std::max(size, 0);
  const Case copy = map_lengths(c, [&, shift = digits - std::ilogb(magnitude(c))](double value) {
    return std::ldexp(std::round(std::ldexp(value, shift)), size - digits);
  });
  return covers(contract, copy) && !may_leave_range(copy) ? std::optional(copy) : std::nullopt;
}

bool gains_degeneracy(const Diagnosis& d, const Diagnosis& copy) {
  const Traits gained = traits_of(copy.c, copy.pair) & ~traits_of(d.c, d.pair);
  return (gained & kDegeneracies).reset(kTouching).any();
}

void review_range(const Ask& ask, const Function& function, std::span<Diagnosis> failures) {
  const Contract& contract = function.subject.contract;
  std::vector<Diagnosis*> doubted;
  std::vector<Case> copies;
  for (Diagnosis& d : failures) {
    // A formula of degree 6 leaves the range early. Believe that only if the processor
    // flagged it, and an ordinary copy is answered rightly.
    const bool high_degree =
        d.answer.status && d.answer.status->out_of_range && may_leave_range(d.c, 6);
    if (d.failure.verdict != Verdict::range && !high_degree) continue;
    if (const auto copy = ordinary_copy(d.c, contract)) {
      doubted.push_back(&d);
      copies.push_back(*copy);
    }
  }
  const std::vector<Answer> answers = ask(function, copies, {});
  for (std::size_t i = 0; i < copies.size(); ++i) {
    Diagnosis& d = *doubted[i];
    Verdict& verdict = d.failure.verdict;
    if (answers[i].outcome == Outcome::skip) continue;
    if (!repeats(d.failure, copies[i], answers[i], contract)) {
      const bool flagged = answers[i].status.value_or(FpStatus{}).out_of_range;
      if (verdict != Verdict::rounding && !flagged) verdict = Verdict::range;
    } else if (verdict == Verdict::range) {
      const auto again = judge(copies[i], answers[i], contract);
      if (again && again->failure.verdict == Verdict::wrong && !gains_degeneracy(d, *again) &&
          d.failure.excess > rounding_band(d.c)) {
        verdict = Verdict::wrong;
      }
    }
  }
}

/// At a start, an error is `wrong` from the floor up. But a root that cancels can step backward
/// from a graze, so one within the band must be steady too.
void review_starts(const Ask& ask, const Function& function, std::span<Diagnosis> failures) {
  // One steady failure is enough to show that the others are no noise.
  std::set<Mistake> proved;
  for (Diagnosis& d : failures) {
    Failure& failure = d.failure;
    if (failure.verdict != Verdict::wrong || !is_motion(*d.c.op) ||
        failure.excess > rounding_band(d.c) || proved.contains(failure.mistake))
      continue;
    if (is_steady(ask, function, d)) {
      proved.insert(failure.mistake);
    } else {
      failure.verdict = Verdict::rounding;
    }
  }
}

}  // namespace

void review(const Ask& ask, const Function& function, std::span<Diagnosis> failures) {
  if (is_scene(*function.subject.query.op)) return;  // whose verdicts are cautious already
  review_range(ask, function, failures);
  review_starts(ask, function, failures);
  review_bias(ask, function, failures);
  review_ties(ask, function, failures);
}

}  // namespace nearhit::kit

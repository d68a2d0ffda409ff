// Failures that depend on earlier calls.
#include <algorithm>

#include "cases/transform.hpp"
#include "judge/review.hpp"

namespace nearhit::kit {
namespace {

/// With one number changed, or one shape moved.
Case near_copy(const Case& c, Choices& choices) {
  if (choices.one_in(4)) {
    Case copy = c;
    Shape& shape = choices.one_in(2) ? copy.a : copy.b;
    shape = moved(shape, {0, choices.sign() * magnitude(c)});
    return normalized(copy);
  }
  Numbers values = numbers(c);
  const double step = choices.sign() * magnitude(c);
  double& value = values[choices.below(values.size())];
  value += std::ldexp(step, -choices.among({0, 1, 2, 10}));
  return normalized(with_numbers(c, values));
}

}  // namespace

void mark_history(const Ask& ask, const Function& function, std::span<Diagnosis> failures) {
  std::vector<Diagnosis*> owners;
  std::vector<Case> cases;
  for (Diagnosis& d : failures) {
    if (d.answer.needs_history) d.cause = Cause::history;
    if (!is_answer(d.answer.outcome) || !fails_run(d.failure.verdict, function.subject.contract))
      continue;
    owners.push_back(&d);
    cases.push_back(d.c);
  }
  std::ranges::reverse(owners);
  std::ranges::reverse(cases);
  const std::vector<Answer> answers = ask(function, cases, {});
  for (std::size_t i = 0; i < answers.size(); ++i) {
    Diagnosis& d = *owners[i];
    if (!same_answer(answers[i], d.answer) &&
        overturns(d.failure, d.c, answers[i], function.subject.contract))
      d.cause = Cause::history;
  }
}

std::vector<Diagnosis> find_stale_answers(const Ask& ask, const Function& function,
                                          std::span<const Case> cases, std::uint64_t seed) {
  const Contract& contract = function.subject.contract;
  Choices choices(seed);
  std::vector<Case> pairs;
  for (const Case& c : cases) {
    const Case copy = near_copy(c, choices);
    if (covers(contract, copy)) pairs.insert(pairs.end(), {copy, c});
  }
  std::vector<Case> apart;
  for (std::size_t i = 1; i < pairs.size(); i += 2) apart.push_back(pairs[i]);
  const std::vector<Answer> before = ask(function, apart, {});
  const std::vector<Answer> after = ask(function, pairs, {});
  std::vector<Diagnosis> failures;
  for (std::size_t i = 0; i < apart.size(); ++i) {
    const Answer& answer = after[2 * i + 1];
    if (same_answer(before[i], answer)) continue;
    // A warm start may round differently, which is no fault.
    auto found = judge(apart[i], answer, contract);
    if (!found || found->failure.verdict != Verdict::wrong ||
        !overturns(found->failure, apart[i], before[i], contract))
      continue;
    found->cause = Cause::history;
    failures.push_back(*found);
  }
  return failures;
}

}  // namespace nearhit::kit

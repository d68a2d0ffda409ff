#include "check/trials.hpp"

#include <algorithm>

#include "judge/review.hpp"

namespace nearhit::kit {
namespace {

constexpr std::uint64_t kTrialBlock = 500;
constexpr std::uint64_t kLongestTrial = 100'000;

template <class Test>
bool any_failure(const Ask& ask, const Function& function, TrialCases trial, Test test) {
  const std::uint64_t count = std::min(trial.count, kLongestTrial);
  for (std::uint64_t begin = 0; begin < count; begin += kTrialBlock) {
    std::vector<Case> cases;
    for (std::uint64_t index = begin; index < std::min(begin + kTrialBlock, count); ++index)
      cases.push_back(generate(trial.seed, index, function.subject).c);
    const std::vector<Answer> answers = ask(function, cases, {});
    std::vector<Diagnosis> failures;
    for (std::size_t i = 0; i < cases.size(); ++i) {
      // The trial cannot go on, so it has not shown that the flag works.
      if (answers[i].died) return true;
      if (const auto found = judge(cases[i], answers[i], function.subject.contract))
        failures.push_back(*found);
    }
    review(ask, function, failures);
    if (std::ranges::any_of(failures, test)) return true;
  }
  return false;
}

/// How often the function is wrong on gaps and depths between those shares of the largest number.
double error_rate(const Ask& ask, const Function& function, double least, double most) {
  const Contract& contract = function.subject.contract;
  const FamilyId family = find_family("dense-contact").value_or(0);
  Choices choices(1);
  std::vector<Case> cases;
  for (int i = 0; i < 2000; ++i) {
    const auto drawn = generate(choices, function.subject, family);
    if (!drawn) continue;
    const Case c = at_top_scale(*drawn, contract);
    const double share = std::abs(exact(c).margin()) / magnitude(c);
    if (least < share && share < most) cases.push_back(c);
  }
  const std::vector<Answer> answers = ask(function, cases, {});
  double wrong = 0;
  for (std::size_t i = 0; i < cases.size(); ++i)
    wrong += judge(cases[i], answers[i], contract) ? 1 : 0;
  return wrong / std::max(1.0, static_cast<double>(cases.size()));
}

/// A cast to integers spoils many cases. An epsilon or an unstable formula spoils few, though
/// integers may cure those too.
bool is_often_wrong(const Ask& ask, const Function& function, std::uint64_t seed) {
  int wrong = 0;
  return any_failure(ask, function, {seed, 1000}, [&](const Diagnosis& d) {
    return d.failure.verdict == Verdict::wrong && ++wrong >= 30;
  });
}

}  // namespace

Touching touching_convention(const Ask& ask, Function function, TrialCases cases) {
  Touching& touching = function.subject.contract.touching;
  touching = touching == Touching::hit ? Touching::miss : Touching::hit;
  const auto lost_tie = [&](const Diagnosis& d) {
    const Failure& f = d.failure;
    return is_answer(f.mistake) && f.error == 0 && fails_run(f.verdict, function.subject.contract);
  };
  return any_failure(ask, function, cases, lost_tie) ? Touching::either : touching;
}

bool computes_in_floats(const Ask& ask, Function function, TrialCases cases) {
  // Floats get about half of the gaps wrong that they cannot hold, and an unstable formula in
  // doubles only a few. A relative epsilon also spoils the gaps that floats do hold.
  if (error_rate(ask, function, 0x1p-36, 0x1p-28) < 0.2 ||
      error_rate(ask, function, 0x1p-21, 0x1p-16) > 0.03)
    return false;
  function.subject.precision = Precision::f32;
  // A lost tie is a finding of its own, in either precision.
  return !any_failure(ask, function, cases, [&](const Diagnosis& d) {
    return d.failure.verdict != Verdict::edge &&
           fails_run(d.failure.verdict, function.subject.contract);
  });
}

Preconditions precondition_cure(const Ask& ask, const Function& function, const Finding& finding,
                                std::span<const Finding> all, TrialCases cases) {
  Traits other_symptoms;
  for (std::size_t trait = 0; trait < kTraitCount; ++trait) {
    const std::string_view id = kTraitNames[trait].id;
    other_symptoms[trait] =
        id != finding.symptom && std::ranges::count(all, id, &Finding::symptom) > 0;
  }
  const auto shows_it = [&](const Diagnosis& d) {
    return gravity(d.failure.verdict) <= gravity(finding.lead.verdict) &&
           finding.mistakes.contains(broadly(d.failure.mistake)) &&
           (traits_of(d.c, d.pair) & other_symptoms).none();
  };
  // A cast to integers errs by a good part of a unit, wherever the shapes are.
  const bool truncates = finding.lead.cause != Cause::special && finding.all.worst_error > 0.1;
  int trials_left = 4;
  for (const Preconditions set : explaining_sets(finding.all.broken)) {
    Function strict = function;
    strict.subject = with_flags(function.subject, function.subject.precision, flags_of(set));
    const bool integers = strict.subject.precision != function.subject.precision;
    // Every case has the winding that the contract states, so that explains nothing.
    const Winding stated = function.subject.contract.winding;
    const bool reverses = stated != Winding::any && strict.subject.contract.winding != stated;
    // Touching alone has a trial of its own.
    if (flags_of(set).starts_with("--touching") || why_impossible(strict.subject) || reverses ||
        (integers && !(truncates && is_often_wrong(ask, function, cases.seed))))
      continue;
    if (trials_left-- == 0) break;
    if (!any_failure(ask, strict, cases, shows_it)) return set;
  }
  return 0;
}

}  // namespace nearhit::kit

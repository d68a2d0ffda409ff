#include "judge/judge.hpp"

#include <algorithm>
#include <cmath>

namespace nearhit::kit {
namespace {

Failure failure_of(Mistake mistake, double error, const Contract& contract) {
  return {Verdict::rounding, mistake, error, std::max(0.0, error - contract.tolerance.value_or(0))};
}

/// A direction that stands for a unit one has been rounded before the call, unless it is an axis.
bool nothing_rounded(const Case& c, const Answer& answer, const Contract& contract) {
  for (const Shape* shape : {&c.a, &c.b}) {
    const Point d = last(*shape);
    const bool axis = (d.x == 0 && std::abs(d.y) == 1) || (d.y == 0 && std::abs(d.x) == 1);
    if (contract.unit_directions && shape->kind == Kind::ray && !axis) return false;
  }
  return knows_rounding(answer) && !answer.flags.value_or(Flags{}).inexact;
}

/// For a wrong hit, miss or word.
Verdict verdict_of_choice(const Case& c, const Answer& answer, const Contract& contract,
                          bool beyond_band) {
  if (!knows_rounding(answer) && may_leave_range(c)) return Verdict::range;
  if (beyond_band) return Verdict::wrong;
  return nothing_rounded(c, answer, contract) ? Verdict::edge : Verdict::rounding;
}

bool is_allowed(bool hit, const oracle::Pair& pair, Touching touching) {
  // Only a hit that may be a touch needs the depth, which costs more than the truth.
  if (!(hit && touching == Touching::miss) && hit == pair.within()) return true;
  switch (pair.overlap()) {
    case oracle::Overlap::apart: return !hit;
    case oracle::Overlap::overlapping: return hit;
    case oracle::Overlap::touching: return touching != (hit ? Touching::miss : Touching::hit);
    // Whether these touch or overlap is open to two readings, and neither is a bug.
    case oracle::Overlap::undecided: return hit || touching != Touching::hit;
  }
  return false;
}

std::optional<Failure> judge_outcome(const Case& c, const oracle::Pair& pair, const Answer& answer,
                                     const Contract& contract) {
  const bool hit = answer.outcome == Outcome::hit;
  if (is_allowed(hit, pair, contract.touching)) return std::nullopt;
  if (contract.tolerance && !pair.margin_exceeds(*contract.tolerance)) return std::nullopt;
  Failure failure =
      failure_of(hit ? Mistake::false_hit : Mistake::false_miss, std::abs(pair.margin()), contract);
  failure.verdict = verdict_of_choice(
      c, answer, contract, pair.margin_exceeds(contract.tolerance.value_or(0), rounding_band(c)));
  return failure;
}

/// Two rays or lines may meet far outside the case, where numbers are coarser.
double size_with_answer(const Case& c, const oracle::Pair& pair, const AnswerNumbers& numbers) {
  double size = case_size(c);
  if (!both_unbounded(c) || c.op->marks == nullptr) return size;
  for (const Point p : c.op->marks(question(c, pair), numbers).points)
    size = std::max({size, std::abs(p.x), std::abs(p.y)});
  return std::min(size, format_of(c.precision).most);
}

/// An answer's residual, and the two errors that it is held to.
struct Measure {
  Residual residual;
  double allowed, band;
};

Measure measure(const Case& c, const oracle::Pair& pair, const AnswerNumbers& numbers,
                const Contract& contract, bool name_mistake) {
  if (!all_finite(numbers))
    return {{std::numeric_limits<double>::max(), Mistake::not_finite}, 0, 0};
  const Format format = format_of(c.precision);
  const double size = size_with_answer(c, pair, numbers);
  const double ulp = std::ldexp(format.epsilon, std::ilogb(std::max(size, format.least)));
  const double band = rounding_band(c, size);
  Question q = question(c, pair);
  q.band = std::min(band + contract.tolerance.value_or(0), std::numeric_limits<double>::max());
  q.name_mistake = name_mistake;
  q.parallel = !contract.strict && both_unbounded(c) && are_parallel(c);
  return {c.op->residual(q, numbers), kAllowedUlps * std::max(ulp, format.least), band};
}

/// Whether the precision holds a right answer. A time may be 1e600 or 1e-600, but a word always
/// fits.
bool can_be_answered(const Case& c, const oracle::Pair& pair) {
  if (!c.op->form.words.empty()) return true;
  AnswerNumbers best = c.op->truth(pair).numbers;
  if (best.empty()) return true;
  for (double& value : best) value = round_to(c.precision, value);
  const Measure m = measure(c, pair, best, {}, false);
  return m.residual.error <= m.allowed;
}

Judgement judge_numbers(const Case& c, const oracle::Pair& pair, const Answer& answer,
                        const Contract& contract, bool name_mistake) {
  const Measure m = measure(c, pair, answer.numbers, contract, name_mistake);
  Failure failure = failure_of(m.residual.mistake, m.residual.error, contract);
  if (failure.excess <= m.allowed) return {std::nullopt, m.residual.error};
  const bool extreme = may_leave_range(c);
  if (extreme && !can_be_answered(c, pair)) return {};
  if (failure.excess > m.band) failure.verdict = Verdict::wrong;
  if (extreme && !knows_rounding(answer)) failure.verdict = Verdict::range;
  return {failure, m.residual.error};
}

/// The middle word is a touch. Any word will do there, unless the contract calls touching a hit.
std::optional<Failure> judge_word(const Case& c, const oracle::Pair& pair, const Answer& answer,
                                  const Contract& contract) {
  const double truth = c.op->truth(pair).numbers[0];
  if (answer.numbers[0] == truth) return std::nullopt;
  if (std::isnan(answer.numbers[0])) return judge_numbers(c, pair, answer, contract, false).failure;
  const double error = truth == 0 ? 0 : c.op->residual(question(c, pair), answer.numbers).error;
  if (truth == 0 && contract.touching != Touching::hit) return std::nullopt;
  if (contract.tolerance && error <= *contract.tolerance) return std::nullopt;
  Failure failure = failure_of(Mistake::value, error, contract);
  failure.verdict = verdict_of_choice(c, answer, contract, failure.excess > rounding_band(c));
  return failure;
}

/// A start within a band of the boundary can round to either side, and then all else follows.
void excuse_by_start(const Case& c, const oracle::Pair& pair, const Answer& answer,
                     const Contract& contract, Judgement& judgement) {
  auto& failure = judgement.failure;
  if (!failure || failure->verdict != Verdict::wrong || failure->mistake == Mistake::not_finite ||
      c.op->start_clearance == nullptr || nothing_rounded(c, answer, contract))
    return;
  const Failure at_start =
      failure_of(failure->mistake, std::abs(c.op->start_clearance(pair)), contract);
  if (at_start.excess <= rounding_band(c)) judgement = {at_start, 0};
}

Judgement judge_answer(const Case& c, const oracle::Pair& pair, const Answer& answer,
                       const Contract& contract, bool name_mistake) {
  if (answer.outcome == Outcome::crash) return {Failure{Verdict::crash, Mistake::crash}};
  if (answer.outcome == Outcome::hang) return {Failure{Verdict::hang, Mistake::hang}};
  if (!is_answer(answer.outcome)) return {};
  if (!c.op->form.words.empty()) return {judge_word(c, pair, answer, contract)};
  Judgement result{c.op->form.may_miss ? judge_outcome(c, pair, answer, contract) : std::nullopt};
  if (!answer.numbers.empty() && !(result.failure && result.failure->verdict == Verdict::wrong)) {
    const Judgement numbers = judge_numbers(c, pair, answer, contract, name_mistake);
    result.residual = numbers.residual;
    if (numbers.failure &&
        (!result.failure || gravity(numbers.failure->verdict) < gravity(result.failure->verdict)))
      result.failure = numbers.failure;
  }
  excuse_by_start(c, pair, answer, contract, result);
  return result;
}

}  // namespace

bool fails_run(Verdict verdict, const Contract& contract) {
  if (verdict == Verdict::range) return contract.range == kFullRange;
  return verdict != Verdict::rounding || contract.strict;
}

int gravity(Verdict verdict) {
  constexpr std::array kOrder{Verdict::crash, Verdict::hang,  Verdict::wrong,
                              Verdict::edge,  Verdict::range, Verdict::rounding};
  return static_cast<int>(std::ranges::find(kOrder, verdict) - kOrder.begin());
}

bool may_leave_range(const Case& c, int degree) {
  if (c.precision == Precision::i32) return false;
  const int limit = std::ilogb(format_of(c.precision).most) / degree;
  Numbers values = numbers(c);
  const auto extreme = [&](double size) {
    return size != 0 && (std::ilogb(size) > limit - 2 || std::ilogb(size) < -limit);
  };
  if (std::ranges::any_of(values, extreme)) return true;
  // The largest difference is that of the ends, and the least is between two neighbours.
  std::ranges::sort(values);
  return extreme(values.back() - values.front()) ||
         std::adjacent_find(values.begin(), values.end(),
                            [&](double u, double v) { return extreme(v - u); }) != values.end();
}

Judgement judge(const Case& c, const oracle::Pair& pair, const Answer& answer,
                const Contract& contract) {
  return judge_answer(c, pair, answer, contract, true);
}

bool repeats(const Failure& failure, const Case& copy, const Answer& answer,
             const Contract& contract) {
  if (failure.mistake < Mistake::value) return answer.outcome == outcome_of(failure.mistake);
  const auto again = judge_answer(copy, exact(copy), answer, contract, false).failure;
  return again && is_answer(again->mistake) &&
         gravity(again->verdict) <= gravity(failure.verdict) &&
         (failure.error != 0 || again->error == 0);
}

}  // namespace nearhit::kit

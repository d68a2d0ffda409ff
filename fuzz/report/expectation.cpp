#include <fmt/format.h>

#include <cmath>

#include "report/snippet.hpp"
#include "system/text.hpp"

namespace nearhit::kit {
namespace {

bool is_refused(const Diagnosis& d, const Answer& answer, const Contract& contract) {
  const auto failure = judge(d.c, d.pair, answer, contract).failure;
  return failure && fails_run(failure->verdict, contract);
}

/// After a crash or a hang any answer is progress, so one that rounding excuses will do.
std::vector<Answer> right_choices(const Diagnosis& d, const Contract& contract) {
  std::vector<Answer> choices;
  std::ranges::transform(d.c.op->form.vocabulary, std::back_inserter(choices), answer_of);
  std::erase_if(choices, [&](const Answer& answer) {
    if (!is_answer(d.failure.mistake)) return is_refused(d, answer, contract);
    return judge(d.c, d.pair, answer, contract).failure.has_value();
  });
  return choices;
}

/// Whether the right values of the one number have no gap between them. A ray may graze a concave
/// shape and hit it later, and two lines may count as parallel or as crossing.
bool right_values_adjoin(const Case& c) {
  const auto convex = [](Kind kind) { return !has_any_size(kind) && kind != Kind::outline; };
  return c.op->form.numbers == 1 && !both_unbounded(c) &&
         (!is_motion(*c.op) || (convex(c.a.kind) && convex(c.b.kind)));
}

/// The narrowest that the judge refuses both ends of, among a few powers of ten.
std::optional<Interval> separating_interval(const Diagnosis& d, double truth,
                                            const Contract& contract) {
  const bool numeric = !d.answer.numbers.empty() && std::isfinite(d.answer.numbers[0]);
  const double widest = numeric ? std::abs(d.answer.numbers[0] - truth) / 2
                                : (truth != 0 ? std::abs(truth) / 2 : 0.5);
  if (!std::isfinite(2 * (std::abs(truth) + widest)) || widest < 1e-290) return std::nullopt;
  std::optional<Interval> found;
  const int top = static_cast<int>(std::floor(std::log10(widest)));
  for (int exponent = top; exponent > top - 4; --exponent) {
    const double tolerance = parse_number(fmt::format("1e{}", exponent)).value_or(0);
    if (!is_refused(d, {Outcome::hit, {truth - tolerance}}, contract) ||
        !is_refused(d, {Outcome::hit, {truth + tolerance}}, contract))
      break;
    found = {truth, tolerance};
  }
  return found;
}

}  // namespace

Expectation expectation_of(const Diagnosis& failure, Contract contract) {
  if (failure.failure.verdict == Verdict::rounding) contract.strict = true;
  if (failure.failure.verdict == Verdict::range) contract.range = kFullRange;
  const Case& c = failure.c;
  Expectation expected{contract, contract};
  if (is_scene(c)) return expected;
  // One answer cannot show a lost tie or a bias, so its rounding must fail too.
  Contract& alone = expected.alone;
  if (failure.failure.verdict == Verdict::edge || failure.failure.verdict == Verdict::bias)
    alone.strict = true;
  if (failure.failure.verdict == Verdict::bias)
    alone.tolerance = failure.failure.error - failure.failure.excess / 2;
  if (!has_numbers(*c.op)) {
    expected.choices = right_choices(failure, contract);
    return expected;
  }
  const Mistake mistake = failure.failure.mistake;
  const Answer truth = true_answer(*c.op, failure.pair);
  if (mistake == Mistake::false_hit ||
      (truth.outcome == Outcome::miss &&
       margin_exceeds(c, failure.pair, gap_allowed(contract, c).value_or(0), rounding_band(c)))) {
    expected.choices = {{Outcome::miss}};
    return expected;
  }
  const bool must_hit = !may_miss(*c.op) || mistake == Mistake::false_miss ||
                        is_refused(failure, {Outcome::miss}, alone);
  if (truth.outcome == Outcome::hit && must_hit && right_values_adjoin(c))
    expected.interval = separating_interval(failure, truth.numbers[0], alone);
  return expected;
}

}  // namespace nearhit::kit

#include "judge/judge.hpp"

#include "judge/scenes.hpp"

#include <algorithm>
#include <cmath>

#include "oracle/residuals.hpp"

namespace nearhit::kit {
namespace {

/// How closely an answer is looked at.
enum class Look : std::uint8_t {
  report,    // which names a familiar mistake
  probe,     // which does not
  exacting,  // and which judges a normal wherever it can
};

Failure failure_of(Mistake mistake, double error, std::optional<double> allowed) {
  return {Verdict::rounding, mistake, error, std::max(0.0, error - allowed.value_or(0))};
}

/// For a wrong hit, miss or word.
Verdict verdict_of_choice(const Case& c, const Answer& answer, bool beyond_band) {
  const bool no_flag = answer.status && !answer.status->inexact && !answer.status->out_of_range;
  // An error within the band needs no other excuse, unless something may have left the range.
  if (!stayed_in_range(answer) && (beyond_band || !no_flag) && may_leave_range(c))
    return Verdict::range;
  if (beyond_band) return Verdict::wrong;
  // Only arithmetic in integers is taken at its word when it raises no flag.
  return no_flag && c.precision == Precision::i32 ? Verdict::edge : Verdict::rounding;
}

bool is_allowed(const Case& c, const oracle::Pair& pair, bool hit, Touching touching) {
  // Only a hit that may be a touch needs the depth, which costs more than the truth.
  if (!(hit && touching == Touching::miss) && hit == is_hit(c, pair)) return true;
  switch (c.op->predicate->standing(pair)) {
    case oracle::Overlap::apart: return !hit;
    case oracle::Overlap::overlapping: return hit;
    case oracle::Overlap::touching: return touching != (hit ? Touching::miss : Touching::hit);
    // Whether these touch or overlap is open to two readings, and neither is a bug.
    case oracle::Overlap::undecided: return hit || touching != Touching::hit;
  }
  return false;
}

bool misses_from_inside(const Case& c, const Contract& contract) {
  return contract.start_inside_misses && is_motion(*c.op);
}

/// Whether a start at that clearance may count as inside. One on the boundary may go either way,
/// unless touching is a miss: then a shape that rests on another must not fall through it.
bool may_start_inside(const Case& c, double clearance, const Contract& contract) {
  if (clearance < 0) return true;
  if (const auto gap = gap_allowed(contract, c)) return clearance <= *gap;
  if (clearance > 0 || contract.touching != Touching::miss) return clearance == 0;
  const Shape start = takes(c, Operand::move) ? c.a : Shape{Kind::point, {first(c.a)}};
  return oracle::Pair(view(start), view(c.b)).overlap() != oracle::Overlap::touching;
}

/// A wrong hit or miss that a move of the start by `error` would make right. Which side it starts
/// on needs no root, so only the floor excuses that.
std::optional<Failure> failure_at_start(const Case& c, const Answer& answer, double error,
                                        std::optional<double> allowed) {
  if (allowed && error <= *allowed) return std::nullopt;
  const bool hit = answer.outcome == Outcome::hit;
  Failure failure = failure_of(hit ? Mistake::false_hit : Mistake::false_miss, error, allowed);
  failure.verdict = verdict_of_choice(c, answer, failure.excess > noise_floor(c));
  return failure;
}

/// Whether the allowance covers a wrong hit or miss.
bool is_forgiven(const Case& c, const oracle::Pair& pair, bool hit, double allowed) {
  // Where every hit is a touch, a tolerance would otherwise pass "never".
  if (!hit && has_no_depth(query_of(c))) return false;
  if (margin_exceeds(c, pair, allowed)) return false;
  // Any turn makes parallel lines cross, which would pass "always".
  const bool parallel = hit && both_unbounded(c) && pair.relation().parallel;
  return !parallel || oracle::distance(pair) - c.r <= allowed;
}

std::optional<Failure> judge_outcome(const Case& c, const oracle::Pair& pair, const Answer& answer,
                                     const Contract& contract) {
  const bool hit = answer.outcome == Outcome::hit;
  std::optional<double> clearance;
  if (misses_from_inside(c, contract) && is_hit(c, pair)) {
    clearance = c.op->start_clearance(pair);
    if (hit && *clearance < 0)
      return failure_at_start(c, answer, -*clearance, tolerance_on(contract, c));
    if (!hit && may_start_inside(c, *clearance, contract)) return std::nullopt;
  }
  if (is_allowed(c, pair, hit, contract.touching)) return std::nullopt;
  const std::optional<double> allowed = hit ? gap_allowed(contract, c) : tolerance_on(contract, c);
  if (allowed && is_forgiven(c, pair, hit, *allowed)) return std::nullopt;
  Failure failure = failure_of(hit ? Mistake::false_hit : Mistake::false_miss,
                               std::abs(margin(c, pair)), allowed);
  if (clearance && !hit &&
      *clearance - gap_allowed(contract, c).value_or(0) <= std::min(noise_floor(c), failure.excess))
    return failure_at_start(c, answer, *clearance, gap_allowed(contract, c));
  failure.verdict =
      verdict_of_choice(c, answer, margin_exceeds(c, pair, allowed.value_or(0), rounding_band(c)));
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
                const Contract& contract, Look look) {
  if (!all_finite(numbers))
    return {{std::numeric_limits<double>::max(), Mistake::not_finite}, 0, 0};
  const Format format = format_of(c.precision);
  // A skin may be larger than the case, and then so is the answer.
  const double slack = gap_allowed(contract, c).value_or(0);
  const double size = std::max(size_with_answer(c, pair, numbers), slack);
  const double ulp = std::ldexp(format.epsilon, std::ilogb(std::max(size, format.least)));
  const double band = rounding_band(c, size);
  Question q = question(c, pair);
  q.band = std::min(band + slack, std::numeric_limits<double>::max());
  q.ties_count = contract.touching == Touching::hit && !tolerance_on(contract, c);
  q.name_mistake = look == Look::report;
  q.parallel = !contract.strict && both_unbounded(c) && has(c, Breach::parallel);
  q.blur = {band, noise_floor(c), slack};
  q.exacting = look == Look::exacting;
  return {c.op->residual(q, numbers), kAllowedUlps * std::max(ulp, format.least), band};
}

/// A wrong number or word, less what the tolerances and the skin allow.
Failure value_failure(const Case& c, const oracle::Pair& pair, const AnswerNumbers& numbers,
                      Residual residual, const Contract& contract) {
  Failure failure = failure_of(residual.mistake, residual.error, gap_allowed(contract, c));
  if (contract.skin && residual.mistake != Mistake::not_finite) {
    const double rest = std::min(c.op->beyond_skin(question(c, pair), numbers), residual.error);
    failure.excess = std::max(failure.excess, rest - tolerance_on(contract, c).value_or(0));
  }
  return failure;
}

/// Whether the precision holds a right answer. A time may be 1e600 or 1e-600, but a word always
/// fits.
bool can_be_answered(const Case& c, const oracle::Pair& pair) {
  if (!has_numbers(*c.op)) return true;
  AnswerNumbers best = true_answer(*c.op, pair).numbers;
  if (best.empty()) return true;
  for (double& value : best) value = round_to(c.precision, value);
  const Measure m = measure(c, pair, best, {}, Look::probe);
  return m.residual.error <= m.allowed;
}

Judgement judge_numbers(const Case& c, const oracle::Pair& pair, const Answer& answer,
                        const Contract& contract, Look look) {
  const Measure m = measure(c, pair, answer.numbers, contract, look);
  Failure failure = value_failure(c, pair, answer.numbers, m.residual, contract);
  if (is_tie(failure.mistake) && !may_leave_range(c)) return {failure};
  if (failure.excess <= m.allowed) return {std::nullopt, m.residual.error};
  const bool extreme = may_leave_range(c);
  if (extreme && !can_be_answered(c, pair)) return {};
  if (failure.excess > m.band) failure.verdict = Verdict::wrong;
  if (extreme && !stayed_in_range(answer)) failure.verdict = Verdict::range;
  return {failure, m.residual.error};
}

/// The middle word is a touch. Any word will do there, unless the contract calls touching a hit.
std::optional<Failure> judge_word(const Case& c, const oracle::Pair& pair, const Answer& answer,
                                  const Contract& contract) {
  const double truth = true_answer(*c.op, pair).numbers[0];
  if (answer.numbers[0] == truth) return std::nullopt;
  if (std::isnan(answer.numbers[0]))
    return judge_numbers(c, pair, answer, contract, Look::probe).failure;
  if (truth == 0 && (contract.touching != Touching::hit || tolerance_on(contract, c)))
    return std::nullopt;
  const double error = truth == 0 ? 0 : c.op->residual(question(c, pair), answer.numbers).error;
  Failure failure = value_failure(c, pair, answer.numbers, {error}, contract);
  // A skin moves the boundary outward, so the true one may be inside it.
  const bool in_skin = contract.skin && c.op->beyond_skin(question(c, pair), answer.numbers) == 0 &&
                       answer.numbers[0] > 0 && has_inside(c.b.kind);
  if (truth == 0 ? in_skin : failure.excess == 0) return std::nullopt;
  failure.verdict = verdict_of_choice(c, answer, failure.excess > rounding_band(c));
  return failure;
}

/// What the residual of a cast or a sweep does not show: a step backward that is shorter than the
/// band, and an exact touch that was passed by.
std::optional<Failure> judge_time(const Case& c, const oracle::Pair& pair, const Answer& answer,
                                  const Contract& contract) {
  const double t = answer.numbers[0];
  const Point way = takes(c, Operand::move) ? c.move : last(c.a);
  const double speed = std::hypot(way.x, way.y);
  const std::optional<double> tolerance = tolerance_on(contract, c);
  if (t < 0) {
    Failure backward = failure_of(Mistake::negative_time, -t * speed, tolerance);
    backward.verdict = Verdict::wrong;
    return backward.excess > noise_floor(c) && !may_leave_range(c) ? std::optional(backward)
                                                                   : std::nullopt;
  }
  const double earlier = t - rounding_band(c) / speed;
  if (contract.touching != Touching::hit || tolerance || !(earlier > 0) ||
      !oracle::passes_touch(pair, earlier) || may_leave_range(c) ||
      (misses_from_inside(c, contract) && c.op->start_clearance(pair) == 0))
    return std::nullopt;
  return Failure{Verdict::rounding, Mistake::passed_touch};
}

Judgement judge_answer(const Case& c, const oracle::Pair& pair, const Answer& answer,
                       const Contract& contract, Look look) {
  if (answer.outcome == Outcome::crash) return {Failure{Verdict::crash, Mistake::crash}};
  if (answer.outcome == Outcome::hang) return {Failure{Verdict::hang, Mistake::hang}};
  if (!is_answer(answer.outcome)) return {};
  if (is_scene(c)) {
    const std::optional<Blame> found = blame(c, answer.numbers, contract);
    return {found ? std::optional(found->failure) : std::nullopt};
  }
  if (is_three_way(*c.op)) return {judge_word(c, pair, answer, contract)};
  const bool says_apart =
      c.op->says_apart != nullptr && !answer.numbers.empty() && c.op->says_apart(answer.numbers);
  Judgement result{may_miss(*c.op) && !says_apart ? judge_outcome(c, pair, answer, contract)
                                                  : std::nullopt};
  std::optional<Failure>& failure = result.failure;
  const auto is_wrong = [&] { return failure && failure->verdict == Verdict::wrong; };
  if (answer.numbers.empty() || is_wrong()) return result;
  const Judgement numbers = judge_numbers(c, pair, answer, contract, look);
  result.residual = numbers.residual;
  // Among roundings, an exact tie comes first, and then the larger error, since those may persist.
  const auto is_graver = [&](const Failure& other) {
    if (!failure || other.verdict != failure->verdict)
      return !failure || gravity(other.verdict) < gravity(failure->verdict);
    return !is_lost_tie(*failure) && (is_lost_tie(other) || other.excess > 2 * failure->excess);
  };
  if (numbers.failure && is_graver(*numbers.failure)) failure = numbers.failure;
  if (!is_motion(*c.op) || is_wrong() || !all_finite(answer.numbers)) return result;
  if (const auto timing = judge_time(c, pair, answer, contract); timing && is_graver(*timing))
    failure = timing;
  return result;
}

}  // namespace

bool fails_run(Verdict verdict, const Contract& contract) {
  if (verdict == Verdict::range) return contract.range == kFullRange;
  return verdict != Verdict::rounding || contract.strict;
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
  return judge_answer(c, pair, answer, contract, Look::report);
}

std::optional<Failure> judge_probe(const Case& c, const Answer& answer, const Contract& contract) {
  return judge_answer(c, exact(c), answer, contract, Look::probe).failure;
}

Answer right_answer(const Case& c, const oracle::Pair& pair, const Contract& contract) {
  const bool inside = misses_from_inside(c, contract) && c.op->start_clearance(pair) < 0;
  const bool misses = may_miss(*c.op) && (inside || !is_allowed(c, pair, true, contract.touching));
  return misses ? Answer{Outcome::miss} : true_answer(c, pair);
}

bool repeats(const Failure& failure, const Case& copy, const Answer& answer,
             const Contract& contract) {
  if (failure.mistake < Mistake::value) return answer.outcome == outcome_of(failure.mistake);
  const auto again = judge_probe(copy, answer, contract);
  // One answer cannot show a bias or a lost tie, and calls either rounding.
  const Verdict least = failure.verdict == Verdict::bias || failure.verdict == Verdict::edge
                            ? Verdict::rounding
                            : failure.verdict;
  return again && is_answer(again->mistake) && gravity(again->verdict) <= gravity(least) &&
         (!is_lost_tie(failure) || is_lost_tie(*again));
}

bool cures(const Failure& failure, const Case& c, const Case& changed, const Answer& answer,
           const Contract& contract) {
  if (!is_answer(answer.outcome)) return false;
  Contract bare = contract;
  bare.tolerance = bare.relative_tolerance = bare.skin = std::nullopt;
  const auto left = judge_answer(changed, exact(changed), answer, bare, Look::exacting).failure;
  if (!left) return true;
  if (!errs_in_a_number(*c.op, *left) || is_lost_tie(*left)) return false;
  const bool smaller = failure.mistake < Mistake::value || is_lost_tie(failure) ||
                       left->error / case_size(changed) <= failure.error / case_size(c) / 16;
  return smaller &&
         left->error <= rounding_band(changed) + gap_allowed(contract, changed).value_or(0);
}

}  // namespace nearhit::kit

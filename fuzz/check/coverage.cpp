#include "check/coverage.hpp"

#include <fmt/format.h>

#include "judge/review.hpp"
#include "judge/scenes.hpp"
#include "queries/answer_text.hpp"
#include "system/errors.hpp"
#include "system/text.hpp"

namespace nearhit::kit {
namespace {

/// The constant answer that is wrong on the hits, or on the misses.
Answer constant_against(const Operation& op, bool hits) {
  const std::span choices = op.form.vocabulary;
  if (choices.empty()) return {Outcome::hit, AnswerNumbers(op.form.numbers, 0.0)};
  if (hits) return answer_of(choices.back());
  return has_numbers(op) ? Answer{Outcome::hit} : answer_of(choices.front());
}

std::string side_name(const Operation& op, bool hits) {
  if (is_three_way(op))
    return fmt::format("true '{}'", said_words(op, constant_against(op, !hits)));
  if (!may_miss(op)) return "case";
  return hits ? "true hit" : "true miss";
}

}  // namespace

void add(Coverage& into, const Coverage& other) {
  for (Coverage::Side Coverage::*side : {&Coverage::misses, &Coverage::hits}) {
    (into.*side).asked += (other.*side).asked;
    (into.*side).skipped += (other.*side).skipped;
    (into.*side).telling |= (other.*side).telling;
  }
}

void count(Coverage& into, const Case& c, const oracle::Pair& pair, const Answer& answer,
           const Contract& contract) {
  const double sign = is_three_way(*c.op) ? true_answer(*c.op, pair).numbers[0] : 1;
  if (sign == 0) return;
  const bool hit = may_miss(*c.op) ? is_hit(c, pair) : sign > 0;
  Coverage::Side& side = hit ? into.hits : into.misses;
  ++side.asked;
  if (answer.outcome == Outcome::skip) ++side.skipped;
  if (side.telling || !is_answer(answer.outcome)) return;
  const Answer constant = is_scene(c) ? idle_answer(c) : constant_against(*c.op, hit);
  const auto failure = judge(c, pair, constant, contract).failure;
  side.telling = failure && (fails_run(failure->verdict, contract) ||
                             may_be_edge({c, pair, constant, *failure}, contract));
}

std::optional<std::string> why_mostly_skipped(const Function& function, std::string_view cases,
                                              std::uint64_t skipped, std::uint64_t asked,
                                              std::uint64_t rarest) {
  if (skipped == 0 || rarest * (asked - skipped) > asked) return std::nullopt;
  return fmt::format(
      "{} skipped {} of {} {}, so too little of it was checked\nhint: state its preconditions as a "
      "contract, such as {}, so that it is asked what it takes",
      function.name, skipped, asked, cases, spelt("--skip zero-length"));
}

std::optional<std::string> why_vacuous(const Function& function, const Coverage& coverage) {
  const Operation& op = *function.subject.query.op;
  const std::string contract = spelt(flags(function.subject.contract));
  for (const bool hits : {true, false}) {
    const Coverage::Side& side = hits ? coverage.hits : coverage.misses;
    const std::string cases = fmt::format("cases that are a {}", side_name(op, hits));
    if (auto why = why_mostly_skipped(function, cases, side.skipped, side.asked, 50)) return why;
    // Numbers are judged on the hits, so no constant passes for want of a miss.
    if (side.telling || (!hits && has_numbers(op))) continue;
    return fmt::format(
        "a function that always says {} would pass this run, since {} answered no {} that {} "
        "holds it to\nhint: {}",
        is_scene(op) ? "the same" : said_words(op, constant_against(op, hits)), function.name,
        side_name(op, hits), contract.empty() ? "the contract" : "'" + contract + "'",
        coverage.hits.asked + coverage.misses.asked < 500
            ? "ask more " + spelt_name("--cases")
            : fmt::format("state a smaller tolerance, a wider {} or fewer preconditions",
                          spelt_name("--range")));
  }
  return std::nullopt;
}

void refuse_if_vacuous(const Function& function) {
  if (!forgives_every_miss(function.subject)) return;
  throw InputError(fmt::format(
      "every hit of {} is a touch, so under {} a function that always says no would "
      "pass as {}\nhint: leave that flag out. Ties that are lost to rounding are allowed, and "
      "{} states an epsilon",
      name(function.subject.query), spelt(flags({.touching = function.subject.contract.touching})),
      function.name, spelt_name("--skin")));
}

}  // namespace nearhit::kit

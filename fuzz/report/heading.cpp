// The two lines above a drawing: what the function said, and what is true.
#include <fmt/format.h>

#include "judge/judge.hpp"
#include "queries/answer_text.hpp"
#include "report/labels.hpp"
#include "report/marks.hpp"
#include "system/text.hpp"

namespace nearhit::kit {
namespace {

std::string brief_answer(const Operation& op, Answer answer) {
  if (answer.outcome == Outcome::crash) return "nothing: it crashed";
  if (answer.outcome == Outcome::hang) return "nothing: it hung";
  if (answer.numbers.empty() || !has_numbers(op)) return said_words(op, answer);
  if (!all_finite(answer.numbers)) return "a number that is not finite";
  for (double& value : answer.numbers) value = to_digits(value, 4);
  const AnswerNumbers all = answer.numbers;
  answer.numbers.resize(op.form.numbers);
  return in_words(op, op.said, answer.numbers) +
         (is_motion(op) && all.size() > 1
              ? fmt::format(", normal ({:.2g}, {:.2g})", all[1] + 0.0, all[2] + 0.0)
              : "");
}

/// How firmly the shapes hit or miss.
std::string margin_words(const Case& c, const oracle::Pair& pair) {
  // Between two rays or lines, the margin is not their distance.
  if (both_unbounded(c)) return "";
  const Predicate& predicate = *c.op->predicate;
  const double s = predicate.margin(pair);
  if (s > 0) return fmt::format(", {:.3g} {}", s, c.r > 0 ? "beyond r" : predicate.missed_by);
  if (s < 0) return fmt::format(", {:.3g} {}", -s, c.r > 0 ? "within r" : predicate.hit_by);
  if (predicate.standing(pair) != oracle::Overlap::touching) return "";
  return c.r > 0 ? ", exactly r apart" : ", touching";
}

}  // namespace

Context heading_line(const std::string& role, const std::string& words, int y) {
  constexpr double kWidest = kPictureSide - 4;
  const std::string text = role + ": " + words;
  return {{"role", role},
          {"text", text},
          {"y", std::to_string(y)},
          {"squeezed", text_width(text) > kWidest ? pixel_text(kWidest) : ""}};
}

std::vector<Context> heading_context(const Case& c, const oracle::Pair& pair, const Answer& said) {
  const Answer truth = true_answer(*c.op, pair);
  const bool about_hit =
      may_miss(*c.op) && (truth.numbers.empty() || said.outcome == Outcome::miss);
  std::vector lines{heading_line(
      "true", brief_answer(*c.op, truth) + (about_hit ? margin_words(c, pair) : ""), -10)};
  if (said.outcome == Outcome::unasked) return lines;
  std::string words = brief_answer(*c.op, said);
  const std::optional<Failure> failure = judge(c, pair, said, {}).failure;
  if (failure && failure->mistake >= Mistake::value && failure->mistake != Mistake::not_finite &&
      failure->error > 0)
    words += fmt::format(", off by {:.3g}", failure->error);
  lines.insert(lines.begin(), heading_line("said", words, -28));
  return lines;
}

}  // namespace nearhit::kit

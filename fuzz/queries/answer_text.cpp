#include "queries/answer_text.hpp"

#include <fmt/args.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/tokenizer.hpp>
#include <cmath>

#include "system/text.hpp"

namespace nearhit::kit {
namespace {

std::string value_text(const Operation& op, double value) {
  if (op.form.words.empty() || std::isnan(value)) return fmt::format("{}", value + 0.0);
  return std::string(op.form.words[static_cast<std::size_t>(1 - value)]);
}

std::optional<Answer> parse_word(const Operation& op, const std::string& word) {
  if (word == "skip") return Answer{Outcome::skip};
  if (is_yes_or_no(op)) {
    if (word == "1" || word == "true") return Answer{Outcome::hit};
    if (word == "0" || word == "false") return Answer{Outcome::miss};
  } else if (op.form.may_miss && word == "none") {
    return Answer{Outcome::miss};
  }
  if (!op.form.words.empty() && (word == "nan" || word == "-nan"))
    return Answer{Outcome::hit, {std::nan("")}};
  const auto found = std::ranges::find(op.form.words, word);
  if (found == op.form.words.end()) return std::nullopt;
  return Answer{Outcome::hit, {1.0 - static_cast<double>(found - op.form.words.begin())}};
}

}  // namespace

std::string answer_line(const Operation& op, const Answer& answer) {
  if (answer.outcome == Outcome::skip) return "skip";
  if (!is_answer(answer.outcome)) return "error";
  if (is_yes_or_no(op)) return answer.outcome == Outcome::hit ? "true" : "false";
  if (answer.outcome == Outcome::miss) return "none";
  std::vector<std::string> words;
  for (const double value : answer.numbers) words.push_back(value_text(op, value));
  return fmt::format("{}", fmt::join(words, " "));
}

std::optional<Answer> parse_answer(const Operation& op, std::string_view line) {
  const std::string text = boost::to_lower_copy(std::string(line), std::locale::classic());
  const boost::tokenizer tokens(text, boost::char_separator(" \t\r\v\f"));
  const std::vector<std::string> words(tokens.begin(), tokens.end());
  if (words.size() == 1) {
    if (auto answer = parse_word(op, words[0])) return answer;
  }
  if (is_yes_or_no(op) || !op.form.words.empty()) return std::nullopt;
  Answer answer{Outcome::hit};
  for (const std::string& word : words) {
    const auto value = parse_any_number(word);
    if (!value) return std::nullopt;
    answer.numbers.push_back(*value);
  }
  return has_form(op, answer) ? std::optional(answer) : std::nullopt;
}

bool has_form(const Operation& op, const Answer& answer) {
  const Form& form = op.form;
  if (answer.outcome != Outcome::hit) return form.may_miss || answer.outcome != Outcome::miss;
  const std::size_t count = answer.numbers.size();
  return count == form.numbers || count == form.numbers + form.optional_numbers;
}

std::string describe_form(const Operation& op) {
  const Form& form = op.form;
  if (is_yes_or_no(op)) return "1, 0, true, false";
  if (!form.words.empty()) return fmt::format("{}", fmt::join(form.words, ", "));
  std::string count = std::to_string(form.numbers);
  if (form.optional_numbers > 0)
    count += fmt::format(" or {}", form.numbers + form.optional_numbers);
  return fmt::format("{} number{} ({}){}", count, count == "1" ? "" : "s", form.names,
                     form.may_miss ? ", none" : "");
}

std::string said_words(const Operation& op, const Answer& answer) {
  if (answer.outcome == Outcome::skip) return "skip";
  if (!is_answer(answer.outcome)) return "no answer";
  if (is_yes_or_no(op)) return answer.outcome == Outcome::hit ? "hit" : "miss";
  return answer.outcome == Outcome::hit ? in_words(op, op.said, answer.numbers) : "none";
}

std::string in_words(const Operation& op, std::string_view format, const AnswerNumbers& numbers) {
  fmt::dynamic_format_arg_store<fmt::format_context> values;
  for (const double value : numbers) values.push_back(value_text(op, value));
  const bool more = numbers.size() > op.form.numbers;
  return fmt::vformat(format, values) + (more ? fmt::vformat(op.optional_value, values) : "");
}

}  // namespace nearhit::kit

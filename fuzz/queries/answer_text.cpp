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

const Word* find_word(const Operation& op, const Answer& answer) {
  const auto found = std::ranges::find_if(
      op.form.vocabulary, [&](const Word& known) { return same_answer(answer_of(known), answer); });
  return found != op.form.vocabulary.end() ? &*found : nullptr;
}

bool has_lists(const Operation& op) { return is_scene(op) && op.scene != SceneKind::mover; }

std::string value_text(const Operation& op, double value) {
  if (has_lists(op) && value == kEndOfList) return ";";
  const Word* known = find_word(op, {Outcome::hit, {value}});
  return known != nullptr ? std::string(known->line) : fmt::format("{}", value + 0.0);
}

std::optional<Answer> parse_word(const Operation& op, const std::string& word) {
  if (word == "skip") return Answer{Outcome::skip};
  const std::string line = word == "1" ? "true" : (word == "0" ? "false" : word);
  const auto found = std::ranges::find(op.form.vocabulary, line, &Word::line);
  if (found != op.form.vocabulary.end()) return answer_of(*found);
  if (is_three_way(op) && (word == "nan" || word == "-nan"))
    return Answer{Outcome::hit, {std::nan("")}};
  return std::nullopt;
}

}  // namespace

std::string answer_line(const Operation& op, const Answer& answer) {
  if (answer.outcome == Outcome::skip) return "skip";
  if (!is_answer(answer.outcome)) return "error";
  if (const Word* known = find_word(op, answer)) return std::string(known->line);
  std::vector<std::string> words;
  for (const double value : answer.numbers) words.push_back(value_text(op, value));
  return fmt::format("{}", fmt::join(words, " "));
}

std::optional<Answer> parse_answer(const Operation& op, std::string_view line) {
  const std::string text = boost::to_lower_copy(std::string(line), std::locale::classic());
  const boost::tokenizer tokens(text, boost::char_separator(" \t\r\v\f", ";"));
  const std::vector<std::string> words(tokens.begin(), tokens.end());
  if (words.size() == 1) {
    if (auto answer = parse_word(op, words[0])) return answer;
  }
  if (!has_numbers(op)) return std::nullopt;
  Answer answer{Outcome::hit};
  for (const std::string& word : words) {
    const auto value = has_lists(op) && word == ";" ? kEndOfList : parse_any_number(word);
    if (!value) return std::nullopt;
    answer.numbers.push_back(*value);
  }
  return has_form(op, answer) ? std::optional(answer) : std::nullopt;
}

bool has_form(const Operation& op, const Answer& answer) {
  if (answer.outcome != Outcome::hit) return may_miss(op) || answer.outcome != Outcome::miss;
  if (has_lists(op)) {
    // Larger labels could be read as equal.
    const double most =
        op.scene == SceneKind::groups ? 0x1p53 : std::numeric_limits<double>::infinity();
    const auto is_id = [&](double v) {
      return v == kEndOfList || (v == std::trunc(v) && std::abs(v) < most);
    };
    return !answer.numbers.empty() && answer.numbers.back() == kEndOfList &&
           std::ranges::all_of(answer.numbers, is_id);
  }
  if (is_scene(op)) return !answer.numbers.empty() && answer.numbers.size() % 2 == 0;
  const Form& form = op.form;
  const std::size_t least = is_three_way(op) ? 1 : form.numbers;
  if (answer.numbers.size() <= least) return answer.numbers.size() == least;
  const std::size_t more = answer.numbers.size() - least;
  return form.optional_numbers > 0 && more % form.optional_numbers == 0 &&
         more / form.optional_numbers <= form.most_groups;
}

std::string describe_form(const Operation& op) {
  const Form& form = op.form;
  if (is_scene(op)) return std::string(form.names);
  std::vector<std::string> parts;
  if (is_yes_or_no(op)) parts = {"1", "0"};
  if (has_numbers(op)) {
    std::string count = std::to_string(form.numbers);
    for (std::size_t i = 1; form.optional_numbers > 0 && i <= form.most_groups; ++i)
      count += fmt::format("{} {}", i == form.most_groups ? " or" : ",",
                           form.numbers + i * form.optional_numbers);
    parts.push_back(fmt::format("{} number{} ({})", count, count == "1" ? "" : "s", form.names));
  }
  for (const Word& known : form.vocabulary) parts.emplace_back(known.line);
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string said_words(const Operation& op, const Answer& answer) {
  if (!is_answer(answer.outcome)) return answer.outcome == Outcome::skip ? "skip" : "no answer";
  if (const Word* known = find_word(op, answer)) return std::string(known->said);
  if (is_scene(op)) return printable(answer_line(op, answer), 200);
  return has_numbers(op) ? in_words(op, op.said, answer.numbers) : answer_line(op, answer);
}

std::string in_words(const Operation& op, std::string_view format, const AnswerNumbers& numbers) {
  fmt::dynamic_format_arg_store<fmt::format_context> values;
  for (const double value : numbers) values.push_back(value_text(op, value));
  std::string text = fmt::vformat(format, values);
  std::size_t told = op.form.numbers;
  for (const std::string_view group : op.optional_values) {
    if (std::exchange(told, told + op.form.optional_numbers) < numbers.size())
      text += fmt::vformat(group, values);
  }
  return text;
}

}  // namespace nearhit::kit

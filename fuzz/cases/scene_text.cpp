#include "cases/scene_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>

#include "cases/scene.hpp"
#include "cases/text.hpp"
#include "system/errors.hpp"
#include "system/text.hpp"

namespace nearhit::kit {
namespace {

constexpr std::size_t kMostDescribed = 24;

/// What is left of a line, and the case so far.
struct SceneReader {
  std::string_view rest;
  Case c;
};

/// Empty at the end of the line.
std::string_view take_word(SceneReader& in) {
  constexpr std::string_view kSpaces = " \t\r\n,()[]{}";
  in.rest.remove_prefix(std::min(in.rest.find_first_not_of(kSpaces), in.rest.size()));
  const std::string_view word = in.rest.substr(0, in.rest.find_first_of(kSpaces));
  in.rest.remove_prefix(word.size());
  return word;
}

[[noreturn]] void refuse_word(const SceneReader& in, std::string_view word, std::string_view due) {
  const std::string place =
      in.c.script.empty() ? "" : fmt::format("at operation {}, ", in.c.script.size());
  throw InputError(
      word.empty() ? fmt::format("{}the line ends where {} is due", place, due)
                   : fmt::format("{}'{}' stands where {} is due", place, printable(word, 40), due));
}

double take_number(SceneReader& in) {
  const std::string_view word = take_word(in);
  const std::optional<double> value = parse_number(word);
  if (!value) refuse_word(in, word, "a finite number");
  return read_in(in.c.precision, *value);
}

std::uint32_t take_count(SceneReader& in, std::string_view what) {
  const std::string_view word = take_word(in);
  const double value = parse_number(word).value_or(-1);
  if (value < 0 || value > INT32_MAX || value != std::trunc(value)) refuse_word(in, word, what);
  return static_cast<std::uint32_t>(value);
}

void fill_shape(SceneReader& in, Shape& shape) {
  Numbers values = numbers(shape);
  for (double& value : values) value = take_number(in);
  read_numbers(shape, {values.data(), values.size()});
}

void take_action(SceneReader& in, Verb verb) {
  check_action_count(static_cast<double>(in.c.script.size() + 1));
  Action& action = in.c.script.emplace_back(Action{verb, blank(shape_kind(verb, in.c.a.kind))});
  if (has_id(verb)) action.id = take_count(in, "an id");
  if (takes_shape(verb)) fill_shape(in, action.shape);
  if (verb == Verb::nearest) action.id = take_count(in, "a whole K");
}

Verb verb_named(const SceneReader& in, std::string_view word, Verb from, Verb to) {
  const std::span all(&kVerbNames[static_cast<int>(from)], &kVerbNames[static_cast<int>(to)] + 1);
  const auto found = std::ranges::find(all, boost::to_lower_copy(std::string(word.substr(0, 40))));
  if (found == all.end()) refuse_word(in, word, fmt::format("one of {}", fmt::join(all, ", ")));
  return static_cast<Verb>(&*found - kVerbNames.data());
}

/// A count, and then that many actions. Without a verb, each names its own.
void take_actions(SceneReader& in, std::string_view what, std::optional<Verb> verb) {
  const std::uint32_t count = take_count(in, fmt::format("the count of {}", what));
  check_action_count(static_cast<double>(in.c.script.size() + count));
  for (std::uint32_t i = 0; i < count; ++i)
    take_action(in, verb ? *verb : verb_named(in, take_word(in), Verb::box, Verb::segment));
}

}  // namespace

std::string describe(const Action& action) {
  const Point p = first(action.shape);
  if (is_walk(action.verb)) return fmt::format("move by ({}, {})", p.x, p.y);
  if (action.verb == Verb::within)
    return fmt::format("within {} of ({}, {})", action.shape.radius, p.x, p.y);
  if (action.verb == Verb::nearest)
    return fmt::format("nearest {} to ({}, {})", action.id, p.x, p.y);
  std::string text(name(action.verb));
  if (has_id(action.verb))
    text += fmt::format(" {}{}", action.id, takes_shape(action.verb) ? ":" : "");
  if (!takes_shape(action.verb)) return text;
  const std::string shape = describe(action.shape);
  return text + shape.substr(shape.find(' '));
}

std::string describe_scene(const Case& c) {
  std::vector<std::string> lines;
  if (is_index(c)) lines.push_back("in the world " + describe(c.b));
  if (is_mover(c)) lines.push_back("the mover is the " + describe(c.a));
  const std::size_t count = c.script.size();
  for (std::size_t i = 0; i < count; ++i) {
    if (count > kMostDescribed && i == kMostDescribed / 3) {
      lines.push_back(fmt::format("and {} more, and then", count - 2 * i));
      i = count - i;
    }
    const Action& action = c.script[i];
    const bool numbered = !is_index(c) && adds_shape(action.verb);
    lines.push_back(numbered ? fmt::format("{}: {}", i, describe(action)) : describe(action));
  }
  if (takes(c, Operand::r)) lines.push_back(fmt::format("r {}", c.r));
  return fmt::format("{}", fmt::join(lines, "\n"));
}

std::string scene_line(const Case& c) {
  fmt::memory_buffer line;
  const auto add = [&](const auto& word) { fmt::format_to(std::back_inserter(line), " {}", word); };
  const auto add_shape = [&](const Shape& shape) { std::ranges::for_each(numbers(shape), add); };
  if (is_index(c) || is_mover(c)) add_shape(is_index(c) ? c.b : c.a);
  const std::size_t shapes = count_of(c, adds_shape);
  if (!is_index(c)) add(shapes);
  for (const Action& action : c.script) {
    if (is_mover(c) && &action == &c.script[shapes]) add(c.script.size() - shapes);
    if (is_index(c) || (is_mover(c) && !is_walk(action.verb))) add(name(action.verb));
    if (has_id(action.verb)) add(action.id);
    if (takes_shape(action.verb)) add_shape(action.shape);
    if (action.verb == Verb::nearest) add(action.id);
  }
  if (takes(c, Operand::r)) add(c.r);
  return {line.begin() + 1, line.end()};
}

Case parse_scene_line(const Query& query, Precision precision, std::string_view line) {
  SceneReader in{line, blank(query, precision)};
  Case& c = in.c;
  if (is_index(c)) {
    fill_shape(in, c.b);
    for (std::string_view word; !(word = take_word(in)).empty();)
      take_action(in, verb_named(in, word, Verb::insert, Verb::pairs));
  } else if (is_mover(c)) {
    fill_shape(in, c.a);
    take_actions(in, "obstacles", std::nullopt);
    take_actions(in, "moves", Verb::walk);
  } else {
    take_actions(in, "segments", Verb::segment);
    c.r = take_number(in);
  }
  if (const std::string_view word = take_word(in); !word.empty())
    refuse_word(in, word, "the end of the line");
  if (const auto why = why_invalid(c)) throw InputError(*why);
  return c;
}

}  // namespace nearhit::kit

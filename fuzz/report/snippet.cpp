#include "report/snippet.hpp"

#include "cases/scene.hpp"
#include "cases/tiles.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/erase.hpp>

#include "cases/text.hpp"
#include "explain/explanation.hpp"
#include "queries/answer_text.hpp"
#include "report/templates.hpp"
#include "system/json.hpp"

namespace nearhit::kit {
namespace {

/// With a point or an exponent, so that C and C++ do not take it for an integer.
std::string real_literal(double value) {
  const std::string text = fmt::format("{}", value);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

/// An integer converts by itself in a list, but has no negative zero.
std::string list_literal(double value) {
  return value == 0 && std::signbit(value) ? real_literal(value) : fmt::format("{}", value);
}

std::string braced(const Numbers& values) {
  std::string text;
  for (const double value : values) text += (text.empty() ? "" : ", ") + list_literal(value);
  return '{' + text + '}';
}

std::string braced(Point p) { return braced(Numbers{p.x, p.y}); }

/// The lines that declare the shape in C++.
std::string cpp_declaration(const Shape& shape, const std::string& variable, bool floats) {
  const char* f = floats ? "f" : "";
  std::string members;
  for (const Point p : shape.vertices) members += (members.empty() ? "" : ", ") + braced(p);
  if (is_round(shape.kind)) members += fmt::format(", {}", shape.radius);
  if (shape.kind == Kind::outline) members = '{' + members + '}';
  if (shape.kind == Kind::point) members = members.substr(1, members.size() - 2);
  std::string text;
  if (has_any_size(shape.kind)) {
    text = fmt::format("const nearhit::Point{} {}_points[] = {{{}}};\n  ", f, variable, members);
    members = variable + "_points";
  }
  // The kit passes the ends of a single ring too, and the function may count on that.
  if (!shape.ring_ends.empty()) {
    text += fmt::format("const std::uint32_t {}_ends[] = {{{}}};\n  ", variable,
                        fmt::join(shape.ring_ends, ", "));
    members += ", " + variable + "_ends";
  }
  return fmt::format("{}nearhit::{}{} {}{{{}}};", text, shape_info(shape.kind).type, f, variable,
                     members);
}

/// Octal escapes end by themselves, and two question marks could start a trigraph.
std::string c_literal(std::string_view text) {
  std::string literal = "\"";
  for (const unsigned char byte : text) {
    if (byte == '"' || byte == '\\' || byte == '?') literal += '\\';
    literal += byte < ' ' || byte > '~' ? fmt::format("\\{:03o}", byte)
                                        : std::string(1, static_cast<char>(byte));
  }
  return literal + '"';
}

/// With the flag under which a finding that the contract allows would fail.
std::string failing_replay(std::string replay, const Contract& given, const Contract& wanted) {
  if (wanted.strict != given.strict) replay += " --strict";
  if (wanted.range == given.range) return replay;
  if (given.states_range || given.range != kDefaultRange)
    boost::erase_last(replay, fmt::format(" --range {}", given.range));
  return replay + " --range full";
}

/// The command that judges an answer to the case, which is to be added at its end.
std::string judging_command(const Case& c, const Contract& contract) {
  const std::string options = flags(contract);
  return fmt::format("nearhit explain --query {} --precision {} {}'({})' --said", name(query_of(c)),
                     name(c.precision), options.empty() ? "" : options + ' ', number_line(c));
}

void add_case(Context& context, const Case& c, bool floats) {
  context["line"] = number_line(c);
  context["within"] = takes(c, Operand::r);
  context["r"] = real_literal(c.r);
  context["f"] = floats ? "f" : "";
  context["moves"] = takes(c, Operand::move);
  context["move"] = braced(c.move);
  for (const auto& [role, shape] : {std::pair{std::string("a"), &c.a}, {"b", &c.b}}) {
    context[role] = cpp_declaration(*shape, "shape_" + role, floats);
    context[role + "_list"] = braced(numbers(*shape));
    context[role + "_ends"] =
        shape->ring_ends.empty() ? "" : fmt::format("{{{}}}", fmt::join(shape->ring_ends, ", "));
    context[role + "_counts"] =
        fmt::format("{}, {}", shape->vertices.size(), shape->ring_ends.size());
  }
}

/// As it converts to the shape that a call takes.
std::string cpp_argument(const Shape& shape) {
  if (shape.kind == Kind::point) return braced(first(shape));
  return fmt::format("{{{}, {}}}", braced(first(shape)),
                     is_round(shape.kind) ? list_literal(shape.radius) : braced(last(shape)));
}

/// A call of <nearhit/scenes.hpp> for each action.
void add_calls(std::vector<Context>& calls, const Case& c) {
  for (const Action& action : c.script) {
    std::vector<std::string> arguments;
    if (has_id(action.verb)) arguments.push_back(std::to_string(action.id));
    if (takes_shape(action.verb)) arguments.push_back(cpp_argument(action.shape));
    if (action.verb == Verb::nearest) arguments.push_back(std::to_string(action.id));
    calls.push_back(
        {{"call", fmt::format("{}({})", name(action.verb), fmt::join(arguments, ", "))}});
  }
  if (takes(c, Operand::r)) calls.push_back({{"call", fmt::format("group({})", c.r)}});
}

void add_scene(Context& context, const Diagnosis& d) {
  const Case& c = d.c;
  std::vector<Context> calls;
  add_calls(calls, c);
  if (const auto merged =
          d.failure.mistake == Mistake::seam ? with_merged_tiles(c) : std::nullopt) {
    calls.push_back({{"call", "restart()"}});
    add_calls(calls, *merged);
  }
  context["calls"] = calls;
  context["driver"] = std::string(is_index(c) ? "Index" : (is_mover(c) ? "Mover" : "Grouper"));
  context["start"] =
      is_index(c) || is_mover(c) ? '(' + cpp_argument(is_index(c) ? c.b : c.a) + ')' : "";
}

/// The choices as a program prints them, and as conditions in C and C++.
void add_choices(Context& context, const Operation& op, const std::vector<Answer>& choices) {
  std::vector<std::string> words;
  std::vector<std::string> signs;
  for (const Answer& choice : choices) {
    if (is_yes_or_no(op)) words.emplace_back(choice.outcome == Outcome::hit ? "1" : "0");
    words.push_back(answer_line(op, choice));
    for (const double sign : choice.numbers)
      signs.push_back(fmt::format("said[0] {} 0", sign > 0 ? ">" : (sign < 0 ? "<" : "==")));
  }
  context["words"] = fmt::format("{}", fmt::join(words, "|"));
  context["quoted_words"] = fmt::format(R"("{}")", fmt::join(words, R"(", ")"));
  context["condition"] = fmt::format("{}", fmt::join(signs, " || "));
  context["either"] = is_yes_or_no(op) && choices.size() == 2;
  context["hit"] = choices.front().outcome == Outcome::hit;
}

void add_interval(Context& context, const Interval& interval) {
  context["value"] = fmt::format("{}", interval.value);
  context["tolerance"] = fmt::format("{}", interval.tolerance);
  context["condition"] =
      fmt::format("{0} - {1} < said[0] && said[0] < {0} + {1}", real_literal(interval.value),
                  real_literal(interval.tolerance));
  context["hit"] = true;
}

}  // namespace

std::string test_snippet(const Identity& candidate, const Function& function,
                         const Diagnosis& failure, const std::string& replay, std::size_t number) {
  const Case& c = failure.c;
  const Expectation expected = expectation_of(failure, function.subject.contract);
  if (candidate.language == Language::callable) {
    Subject subject = function.subject;
    subject.contract = expected.contract;
    return "import nearhit as nh\n\n\ndef test_counterexample():\n    " +
           python_check_case(candidate, subject, c) + '\n';
  }
  // A built-in function has no public name to call, so the kit replays it.
  const bool built_in = candidate.build == kBuiltInBuild;
  const bool by_kit = built_in || (expected.choices.empty() && !expected.interval);
  const Language language = built_in ? Language::other : candidate.language;
  const std::string command = failing_replay(replay, function.subject.contract, expected.contract);
  Context context{
      {"name", function.name},
      {"number", std::to_string(number)},
      {"index", std::to_string(function.index)},
      {"yes_or_no", is_yes_or_no(*c.op)},
      {"judge", by_kit ? c_literal(judging_command(c, expected.alone)) : ""},
      {"command", one_line(candidate.command)},  // a literal in Python and JavaScript too
      {"shell_command", shell_word(candidate.command)},
      {"replay", command},
      {"replay_literal", language == Language::c ? c_literal(command) : one_line(command)}};
  add_case(context, c, function.takes_floats);
  if (is_scene(c) && language == Language::cpp) {
    add_scene(context, failure);
    return render("scene_test.cpp", context, Escape::none);
  }
  if (!expected.choices.empty()) add_choices(context, *c.op, expected.choices);
  if (expected.interval) add_interval(context, *expected.interval);
  constexpr std::array kEndings{"cpp", "c", "py", "js", "sh"};
  return render(fmt::format("{}.{}", by_kit && language != Language::cpp ? "kit_test" : "test",
                            kEndings[static_cast<int>(language)]),
                context, Escape::none);
}

}  // namespace nearhit::kit

#include "candidates/open.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/trim.hpp>

#include "candidates/remote.hpp"
#include "cases/scene.hpp"
#include "cases/text.hpp"
#include "cases/transform.hpp"
#include "queries/answer_text.hpp"
#include "system/errors.hpp"

namespace nearhit::kit {
namespace {

Answer parse_output(const std::string& line, const Case& c, Process& child) {
  if (auto answer = program_answer(*c.op, line); answer && fits(c, *answer)) return *answer;
  throw InputError(fmt::format(
      "the candidate printed '{}' where an answer was due, for the line '{}'{}\n"
      "hint: answer each case with {}, skip or 'error MESSAGE', and print anything else "
      "to standard error",
      printable(boost::trim_copy(line), 200), printable(number_line(c), 400), quoted_log(child),
      describe_form(c)));
}

/// Small integers in general position. The shapes are apart in one variant and overlap in another.
Case ordinary_case(const Subject& subject, int variant) {
  if (is_scene(*subject.query.op)) return ordinary_scene(subject, variant);
  Case c{make_shape(subject.query.a, {1, 2}, {5, 4}, 1),
         moved(make_shape(subject.query.b, {2, 1}, {3, 6}, 2),
               variant == 0 ? Point{9, 4} : Point{0, 0}),
         1,
         subject.query.op,
         subject.precision,
         {3, 1}};
  if (subject.contract.polygons == PolygonClass::rectangle) {
    for (Shape* shape : {&c.a, &c.b}) {
      if (shape->kind != Kind::polygon) continue;
      const Vertices& v = shape->vertices;
      *shape = from_rings(shape->kind, {{v[0], v[1], v[1] + v[2] - v[0], v[2]}});
    }
  }
  c = conformed(subject.contract, normalized(c));
  while (magnitude(c) > subject.contract.range) c = scaled(c, -1);
  return covers(subject.contract, c) ? c : generate(0, variant, subject).c;
}

/// All that a program has said, on either stream.
std::string quoted_output(const Greeting& greeting, const Process& child) {
  const std::string text = boost::trim_copy(fmt::format("{}", fmt::join(greeting.printed, "\n")));
  return (text.empty() ? "" : "\nit printed: " + printable(text, 2000)) + quoted_log(child);
}

[[noreturn]] void explain_silence(Process& child, const Greeting& greeting, const Case& c,
                                  Seconds waited) {
  const bool unfinished_line = !child.unread().empty();
  child.close_input();
  const bool held_back = child.read_line(Seconds(2)).has_value();
  std::string_view hint =
      "read a line, print one line, and flush; if it is only slow, raise --timeout";
  if (held_back) {
    hint =
        "it answered once its input was closed. Read one line at a time, and flush the output "
        "after each answer (in Python, print(..., flush=True))";
  }
  if (unfinished_line) hint = "end each answer with a newline, and flush";
  throw InputError(fmt::format("the candidate gave no answer to '{}' in {:g} s{}\nhint: {}",
                               number_line(c), waited.count(), quoted_output(greeting, child),
                               hint));
}

std::unique_ptr<Process> spawn(const std::string& command) {
  return std::make_unique<Process>(Command{{"/bin/sh", "-c", command}, {kNoBacktrace}});
}

/// How a program ended before it had answered twice.
std::string early_end(Process& child, const Greeting& greeting, const Case& c) {
  std::string ending = child.exit_description();
  if (greeting.printed.empty()) return ending;
  const std::string& last = greeting.printed.back();
  // The last line of a program that failed may be its banner.
  if (!program_answer(*c.op, last) && child.wait(Seconds(0)) != 0) return ending;
  const Answer answer = parse_output(last, c, child);
  // A program that answers once and leaves has no loop, and that is no fault of its geometry.
  return (answer.outcome == Outcome::crash ? answer.message : "answered once") + " and then " +
         ending;
}

/// Only a program that fails on ordinary cases is badly set up. Any later failure is a finding.
std::unique_ptr<Process> start(const std::string& command, const Subject& subject,
                               Seconds timeout) {
  std::string complaint;
  for (const int variant : {0, 1}) {
    auto child = spawn(command);
    const Case c = ordinary_case(subject, variant);
    const Greeting greeting = greet(*child, c, timeout);
    if (!greeting.reply && !child->output_ended())
      explain_silence(*child, greeting, c, startup_time(timeout));
    const Answer answer = greeting.reply
                              ? parse_output(*greeting.reply, c, *child)
                              : Answer{Outcome::crash, {}, {}, early_end(*child, greeting, c)};
    if (answer.outcome != Outcome::crash) return child;
    complaint =
        fmt::format("the candidate {}, on the ordinary case '{}'{}", answer.message, number_line(c),
                    greeting.reply ? quoted_log(*child) : quoted_output(greeting, *child));
  }
  throw InputError(fmt::format(
      "{}\nhint: run {} by itself and type that line; it must answer every line until its input "
      "ends. 'nearhit new {} --lang python' writes a program that does",
      complaint, shell_word(command), name(subject.query)));
}

std::string case_line(const Function& /*only*/, const Case& c) { return number_line(c); }

Answer parse_returned(const std::string& line, const Case& c, Process& /*child*/) {
  if (auto answer = parse_answer(*c.op, line); answer && fits(c, *answer)) return *answer;
  constexpr std::string_view kError = "error ";
  if (line.starts_with(kError))
    return {Outcome::crash, {}, {}, printable(line.substr(kError.size()), 600)};
  return {Outcome::crash,
          {},
          {},
          fmt::format("returned '{}', where the query takes: {}", printable(line, 200),
                      describe_form(c))};
}

}  // namespace

Candidate program_candidate(const std::string& command, Language language, const Subject& subject,
                            Seconds timeout) {
  const Protocol protocol{
      [=] { return start(command, subject, timeout); }, [=] { return spawn(command); }, case_line,
      parse_output, [=](Process& child, const Case& c) { return greet(child, c, timeout).reply; }};
  const std::string label = printable(command, 200);
  return {{label, "--exec " + shell_word(command), "", language, command}, {{label, subject}}, [=] {
            return connect(protocol, timeout);
          }};
}

Candidate callable_candidate(const std::string& expression, const std::string& command,
                             const Subject& subject, Seconds timeout) {
  const auto ready = [=] {
    auto child = spawn(command);
    // None of the function has run yet, so only a busy machine can delay this.
    if (child->read_line(Seconds(60)) == "ready") return child;
    throw std::runtime_error("no process could be started for the function" + quoted_log(*child));
  };
  const std::string label = printable(expression, 200);
  return {{label, expression, "", Language::callable}, {{label, subject}}, [=] {
            return connect({ready, ready, case_line, parse_returned}, timeout);
          }};
}

}  // namespace nearhit::kit

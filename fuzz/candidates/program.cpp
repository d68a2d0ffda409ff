#include "candidates/program.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "candidates/remote.hpp"
#include "cases/text.hpp"
#include "cases/transform.hpp"
#include "queries/answer_text.hpp"
#include "system/errors.hpp"

namespace nearhit::kit {
namespace {

Answer parse_output(const std::string& line, const Case& c, Process& child) {
  if (auto answer = parse_answer(*c.op, line)) return *answer;
  const std::string text = boost::trim_copy(line);
  if (boost::to_lower_copy(text.substr(0, text.find_first_of(" \t:"))) == "error")
    return {Outcome::crash, {}, {}, "reported " + printable(text, 600)};
  throw InputError(fmt::format(
      "the candidate printed '{}' where an answer was due, for the line '{}'{}\n"
      "hint: answer each case with {}, skip or 'error MESSAGE', and print anything else "
      "to standard error",
      printable(text, 200), printable(number_line(c), 400), quoted_log(child),
      describe_form(*c.op)));
}

/// Small integers in general position. The shapes are apart in one variant and overlap in another.
Case ordinary_case(const Subject& subject, int variant) {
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

[[noreturn]] void explain_silence(Process& child, const std::string& request, Seconds waited) {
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
                               request, waited.count(), quoted_log(child), hint));
}

std::unique_ptr<Process> spawn(const std::string& command) {
  return std::make_unique<Process>(Command{{"/bin/sh", "-c", command}, {kNoBacktrace}});
}

/// Only a program that fails on ordinary cases is badly set up. Any later failure is a finding.
std::unique_ptr<Process> start(const std::string& command, const Subject& subject,
                               Seconds timeout) {
  std::string complaint;
  for (const int variant : {0, 1}) {
    auto child = spawn(command);
    const Case c = ordinary_case(subject, variant);
    const std::string request = number_line(c);
    child->send(request + '\n');
    const auto line = child->read_line(startup_time(timeout));
    if (!line && !child->output_ended()) explain_silence(*child, request, startup_time(timeout));
    Answer answer = line ? parse_output(*line, c, *child)
                         : Answer{Outcome::crash, {}, {}, child->exit_description()};
    // A program that answers once and leaves has no loop, and that is no fault of its geometry.
    if (answer.outcome != Outcome::crash) {
      child->send(request + '\n');
      const auto again = child->read_line(startup_time(timeout));
      if (!again && !child->output_ended()) explain_silence(*child, request, startup_time(timeout));
      if (again) {
        parse_output(*again, c, *child);
        return child;
      }
      answer.message = "answered once and then " + child->exit_description();
    }
    complaint = fmt::format("the candidate {}, on the ordinary case '{}'{}", answer.message,
                            request, quoted_log(*child));
  }
  throw InputError(fmt::format(
      "{}\nhint: run {} by itself and type that line; it must answer every line until its input "
      "ends. 'nearhit new {} --lang python' writes a program that does",
      complaint, shell_word(command), name(subject.query)));
}

Language guess_language(const std::string& command) {
  const auto has = [&](std::string_view part) { return command.find(part) != std::string::npos; };
  if (has("python") || has(".py")) return Language::python;
  if (has("node") || has(".js") || has(".mjs")) return Language::js;
  return Language::other;
}

}  // namespace

Candidate program_candidate(const std::string& command, const Subject& subject, Seconds timeout) {
  const Protocol protocol{
      [=] { return start(command, subject, timeout); }, [=] { return spawn(command); },
      [](const Function& /*only*/, const Case& c) { return number_line(c); }, parse_output};
  const std::string label = printable(command, 200);
  return {{label, "--exec " + shell_word(command), "", guess_language(command), command},
          {{label, subject}},
          [=] { return connect(protocol, timeout); }};
}

}  // namespace nearhit::kit

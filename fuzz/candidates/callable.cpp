#include "candidates/callable.hpp"

#include <fmt/format.h>

#include "candidates/remote.hpp"
#include "cases/text.hpp"
#include "queries/answer_text.hpp"

namespace nearhit::kit {
namespace {

Answer parse_returned(const std::string& line, const Case& c, Process& /*child*/) {
  if (auto answer = parse_answer(*c.op, line)) return *answer;
  constexpr std::string_view kError = "error ";
  if (line.starts_with(kError))
    return {Outcome::crash, {}, {}, printable(line.substr(kError.size()), 600)};
  return {Outcome::crash,
          {},
          {},
          fmt::format("returned '{}', where the query takes: {}", printable(line, 200),
                      describe_form(*c.op))};
}

}  // namespace

Candidate callable_candidate(const std::string& expression, const std::string& command,
                             const Subject& subject, Seconds timeout) {
  const auto start = [=] {
    auto child = std::make_unique<Process>(Command{{"/bin/sh", "-c", command}, {kNoBacktrace}});
    // None of the function has run yet, so only a busy machine can delay this.
    if (child->read_line(Seconds(60)) == "ready") return child;
    throw std::runtime_error("no process could be started for the function" + quoted_log(*child));
  };
  const Protocol protocol{start, start,
                          [](const Function& /*only*/, const Case& c) { return number_line(c); },
                          parse_returned};
  const std::string label = printable(expression, 200);
  return {{label, expression, "", Language::callable}, {{label, subject}}, [=] {
            return connect(protocol, timeout);
          }};
}

}  // namespace nearhit::kit

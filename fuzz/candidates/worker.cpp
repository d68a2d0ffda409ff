#include "candidates/open.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/split.hpp>
#include <charconv>

#include "candidates/native.hpp"
#include "candidates/remote.hpp"
#include "cases/text.hpp"
#include "system/errors.hpp"

namespace nearhit::kit {
namespace {

constexpr std::string_view kRegisterHint =
    "hint: in C++, include <nearhit/candidate.hpp> and write NEARHIT_CANDIDATE(function); a shared "
    "library exports nearhit_function_at, as in <nearhit/abi.h>";

struct Started {
  std::unique_ptr<Process> process;
  std::vector<std::string> announcements;
};

Started start(const std::vector<std::string>& words, const std::string& label, Seconds timeout) {
  Started started{std::make_unique<Process>(
                      Command{words, {kNoBacktrace}, kRequestDescriptor, kReplyDescriptor}),
                  {}};
  Process& child = *started.process;
  while (const auto line = child.read_line(startup_time(timeout))) {
    if (*line == "ready") return started;
    started.announcements.push_back(*line);
  }
  const std::string ending = child.output_ended() ? child.exit_description() : "never became ready";
  throw InputError(fmt::format("{} did not start: it {}{}\n{}", label, ending, quoted_log(child),
                               kRegisterHint));
}

Function parse_announcement(const std::string& line, std::size_t index) {
  std::vector<std::string> fields;
  boost::split(fields, line, [](char c) { return c == '\t'; });
  fields.resize(6);
  const auto number = [&](int i) {
    return static_cast<uint32_t>(parse_number(fields[i]).value_or(0));
  };
  return read_function({number(0), number(1), fields[2].c_str(), fields[3].c_str(),
                        fields[4].c_str(), fields[5].c_str(), 0, 0, nullptr},
                       index);
}

std::string request_line(const Function& function, const Case& c) {
  fmt::memory_buffer line;
  const auto out = std::back_inserter(line);
  fmt::format_to(out, "{} {} {} {}", function.index, c.r, c.move.x, c.move.y);
  for (const Shape* shape : {&c.a, &c.b}) {
    fmt::format_to(out, " {} {}", shape->vertices.size(), shape->ring_ends.size());
    for (const std::uint32_t end : shape->ring_ends) fmt::format_to(out, " {}", end);
    for (const Point p : shape->vertices) fmt::format_to(out, " {} {}", p.x, p.y);
    fmt::format_to(out, " {}", shape->radius);
  }
  fmt::format_to(out, " {}", c.script.size());
  for (const nearhit_operation& op : plain_operations(c))
    fmt::format_to(out, " {} {} {}", op.verb, op.id, fmt::join(op.numbers, " "));
  return fmt::to_string(line);
}

Answer parse_reply(const std::string& line, const Case& c, Process& /*child*/) {
  if (line.starts_with("error "))
    return {Outcome::crash, {}, {}, "failed with " + printable(line.substr(6), 600)};
  constexpr std::size_t kHead = 4;  // the outcome, two flags and the count
  boost::container::small_vector<double, 2 * kHead> fields;
  const char* const end = line.data() + line.size();
  const char* at = line.data();
  for (; at < end; ++at) at = std::from_chars(at, end, fields.emplace_back()).ptr;
  if (at != end + 1 || fields.size() < kHead ||
      !(fields[0] >= 0 && fields[0] <= int{NEARHIT_OUTCOME_SKIP})) {
    throw InputError("the candidate wrote to descriptor 4, which carries its answers: '" +
                     printable(line, 200) + "'");
  }
  return read_answer(c, static_cast<uint32_t>(fields[0]), static_cast<std::size_t>(fields[3]),
                     std::span(fields.data(), fields.size()).subspan(kHead),
                     {fields[1] != 0, fields[2] != 0});
}

/// `folder` holds the program, and must last as long as anything can start it.
Candidate served(Identity identity, const std::vector<std::string>& words, Seconds timeout,
                 const std::shared_ptr<ScratchFolder>& folder) {
  const std::string label = identity.name;
  const auto spawn = [words, label, timeout, folder] {
    return start(words, label, timeout).process;
  };
  const Protocol protocol{spawn, spawn, request_line, parse_reply};
  Candidate candidate{
      std::move(identity), {}, [=] { return connect(protocol, timeout); }, words.back()};
  for (const std::string& line : start(words, label, timeout).announcements) {
    candidate.functions.push_back(
        at_place(label, [&] { return parse_announcement(line, candidate.functions.size()); }));
  }
  if (candidate.functions.empty()) {
    throw InputError(fmt::format("{} registers no function\n{}", label, kRegisterHint));
  }
  return candidate;
}

}  // namespace

Candidate source_candidate(const Compiled& compiled, Seconds timeout) {
  const Build& build = compiled.build;
  const Path program =
      link(compiled, "candidate",
           {"-Wl,--wrap=main", installed(Part::libraries) / "libnearhit_worker.a"});
  const std::string file = build.sources.front().string();
  Identity identity{printable(file), shell_word(file), describe(build)};
  if (!build.compiler.empty()) identity.arguments += " --compiler " + shell_word(build.compiler);
  if (!build.cxxflags.empty()) identity.arguments += " --cxxflags=" + shell_word(build.cxxflags);
  if (!build.ldflags.empty()) identity.arguments += " --ldflags=" + shell_word(build.ldflags);
  return served(identity, {program}, timeout, compiled.folder);
}

Candidate library_candidate(const Path& library, Seconds timeout) {
  return served({printable(library.string()), shell_word(library.string()), "", Language::c},
                {installed(Part::libraries) / "nearhit-loader", std::filesystem::absolute(library)},
                timeout, nullptr);
}

}  // namespace nearhit::kit

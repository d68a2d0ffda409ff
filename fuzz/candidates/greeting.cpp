// Finding a program's first answer behind the banner that it may print as it starts.
#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <span>
#include <utility>

#include "candidates/remote.hpp"
#include "cases/text.hpp"
#include "queries/answer_text.hpp"
#include "system/text.hpp"

namespace nearhit::kit {
namespace {

constexpr std::size_t kMostOpeningLines = 10000;
constexpr std::size_t kMostOpeningRequests = 5;

struct Opening {
  Process& child;
  const Operation& op;
  Seconds timeout;
  std::vector<std::string> lines{};
  std::size_t asked = 0;
};

bool hear(Opening& o, Seconds patience) {
  const auto line = o.child.listen(patience);
  if (!line) return false;
  if (o.lines.size() == kMostOpeningLines) refuse_extra_line(*line);
  o.lines.push_back(*line);
  return true;
}

/// Sends the text, and hears all that the program prints before it has read that.
bool hand_over(Opening& o, std::string_view text, Clock::time_point deadline) {
  o.child.send(text);
  while (!o.child.input_taken()) {
    if (!hear(o, Seconds(0.001)) && (o.child.output_ended() || Clock::now() > deadline))
      return false;
  }
  while (hear(o, Seconds(0))) {
  }
  return true;
}

/// The last line for each request.
std::span<const std::string> replies(const Opening& o) {
  return std::span(o.lines).last(std::min(o.asked, o.lines.size()));
}

const std::string* stray_reply(const Opening& o) {
  for (const std::string& line : replies(o)) {
    if (!program_answer(o.op, line)) return &line;
  }
  return nullptr;
}

/// How long a silence shows that the last line has come, where that line took `gap`.
Seconds telling_silence(const Opening& o, Seconds gap) {
  const Seconds next_answer = next_answer_time(gap, o.timeout);
  const auto is_plain = [&](const std::string& line) {
    return parse_answer(o.op, line).has_value();
  };
  if (o.lines.size() < o.asked) return startup_time(o.timeout);
  if (std::ranges::all_of(replies(o), is_plain)) return next_answer;
  // The same case gets the same reply, even if that is an error or in the wrong form.
  if (!boost::trim_copy(o.lines.back()).empty() && std::ranges::count(o.lines, o.lines.back()) > 1)
    return next_answer + Seconds(0.25);
  return stray_reply(o) == nullptr ? o.timeout : startup_time(o.timeout);
}

/// Sends the end of a request, and counts the lines that follow.
std::size_t ask_again(Opening& o, std::string_view text, Clock::time_point deadline) {
  const std::size_t before = o.lines.size();
  o.child.send(text);
  ++o.asked;
  auto since = Clock::now();
  for (Seconds patience = startup_time(o.timeout); since < deadline && hear(o, patience);) {
    const auto now = Clock::now();
    patience = telling_silence(o, now - std::exchange(since, now));
  }
  return o.lines.size() - before;
}

}  // namespace

std::optional<Answer> program_answer(const Operation& op, const std::string& line) {
  if (auto answer = parse_answer(op, line)) return answer;
  const std::string text = boost::trim_copy(line);
  if (boost::to_lower_copy(text.substr(0, text.find_first_of(" \t:"))) != "error")
    return std::nullopt;
  return Answer{Outcome::crash, {}, {}, "reported " + printable(text, 600)};
}

Greeting greet(Process& child, const Case& c, Seconds timeout) {
  const auto deadline = [&] {
    return Clock::now() + std::chrono::ceil<Clock::duration>(startup_time(timeout));
  };
  const std::string request = number_line(c) + '\n';
  Opening o{child, *c.op, timeout, {}, 1};
  // A plain loop reads on only when it has answered, and cannot answer an unfinished line. So once
  // it takes one more byte, its banner and its first answer are out, and nothing else is.
  if (!hand_over(o, request, deadline()) || !hand_over(o, request.substr(0, 1), deadline()))
    return {std::nullopt, o.lines};
  // A pipeline or a reading thread takes its input early, and needs more requests to fall in step.
  std::size_t fresh = ask_again(o, request.substr(1), deadline());
  const auto died_unanswered = [&] { return stray_reply(o) != nullptr && child.output_ended(); };
  while (fresh > 1 && o.asked < kMostOpeningRequests && !died_unanswered())
    fresh = ask_again(o, request, deadline());
  if (fresh == 0 || died_unanswered()) return {std::nullopt, o.lines};
  if (const std::string* stray = stray_reply(o)) return {*stray, o.lines};
  if (o.lines.size() < o.asked) return {std::nullopt, o.lines};
  if (fresh > 1) refuse_extra_line(o.lines.back());
  return {replies(o).front(), o.lines};
}

}  // namespace nearhit::kit

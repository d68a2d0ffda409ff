#include "candidates/remote.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cases/text.hpp"
#include "system/errors.hpp"

namespace nearhit::kit {
namespace {

/// Starting a process again is slow, so one call gives up after this many deaths.
constexpr int kMostDeaths = 48;

struct Session {
  Protocol protocol;
  Seconds timeout;
  std::unique_ptr<Process> process;
};

std::string_view trimmed(std::string_view text) {
  return text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
}

/// Sends all the cases at once. If the child dies or stalls, the last answer says so.
std::vector<Answer> exchange(Session& session, const Function& function,
                             std::span<const Case> cases, Manner manner) {
  if (!session.process) session.process = session.protocol.start();
  Process& child = *session.process;
  child.clear_log();
  for (const Case& c : cases) child.send(session.protocol.request(function, c, manner) + '\n');
  const Seconds patience = manner.impatient ? session.timeout / 10 : session.timeout;
  std::vector<Answer> answers;
  answers.reserve(cases.size());
  while (answers.size() < cases.size()) {
    if (const auto line = child.read_line(patience)) {
      answers.push_back(session.protocol.parse(*line, child));
      continue;
    }
    Answer death{
        Reply::hang, {}, fmt::format("gave no answer in {:g} s", session.timeout.count()), true};
    if (child.output_ended()) {
      death = {Reply::crash, {}, child.fate(), true};
      if (const std::string words = last_words(child.log()); !words.empty())
        death.message += ": " + words;
    }
    answers.push_back(death);
    session.process.reset();
    return answers;
  }
  if (!child.unread().empty()) {
    throw InputError(fmt::format(
        "the candidate printed more lines than it was given cases: '{}'\n"
        "hint: print exactly one line for each case, and anything else to standard error",
        printable(trimmed(child.unread().substr(0, child.unread().find('\n'))), 200)));
  }
  return answers;
}

/// After a death, the answers of a batch cannot be trusted: the child may have skipped a case, or
/// lost answers that it had not flushed. Asking one by one pins the blame on the right case.
std::vector<Answer> one_by_one(Session& session, const Function& function,
                               std::span<const Case> cases, Manner manner) {
  std::vector<Answer> answers(cases.size());
  int deaths = 0;
  for (std::size_t i = 0; i < cases.size() && deaths < kMostDeaths; ++i) {
    answers[i] = exchange(session, function, cases.subspan(i, 1), manner).front();
    if (answers[i].died) deaths += answers[i].reply == Reply::hang ? kMostDeaths : 1;
  }
  return answers;
}

std::vector<Answer> ask(Session& session, const Function& function, std::span<const Case> cases,
                        Manner manner) {
  if (cases.empty()) return {};
  std::vector<Answer> batch = exchange(session, function, cases, manner);
  const Answer& last = batch.back();
  // A hang is always tried again, since the machine may merely have been busy.
  const bool certain = cases.size() == 1 && (last.reply == Reply::crash || manner.impatient);
  if (!last.died || certain) return batch;
  std::vector<Answer> answers = one_by_one(session, function, cases, manner);
  const bool recurred = std::ranges::any_of(answers, &Answer::died);
  if (!recurred && last.reply == Reply::crash) answers[batch.size() - 1] = last;
  return answers;
}

}  // namespace

Ask connect(const Protocol& protocol, Seconds timeout) {
  return [session = std::make_shared<Session>(Session{protocol, timeout, nullptr})](
             const Function& function, std::span<const Case> cases, Manner manner) {
    return ask(*session, function, cases, manner);
  };
}

std::string last_words(std::string_view log) {
  log = trimmed(log);
  for (const std::string_view mark : {"runtime error: ", "SUMMARY: "}) {
    const std::size_t at = log.rfind(mark);
    if (at != std::string_view::npos) return printable(log.substr(at, log.find('\n', at) - at));
  }
  constexpr std::size_t kTail = 600;
  if (log.size() > kTail)
    log = log.substr(std::min(log.find('\n', log.size() - kTail) + 1, log.size()));
  return printable(log.substr(log.size() - std::min(log.size(), kTail)));
}

std::string quoted_log(const Process& process) {
  const std::string_view log = trimmed(process.log());
  return log.empty() ? "" : "\n" + printable(log, 4000);
}

}  // namespace nearhit::kit

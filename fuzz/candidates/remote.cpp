#include "candidates/remote.hpp"

#include "candidates/seams.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>

#include "system/errors.hpp"
#include "system/text.hpp"

namespace nearhit::kit {
namespace {

/// Starting a process again is slow, so one call gives up after this many deaths.
constexpr int kMostDeathsInACall = 48;

struct Session {
  Protocol protocol;
  Seconds timeout;
  std::unique_ptr<Process> process;
};

struct Batch {
  std::vector<Answer> answers;  // if the child died or stalled, the last one says so
  bool late = false;            // the answer that stalled did come in the end
};

/// Sends all the cases at once. After a timeout, it listens on for `grace`.
Batch exchange(Session& session, const Function& function, std::span<const Case> cases,
               CallOptions options, Seconds grace = {}) {
  Seconds patience = options.impatient ? session.timeout / 10 : session.timeout;
  if (options.alone) {
    session.process.reset();  // first, since copies may not run side by side
    session.process = session.protocol.spawn();
    patience = startup_time(session.timeout);
  }
  const bool started = !session.process;
  if (started) session.process = session.protocol.start();
  Process& child = *session.process;
  child.clear_log();
  const bool greeted = options.alone && session.protocol.first_reply;
  const auto first = greeted ? session.protocol.first_reply(child, cases.front()) : std::nullopt;
  for (const Case& c : cases.subspan(greeted ? 1 : 0))
    child.send(session.protocol.request(function, c) + '\n');
  const auto sent = Clock::now();
  Batch batch;
  batch.answers.reserve(cases.size());
  while (batch.answers.size() < cases.size()) {
    if (const auto line = greeted && batch.answers.empty() ? first : child.read_line(patience)) {
      batch.answers.push_back(session.protocol.parse(*line, cases[batch.answers.size()], child));
      continue;
    }
    Answer death{Outcome::hang,
                 {},
                 {},
                 fmt::format("gave no answer in {:g} s", session.timeout.count()),
                 true};
    if (child.output_ended()) {
      death = {Outcome::crash, {}, {}, child.exit_description(), true};
      if (const std::string words = last_words(child.log()); !words.empty())
        death.message += ": " + words;
    } else if (grace > Seconds(0)) {
      batch.late = child.read_line(grace).has_value();
    }
    batch.answers.push_back(death);
    session.process.reset();
    return batch;
  }
  if (!child.unread().empty()) refuse_extra_line(child.unread());
  // Had a banner passed for answers after all, the last true ones would come now.
  if (started && session.protocol.first_reply) {
    const Seconds pace = Seconds(Clock::now() - sent) / cases.size();
    if (const auto line = child.listen(next_answer_time(pace, session.timeout)))
      refuse_extra_line(*line);
  }
  return batch;
}

Answer exchange_one(Session& session, const Function& function, const Case& c,
                    CallOptions options) {
  return exchange(session, function, std::span(&c, 1), options).answers.front();
}

/// After a death, the answers of a batch cannot be trusted: the child may have skipped a case, or
/// lost answers that it had not flushed. Asking one by one pins the blame on the right case.
std::vector<Answer> one_by_one(Session& session, const Function& function,
                               std::span<const Case> cases, CallOptions options, bool only_late) {
  std::vector<Answer> answers(cases.size());
  int deaths = 0;
  for (std::size_t i = 0; i < cases.size() && deaths < kMostDeathsInACall; ++i) {
    Answer& answer = answers[i] = exchange_one(session, function, cases[i], options);
    if (answer.outcome == Outcome::hang && i > 0) {
      const Answer fresh = exchange_one(session, function, cases[i], {.impatient = true});
      answer.needs_history = !fresh.died;
      if (!fresh.died && only_late) answer = fresh;  // a pause, such as a garbage collection
    }
    if (answer.died) deaths += answer.outcome == Outcome::hang ? kMostDeathsInACall : 1;
  }
  return answers;
}

std::vector<Answer> ask(Session& session, const Function& function, std::span<const Case> cases,
                        CallOptions options) {
  if (cases.empty()) return {};
  const bool once = options.once || options.alone || (options.impatient && cases.size() == 1);
  // A busy machine only delays an answer, so listening on tells that from a hang.
  const Seconds grace = once ? Seconds(0) : std::max(2 * session.timeout, Seconds(2));
  const Batch batch = exchange(session, function, cases, options, grace);
  const Answer& last = batch.answers.back();
  if (!last.died || once || (cases.size() == 1 && last.outcome == Outcome::crash))
    return batch.answers;
  std::vector<Answer> answers = one_by_one(session, function, cases, options, batch.late);
  if (!batch.late && std::ranges::none_of(answers, &Answer::died))
    (answers[batch.answers.size() - 1] = last).needs_history = true;
  return answers;
}

}  // namespace

Ask connect(const Protocol& protocol, Seconds timeout) {
  return also_merged([session = std::make_shared<Session>(Session{protocol, timeout, nullptr})](
                         const Function& function, std::span<const Case> cases,
                         CallOptions options) { return ask(*session, function, cases, options); });
}

void refuse_extra_line(std::string_view line) {
  throw InputError(
      fmt::format("the candidate printed more lines than it was given cases: '{}'\n"
                  "hint: print exactly one line for each case, and anything else to standard error",
                  printable(line.substr(0, line.find_first_of("\r\n")), 200)));
}

std::string quoted_log(const Process& process) {
  const std::string log = boost::trim_right_copy(process.log());
  return log.empty() ? "" : "\n" + printable(log, 4000);
}

}  // namespace nearhit::kit

// Asking a child process, which may crash, hang or print at any moment.
#pragma once

#include <memory>

#include "candidates/candidate.hpp"
#include "system/process.hpp"

namespace nearhit::kit {

/// For a child's environment. Only a panic's message is shown, and Rust's backtraces are slow.
inline constexpr const char* kNoBacktrace = "RUST_BACKTRACE=0";

/// How to talk to one kind of child. Each member may throw InputError.
struct Protocol {
  /// A process that has shown that it can answer.
  std::function<std::unique_ptr<Process>()> start;
  /// One that has been asked nothing, and so may still be starting.
  std::function<std::unique_ptr<Process>()> spawn;
  std::function<std::string(const Function&, const Case&)> request;
  std::function<Answer(const std::string& line, const Case&, Process&)> parse;
  /// For a child that may print a banner: asks a spawned one its first case, and returns the reply.
  std::function<std::optional<std::string>(Process&, const Case&)> first_reply{};
};

/// `timeout` is how long one answer may take.
Ask connect(const Protocol& protocol, Seconds timeout);

/// How long a child may take to start.
inline Seconds startup_time(Seconds timeout) { return std::max(5 * timeout, Seconds(5)); }

/// How long to listen for an answer that may be on its way, where the last one took `pace`.
inline Seconds next_answer_time(Seconds pace, Seconds timeout) {
  return std::min(2 * pace, timeout) + Seconds(0.01);
}

/// Throws InputError for a line that no case accounts for.
[[noreturn]] void refuse_extra_line(std::string_view line);

/// The child's own words, set off for an error message, or "".
std::string quoted_log(const Process& process);

/// The lines of a dead process's log that best say why it died, without the stack trace.
std::string last_words(std::string_view log);

/// A line of a program's output as an answer, which may be 'error MESSAGE'.
std::optional<Answer> program_answer(const Operation& op, const std::string& line);

struct Greeting {
  /// The first answer, or a line that stands where one was due. None if the program died or
  /// stalled.
  std::optional<std::string> reply;
  std::vector<std::string> printed;
};

/// Asks a new process about `c`, twice or more, until it answers in step. A banner may look like an
/// answer, so the replies are counted from the end. Throws InputError if there are too many.
Greeting greet(Process& child, const Case& c, Seconds timeout);

}  // namespace nearhit::kit

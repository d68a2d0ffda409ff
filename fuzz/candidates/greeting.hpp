// Finding a program's first answer behind the banner that it may print as it starts.
#pragma once

#include "cases/case.hpp"
#include "queries/answer.hpp"
#include "system/process.hpp"

namespace nearhit::kit {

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

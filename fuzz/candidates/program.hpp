#pragma once

#include "candidates/candidate.hpp"
#include "system/process.hpp"

namespace nearhit::kit {

/// A shell command that reads a case a line and prints an answer a line. Whether it starts shows
/// when it is first asked. Its first, ordinary case is one that `subject` covers.
Candidate program_candidate(const std::string& command, Language language, const Subject& subject,
                            Seconds timeout);

/// A Python function, which the package serves through `command`. That prints "ready", and then
/// answers as any program does. The set-up is the package's and not the user's, so every failure
/// from then on is a finding. `expression` is how the user's code would name the function.
Candidate callable_candidate(const std::string& expression, const std::string& command,
                             const Subject& subject, Seconds timeout);

}  // namespace nearhit::kit

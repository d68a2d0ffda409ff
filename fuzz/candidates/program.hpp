#pragma once

#include "candidates/candidate.hpp"
#include "system/process.hpp"

namespace nearhit::kit {

/// A shell command that reads a case a line and prints an answer a line. Whether it starts shows
/// when it is first asked. Its first, ordinary case is one that `subject` covers.
Candidate program_candidate(const std::string& command, Language language, const Subject& subject,
                            Seconds timeout);

}  // namespace nearhit::kit

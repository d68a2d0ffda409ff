// Native code in a child process: a C++ source file or a shared library.
#pragma once

#include "candidates/candidate.hpp"
#include "candidates/compile.hpp"

namespace nearhit::kit {

Candidate source_candidate(const Compiled& compiled, Seconds timeout);
Candidate library_candidate(const Path& library, Seconds timeout);

}  // namespace nearhit::kit

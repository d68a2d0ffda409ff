// Builds a candidate for a campaign: with clang, coverage feedback, ASan and UBSan.
#pragma once

#include "candidates/open.hpp"

namespace nearhit::kit {

struct Instrumented {
  /// The same object code in a child process, for judging and shrinking what the fuzzer finds.
  Candidate candidate;
  Path fuzzer;  // lasts as long as the candidate
  std::vector<double> constants;
};

/// Throws InputError, saying what to install if clang or its runtime is missing.
Instrumented instrument(const Request& request);

/// The numbers that LLVM assembly compares or computes with, and the roots of those that are
/// squares.
std::vector<double> harvest_constants(std::string_view assembly);

}  // namespace nearhit::kit

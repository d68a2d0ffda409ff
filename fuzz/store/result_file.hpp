// result.json: the findings for people and scripts, then the evidence that a merge needs.
#pragma once

#include "check/result.hpp"
#include "system/files.hpp"

namespace nearhit::kit {

std::string result_text(const Result& result);

/// cases.jsonl: each finding's counterexample.
std::string counterexamples_text(const Result& result);

/// Throws InputError, naming the file, if it is damaged or from a newer format.
Result read_result(const Path& path);

}  // namespace nearhit::kit

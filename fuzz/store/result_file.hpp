// result.json: the findings for people and scripts, then the evidence that a merge needs.
#pragma once

#include "check/result.hpp"
#include "system/files.hpp"
#include "system/json.hpp"

namespace nearhit::kit {

Json to_json(const Result& result);

/// The case, and all that `play` needs to show it as a finding.
Json counterexample_json(const FunctionResult& owner, const Finding& finding);

/// cases.jsonl: each finding's counterexample.
std::string counterexamples_text(const Result& result);

/// Throws InputError, naming the file, if it is damaged or from a newer format.
Result read_result(const Path& path);

}  // namespace nearhit::kit

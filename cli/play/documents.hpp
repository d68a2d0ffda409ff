// What the page opens: a list of cases and scenes, each as JSON. Bad input throws InputError.
#pragma once

#include "cases/json.hpp"
#include "check/result.hpp"

namespace nearhit::cli {

/// A scene, one case, or a case on each line. A case keeps what a report says about it.
kit::Json documents_in(const std::string& text, const std::string& source);

kit::Json counterexamples_in(const kit::Result& result);

/// For each function, a case that has no shapes yet.
kit::Json blank_cases(const kit::Candidate& candidate);

/// Removes the cases that have too many vertices to drag. Returns a note on them, or "".
std::string leave_out_large(kit::Json& documents);

}  // namespace nearhit::cli

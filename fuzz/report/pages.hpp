// The report folder.
#pragma once

#include "check/result.hpp"
#include "system/files.hpp"

namespace nearhit::kit {

/// Throws InputError now, and not after the run, if a report cannot go there or would replace a
/// file that is not part of one.
/// Nor may the report replace `kept`.
void check_report_folder(const Path& folder, const Path& kept = {});

/// Writes index.html, result.json, cases.jsonl, junit.xml and summary.md: all of them or none.
void write_report(const Path& folder, const Result& result);

}  // namespace nearhit::kit

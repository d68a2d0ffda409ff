#pragma once

#include "check/baseline.hpp"
#include "system/files.hpp"

namespace nearhit::kit {

std::string baseline_text(const Baseline& baseline);

/// Throws InputError, naming the file, if it is damaged or from a newer format.
Baseline read_baseline(const Path& path);

}  // namespace nearhit::kit

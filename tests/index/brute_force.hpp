// Every call of the index and of the joins against a loop over the single calls, for RapidCheck and
// libFuzzer. Which shape comes first is put to the oracle.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "general/samples.hpp"

namespace nearhit::general {

inline constexpr std::array<std::string_view, 10> kIndexChecks{
    "within", "nearest", "ray_cast", "shape_cast", "step",
    "joins",  "locate",  "changes",  "k_nearest",  "features"};

/// Draws a scene, a precision and a floating-point mode. Returns what differs, with the scene, or
/// "".
std::string index_difference(std::string_view check, Random& random);

}  // namespace nearhit::general

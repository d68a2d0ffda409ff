// Scenes as text, for text.hpp.
#pragma once

#include "cases/case.hpp"

namespace nearhit::kit {

/// "insert 0: box (1, 1)-(5, 5)"
std::string describe(const Action& action);
/// An action on each line. The middle of a long script is only counted.
std::string describe_scene(const Case& c);

std::string scene_line(const Case& c);
/// Throws InputError.
Case parse_scene_line(const Query& query, Precision precision, std::string_view line);

}  // namespace nearhit::kit

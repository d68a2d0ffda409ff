#pragma once

#include "judge/scenes.hpp"

namespace nearhit::kit {

/// "left out item 3, which reaches 2 into the query box"
std::string blame_words(const Case& c, const Blame& blame);

/// The kinds of scene that the contract leaves out.
std::vector<std::string> scenes_left_out(const Subject& subject);

}  // namespace nearhit::kit

// Which scenes a contract admits.
#pragma once

#include "cases/contract.hpp"
#include "cases/scene.hpp"

namespace nearhit::kit {

// The proportions of a game. Under --range full, a scene may have any size.
inline constexpr double kLeastInScene = 0.5;  // of a world, a mover and r
inline constexpr double kWidestWorld = 2048;
inline constexpr double kWidestMover = 64;

/// Its operations, its obstacles and its proportions. The scene is valid.
bool admits_scene(const Contract& contract, const Case& c);

/// Those among `wanted` that the action has, when it comes after those items.
Breaches action_breaches(const Case& c, const Items& items, const Action& action, Breaches wanted);
Breaches scene_breaches(const Case& c, Breaches wanted);

bool has_plain_world(const Case& c);
/// In the mover's least widths.
double longest_move(const Case& c);

}  // namespace nearhit::kit

// How a scene's movers move. A circle and a body differ only in the library's call.
#pragma once

#include "motion/scene.hpp"

namespace nearhit::cli {

/// The mover's shape at a position. It is rounded, and so is no test of a body.
kit::Shape placed(const SceneMover& mover, Point position);

/// Bumps the mover out of the obstacles that it starts on. False, with no change, if it has no
/// room.
bool bump_out(const Scene& scene, SceneMover& mover);

/// Bumps each mover out, and returns a note for each that moved. Throws InputError if one cannot.
std::vector<std::string> depenetrate(Scene& scene);

struct Moved {
  StepStatus status;
  std::vector<Touch> touches;
};

/// Adds gravity to the velocity of a mover that has been bumped out, and steps it. Its path runs
/// through the touches' centres. Throws InputError if it would pass the largest number.
Moved step_mover(Scene& scene, std::size_t number);

}  // namespace nearhit::cli

// The scene file. Bad input throws InputError, which names the item and the cause.
#pragma once

#include <nearhit/nearhit.hpp>
#include <vector>

#include "cases/json.hpp"

namespace nearhit::cli {

struct Scene {
  std::vector<kit::Shape> shapes;
  Index index;  // of those
  std::vector<Mover> movers;
  StepRules rules;
};

Scene scene_from_json(const kit::Json& value);
kit::Json to_json(const Mover& mover);

/// Bumps each mover out of the obstacles that it starts on, and returns a note for each that moved.
std::vector<std::string> depenetrate(Scene& scene);

/// Steps one mover of a depenetrated scene, and gives the corners of its path after the start.
Step step_mover(Scene& scene, std::size_t mover, std::vector<Point>* corners);

}  // namespace nearhit::cli

// The scene file. Bad input throws InputError, which names the item and the cause.
#pragma once

#include <nearhit/nearhit.hpp>
#include <vector>

#include "cases/json.hpp"

namespace nearhit::cli {

/// The layers of a scene's obstacles.
inline constexpr std::uint32_t kSolid = 1, kOneWay = 2;

/// A circle, which stays clear of the obstacles, or a body, which may touch them.
struct SceneMover {
  kit::Shape shape;  // about the position, which is a circle's centre
  Point position, velocity;
  bool is_body;
};

struct Scene {
  std::vector<kit::Shape> shapes;
  Index index;  // of those
  std::vector<SceneMover> movers;
  StepRules rules;
  Point gravity{-0.0, -0.0};          // which changes no number
  std::vector<std::string> warnings;  // of keys that were ignored
};

Scene scene_from_json(const kit::Json& value);
kit::Json to_json(const SceneMover& mover);

}  // namespace nearhit::cli

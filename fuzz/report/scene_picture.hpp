// What there is to see of a scene, for a report's drawing and for `play`.
#pragma once

#include "judge/scenes.hpp"

namespace nearhit::kit {

struct Piece {
  Shape shape;
  std::string role;  // its classes in drawing.css
  std::string label{};
  double reach = 0;
  std::optional<std::size_t> action{};  // that it comes from
};

struct Arrow {
  Point from, to;
  std::string role;
};

struct ScenePicture {
  std::vector<Piece> pieces{};  // from the lowest to the topmost
  std::vector<Arrow> arrows{};
  Box field{};                                             // that is worth showing
  std::vector<std::pair<std::string, std::string>> key{};  // each role's meaning
  std::string said{}, truth{};                             // in a few words
};

/// The scene at the operation that is to blame, or else at its last question or move.
ScenePicture picture_of(const Case& c, const Answer& said, const Contract& contract);

}  // namespace nearhit::kit

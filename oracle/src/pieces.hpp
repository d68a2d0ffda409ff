// Two shapes laid over each other: their edges, cut wherever another edge meets them, and what lies
// on each side of such a piece.
#pragma once

#include "gap.hpp"

namespace nearhit::oracle {

/// From one cut to the next, in the direction of its edge. An edge of no length is one piece.
struct Piece {
  Vertex from, to, middle;
};
std::vector<Piece> pieces_of(const Edge& edge, const ExactShape& a, const ExactShape& b);

/// Whether a shape's inside lies to the left and to the right of a piece.
struct Sides {
  bool left, right;
  int edges;  // of the shape, that the piece lies on

  [[nodiscard]] bool holds_piece() const { return left || edges > 0; }
};
Sides sides_of(const Piece& piece, const ExactShape& shape);

}  // namespace nearhit::oracle

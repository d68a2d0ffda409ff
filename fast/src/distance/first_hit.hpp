// When a moving shape first comes within reach of another.
#pragma once

#include <optional>

#include "../exact/values.hpp"
#include "../shapes/edges.hpp"

namespace nearhit::detail {

/// A translation by t * direction, for t from 0 to 1 if it ends, and otherwise from 0 up.
struct Travel {
  Point direction;
  Reach reach;
  bool ends;
};

struct Hit {
  Wide t;
  Vector<Wide> normal;    // out of the shape that stands still, of any length but zero
  Segment moving, still;  // the vertex and the edge, or two vertices, that touch, as at t = 0
  int rank = 0;           // of two at nearly the same t, the lower has the better normal
};

/// Whether there is a hit is exact, and t is within a relative 2^-54 of the first. The cores must
/// start out of reach, and the one that moves must be bounded.
std::optional<Hit> first_hit(const Edges& moving, const Travel& travel,
                             const Edges& still) noexcept;

}  // namespace nearhit::detail

// How a call that answers with a point, a move or a time ends.
#pragma once

#include <cstdint>

namespace nearhit {

/// Hit or miss is exact. Only the numbers round.
enum class HitStatus : std::uint8_t {
  miss,
  hit,
  out_of_range,  // a hit, whose numbers the precision cannot hold
  not_convex,    // from a call that takes convex shapes, whether or not the shapes collide
  invalid,       // a shape or the move is invalid
};

}  // namespace nearhit

// A closed room of zero-width walls that ends in a sharp wedge, and movers that bounce in it.
#pragma once

#include <nearhit/motion.hpp>
#include <string>

#include "generate/choices.hpp"

namespace nearhit::kit {

struct RoomRun {
  std::uint64_t steps = 0, hits = 0, capped = 0;
  std::string fault;  // the first overlap, escape or stall, or ""
};

/// One mover in one room, for that many steps. The oracle checks where each step ends and its first
/// legs, and the library's exact test the others, of which there can be a thousand.
RoomRun run_in_a_room(Choices& choices, std::uint64_t steps);

}  // namespace nearhit::kit

// Scenes of every sort in turn, for one kind of body in one precision.
#pragma once

#include <map>

#include "stage.hpp"

namespace nearhit::bodies {

struct Soak {
  struct Fault {
    std::uint64_t count = 0;
    std::string shortest;  // of its scenes
  };
  Counts counts;
  std::map<std::string, Fault> faults;
};

/// Stops after the scene that reaches that many steps.
Soak soak(Kind body, bool floats, std::uint64_t steps, std::uint64_t seed);

}  // namespace nearhit::bodies

#include "soak.hpp"

#include "scenes.hpp"

namespace nearhit::bodies {

Soak soak(Kind body, bool floats, std::uint64_t steps, std::uint64_t seed) {
  constexpr std::array kScenes{
      walk,           aim_at_seams,    sink,        rattle_in_a_room, start_buried,
      roam_the_range, fit_a_gap,       fill_a_cell, rest_on_one_way,  pass_one_way,
      walk,           rattle_in_a_room};
  Soak result;
  for (std::uint64_t i = 0; result.counts.steps < steps; ++i) {
    Draw draw((seed << 36U) + (i << 4U) + static_cast<std::uint64_t>(body), floats, body);
    try {
      kScenes[i % kScenes.size()](draw, result.counts);
    } catch (const Breach& breach) {
      auto& [count, shortest] = result.faults[breach.what];
      if (count++ == 0 || breach.scene.size() < shortest.size()) shortest = breach.scene;
    }
  }
  return result;
}

}  // namespace nearhit::bodies

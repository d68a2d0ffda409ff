// A long seeded run: body_soak [STEPS [SEED]], for each kind of body in each precision.
#include <iostream>

#include "soak.hpp"

int main(int argc, char** argv) {
  using namespace nearhit::bodies;
  const std::uint64_t steps = argc > 1 ? std::stoull(argv[1]) : 1'000'000;
  const std::uint64_t seed = argc > 2 ? std::stoull(argv[2]) : 1;
  bool is_sound = true;
  for (const Kind body : kBodyKinds) {
    for (const bool floats : {true, false}) {
      const auto [counts, faults] = soak(body, floats, steps, seed);
      std::uint64_t total = 0;
      for (const auto& [what, fault] : faults) {
        std::cerr << "== " << what << ", " << fault.count << " times, in "
                  << (floats ? "floats" : "doubles") << ":\n"
                  << fault.shortest;
        total += fault.count;
      }
      std::cout << shape_info(body).name << (floats ? " f32: " : " f64: ") << counts.steps
                << " steps, " << counts.hits << " hits, " << counts.pushed_out << " pushed out, "
                << counts.no_room << " with no room, " << counts.capped << " capped; " << total
                << " scenes had a fault" << std::endl;
      is_sound &= total == 0;
    }
  }
  return is_sound ? 0 : 1;
}

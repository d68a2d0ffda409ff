// Holds pairs, groups and the index to brute force with the oracle. The bytes are the generator's
// choices.
#include <cstdio>
#include <cstdlib>

#include "bulk/neighbours_check.hpp"
#include "support/tape.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace nearhit::kit;
  const std::vector<std::uint64_t> tape = tape_of({data, size});
  Choices choices(tape.back() + tape.front(), tape);
  const SegmentSet set = draw_set(choices, 48);
  const std::string difference =
      first_difference(set, all_modes()[choices.below(all_modes().size())]);
  if (difference.empty()) return 0;
  std::fprintf(stderr, "%s differ from brute force, with r = %.17g\n", difference.c_str(), set.r);
  for (const auto& [a, b] : set.segments)
    std::fprintf(stderr, "%.17g,%.17g,%.17g,%.17g\n", a.x, a.y, b.x, b.y);
  std::abort();
}

// Holds one promise of distance.hpp or motion.hpp to the oracle: the one that the program's name
// ends with, or else the one that the input picks.
#include <cstdio>
#include <cstdlib>

#include "motion/promises.hpp"
#include "support/tape.hpp"

namespace {
const nearhit::kit::Promise* chosen = nullptr;
}

extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** words) {
  for (const nearhit::kit::Promise& promise : nearhit::kit::promises()) {
    if (std::string_view(**words).ends_with(promise.name)) chosen = &promise;
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace nearhit::kit;
  const std::vector<std::uint64_t> tape = tape_of({data, size});
  Choices choices(tape.back() + tape.front(), tape);
  const Promise& promise =
      chosen != nullptr ? *chosen : promises()[choices.below(promises().size())];
  const Trial trial = draw_trial(choices, promise);
  const std::string breach(promise.breach(trial));
  if (breach.empty()) return 0;
  std::fprintf(stderr, "%s: %s: %s\n", std::string(promise.name).c_str(), breach.c_str(),
               describe(trial).c_str());
  std::abort();
}

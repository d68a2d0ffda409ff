#include "soak.hpp"

namespace nearhit::bodies {
namespace {

TEST(Bodies, KeepEveryPromiseInAShortSoak) {
  for (const Kind body : kBodyKinds) {
    for (const bool floats : {true, false}) {
      const auto [counts, faults] = soak(body, floats, 10'000, 1);
      for (const auto& [what, fault] : faults)
        ADD_FAILURE() << what << (floats ? " in floats\n" : " in doubles\n") << fault.shortest;
      EXPECT_GT(counts.hits, counts.steps / 4);
      EXPECT_GT(counts.pushed_out, 10 * counts.no_room);
    }
  }
}

}  // namespace
}  // namespace nearhit::bodies

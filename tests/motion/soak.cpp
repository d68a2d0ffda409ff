// Long seeded runs of the promises, and of the room with a wedge: soak [CASES [SEED [ULPS [NAME]]]]
#include <fmt/format.h>

#include <map>

#include "motion/promises.hpp"
#include "motion/room.hpp"

int main(int argc, char** argv) {
  using namespace nearhit::kit;
  const auto number = [&](int i, std::uint64_t otherwise) {
    return i < argc ? std::stoull(argv[i]) : otherwise;
  };
  const std::uint64_t cases = number(1, 1'000'000);
  std::uint64_t total = 0;
  for (const Promise& promise : promises()) {
    if (argc > 4 && promise.name != argv[4]) continue;
    std::map<std::string_view, std::uint64_t> breaches;
    std::uint64_t broken = 0;
    for (std::uint64_t i = 0; i < cases; ++i) {
      Choices choices(mix(mix(number(2, 1)) + i));
      Trial trial = draw_trial(choices, promise);
      trial.ulps = static_cast<int>(number(3, 0));
      const std::string_view breach = promise.breach(trial);
      if (breach.empty()) continue;
      ++broken;
      if (breaches[breach]++ < 3) fmt::print("  {}: {}\n", breach, describe(trial));
    }
    fmt::print("{}: {} of {} cases broke a promise\n", promise.name, broken, cases);
    std::fflush(stdout);
    total += broken;
  }
  if (argc > 4 && std::string_view(argv[4]) != "room") return total == 0 ? 0 : 1;
  Choices choices(number(2, 1));
  RoomRun sum;
  while (sum.steps < cases) {
    const RoomRun run = run_in_a_room(choices, 500);
    sum = {sum.steps + run.steps, sum.hits + run.hits, sum.capped + run.capped, ""};
    if (!run.fault.empty()) fmt::print("  {}\n", run.fault);
    total += run.fault.empty() ? 0 : 1;
  }
  fmt::print("room: {} steps, {} hits, {} steps capped\n", sum.steps, sum.hits, sum.capped);
  return total == 0 ? 0 : 1;
}

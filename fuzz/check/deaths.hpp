// Going on past the hangs and crashes that a baseline accepts.
#pragma once

#include "judge/diagnose.hpp"

namespace nearhit::kit {

/// A case that has all the traits of one of these is not asked.
using Deadly = std::vector<Traits>;

bool is_deadly(const Deadly& deadly, const Case& c);

/// The kinds of case on which the function dies, from the first `cases` of that seed.
Deadly find_deadly(const Ask& ask, const Function& function, std::uint64_t seed,
                   std::uint64_t cases);

/// A death's share of kMostDeaths, after which a function's run stops.
inline constexpr std::uint64_t kMostDeaths = 2000;
std::uint64_t death_toll(const Answer& answer, bool accepted);

/// Asks as `ask` does, but skips the deadly cases, waits only briefly for an answer, and goes on
/// after a death. A case that is asked `alone` gets all the usual patience.
std::vector<Answer> ask_past_deaths(const Ask& ask, const Function& function, const Deadly& deadly,
                                    std::span<const Case> cases, CallOptions options);

}  // namespace nearhit::kit

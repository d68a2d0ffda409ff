// What a failure needs, learnt by asking the candidate about its neighbours.
#pragma once

#include "judge/judge.hpp"
#include "judge/traits.hpp"

namespace nearhit::kit {

enum class Cause : std::uint8_t {
  general,  // it survives a jitter into general position
  scale,    // a power of two cures it, which no scale-free formula would notice
  special,  // a jitter cures it
};
inline constexpr std::array<std::string_view, 3> kCauseNames{"general", "scale", "special"};

struct Diagnosis {
  Case c;
  Answer answer;
  Failure failure;
  Traits traits{};
  Cause cause = Cause::general;
  bool unstable = false;  // another rounding mode changes the answer
};

/// Fills in the traits, cause and stability. Each result depends on its own case alone.
void diagnose(const Ask& ask, const Function& function, std::span<Diagnosis> failures);

/// Asks about one case. Nothing if the answer is allowed.
std::optional<Diagnosis> examine(const Ask& ask, const Function& function, const Case& c,
                                 Manner manner = {});

}  // namespace nearhit::kit

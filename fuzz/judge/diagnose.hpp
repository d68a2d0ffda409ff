// What a failure needs, learnt by asking the candidate about its neighbours.
#pragma once

#include "judge/judge.hpp"
#include "judge/traits.hpp"

namespace nearhit::kit {

enum class Cause : std::uint8_t {
  general,  // it survives a jitter into general position
  scale,    // a power of two cures it, which no scale-free formula would notice
  special,  // a jitter cures it
  history,  // asked again, the case gets another answer, so no probe means anything
};
inline constexpr std::array<std::string_view, 4> kCauseNames{"general", "scale", "special",
                                                             "earlier-calls"};

struct Diagnosis {
  Case c;
  oracle::Pair pair;
  Answer answer;
  Failure failure;
  Traits traits{};
  Cause cause = Cause::general;
};

/// The answer as a failure with no diagnosis yet, or nothing if it is allowed.
std::optional<Diagnosis> judge(const Case& c, const Answer& answer, const Contract& contract);

/// The case at the largest ordinary scale that the contract covers, where an absolute epsilon
/// vanishes.
Case at_top_scale(const Case& c, const Contract& contract);

/// Reviews the verdicts, and fills in the traits and the cause.
void diagnose(const Ask& ask, const Function& function, std::span<Diagnosis> failures);

/// Asks about one case. Nothing if the answer is allowed.
std::optional<Diagnosis> examine(const Ask& ask, const Function& function, const Case& c);

}  // namespace nearhit::kit

// The child's side of a native candidate.
//
// It speaks on descriptors of its own, so the candidate may print what it likes. The protocol is
// private: both sides come from one build.
//
// First comes a line for each function, with tabs between the fields of nearhit_function, and then
// "ready". A request is "FUNCTION R DX DY", then for each shape its counts of points and
// of rings, its ring ends, its coordinates and its radius, and then a count of operations and their
// members. A reply is "error MESSAGE", or "OUTCOME INEXACT OUT_OF_RANGE COUNT" and the numbers.
#pragma once

#include <nearhit/abi.h>

#include <cfenv>
#include <span>

namespace nearhit::kit {

inline constexpr int kRequestDescriptor = 3;
inline constexpr int kReplyDescriptor = 4;

/// One call of native code, with the floating-point evidence that the judge needs.
struct NativeResult {
  const char* error;  // null if it answered
  nearhit_long_answer answer;
  bool inexact, out_of_range;
};

/// None if a long answer does not say where they are.
inline std::span<const double> numbers_of(const nearhit_long_answer& answer) {
  const auto& [outcome, count, few] = answer.head;
  const double* numbers = count <= std::size(few) ? few : answer.numbers;
  return {numbers, outcome == NEARHIT_OUTCOME_HIT && numbers != nullptr ? count : 0};
}

/// `mode` is the floating-point environment that the candidate's program starts with. The default
/// one is back in force afterwards, whatever the candidate did to it.
inline NativeResult call_native(const nearhit_function& head, const nearhit_case& input,
                                const std::fenv_t* mode) {
  const auto& function = reinterpret_cast<const nearhit_function_v2&>(head);
  nearhit_long_answer answer{{UINT32_MAX, 0, {}}, nullptr};
  std::fesetenv(mode);
  std::feclearexcept(FE_ALL_EXCEPT);
  const char* error = function.call(function.context, &input, &answer.head);
  const int raised = std::fetestexcept(FE_ALL_EXCEPT);
  std::fesetenv(FE_DFL_ENV);
  if (error == nullptr && answer.head.outcome > NEARHIT_OUTCOME_SKIP)
    error = "stored no valid outcome";
  return {error, answer, (raised & FE_INEXACT) != 0, (raised & (FE_OVERFLOW | FE_UNDERFLOW)) != 0};
}

using Entry = const nearhit_function* (*)(uint32_t);

/// Answers until the requests end, and returns an exit status.
int serve(Entry entry);

}  // namespace nearhit::kit

// One call of native code, with the floating-point evidence that the judge needs.
#pragma once

#include <nearhit/abi.h>

#include <cfenv>
#include <span>

namespace nearhit::kit {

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

}  // namespace nearhit::kit

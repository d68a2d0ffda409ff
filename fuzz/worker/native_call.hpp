// One call of native code, with the floating-point evidence that the judge needs.
#pragma once

#include <nearhit/abi.h>

#include <cfenv>

namespace nearhit::kit {

/// An entry of either version as one of version 2. It must have passed `read_function`.
inline nearhit_function_v2 adapted(const nearhit_function& head) {
  if (head.abi_version == NEARHIT_ABI_VERSION_2)
    return reinterpret_cast<const nearhit_function_v2&>(head);
  const auto call = [](const void* context, const nearhit_case* input, nearhit_answer* answer) {
    double hit = -1;
    const char* error = static_cast<const nearhit_function*>(context)->call(
        input->a.numbers, input->b.numbers, input->r, &hit);
    if (error == nullptr && hit != 0 && hit != 1) error = "stored an answer that is not 0 or 1";
    answer->outcome = hit == 1 ? NEARHIT_OUTCOME_HIT : NEARHIT_OUTCOME_MISS;
    return error;
  };
  return {head, call, &head};
}

struct NativeResult {
  const char* error;  // null if it answered
  nearhit_answer answer;
  bool inexact, out_of_range;
};

/// `mode` is the floating-point environment that the candidate's program starts with. The default
/// one is back in force afterwards, whatever the candidate did to it.
inline NativeResult call_native(const nearhit_function_v2& function, const nearhit_case& input,
                                const std::fenv_t* mode) {
  nearhit_answer answer{UINT32_MAX, 0, {}};
  std::fesetenv(mode);
  std::feclearexcept(FE_ALL_EXCEPT);
  const char* error = function.call(function.context, &input, &answer);
  const int raised = std::fetestexcept(FE_ALL_EXCEPT);
  std::fesetenv(FE_DFL_ENV);
  if (error == nullptr && answer.outcome > NEARHIT_OUTCOME_SKIP) error = "stored no valid outcome";
  return {error, answer, (raised & FE_INEXACT) != 0, (raised & (FE_OVERFLOW | FE_UNDERFLOW)) != 0};
}

}  // namespace nearhit::kit

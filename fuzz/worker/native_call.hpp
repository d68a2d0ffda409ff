// One call of native code, with the floating-point evidence that the judge needs.
#pragma once

#include <nearhit/abi.h>

#include <cfenv>

namespace nearhit::kit {

struct NativeResult {
  const char* error;  // null if it answered
  bool hit, inexact, out_of_range;
};

/// `values` holds both shapes and then r, which is 0 if the query has none. `mode` is the
/// floating-point environment that the candidate's program starts with. The default one is back in
/// force afterwards, whatever the candidate did to it.
inline NativeResult call_native(const nearhit_function& function, const double* values,
                                const std::fenv_t* mode, int rounding) {
  double answer = -1;
  const double* second = values + function.count_a;
  std::fesetenv(mode);
  if (rounding != FE_TONEAREST) std::fesetround(rounding);
  std::feclearexcept(FE_ALL_EXCEPT);
  const char* error = function.call(values, second, second[function.count_b], &answer);
  const int raised = std::fetestexcept(FE_ALL_EXCEPT);
  std::fesetenv(FE_DFL_ENV);
  if (error == nullptr && answer != 0 && answer != 1) error = "stored an answer that is not 0 or 1";
  return {error, answer == 1, (raised & FE_INEXACT) != 0,
          (raised & (FE_OVERFLOW | FE_UNDERFLOW)) != 0};
}

}  // namespace nearhit::kit

// Every rounding mode, with and without flush-to-zero.
#pragma once

#include <cfenv>
#include <string>
#include <vector>

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

namespace nearhit::kit {

struct Mode {
  int rounding = FE_TONEAREST;
  bool flush = false;
};

inline std::vector<Mode> all_modes() {
  std::vector<Mode> modes;
  for (const int rounding : {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}) {
    for (const bool flush : {false, true}) modes.push_back({rounding, flush});
  }
  return modes;
}

inline std::string describe(Mode mode) {
  return "rounding " + std::to_string(mode.rounding) + (mode.flush ? ", flush-to-zero" : "");
}

/// Sets a mode for as long as it lives.
class ModeGuard {
 public:
  explicit ModeGuard(Mode mode) {
    std::fegetenv(&saved_);
    std::fesetenv(FE_DFL_ENV);
    std::fesetround(mode.rounding);
    if (!mode.flush) return;
#if defined(__SSE2__)
    _mm_setcsr(_mm_getcsr() | 0x8040U);  // results and inputs alike
#elif defined(__aarch64__)
    unsigned long control = 0;
    asm volatile("mrs %0, fpcr" : "=r"(control));
    asm volatile("msr fpcr, %0" : : "r"(control | (1UL << 24U)));
#endif
  }
  ~ModeGuard() { std::fesetenv(&saved_); }
  ModeGuard(const ModeGuard&) = delete;
  ModeGuard& operator=(const ModeGuard&) = delete;

 private:
  std::fenv_t saved_{};
};

/// Makes one call in that mode. The barriers keep the conversions around it out of the mode.
template <class Call>
auto in_mode(Mode mode, Call call) {
  asm volatile("" : : "r"(&call) : "memory");
  auto result = (ModeGuard(mode), call());
  asm volatile("" : : "r"(&result) : "memory");
  return result;
}

}  // namespace nearhit::kit

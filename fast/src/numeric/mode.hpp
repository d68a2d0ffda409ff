// Results that round are the same bits for every caller, because each call runs in the default
// floating-point mode.
#pragma once

#include <cfenv>
#include <cstdint>
#include <exception>
#include <optional>

#include "double2.hpp"

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

namespace nearhit::detail {

/// Quicker than reading the control register. The first lane is greater only when rounding to
/// nearest, and the second only when subnormals are kept.
inline bool in_default_mode() {
  static const volatile simd::Doubles unseen{1, 0};
  const simd::Doubles base = unseen;
  return simd::all(base + simd::Doubles{0x3p-54, 0x2p-1074} >
                   base + simd::Doubles{0x1p-54, 0x1p-1074});
}

/// Calls `function` again, with the mode set to the default for as long as it runs.
template <class Result, class... Arguments, class... Given>
[[gnu::noinline, gnu::cold]] Result again_in_default_mode(Result (*function)(Arguments...) noexcept,
                                                          const Given&... given) {
  asm("" : "+r"(function));  // inlined, its arithmetic could move across the switch
#if defined(__SSE2__)
  const unsigned saved = _mm_getcsr();
  _mm_setcsr(saved & ~0xE040U);  // flush-to-zero, rounding, denormals-are-zero
  const Result result = function(given...);
  _mm_setcsr(saved);
#elif defined(__aarch64__)
  std::uint64_t saved = 0;
  asm volatile("mrs %0, fpcr\n\tmsr fpcr, xzr" : "=r"(saved) : : "memory");
  const Result result = function(given...);
  asm volatile("msr fpcr, %0" : : "r"(saved) : "memory");
#else
  std::fenv_t saved;
  std::fegetenv(&saved);
  std::fesetenv(FE_DFL_ENV);
  const Result result = function(given...);
  std::fesetenv(&saved);
#endif
  return result;
}

/// Calls `work` in the default floating-point mode. It may throw.
template <class Work>
auto with_default_mode(const Work& work) {
  if (in_default_mode()) [[likely]] {
    return work();
  }
  struct Outcome {
    std::optional<decltype(work())> result;
    std::exception_ptr thrown;
  };
  const auto succeeds = [](const Work* call, Outcome* outcome) noexcept {
    try {
      outcome->result.emplace((*call)());
    } catch (...) {
      outcome->thrown = std::current_exception();
    }
    return outcome->result.has_value();
  };
  Outcome outcome;
  if (!again_in_default_mode(+succeeds, &work, &outcome)) std::rethrow_exception(outcome.thrown);
  return std::move(*outcome.result);
}

/// The same for work that gives nothing back.
template <class Work>
void do_in_default_mode(const Work& work) {
  with_default_mode([&] {
    work();
    return true;
  });
}

}  // namespace nearhit::detail

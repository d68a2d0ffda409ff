// Registers a C++ function with `nearhit check` and `nearhit fuzz`.
//
//   bool near(nearhit::Segment s, nearhit::Segment t, double r) { ... }
//   NEARHIT_CANDIDATE(near);
//   NEARHIT_CANDIDATE(overlaps, "--touching miss --skip flat-box");
//   NEARHIT_CANDIDATE_AS(distance, gap);
//
// The query and the precision follow from the signature: two shapes of one precision, by value or
// by reference, and perhaps r. The optional string is the function's contract, in the command's own
// flags. Flags on the command line are applied after it.
//
// NEARHIT_CANDIDATE is for a yes or no. NEARHIT_CANDIDATE_AS takes the suffix of any other query.
// Its function returns a bool, one of the library's results, or that query's numbers: a number, a
// point, or a pair, tuple, range or two-member struct of those. An empty std::optional is "none".
// A sweep takes (a, b, move), or (a, move, b) as the library's calls do.
#pragma once

#include <nearhit/abi.h>

// A report's test turns assert on. Inside a function that works only if it has been on before.
#pragma push_macro("NDEBUG")
#undef NDEBUG
#include <cassert>
#pragma pop_macro("NDEBUG")
#include <cassert>  // NOLINT(readability-duplicate-include)
#include <cstdio>

#include <nearhit/detail/wrap.hpp>
#include <nearhit/shapes.hpp>

#define NEARHIT_CANDIDATE(...) NEARHIT_REGISTER(__COUNTER__, "", __VA_ARGS__, nullptr, )
#define NEARHIT_CANDIDATE_AS(suffix, ...) \
  NEARHIT_REGISTER(__COUNTER__, #suffix, __VA_ARGS__, nullptr, )

/// A statement that leaves the function, and says that the case is outside its preconditions.
#define NEARHIT_SKIP()                 \
  do {                                 \
    ::nearhit::detail::skipped = true; \
    return {};                         \
  } while (false)

/// For tests: the numbers in a function's result, with [], size() and empty(). There are none
/// for "none". A word is positive for inside or left, and negative for outside or right.
#define NEARHIT_NUMBERS(...) ::nearhit::detail::said_in(__VA_ARGS__)

/// For tests: calls a sweep, in whichever form it takes its move.
#define NEARHIT_SWEEP(...) ::nearhit::detail::call_sweep(__VA_ARGS__)

/// For tests: whether a command that ends in `--said` accepts the numbers of NEARHIT_NUMBERS.
#define NEARHIT_ACCEPTS(command, numbers) ::nearhit::detail::is_accepted(command, numbers)

#define NEARHIT_REGISTER(id, ...) NEARHIT_REGISTER_AS(id, __VA_ARGS__)
#define NEARHIT_REGISTER_AS(id, suffix, function, contract, ...)    \
  static ::nearhit::detail::Registration nearhit_registration_##id( \
      ::nearhit::detail::wrap<(function), suffix>(#function, contract))

namespace nearhit::detail {

inline bool is_accepted(const char* command, const Said& numbers) {
  std::FILE* shell = popen("sh", "w");
  if (shell == nullptr) return false;
  std::fprintf(shell, "%s '%s", command, numbers.empty() ? "none" : "");
  for (std::size_t i = 0; i < numbers.size(); ++i) std::fprintf(shell, " %.17g", numbers[i]);
  std::fputs("' >&2\n", shell);  // under `nearhit check`, standard output carries the answers
  return pclose(shell) == 0;
}

/// A node in the list of registered functions, which keeps the order of the source.
struct Registration {
  explicit Registration(const nearhit_function_v2& entry) : function(entry) {
    Registration** end = &first;
    while (*end != nullptr) end = &(*end)->next;
    *end = this;
  }

  static inline Registration* first = nullptr;
  nearhit_function_v2 function;
  Registration* next = nullptr;
};

}  // namespace nearhit::detail

extern "C" [[gnu::used]] inline const nearhit_function* nearhit_function_at(uint32_t index) {
  const auto* node = nearhit::detail::Registration::first;
  for (; node != nullptr && index > 0; --index) node = node->next;
  return node != nullptr ? &node->function.head : nullptr;
}

// Registers a C++ function with `nearhit check` and `nearhit fuzz`.
//
//   bool near(nearhit::Segment s, nearhit::Segment t, double r) { ... }
//   NEARHIT_CANDIDATE(near);
//   NEARHIT_CANDIDATE(overlaps, "--touching miss --skip flat-box");
//
// The query and the precision follow from the signature: two shapes of one precision, by value or
// by reference, and perhaps r. The optional string is the function's contract, in the command's own
// flags. Flags on the command line are applied after it.
#pragma once

#include <nearhit/abi.h>

#include <nearhit/detail/wrap.hpp>
#include <nearhit/shapes.hpp>

#define NEARHIT_CANDIDATE(...) NEARHIT_REGISTER(__COUNTER__, __VA_ARGS__, nullptr, )
#define NEARHIT_REGISTER(id, ...) NEARHIT_REGISTER_AS(id, __VA_ARGS__)
#define NEARHIT_REGISTER_AS(id, function, contract, ...)            \
  static ::nearhit::detail::Registration nearhit_registration_##id( \
      ::nearhit::detail::wrap<(function)>(#function, contract))

namespace nearhit::detail {

/// A node in the list of registered functions, which keeps the order of the source.
struct Registration {
  explicit Registration(const nearhit_function& entry) : function(entry) {
    Registration** end = &first;
    while (*end != nullptr) end = &(*end)->next;
    *end = this;
  }

  static inline Registration* first = nullptr;
  nearhit_function function;
  Registration* next = nullptr;
};

}  // namespace nearhit::detail

extern "C" [[gnu::used]] inline const nearhit_function* nearhit_function_at(uint32_t index) {
  const auto* node = nearhit::detail::Registration::first;
  for (; node != nullptr && index > 0; --index) node = node->next;
  return node != nullptr ? &node->function : nullptr;
}

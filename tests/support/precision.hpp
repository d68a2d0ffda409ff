// From a case's doubles to the library's own types.
#pragma once

#include <algorithm>
#include <bit>

#include "cases/case.hpp"

namespace nearhit::kit {

template <class T = float, template <class> class S>
S<T> narrowed(const S<double>& shape) {
  std::array<T, detail::kCount<S<double>>> values{};
  std::ranges::copy(std::bit_cast<std::array<double, detail::kCount<S<double>>>>(shape),
                    values.begin());
  return std::bit_cast<S<T>>(values);
}

/// Calls `ask` with both shapes, in the case's precision.
template <class Ask>
auto with_shapes(const Case& c, Ask ask) {
  return std::visit(
      [&](const auto& a, const auto& b) {
        return c.precision == Precision::f64 ? ask(a, b) : ask(narrowed(a), narrowed(b));
      },
      typed(c.a), typed(c.b));
}

}  // namespace nearhit::kit

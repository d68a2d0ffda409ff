// The one order of "simpler than" among cases.
#pragma once

#include <compare>

#include "cases/case.hpp"

namespace nearhit::kit {

/// Integers up to this can be checked on paper.
inline constexpr int kSmallInteger = 20;

/// Compared member by member.
struct Complexity {
  std::size_t parts = 0;     // rings, or a scene's actions
  std::size_t vertices = 0;  // and a scene's sides of no length
  int digits = 0;            // other than those of small integers
  double sum = 0;            // of the magnitudes
  auto operator<=>(const Complexity&) const = default;
};

Complexity complexity(const Case& c);

}  // namespace nearhit::kit

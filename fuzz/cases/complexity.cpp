#include "cases/complexity.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace nearhit::kit {
namespace {

int digit_cost(double value) {
  const bool whole = value == std::trunc(value);
  if (whole && std::abs(value) <= kSmallInteger) return 0;
  std::array<char, 32> text{};
  const char* end =
      std::to_chars(text.begin(), text.end(), std::abs(value), std::chars_format::scientific).ptr;
  const char* mark = std::find(text.cbegin(), end, 'e');
  int exponent = 0;
  std::from_chars(mark + 2, end, exponent);
  return static_cast<int>(mark - text.data()) + exponent + (whole ? 0 : 2);
}

}  // namespace

Complexity complexity(const Case& c) {
  Complexity total{c.a.ring_ends.size() + c.b.ring_ends.size() + c.script.size(),
                   c.a.vertices.size() + c.b.vertices.size()};
  for (const double value : numbers(c)) {
    total.digits += digit_cost(value);
    total.sum += std::abs(value) * (value < 0 ? 1.01 : 1);  // so that a minus sign goes last
  }
  for (const Action& action : c.script) {
    if (action.verb == Verb::nearest) total.sum += action.id;
    // Small numbers would otherwise flatten every box, and hide the one that has to be flat.
    const Point span = direction(action.shape);
    if (action.shape.kind == Kind::box)
      total.vertices += (span.x == 0 ? 1 : 0) + (span.y == 0 ? 1 : 0);
  }
  return total;
}

}  // namespace nearhit::kit

#include "queries/answer.hpp"

#include <algorithm>
#include <cmath>

namespace nearhit::kit {

bool all_finite(const AnswerNumbers& numbers) {
  return std::ranges::all_of(numbers, [](double value) { return std::isfinite(value); });
}

bool same_answer(const Answer& a, const Answer& b) {
  return a.outcome == b.outcome && std::ranges::equal(a.numbers, b.numbers, [](double x, double y) {
           return x == y || (std::isnan(x) && std::isnan(y));
         });
}

}  // namespace nearhit::kit

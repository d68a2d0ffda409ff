// The built-in candidate `fast`: every query, in both orders and both precisions.
#include <nearhit/detail/wrap.hpp>
#include <nearhit/nearhit.hpp>

namespace nearhit {
namespace {

constexpr const char* kContract = "--range full --strict";

template <class A, class B>
bool near(const A& a, const B& b, typename A::Number r) {
  return within(a, b, r);
}

#define NEARHIT_WRAP(A, B)                                      \
  detail::wrap<collides<A, B>>("nearhit::collides", kContract), \
      detail::wrap<near<A, B>>("nearhit::within", kContract),
#define NEARHIT_WRAP_BOTH(A, B) NEARHIT_WRAP(A, B) NEARHIT_WRAP(A##f, B##f)

}  // namespace
}  // namespace nearhit

const nearhit_function* nearhit_function_at(uint32_t index) {
  using namespace nearhit;
  static const auto functions = std::to_array({NEARHIT_SHAPE_PAIRS(NEARHIT_WRAP_BOTH)});
  return index < functions.size() ? &functions[index] : nullptr;
}

// The built-in candidate `textbook`: every query, then the other methods.
#include <nearhit/detail/wrap.hpp>

#include "textbook/methods.hpp"

#define NEARHIT_WRAP(A, B)                              \
  wrap<textbook::collides<A, B>>("textbook::collides"), \
      wrap<textbook::within<A, B>>("textbook::within"),
#define NEARHIT_WRAP_BOTH(A, B) NEARHIT_WRAP(A, B) NEARHIT_WRAP(A##f, B##f)
#define NEARHIT_METHOD(name)                                                     \
  wrap<textbook::name<double>>("textbook::" #name), wrap<textbook::name<float>>( \
                                                        "textbook:"              \
                                                        ":" #name)

const nearhit_function* nearhit_function_at(uint32_t index) {
  using namespace nearhit;
  using detail::wrap;
  static const auto functions =
      std::to_array({NEARHIT_SHAPE_PAIRS(NEARHIT_WRAP_BOTH) NEARHIT_METHOD(point_on_segment),
                     NEARHIT_METHOD(four_edges), NEARHIT_METHOD(rotated_frame)});
  return index < functions.size() ? &functions[index] : nullptr;
}

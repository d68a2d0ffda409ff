// The same shape over another number type.
#pragma once

#include <array>
#include <nearhit/nearhit.hpp>
#include <utility>

namespace nearhit::detail {

/// `f` is called on each number, in order.
template <template <class> class Shape, class T, class F>
auto convert(const Shape<T>& shape, F f) {
  constexpr std::size_t kSize = sizeof shape / sizeof(T);
  // One at a time: g++ copies a whole shape to the stack first.
  const auto number = [&](std::size_t i) {
    T value;
    __builtin_memcpy(&value, reinterpret_cast<const char*>(&shape) + i * sizeof value,
                     sizeof value);
    return value;
  };
  return [&]<std::size_t... I>(std::index_sequence<I...>) {
    return std::bit_cast<Shape<decltype(f(T{}))>>(std::array{f(number(I))...});
  }
  (std::make_index_sequence<kSize>());
}

template <template <class> class Shape>
const Shape<double>& widen(const Shape<double>& shape) {
  return shape;
}
template <template <class> class Shape>
Shape<double> widen(const Shape<float>& shape) {
  return convert(shape, [](float value) { return widen(value); });
}

}  // namespace nearhit::detail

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
  const auto numbers = std::bit_cast<std::array<T, kSize>>(shape);
  return [&]<std::size_t... I>(std::index_sequence<I...>) {
    return std::bit_cast<Shape<decltype(f(T{}))>>(std::array{f(numbers[I])...});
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

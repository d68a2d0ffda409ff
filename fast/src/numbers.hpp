// The same shape over another number type.
#pragma once

#include <nearhit/nearhit.hpp>
#include <utility>

namespace nearhit::detail {

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-braces"
/// `f` is called on each number, in order. No bit_cast through arrays: for aarch64, g++ 12 reads
/// such an array of vectors before it has written it.
template <template <class> class Shape, class T, class F>
auto convert(const Shape<T>& shape, F f) {
  const auto number = [&](std::size_t i) {
    T value;
    __builtin_memcpy(&value, reinterpret_cast<const char*>(&shape) + i * sizeof value,
                     sizeof value);
    return value;
  };
  return [&]<std::size_t... I>(std::index_sequence<I...>) {
    return Shape<decltype(f(T{}))>{f(number(I))...};
  }
  (std::make_index_sequence<kCount<Shape<T>>>());
}
#pragma GCC diagnostic pop

template <template <class> class Shape>
const Shape<double>& widen(const Shape<double>& shape) {
  return shape;
}
template <template <class> class Shape>
Shape<double> widen(const Shape<float>& shape) {
  return convert(shape, [](float value) { return widen(value); });
}

}  // namespace nearhit::detail

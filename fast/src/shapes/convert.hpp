// The same shape over another number type.
#pragma once

#include <concepts>
#include <nearhit/nearhit.hpp>
#include <type_traits>

namespace nearhit::detail {

template <std::floating_point T, class F>
auto convert(T number, F f) {
  return f(number);
}

/// The shape with `f` applied to each of its numbers. It goes member by member, because g++ would
/// keep a view in memory.
template <template <class> class Shape, class T, class F>
requires FixedShape<Shape<T>>
[[gnu::always_inline]] inline Shape<std::invoke_result_t<F, T>> convert(const Shape<T>& shape,
                                                                        F f) {
  constexpr ShapeInfo kInfo = shape_info(kKindOf<Shape<T>>);
  if constexpr (kInfo.kind == Kind::outline) {
    return {convert(shape.box, f)};
  } else if constexpr (kInfo.points + (kInfo.round ? 1 : 0) == 3) {
    const auto& [first, second, third] = shape;
    return {convert(first, f), convert(second, f), convert(third, f)};
  } else {
    const auto& [first, second] = shape;
    return {convert(first, f), convert(second, f)};
  }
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

// An argument of a batch: one value or an array of them, with its type as data.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <ranges>
#include <span>

#include <nearhit/collides.hpp>
#include <nearhit/detail/shape_list.hpp>

namespace nearhit::detail {

struct Operand {
  const void* data;
  std::size_t size;
  bool many;
  std::optional<Kind> kind;  // none for a distance, and one with no vector loop for `refs`
  unsigned count;            // of numbers in each value
  bool floats;
  const ShapeRef* refs = nullptr;  // in place of `data`, for shapes that are not rows of numbers
};

template <class T>
concept Real = std::same_as<T, double> || std::same_as<T, float>;

template <class R>
concept Contiguous = std::ranges::contiguous_range<const R> && std::ranges::sized_range<const R>;

template <class T>
concept FixedShapes = FixedShape<T> ||(Contiguous<T>&& FixedShape<std::ranges::range_value_t<T>>);

template <class T>
concept Distances = std::is_arithmetic_v<T> ||(Contiguous<T>&& Real<std::ranges::range_value_t<T>>);

template <class T>
Operand operand(const T* data, std::size_t size, bool many) {
  if constexpr (FixedShape<T>) {
    static_assert(sizeof(T) == kNumberCount<T> * sizeof(typename T::Number),
                  "vectors load it as numbers");
    return {data, size, many, kKindOf<T>, kNumberCount<T>, std::same_as<typename T::Number, float>};
  } else {
    return {data, size, many, std::nullopt, 1, std::same_as<T, float>};
  }
}

template <class T>
Operand operand(const T& value) {
  if constexpr (Contiguous<T>) {
    return operand(std::ranges::data(value), std::ranges::size(value), true);
  } else {
    return operand(&value, 1, false);
  }
}

/// Shapes of one fixed size are read where they are, and others from a list that this keeps.
template <class S>
struct ShapeOperand : Operand {
  explicit ShapeOperand(const S& shapes) : Operand(), list(shapes) {
    Operand::operator=({nullptr, list.size(), !AnyShape<S>, Kind::polygon, 0, false, list.data()});
  }
  ShapeList<double> list;
};
template <FixedShapes S>
struct ShapeOperand<S> : Operand {
  explicit ShapeOperand(const S& shapes) : Operand(operand(shapes)) {}
};

void run_batch(const Operand& a, const Operand& b, const Operand& r, std::span<std::uint8_t> hits,
               unsigned threads);

}  // namespace nearhit::detail

// Between the C interface and C++ values: shapes in, and answers out.
#pragma once

#include <nearhit/abi.h>

#include <string_view>
#include <tuple>
#include <type_traits>

#include <nearhit/shapes/shape_ref.hpp>

namespace nearhit::detail {

/// Room for the points of a shape of any size. <vector> would slow every candidate's build.
template <class T>
struct PointStorage {
  PointStorage() = default;
  PointStorage(const PointStorage&) = delete;
  PointStorage& operator=(const PointStorage&) = delete;
  ~PointStorage() { delete[] points; }

  BasicPoint<T>* points = nullptr;
};

/// A shape of any size borrows its points from `storage`, which must be unused.
template <class T>
BasicShapeRef<T> read_view(Kind kind, const nearhit_shape& shape, PointStorage<T>& storage) {
  BasicShapeRef<T> result{kind, {}};
  BasicPoint<T>* points = result.fixed.data();
  if (shape_info(kind).points == 0) {
    points = storage.points = new BasicPoint<T>[shape.point_count];
    result.borrowed = {points, shape.point_count};
    result.ring_ends = {shape.ring_ends, shape.ring_count};
  }
  const double* next = shape.numbers;
  for (std::size_t i = 0; i < shape.point_count; ++i, next += 2)
    points[i] = {static_cast<T>(next[0]), static_cast<T>(next[1])};
  if (shape_info(kind).round) result.radius = static_cast<T>(*next);
  return result;
}

inline void add_number(nearhit_answer& answer, double value) {
  if (answer.count < 4) answer.numbers[answer.count] = value;
  ++answer.count;  // the kit refuses too many
}

/// Adds the numbers that `value` holds, in order. An empty optional, or a false, makes it a miss.
template <class V>
void add_value(nearhit_answer& answer, const V& value) {
  if constexpr (std::is_same_v<V, bool>) {
    if (!value) answer.outcome = NEARHIT_OUTCOME_MISS;
  } else if constexpr (std::is_arithmetic_v<V>) {
    add_number(answer, static_cast<double>(value));
  } else if constexpr (requires { value.has_value(); }) {
    add_value(answer, value.has_value());
    if (value.has_value()) add_value(answer, *value);
  } else if constexpr (requires { V::inside == V::outside; }) {
    add_number(answer, value == V::inside ? 1 : (value == V::outside ? -1 : 0));
  } else if constexpr (std::is_enum_v<V>) {
    add_number(answer, value == V::left ? 1 : (value == V::right ? -1 : 0));
  } else if constexpr (std::is_convertible_v<V, std::string_view>) {
    const std::string_view word = value;
    if (word == "inside" || word == "left") add_number(answer, 1);
    if (word == "boundary" || word == "on") add_number(answer, 0);
    if (word == "outside" || word == "right") add_number(answer, -1);
  } else if constexpr (requires { std::tuple_size<V>::value; }) {
    std::apply([&](const auto&... parts) { (add_value(answer, parts), ...); }, value);
  } else {
    const auto& [one, other] = value;  // for more members, return std::tuple(hit, t, normal)
    add_value(answer, one);
    add_value(answer, other);
  }
}

}  // namespace nearhit::detail

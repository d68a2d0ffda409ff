// From a case's doubles to the library's own types.
#pragma once

#include <algorithm>
#include <bit>
#include <nearhit/motion.hpp>

#include "cases/case.hpp"

namespace nearhit::kit {

/// Of a simple shape.
inline Obstacle typed(const Shape& shape) {
#define NEARHIT_TYPED(Type, name, ...) \
  if (shape.kind == Kind::name) return shape_as<Type>(view(shape));
  NEARHIT_SIMPLE_SHAPES(NEARHIT_TYPED, )
#undef NEARHIT_TYPED
  throw std::logic_error("not a simple shape");
}

inline ShapeRef view(const Obstacle& obstacle) {
  return std::visit([](const auto& shape) { return BasicShapeRef(shape); }, obstacle);
}

inline std::vector<ShapeRef> views(std::span<const Obstacle> obstacles) {
  std::vector<ShapeRef> all;
  for (const Obstacle& obstacle : obstacles) all.push_back(view(obstacle));
  return all;
}

inline bool truly_within(const Obstacle& a, const Obstacle& b, double r) {
  return oracle::Pair(view(a), view(b), r).within();
}

inline bool truth(const Case& c) { return exact(c).within(); }

/// Each yes or no about the simple shapes, in both orders.
inline std::vector<Query> simple_queries() {
  std::vector<Query> queries;
  std::ranges::copy_if(all_queries(), std::back_inserter(queries), [](const Query& q) {
    return is_collision(*q.op) && std::max(q.a, q.b) <= Kind::outline;
  });
  return queries;
}

template <class T = float, template <class> class S>
S<T> narrowed(const S<double>& shape) {
  std::array<T, kNumberCount<S<double>>> values{};
  std::ranges::copy(std::bit_cast<std::array<double, kNumberCount<S<double>>>>(shape),
                    values.begin());
  return std::bit_cast<S<T>>(values);
}

/// Calls `ask` with both shapes, in the case's precision.
template <class Ask>
auto with_shapes(const Case& c, Ask ask) {
  return std::visit(
      [&](const auto& a, const auto& b) {
        return c.precision == Precision::f64 ? ask(a, b) : ask(narrowed(a), narrowed(b));
      },
      typed(c.a), typed(c.b));
}

}  // namespace nearhit::kit

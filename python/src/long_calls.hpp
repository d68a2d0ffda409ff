// Running the library so that other Python threads go on, and Ctrl-C is heard.
#pragma once

#include <functional>
#include <optional>

#include "shape.hpp"

namespace nearhit::python {

/// A cost is a rough bound on the count of edge tests. Under this, a call is over before another
/// thread could gain from the GIL.
inline constexpr double kBrief = 1e5;

void run_without_gil(double cost, nb::tuple inputs, std::function<void()> work);

/// Returns `work()`, which must not touch Python. After Ctrl-C it may outlive this call. So it must
/// capture by value, and whatever it points into must belong to the `inputs`, which are kept.
template <class Work, class... Inputs>
auto run(double cost, Work work, const Inputs&... inputs) {
  if (cost <= kBrief) return work();
  const auto result = std::make_shared<std::optional<decltype(work())>>();
  run_without_gil(cost, nb::make_tuple(nb::find(inputs)...), [=] { result->emplace(work()); });
  return std::move(**result);
}

/// Runs a call on two shapes.
template <class Call>
auto on_views(const Shape& a, const Shape& b, Call call) {
  return run(
      vertices(a) * vertices(b),
      [=, first = &a, second = &b] { return call(first->view, second->view); }, a, b);
}

}  // namespace nearhit::python

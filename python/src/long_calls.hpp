// Running the library so that other Python threads go on, and Ctrl-C is heard.
#pragma once

#include <functional>
#include <optional>

#include "geometry.hpp"

namespace nearhit::python {

/// A cost is a rough bound on the count of edge tests. Under this, a call is over before another
/// thread could gain from the GIL.
inline constexpr double kBrief = 1e5;

void run_without_gil(double cost, nb::tuple inputs, std::function<void()> work);

/// Returns `work()`, which must not touch Python. After Ctrl-C it may outlive this call. So it must
/// capture by value, and whatever it points into must belong to those values, or to the `inputs`,
/// which are kept.
template <class Work, class... Inputs>
auto run(double cost, Work work, const Inputs&... inputs) {
  if (cost <= kBrief) return work();
  const auto result = std::make_shared<std::optional<decltype(work())>>();
  run_without_gil(cost, nb::make_tuple(nb::find(inputs)...), [=] { result->emplace(work()); });
  return std::move(**result);
}

/// Runs a call on two features.
template <class Call>
auto on_features(const Geometry& a, const Geometry& b, Call call) {
  const double cost = vertices(a) * vertices(b);
  if (cost <= kBrief) return call(a.feature, b.feature);
  return run(cost, [=] { return call(a.feature, b.feature); });
}

/// The same on two geometries that must have one part each.
template <class Call>
auto on_parts(const Geometry& a, const Geometry& b, Call call) {
  only_part(a, "a");
  only_part(b, "b");
  return on_features(
      a, b, [=](const Feature& p, const Feature& q) { return call(p.parts[0], q.parts[0]); });
}

}  // namespace nearhit::python

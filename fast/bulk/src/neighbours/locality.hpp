// A search mostly waits on memory, so neighbours are best searched for, and stored, together.
#pragma once

#include <numeric>

#include "input.hpp"

namespace nearhit::detail {

/// The numbers of the features that have parts, cell by cell of a grid. Within a cell they rise.
template <class T>
std::vector<std::uint32_t> in_order_of_place(const bulk::BasicFeatures<T>& features) {
  struct Placed {
    Point at;
    std::uint32_t number, cell;
  };
  std::vector<Placed> all;
  all.reserve(features.size());
  for (std::uint32_t i = 0; i < features.size(); ++i) {
    if (const std::span parts = parts_at(features, i); !parts.empty())
      all.push_back({shrunk(in_doubles(parts[0].points()[0])), i, 0});
  }
  if (all.empty()) return {};
  Bounds bounds = bounds_of(all[0].at);
  for (const Placed& placed : all) bounds = joined(bounds, bounds_of(placed.at));
  const auto side = static_cast<std::uint32_t>(std::sqrt(all.size() / 8)) + 1;
  const Double2 size = max(bounds.high - bounds.low, Double2(0x1p-1022));
  std::vector<std::uint32_t> starts(side * side + 1);
  for (Placed& placed : all) {
    const Point at = as_point((both_axes(placed.at) - bounds.low) / size * Double2(side - 0.5));
    placed.cell = static_cast<std::uint32_t>(at.y) * side + static_cast<std::uint32_t>(at.x);
    ++starts[placed.cell + 1];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::uint32_t> order(all.size());
  for (const Placed& placed : all) order[starts[placed.cell]++] = placed.number;
  return order;
}

/// For a loop that is at place n of that order. g++ would drop a call of it, as having no effect.
template <class T>
[[gnu::always_inline]] inline void prefetch_ahead(const bulk::BasicFeatures<T>& features,
                                                  std::span<const std::uint32_t> order,
                                                  std::size_t n) {
  if (n + 8 >= order.size()) return;
  const BasicShapeRef<T>* later = parts_at(features, order[n + 8]).data();
  __builtin_prefetch(later);
  __builtin_prefetch(&later->borrowed);
  const std::span points = parts_at(features, order[n + 4])[0].points();
  __builtin_prefetch(&points.front());
  __builtin_prefetch(&points.back());
}

}  // namespace nearhit::detail

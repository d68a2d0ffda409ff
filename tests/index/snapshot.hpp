// All that an index holds, and what it finds, in a form that can be compared.
#pragma once

#include <nearhit/index.hpp>

namespace nearhit {

inline std::vector<double> snapshot(const Index& index) {
  std::vector<double> all{static_cast<double>(index.size())};
  for (const std::uint32_t number : index.numbers()) {
    const ShapeRef shape = index[number];
    all.insert(all.end(), {1.0 * number, 1.0 * index.layers(number),
                           static_cast<double>(shape.kind), shape.radius});
    for (const Point p : shape.points()) all.insert(all.end(), {p.x, p.y});
    all.insert(all.end(), shape.ring_ends.begin(), shape.ring_ends.end());
    for (const std::uint32_t near : index.within(shape.points()[0], 1)) all.push_back(near);
  }
  for (const auto& [i, j] : index.pairs_within(0)) all.insert(all.end(), {1.0 * i, 1.0 * j});
  all.push_back(Index(index).insert(Point{}));  // the next number
  return all;
}

}  // namespace nearhit

#pragma once

#include <deque>
#include <nearhit/detail/feature.hpp>

#include "input.hpp"

namespace nearhit::detail {

/// Features that can each be tested as a whole, and their bounds as a list of features.
struct WholeFeatures {
  explicit WholeFeatures(const bulk::Features& given) : part_bounds(given.parts.size()) {
    for (std::size_t i = 0; i < given.size(); ++i) {
      const std::span parts = parts_at(given, i);
      Feature& feature = all.emplace_back(
          feature_of(parts, part_bounds.data() + (parts.data() - given.parts.data())));
      if (feature.vertices > kFewVertices) feature.index = &indexes.emplace_back();
      if (!parts.empty()) boxes.emplace_back(feature.bounds);
      ends.push_back(boxes.size());
    }
  }

  std::vector<Box> part_bounds;
  std::deque<LazyIndex> indexes;
  std::vector<Feature> all;
  std::vector<ShapeRef> boxes;
  std::vector<std::uint32_t> ends;
};

}  // namespace nearhit::detail

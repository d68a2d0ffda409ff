// What the calls on features share. All of it needs the default floating-point mode.
#pragma once

#include <nearhit/detail/feature.hpp>

#include "index/near.hpp"
#include "neighbours/budget.hpp"

namespace nearhit::detail {

/// Indexing a vertex takes about as long as scanning it this many times.
inline constexpr std::size_t kScansPerIndex = 24;

inline Bounds as_bounds(const Box& box) { return {both_axes(box.min), both_axes(box.max)}; }
inline Bounds bounds_at(const Feature& feature, std::size_t part) {
  return as_bounds(feature.bounds_at(part));
}

/// A test scans a shape once for each ring of the other.
inline std::size_t work_on(const ShapeRef& shape, const ShapeRef& other) {
  return shape.points().size() * std::max<std::size_t>(other.ring_ends.size(), 1);
}

/// The feature's index, if it has one or has now earned one. `work` is the count of its vertices
/// that the caller is about to scan otherwise.
inline const World* earned_index(const Feature& feature, std::size_t work) {
  if (feature.index == nullptr) return nullptr;
  const Index* index = feature.index->built();
  if (index == nullptr && work > 0 &&
      feature.index->spend(work, kScansPerIndex * feature.vertices + 256))
    index = &feature.index->build(feature.parts);
  return index != nullptr ? &IndexAccess::world(*index) : nullptr;
}

/// The budget is charged for parts that are tested in vain.
bool features_within(const Feature& a, const Feature& b, double r, Budget& budget);

/// Whether these polygons together cover every side of a point that is on the boundary of each.
bool surround(std::span<const Prepared> polygons, Point point);

}  // namespace nearhit::detail

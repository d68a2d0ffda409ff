// The single calls on features, each the union of its parts. They skip parts by their bounds, and
// index a feature once that pays. No answer depends on whether it has been indexed.
#pragma once

#include <atomic>
#include <optional>

#include <nearhit/detail/nearest_features.hpp>
#include <nearhit/locate.hpp>

namespace nearhit::detail {

/// A feature of no more vertices than this is never worth an index.
inline constexpr std::size_t kFewVertices = 32;

/// Any threads may share it. It takes no lock, so a fork cannot find it held.
class LazyIndex {
 public:
  LazyIndex() = default;
  LazyIndex(const LazyIndex&) = delete;
  LazyIndex& operator=(const LazyIndex&) = delete;
  ~LazyIndex() { delete built(); }

  [[nodiscard]] const Index* built() const { return index_.load(std::memory_order_acquire); }
  const Index& build(std::span<const ShapeRef> parts);
  /// Adds to the work that was done without it. True for the one call that passes `price`.
  bool spend(std::size_t work, std::size_t price) {
    const std::size_t before = spent_.fetch_add(work, std::memory_order_relaxed);
    return before < price && before + work >= price;
  }

 private:
  std::atomic<const Index*> index_ = nullptr;
  std::atomic<std::size_t> spent_ = 0;
};

/// Valid parts, and what is known of them. It owns nothing.
struct Feature {
  std::span<const ShapeRef> parts;
  Box bounds{};                      // cut off at the largest doubles
  const Box* part_bounds = nullptr;  // if there are several
  std::size_t vertices = 0;
  LazyIndex* index = nullptr;  // it may have none

  [[nodiscard]] const Box& bounds_at(std::size_t part) const {
    return parts.size() == 1 ? bounds : part_bounds[part];
  }
};

/// `part_bounds` is filled if there are several parts, and must then have room for them.
Feature feature_of(std::span<const ShapeRef> parts, Box* part_bounds = nullptr);

/// Whether the single calls take it well as it is. They scan a shape for each ring of the other.
inline bool is_plain(const Feature& feature) {
  return feature.parts.size() == 1 && feature.parts[0].ring_ends.size() < 16;
}

/// Its own, or for a feature that can keep none, a new one.
Index index_of(const Feature& feature);

bool features_within(const Feature& a, const Feature& b, double r);

struct NearestParts {
  ShapeRef of_a, of_b;  // parts, or single edges of them
  double distance;
};

/// Nothing if either is empty. `by_index` is for a `b` that many are measured against, and may
/// change the last bits.
std::optional<NearestParts> nearest_parts(const Feature& a, const Feature& b,
                                          bool by_index = false);

/// A seam between two polygons may be inside their union.
Location locate_in_feature(Point point, const Feature& feature);

/// The same for many. Throws bulk::InvalidInput for a point that is not finite.
template <class T>
void locate_in_feature(std::span<const BasicPoint<T>> points, const Feature& feature,
                       std::span<Location> places, unsigned threads);

// These two take parts as `covers` and `overlap_area` do, and several only if they are polygons.
// They throw std::invalid_argument if the answer depends on two parts of one feature that overlap.

/// False if either is empty.
bool feature_covers(const Feature& a, const Feature& b);
double features_overlap_area(const Feature& a, const Feature& b);

}  // namespace nearhit::detail

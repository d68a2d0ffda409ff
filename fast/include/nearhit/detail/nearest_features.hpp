// What the calls on features need of an index beyond its public queries.
#pragma once

#include <nearhit/index.hpp>

namespace nearhit::detail {

/// The feature that a shape is a part of. Among equal shapes, it never falls as their numbers rise.
using FeatureOf = Callback<std::uint32_t, std::uint32_t>;

struct NearFeature {
  std::uint32_t feature, shape;
  std::uint32_t part;              // of the query
  std::uint32_t edge, query_edge;  // the nearest of large shapes that are apart, or else kNoShape
  double distance;
};

struct NearestWanted {
  std::size_t k;
  Filter filter;
  std::size_t most_work = SIZE_MAX;  // past it the search may give up, and find nothing
  double reach = std::numeric_limits<double>::infinity();  // what is further may be left out
};

/// Calls `found` for the k features that are nearest to the union of these valid parts, in order.
/// Returns how many shapes it looked into, as a measure of its work.
std::size_t nearest_features(const World& world, std::span<const ShapeRef> parts,
                             const NearestWanted& wanted, FeatureOf feature_of,
                             Callback<void, const NearFeature&> found);

struct IndexAccess {
  static const World& world(const auto& index) { return *index.world_; }
};

}  // namespace nearhit::detail

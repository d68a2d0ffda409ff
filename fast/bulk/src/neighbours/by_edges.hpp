// Features as their edges, for layouts in which the boxes of whole shapes prune nothing. Two
// features are within r if two of their edges are, or if a polygon of one holds a ring of the
// other.
#pragma once

#include <functional>
#include <map>
#include <nearhit/neighbours.hpp>

namespace nearhit::detail {

/// The same features, with each outline, polyline and polygon cut into segments.
struct EdgeFeatures {
  explicit EdgeFeatures(const bulk::Features& whole);

  [[nodiscard]] bulk::Features features() const { return {parts, ends}; }

  std::vector<ShapeRef> parts;
  std::vector<std::uint32_t> ends;
};

/// Features, by the time at which the walk last entered each. Times start at 1.
using Holders = std::map<std::uint64_t, std::uint32_t>;

/// Walks through one vertex of each ring of `inner`, and calls visit(feature, holders, time) with
/// the features of `outer` that have it in a polygon. One that has it on an edge may be missing.
/// The work is that of the edges crossed, so it does not matter how many boxes hold a vertex.
void walk_rings(const bulk::Features& inner, const bulk::Features& outer,
                const std::function<void(std::uint32_t, const Holders&, std::uint64_t)>& visit);

/// As bulk::join, or without `b` as bulk::pairs_within, for valid features.
std::vector<bulk::Pair> pairs_by_edges(const bulk::Features& a, const bulk::Features* b, double r,
                                       std::size_t most);

}  // namespace nearhit::detail

// The nearest parts of two features.
#include <nearhit/distance.hpp>

#include "common.hpp"
#include "neighbours/by_edges.hpp"
#include "neighbours/input.hpp"

namespace nearhit::detail {
namespace {

/// Measures pairs of parts in the order of their boxes' gaps. Nothing if that would take longer
/// than to index them.
std::optional<NearestParts> nearest_directly(const Feature& a, const Feature& b) {
  const std::size_t most = kScansPerIndex * (a.vertices + b.vertices) / 4;
  if (a.parts.size() * b.parts.size() > most) return std::nullopt;
  const auto for_pairs = [&](const FurtherThan& too_far, const auto& visit) {
    for (std::uint32_t i = 0; i < a.parts.size(); ++i) {
      if (too_far(bounds_at(a, i), as_bounds(b.bounds))) continue;
      for (std::uint32_t j = 0; j < b.parts.size(); ++j) {
        const Double2 gap = gap_of(bounds_at(a, i), bounds_at(b, j));
        if (!too_far(bounds_at(a, i), bounds_at(b, j)))
          visit(NearestParts{i, j, dot(gap, gap).lanes[0]});
      }
    }
  };
  const auto measured = [&](NearestParts pair) {
    pair.distance = nearhit::distance(a.parts[pair.of_a], b.parts[pair.of_b]);
    return pair;
  };
  const auto work_of = [&](const NearestParts& pair) {
    return work_on(a.parts[pair.of_a], b.parts[pair.of_b]) +
           work_on(b.parts[pair.of_b], a.parts[pair.of_a]);
  };
  NearestParts first{0, 0, kInfinity};
  for_pairs(FurtherThan(kInfinity), [&](NearestParts pair) {
    if (pair.distance < first.distance) first = pair;
  });
  std::size_t work = work_of(first);
  if (work > most) return std::nullopt;
  NearestParts best = measured(first);
  if (best.distance == 0) return best;
  std::vector<NearestParts> rivals;
  for_pairs(FurtherThan(best.distance), [&](NearestParts pair) {
    if (pair.of_a != first.of_a || pair.of_b != first.of_b) rivals.push_back(pair);
  });
  std::ranges::stable_sort(rivals, {}, &NearestParts::distance);
  for (const NearestParts& pair : rivals) {
    if (best.distance == 0) break;
    if (FurtherThan(best.distance)(bounds_at(a, pair.of_a), bounds_at(b, pair.of_b))) continue;
    work += work_of(pair);
    if (work > most) return std::nullopt;
    best = std::ranges::min(best, measured(pair), {}, &NearestParts::distance);
  }
  return best;
}

/// Nothing if it takes more work than `most`.
std::optional<NearestParts> nearest_in(const Index& index, std::span<const ShapeRef> parts,
                                       std::size_t most) {
  std::optional<NearestParts> best;
  nearest_features(
      IndexAccess::world(index), parts, {1, {}, most}, [](std::uint32_t) { return 0U; },
      [&](const NearFeature& near) {
        best = {near.part, near.shape, near.distance};
      });
  return best;
}

NearestParts nearest_by_edges(const bulk::Features& a, const bulk::Features& b) {
  const auto touching = on_threads(1, [&] { return pairs_by_edges(a, &b, 0, SIZE_MAX); });
  if (!touching.empty()) return {touching[0].i, touching[0].j, 0};
  const EdgeFeatures of_a(a);
  const EdgeFeatures of_b(b);
  const NearestParts edges = nearest_in(Index(of_b.parts), of_a.parts, SIZE_MAX).value();
  return {of_a.owner(edges.of_a), of_b.owner(edges.of_b), edges.distance};
}

NearestParts find_nearest_parts(const Feature& a, const Feature& b, bool by_index) {
  if (!by_index || b.index == nullptr) {
    if (a.parts.size() == 1 && b.parts.size() == 1 &&
        a.parts[0].ring_ends.size() + b.parts[0].ring_ends.size() < kFewVertices)
      return {0, 0, nearhit::distance(a.parts[0], b.parts[0])};
    if (const auto found = nearest_directly(a, b)) return *found;
  }
  const std::size_t most = shapes_allowed(a.vertices, b.vertices);
  const auto found = b.index != nullptr ? nearest_in(b.index->build(b.parts), a.parts, most)
                                        : nearest_in(Index(b.parts), a.parts, most);
  return found ? *found : nearest_by_edges(a.parts, b.parts);
}

}  // namespace

std::optional<NearestParts> nearest_parts(const Feature& a, const Feature& b, bool by_index) {
  if (a.parts.empty() || b.parts.empty()) return std::nullopt;
  return with_default_mode([&] { return find_nearest_parts(a, b, by_index); });
}

}  // namespace nearhit::detail

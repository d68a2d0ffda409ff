// The nearest parts of two features.
#include <nearhit/distance.hpp>

#include "common.hpp"
#include "neighbours/by_edges.hpp"
#include "neighbours/input.hpp"

namespace nearhit::detail {
namespace {

struct PartPair {
  std::uint32_t of_a, of_b;
  double distance;
};

/// Measures pairs of parts in the order of their boxes' gaps. Nothing if that would take longer
/// than to index them.
std::optional<PartPair> nearest_directly(const Feature& a, const Feature& b) {
  const std::size_t most = kScansPerIndex * (a.vertices + b.vertices) / 4;
  if (a.parts.size() * b.parts.size() > most) return std::nullopt;
  const auto for_pairs = [&](const FurtherThan& too_far, const auto& visit) {
    for (std::uint32_t i = 0; i < a.parts.size(); ++i) {
      if (too_far(bounds_at(a, i), as_bounds(b.bounds))) continue;
      for (std::uint32_t j = 0; j < b.parts.size(); ++j) {
        const Double2 gap = gap_of(bounds_at(a, i), bounds_at(b, j));
        if (!too_far(bounds_at(a, i), bounds_at(b, j)))
          visit(PartPair{i, j, dot(gap, gap).lanes[0]});
      }
    }
  };
  const auto measured = [&](PartPair pair) {
    pair.distance = nearhit::distance(a.parts[pair.of_a], b.parts[pair.of_b]);
    return pair;
  };
  const auto work_of = [&](const PartPair& pair) {
    return work_on(a.parts[pair.of_a], b.parts[pair.of_b]) +
           work_on(b.parts[pair.of_b], a.parts[pair.of_a]);
  };
  PartPair first{0, 0, kInfinity};
  for_pairs(FurtherThan(kInfinity), [&](PartPair pair) {
    if (pair.distance < first.distance) first = pair;
  });
  std::size_t work = work_of(first);
  if (work > most) return std::nullopt;
  PartPair best = measured(first);
  if (best.distance == 0) return best;
  std::vector<PartPair> rivals;
  for_pairs(FurtherThan(best.distance), [&](PartPair pair) {
    if (pair.of_a != first.of_a || pair.of_b != first.of_b) rivals.push_back(pair);
  });
  std::ranges::stable_sort(rivals, {}, &PartPair::distance);
  for (const PartPair& pair : rivals) {
    if (best.distance == 0) break;
    if (FurtherThan(best.distance)(bounds_at(a, pair.of_a), bounds_at(b, pair.of_b))) continue;
    work += work_of(pair);
    if (work > most) return std::nullopt;
    best = std::ranges::min(best, measured(pair), {}, &PartPair::distance);
  }
  return best;
}

ShapeRef piece_at(const ShapeRef& part, std::uint32_t edge) {
  return edge == kNoShape ? part : Edges(part)[edge];
}

/// The index is of `b`. Nothing if it takes more work than `most`.
std::optional<NearestParts> nearest_in(const Index& index, std::span<const ShapeRef> a,
                                       std::span<const ShapeRef> b, std::size_t most) {
  std::optional<NearestParts> best;
  nearest_features(
      IndexAccess::world(index), a, {1, {}, most}, [](std::uint32_t) { return 0U; },
      [&](const NearFeature& near) {
        best = {piece_at(a[near.part], near.query_edge), piece_at(b[near.shape], near.edge),
                near.distance};
      });
  return best;
}

NearestParts nearest_by_edges(const bulk::Features& a, const bulk::Features& b) {
  const auto touching = on_threads(1, [&] { return pairs_by_edges(a, &b, 0, SIZE_MAX); });
  if (!touching.empty()) return {a.parts[touching[0].i], b.parts[touching[0].j], 0};
  const EdgeFeatures of_b(b);
  return nearest_in(Index(of_b.parts), EdgeFeatures(a).parts, of_b.parts, SIZE_MAX).value();
}

NearestParts find_nearest_parts(const Feature& a, const Feature& b, bool by_index) {
  if (!by_index || b.index == nullptr) {
    if (is_plain(a) && is_plain(b))
      return {a.parts[0], b.parts[0], nearhit::distance(a.parts[0], b.parts[0])};
    if (const auto found = nearest_directly(a, b))
      return {a.parts[found->of_a], b.parts[found->of_b], found->distance};
  }
  const auto found =
      nearest_in(index_of(b), a.parts, b.parts, shapes_allowed(1, a.vertices, b.vertices));
  return found ? *found : nearest_by_edges(a.parts, b.parts);
}

}  // namespace

std::optional<NearestParts> nearest_parts(const Feature& a, const Feature& b, bool by_index) {
  if (a.parts.empty() || b.parts.empty()) return std::nullopt;
  return with_default_mode([&] { return find_nearest_parts(a, b, by_index); });
}

}  // namespace nearhit::detail

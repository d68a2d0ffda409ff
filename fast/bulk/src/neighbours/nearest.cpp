// The k nearest features of one list, for each feature of another.
#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>

#include <nearhit/distance.hpp>

#include "budget.hpp"
#include "by_edges.hpp"
#include "locality.hpp"
#include "nearest_points.hpp"
#include "whole_features.hpp"

namespace nearhit::detail {
namespace {

std::size_t count_with_parts(const bulk::Features& features) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < features.size(); ++i) count += parts_at(features, i).empty() ? 0 : 1;
  return count;
}

/// An index whose parts are numbered by place.
struct Targets {
  explicit Targets(const bulk::Features& features) {
    const std::vector<std::uint32_t> given = owners_of(features);
    const bulk::Features alone(features.parts);
    const std::vector<std::uint32_t> order = in_order_of_place(alone);
    std::vector<ShapeRef> parts;
    parts.reserve(order.size());
    owners.reserve(order.size());
    for (const std::uint32_t part : order) {
      prefetch_ahead(alone, order, parts.size());
      parts.push_back(features.parts[part]);
      owners.push_back(given[part]);
    }
    index = Index(parts);
  }

  Index index;
  std::vector<std::uint32_t> owners;
};

/// Where one query's k pairs go. It ignores any more.
struct Slots {
  std::uint32_t query;
  std::span<bulk::Pair> pairs;
  std::span<double> distances;
  std::size_t filled = 0;

  void add(std::uint32_t target, double distance) {
    if (filled == pairs.size()) return;
    pairs[filled] = {query, target};
    distances[filled++] = distance;
  }
};

/// Has a copy of `ask` fill the slots of each feature that has parts. That returns its work, and
/// when the sum passes `allowed` this throws OverBudget.
template <class Ask>
bulk::NearestPairs ask_all(const bulk::Features& a, std::size_t k, std::size_t allowed,
                           const Ask& ask) {
  const std::vector<std::uint32_t> order = in_order_of_place(a);
  std::vector<std::uint32_t> rows(a.ends.size());
  for (std::size_t i = 1; i < rows.size(); ++i)
    rows[i] = rows[i - 1] + (parts_at(a, i - 1).empty() ? 0 : 1);
  bulk::NearestPairs found{std::vector<bulk::Pair>(k * order.size()),
                           std::vector<double>(k * order.size())};
  const auto slots_of = [&](std::uint32_t i) {
    const std::size_t first = k * (rows.empty() ? i : rows[i]);
    return Slots{i, {&found.pairs[first], k}, {&found.distances[first], k}};
  };
  // Whether the sum passes the limit does not depend on the threads, so neither does any bit.
  std::atomic<std::size_t> work = 0;
  using Range = tbb::blocked_range<std::size_t>;
  tbb::parallel_for(Range(0, order.size()), [&, stop = stop_flag()](const Range& range) {
    Ask own_ask = ask;
    std::size_t own = 0;
    for (std::size_t n = range.begin(); n != range.end(); ++n) {
      throw_if_stopped(stop);
      prefetch_ahead(a, order, n);
      own += own_ask(slots_of(order[n]));
      if ((own > 4096 || n + 1 == range.end()) && (work += std::exchange(own, 0)) > allowed)
        throw OverBudget();
    }
  });
  return found;
}

/// `touching` is sorted, and holds either none of the pairs that collide, or all of them.
bulk::NearestPairs among_shapes(const bulk::Features& a, const Targets& targets, std::size_t k,
                                std::span<const bulk::Pair> touching, std::size_t allowed) {
  return ask_all(a, k, allowed, [&](Slots slots) -> std::size_t {
    const auto known = std::ranges::equal_range(touching, slots.query, {}, &bulk::Pair::i);
    for (const bulk::Pair pair : known) slots.add(pair.j, 0);
    if (known.size() >= k) return 0;
    return nearest_features(
        IndexAccess::world(targets.index), parts_at(a, slots.query),
        {k + known.size(), {}, allowed}, [&](std::uint32_t part) { return targets.owners[part]; },
        [&](const NearFeature& near) {
          if (!std::ranges::binary_search(known, near.feature, {}, &bulk::Pair::j))
            slots.add(near.feature, near.distance);
        });
  });
}

/// Whether each feature is one point, or is empty.
bool are_points(const bulk::Features& features) {
  return count_with_parts(features) == features.parts.size() &&
         std::ranges::all_of(features.parts,
                             [](const ShapeRef& part) { return part.kind == Kind::point; });
}

/// Nothing where piles of equal points would make it slow.
std::optional<bulk::NearestPairs> among_points(const bulk::Features& a, const bulk::Features& b,
                                               std::size_t k) {
  const std::vector<std::uint32_t> owners = owners_of(b);
  const auto targets = set_of<double>(as_segments(bulk::Features(b.parts)).value());
  const auto ask = [&, nearest = NearestPoints(targets->tree, k)](Slots slots) mutable {
    const Point from = parts_at(a, slots.query)[0].fixed[0];
    for (const auto [square, item] : nearest.search(from))
      slots.add(b.ends.empty() ? item->index : owners[item->index],
                nearhit::distance(from, item->segment.a));
    return std::exchange(nearest.leaves_seen, 0);
  };
  try {
    return ask_all(a, k, (32 + k) * a.parts.size() + b.parts.size(), ask);
  } catch (const OverBudget&) {
    return std::nullopt;
  }
}

bulk::NearestPairs nearest_pairs(const bulk::Features& a, const bulk::Features& b, std::size_t k,
                                 std::size_t most) {
  require_features(a, "a");
  require_features(b, "b");
  k = std::min(k, count_with_parts(b));
  const std::size_t count = k * count_with_parts(a);
  require_at_most(count, most);
  if (count == 0) return {};
  if (auto found = are_points(a) && are_points(b) ? among_points(a, b, k) : std::nullopt)
    return std::move(*found);
  try {
    return among_shapes(a, Targets(b), k, {},
                        shapes_allowed(vertices_in(a.parts) + count, vertices_in(b.parts)));
  } catch (const OverBudget&) {
    // Edges cannot tell what a polygon holds.
    const std::vector<bulk::Pair> touching = bulk::join(a, b, 0);
    return among_shapes(EdgeFeatures(a).features(), Targets(EdgeFeatures(b).features()), k,
                        touching, SIZE_MAX);
  }
}

/// A rounded distance cannot tell.
bulk::NearestPairs those_within(const bulk::NearestPairs& all, const bulk::Features& a,
                                const bulk::Features& b, double r) {
  const WholeFeatures first(a);
  const WholeFeatures second(b);
  bulk::NearestPairs kept;
  for (std::size_t n = 0; n < all.pairs.size(); ++n) {
    throw_if_stopped(stop_flag());
    if (!features_within(first.all[all.pairs[n].i], second.all[all.pairs[n].j], r)) continue;
    kept.pairs.push_back(all.pairs[n]);
    kept.distances.push_back(all.distances[n]);
  }
  return kept;
}

}  // namespace
}  // namespace nearhit::detail

namespace nearhit::bulk {

NearestPairs join_nearest(const Features& a, const Features& b, std::size_t k, detail::AsDouble r,
                          unsigned threads, std::size_t most) {
  return detail::on_threads(threads, [&] {
    detail::require_distance(r.value);
    NearestPairs all = detail::nearest_pairs(a, b, k, most);
    if (!detail::is_finite(r.value)) return all;
    return detail::those_within(all, a, b, r.value);
  });
}

}  // namespace nearhit::bulk

// The k nearest features of one list, for each feature of another.
#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>

#include <numeric>

#include "budget.hpp"
#include "by_edges.hpp"
#include "input.hpp"

namespace nearhit::detail {
namespace {

struct Query {
  Point at;
  std::uint32_t feature;
};

/// Those that have parts, cell by cell of a grid, so that one search finds the last one's nodes in
/// the cache.
std::vector<std::uint32_t> in_order_of_place(const bulk::Features& features) {
  std::vector<Query> queries;
  queries.reserve(features.size());
  for (std::uint32_t i = 0; i < features.size(); ++i) {
    if (const std::span parts = parts_at(features, i); !parts.empty())
      queries.push_back({shrunk(parts[0].points()[0]), i});
  }
  if (queries.empty()) return {};
  Bounds all = bounds_of(queries[0].at);
  for (const Query& query : queries) all = joined(all, bounds_of(query.at));
  const auto side = static_cast<std::uint32_t>(std::sqrt(queries.size() / 8)) + 1;
  const Double2 size = max(all.high - all.low, Double2(0x1p-1022));
  const auto cell_of = [&](const Query& query) {
    const Point at = as_point((both_axes(query.at) - all.low) / size * Double2(side - 0.5));
    return static_cast<std::uint32_t>(at.y) * side + static_cast<std::uint32_t>(at.x);
  };
  std::vector<std::uint32_t> starts(side * side + 1);
  for (const Query& query : queries) ++starts[cell_of(query) + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::uint32_t> order(queries.size());
  for (const Query& query : queries) order[starts[cell_of(query)]++] = query.feature;
  return order;
}

std::size_t count_with_parts(const bulk::Features& features) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < features.size(); ++i) count += parts_at(features, i).empty() ? 0 : 1;
  return count;
}

/// `b` must have k features with parts. `touching` is sorted, and holds either none of the pairs
/// that collide, or all of them. Throws OverBudget after looking into more than `allowed` shapes.
bulk::NearestPairs search(const bulk::Features& a, const bulk::Features& b, std::size_t k,
                          std::span<const bulk::Pair> touching, std::size_t allowed) {
  const std::vector<std::uint32_t> owners = checked_owners(b, "b");
  const Index index(b.parts);
  const auto owner = [&](std::uint32_t part) { return b.ends.empty() ? part : owners[part]; };
  const std::vector<std::uint32_t> order = in_order_of_place(a);
  std::vector<std::size_t> starts(a.size());
  for (std::size_t i = 1; i < a.size(); ++i)
    starts[i] = starts[i - 1] + (parts_at(a, i - 1).empty() ? 0 : k);
  bulk::NearestPairs found{std::vector<bulk::Pair>(k * order.size()),
                           std::vector<double>(k * order.size())};

  const auto ask = [&](std::uint32_t i) -> std::size_t {
    std::size_t next = starts[i];
    const auto add = [&](std::uint32_t j, double distance) {
      if (next == starts[i] + k) return;
      found.pairs[next] = {i, j};
      found.distances[next++] = distance;
    };
    const auto known = std::ranges::equal_range(touching, i, {}, &bulk::Pair::i);
    for (const bulk::Pair pair : known) add(pair.j, 0);
    if (known.size() >= k) return 0;
    return nearest_features(
        IndexAccess::world(index), parts_at(a, i), {k + known.size(), {}, allowed}, owner,
        [&](const NearFeature& near) {
          if (!std::ranges::binary_search(known, near.feature, {}, &bulk::Pair::j))
            add(near.feature, near.distance);
        });
  };
  // Whether the sum passes the limit does not depend on the threads, so neither does any bit.
  std::atomic<std::size_t> work = 0;
  using Range = tbb::blocked_range<std::size_t>;
  tbb::parallel_for(Range(0, order.size()), [&, stop = stop_flag()](const Range& range) {
    std::size_t own = 0;
    for (std::size_t n = range.begin(); n != range.end(); ++n) {
      throw_if_stopped(stop);
      if (n + 4 < order.size()) __builtin_prefetch(parts_at(a, order[n + 4]).data());
      own += ask(order[n]);
      if ((own > 4096 || n + 1 == range.end()) && (work += std::exchange(own, 0)) > allowed)
        throw OverBudget();
    }
  });
  return found;
}

bulk::NearestPairs nearest_pairs(const bulk::Features& a, const bulk::Features& b, std::size_t k,
                                 std::size_t most) {
  checked_owners(a, "a");
  checked_owners(b, "b");
  k = std::min(k, count_with_parts(b));
  const std::size_t count = k * count_with_parts(a);
  require_at_most(count, most);
  if (count == 0) return {};
  try {
    return search(a, b, k, {}, shapes_allowed(vertices_in(a.parts) + count, vertices_in(b.parts)));
  } catch (const OverBudget&) {
    // Edges cannot tell what a polygon holds.
    const std::vector<bulk::Pair> touching = bulk::join(a, b, 0);
    return search(EdgeFeatures(a).features(), EdgeFeatures(b).features(), k, touching, SIZE_MAX);
  }
}

}  // namespace
}  // namespace nearhit::detail

namespace nearhit::bulk {

NearestPairs join_nearest(const Features& a, const Features& b, std::size_t k, unsigned threads,
                          std::size_t most) {
  return detail::on_threads(threads, [&] { return detail::nearest_pairs(a, b, k, most); });
}

}  // namespace nearhit::bulk

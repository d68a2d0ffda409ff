// The k nearest features of one list, for each feature of another.
#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/enumerable_thread_specific.h>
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

struct Wanted {
  std::size_t k;
  double r;
  std::size_t most;  // pairs in all
};

struct Neighbour {
  bulk::Pair pair;
  double distance;
};

/// Takes one query's neighbours, the nearest first, and ignores any past the kth.
struct Neighbours {
  std::uint32_t query;
  std::size_t room;
  std::vector<Neighbour>& list;
  double last = 0;

  /// Rounding could make a distance less than that of a nearer one.
  void add(std::uint32_t target, double distance) {
    if (room == 0) return;
    --room;
    last = std::max(last, distance);
    list.push_back({{query, target}, last});
  }
};

/// Each query's neighbours lie together, and in order, in one of the lists.
template <class Lists>
bulk::NearestPairs by_query(const Lists& lists, std::size_t queries) {
  std::vector<std::size_t> starts(queries + 1);
  for (const auto& list : lists) {
    for (const Neighbour& near : list) ++starts[near.pair.i + 1];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  bulk::NearestPairs all{std::vector<bulk::Pair>(starts.back()),
                         std::vector<double>(starts.back())};
  for (const auto& list : lists) {
    for (const auto [pair, distance] : list) {
      all.pairs[starts[pair.i]] = pair;
      all.distances[starts[pair.i]++] = distance;
    }
  }
  return all;
}

/// Has a copy of `ask` find the Neighbours of each feature that has parts. That returns its work,
/// and when the sum passes `allowed` this throws OverBudget.
template <class Ask>
bulk::NearestPairs ask_all(const bulk::Features& a, const Wanted& wanted, std::size_t allowed,
                           const Ask& ask) {
  const std::vector<std::uint32_t> order = in_order_of_place(a);
  tbb::enumerable_thread_specific<std::vector<Neighbour>> lists;
  // Whether the sum passes the limit does not depend on the threads, so neither does any bit.
  std::atomic<std::size_t> work = 0;
  std::atomic<std::size_t> pairs = 0;
  using Range = tbb::blocked_range<std::size_t>;
  tbb::parallel_for(Range(0, order.size()), [&, stop = stop_flag()](const Range& range) {
    Ask own_ask = ask;
    std::vector<Neighbour>& list = lists.local();
    std::size_t own = 0;
    std::size_t counted = list.size();
    for (std::size_t n = range.begin(); n != range.end(); ++n) {
      throw_if_stopped(stop);
      prefetch_ahead(a, order, n);
      own += own_ask(Neighbours{order[n], wanted.k, list});
      if (own + (list.size() - counted) < 4096 && n + 1 != range.end()) continue;
      if ((work += std::exchange(own, 0)) > allowed) throw OverBudget();
      require_at_most(pairs += list.size() - std::exchange(counted, list.size()), wanted.most);
    }
  });
  return by_query(lists, a.size());
}

using IsWithin = Callback<bool, std::uint32_t, std::uint32_t>;

/// `touching` is sorted, and holds either none of the pairs that collide, or all of them.
bulk::NearestPairs among_shapes(const bulk::Features& a, const Targets& targets,
                                const Wanted& wanted, IsWithin is_within,
                                std::span<const bulk::Pair> touching, std::size_t allowed) {
  return ask_all(a, wanted, allowed, [&](Neighbours found) -> std::size_t {
    const auto from = [&](std::uint32_t i) {
      return std::ranges::lower_bound(touching, i, {}, &bulk::Pair::i);
    };
    const std::span<const bulk::Pair> known(from(found.query), from(found.query + 1));
    for (const bulk::Pair pair : known) found.add(pair.j, 0);
    if (found.room == 0) return 0;
    return nearest_features(
        IndexAccess::world(targets.index), parts_at(a, found.query),
        {wanted.k + known.size(), {}, allowed, wanted.r},
        [&](std::uint32_t part) { return targets.owners[part]; },
        [&](const NearFeature& near) {
          if (!std::ranges::binary_search(known, near.feature, {}, &bulk::Pair::j) &&
              (near.distance == 0 || is_within(found.query, near.feature)))
            found.add(near.feature, near.distance);
        });
  });
}

bulk::NearestPairs among_shapes(const bulk::Features& a, const bulk::Features& b,
                                const Wanted& wanted) {
  // A rounded distance cannot tell whether a pair is within r.
  const bool has_limit = is_finite(wanted.r);
  const bulk::Features none(std::span<const ShapeRef>{});
  const WholeFeatures first(has_limit ? a : none);
  const WholeFeatures second(has_limit ? b : none);
  const auto is_within = [&](std::uint32_t i, std::uint32_t j) {
    // It may start tasks, and this thread must not take up another query meanwhile.
    return !has_limit || tbb::this_task_arena::isolate([&] {
      return features_within(first.all[i], second.all[j], wanted.r);
    });
  };
  try {
    const std::size_t answers = std::min(wanted.k * a.size(), std::size_t{1} << 40U);
    return among_shapes(a, Targets(b), wanted, is_within, {},
                        shapes_allowed(answers, vertices_in(a.parts), vertices_in(b.parts)));
  } catch (const OverBudget&) {
    // Edges cannot tell what a polygon holds.
    const std::vector<bulk::Pair> touching = bulk::join(a, b, 0);
    return among_shapes(EdgeFeatures(a).features(), Targets(EdgeFeatures(b).features()), wanted,
                        is_within, touching, SIZE_MAX);
  }
}

/// Whether each feature is one point, or is empty.
bool are_points(const bulk::Features& features) {
  return count_with_parts(features) == features.parts.size() &&
         std::ranges::all_of(features.parts,
                             [](const ShapeRef& part) { return part.kind == Kind::point; });
}

/// Nothing where piles of equal points would make it slow.
std::optional<bulk::NearestPairs> among_points(const bulk::Features& a, const bulk::Features& b,
                                               const Wanted& wanted) {
  const std::vector<std::uint32_t> owners = owners_of(b);
  const auto targets = set_of<double>(as_segments(bulk::Features(b.parts)).value());
  const auto ask = [&, nearest = NearestPoints(targets->tree, wanted.k, wanted.r)](
                       Neighbours found) mutable {
    const Point from = parts_at(a, found.query)[0].fixed[0];
    for (const auto [square, item] : nearest.search(from)) {
      const Point to = item->segment.a;
      if (!is_finite(wanted.r) || nearhit::within(from, to, wanted.r))
        found.add(b.ends.empty() ? item->index : owners[item->index], nearhit::distance(from, to));
    }
    return std::exchange(nearest.leaves_seen, 0);
  };
  try {
    return ask_all(a, wanted, (32 + wanted.k) * a.parts.size() + b.parts.size(), ask);
  } catch (const OverBudget&) {
    return std::nullopt;
  }
}

bulk::NearestPairs nearest_pairs(const bulk::Features& a, const bulk::Features& b, Wanted wanted) {
  require_distance(wanted.r);
  require_features(a, "a");
  require_features(b, "b");
  wanted.k = std::min(wanted.k, count_with_parts(b));
  if (wanted.k == 0 || a.parts.empty()) return {};
  if (!is_finite(wanted.r)) require_at_most(wanted.k * count_with_parts(a), wanted.most);
  auto found = are_points(a) && are_points(b) ? among_points(a, b, wanted) : std::nullopt;
  return found ? std::move(*found) : among_shapes(a, b, wanted);
}

}  // namespace
}  // namespace nearhit::detail

namespace nearhit::bulk {

NearestPairs join_nearest(const Features& a, const Features& b, std::size_t k, detail::AsDouble r,
                          unsigned threads, std::size_t most) {
  return detail::on_threads(threads, [&] {
    return detail::nearest_pairs(a, b, {k, r.value, most});
  });
}

}  // namespace nearhit::bulk

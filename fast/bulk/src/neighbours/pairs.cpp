// Listing pairs: of segments, of features, and of two lists of features.
#include <oneapi/tbb/parallel_sort.h>

#include "by_edges.hpp"
#include "feature_search.hpp"
#include "features/common.hpp"
#include "self_join.hpp"
#include "whole_features.hpp"

namespace nearhit::detail {
namespace {

/// Pairs from many threads, up to a limit. None may come twice.
class PairList {
 public:
  explicit PairList(std::size_t most) : most_(most) {}

  void add(std::uint32_t i, std::uint32_t j) {
    constexpr std::size_t kLot = 1024;
    std::vector<bulk::Pair>& own = found_.local();
    own.push_back({i, j});
    if (own.size() % kLot == 0) require_at_most(counted_ += kLot, most_);
  }

  /// It empties the list.
  std::vector<bulk::Pair> sorted() {
    std::vector<bulk::Pair> all;
    for (std::vector<bulk::Pair>& part : found_) {
      if (all.size() < part.size()) all.swap(part);
      all.insert(all.end(), part.begin(), part.end());
      part = std::vector<bulk::Pair>();
    }
    require_at_most(all.size(), most_);
    tbb::parallel_sort(all, [](bulk::Pair a, bulk::Pair b) {
      return (std::uint64_t{a.i} << 32U) + a.j < (std::uint64_t{b.i} << 32U) + b.j;
    });
    return all;
  }

 private:
  std::size_t most_;
  tbb::enumerable_thread_specific<std::vector<bulk::Pair>> found_;
  std::atomic<std::size_t> counted_ = 0;  // in whole lots, so that threads seldom meet here
};

struct SegmentPairs {
  const Item* items;
  double r;
  PairList& list;

  void test(std::uint32_t i, std::uint32_t j) const {
    if (within(items[i].segment, items[j].segment, r))
      list.add(std::min(items[i].index, items[j].index), std::max(items[i].index, items[j].index));
  }
  static bool is_finished(const auto& /*some*/, const Node& /*others*/) { return false; }
  static void update(const Node& /*node*/) {}
};

template <class T>
std::vector<bulk::Pair> pairs(std::span<const BasicSegment<T>> segments, double r,
                              std::size_t most) {
  require_distance(r);
  const auto set = set_of(segments);
  PairList list(most);
  SegmentPairs sink{set->tree.items.get(), r, list};
  if (!segments.empty()) SelfJoin(*set, r, sink).inside(set->tree.root);
  return list.sorted();
}

template <class T>
std::vector<bulk::Pair> pairs_by_parts(const bulk::BasicFeatures<T>& a,
                                       const bulk::BasicFeatures<T>* b, double r, std::size_t most,
                                       Budget&& budget) {
  PairList list(most);
  search_parts(a, b, r, budget, [&](std::uint32_t i, std::uint32_t j) { list.add(i, j); });
  return list.sorted();
}

/// A feature's own parts never meet here, and a pair's test ends at its first hit.
std::vector<bulk::Pair> pairs_by_features(const bulk::Features& a, const bulk::Features* b,
                                          double r, std::size_t most, Budget&& budget) {
  const WholeFeatures first(a);
  const auto other = b != nullptr ? std::make_unique<const WholeFeatures>(*b) : nullptr;
  const WholeFeatures& second = other ? *other : first;
  const bulk::Features boxes(second.boxes, second.ends);
  PairList list(most);
  Budget unlimited;
  search_parts(bulk::Features(first.boxes, first.ends), other ? &boxes : nullptr, r, unlimited,
               [&](std::uint32_t i, std::uint32_t j) {
                 const bool is_pair = features_within(first.all[i], second.all[j], r, budget);
                 if (is_pair) list.add(i, j);
                 const auto fewer = static_cast<std::int64_t>(
                     std::min(first.all[i].vertices, second.all[j].vertices));
                 budget.charge(i, j, (4 + fewer) * (is_pair ? -3 : 1));
               });
  return list.sorted();
}

std::vector<bulk::Pair> pairs_in_a_crowd(const bulk::Features& a, const bulk::Features* b, double r,
                                         std::size_t most, std::size_t vertices) {
  const auto has_several = [](const bulk::Features& set) {
    for (std::size_t i = 0; i < set.ends.size(); ++i) {
      if (parts_at(set, i).size() > 1) return true;
    }
    return false;
  };
  if (!has_several(a) && (b == nullptr || !has_several(*b))) return pairs_by_edges(a, b, r, most);
  try {
    return pairs_by_features(a, b, r, most, Budget(vertices));
  } catch (const OverBudget&) {
    return pairs_by_edges(a, b, r, most);
  }
}

/// See budget.hpp.
template <class T>
std::vector<bulk::Pair> pairs(const bulk::BasicFeatures<T>& a, double r, std::size_t most,
                              const bulk::BasicFeatures<T>* b = nullptr) {
  require_distance(r);
  require_features(a, b != nullptr ? "a" : "shapes");
  if (b != nullptr) require_features(*b, "b");
  if (const auto segments = b == nullptr ? as_segments(a) : std::nullopt)
    return pairs(std::span(*segments), r, most);
  const std::size_t vertices = vertices_in(a.parts) + (b != nullptr ? vertices_in(b->parts) : 0);
  try {
    return pairs_by_parts(a, b, r, most, Budget(vertices));
  } catch (const OverBudget&) {
    return with_doubles(a, [&](const bulk::Features& first) {
      if (b == nullptr) return pairs_in_a_crowd(first, nullptr, r, most, vertices);
      return with_doubles(*b, [&](const bulk::Features& second) {
        return pairs_in_a_crowd(first, &second, r, most, vertices);
      });
    });
  }
}

}  // namespace

std::vector<bulk::Pair> pairs_by_edges(const bulk::Features& a, const bulk::Features* b, double r,
                                       std::size_t most) {
  std::vector<bulk::Pair> all;
  if (b == nullptr) {
    all = pairs_by_parts<double>(EdgeFeatures(a).features(), nullptr, r, most, {});
  } else {
    const EdgeFeatures of_b(*b);
    const bulk::Features second = of_b.features();
    all = pairs_by_parts(EdgeFeatures(a).features(), &second, r, most, {});
  }
  std::size_t distinct = all.size();
  const auto tidy = [&] {
    std::ranges::sort(all);
    all.erase(std::unique(all.begin(), all.end()), all.end());
    distinct = all.size();
    require_at_most(distinct, most);
  };
  const auto add_held = [&](const bulk::Features& inner, const bulk::Features& outer,
                            bool inner_first) {
    std::vector<std::uint64_t> told(inner.size());
    walk_rings(inner, outer, [&](std::uint32_t i, const Holders& holders, std::uint64_t now) {
      for (auto holder = holders.upper_bound(std::exchange(told[i], now)); holder != holders.end();
           ++holder) {
        const std::uint32_t j = holder->second;
        if (b == nullptr && i == j) continue;
        all.push_back((b == nullptr ? i < j : inner_first) ? bulk::Pair{i, j} : bulk::Pair{j, i});
      }
      if (all.size() > 2 * distinct + 1024) tidy();
    });
  };
  add_held(a, b != nullptr ? *b : a, true);
  if (b != nullptr) add_held(*b, a, false);
  if (all.size() > distinct) tidy();
  return all;
}

}  // namespace nearhit::detail

namespace nearhit::bulk {

using detail::AsDouble;
using detail::on_threads;

#define NEARHIT_PAIRS(Set)                                                                  \
  std::vector<Pair> pairs_within(Set set, AsDouble r, unsigned threads, std::size_t most) { \
    return on_threads(threads, [&] { return detail::pairs(set, r.value, most); });          \
  }
NEARHIT_FOR_SETS(NEARHIT_PAIRS)

std::vector<Pair> join(const Features& a, const Features& b, AsDouble r, unsigned threads,
                       std::size_t most) {
  return on_threads(threads, [&] { return detail::pairs(a, r.value, most, &b); });
}
std::vector<Pair> join(const Featuresf& a, const Featuresf& b, AsDouble r, unsigned threads,
                       std::size_t most) {
  return on_threads(threads, [&] { return detail::pairs(a, r.value, most, &b); });
}

}  // namespace nearhit::bulk

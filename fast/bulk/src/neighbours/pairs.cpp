// Listing pairs: of segments, of features, and of two lists of features.
#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>

#include "input.hpp"
#include "pair_list.hpp"
#include "self_join.hpp"

namespace nearhit::detail {
namespace {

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

/// An index of one list of features, which is asked one whole feature at a time. So a pair is found
/// once, however many of their parts are near each other.
class FeatureSearch {
 public:
  template <class T>
  FeatureSearch(const bulk::BasicFeatures<T>& features, std::vector<std::uint32_t> owners, double r)
      : set_(set_of(features)), owners_(std::move(owners)), size_(features.size()), r_(r) {
    // One copy in each feature is enough.
    std::vector<std::uint32_t>& next = set_->next_copy;
    for (std::size_t i = next.size(); i-- > 0;) {
      if (next[i] != kNoShape && owners_[next[i]] == owners_[i]) next[i] = next[next[i]];
    }
  }

  [[nodiscard]] const Prepared& part(std::size_t i) const { return set_->shapes[i]; }

  /// Calls found(i, j) for each feature i of `queries` and each j of the set that are within r, or
  /// only for those with i < j. with_part(k, use) calls `use` with part k of the queries, prepared.
  template <class T, class WithPart, class Found>
  void run(const bulk::BasicFeatures<T>& queries, bool only_later, const WithPart& with_part,
           const Found& found) const {
    // For each feature of the set, the last query that found it.
    tbb::enumerable_thread_specific<std::vector<std::uint32_t>> finders(size_, kNoShape);
    using Range = tbb::blocked_range<std::uint32_t>;
    tbb::parallel_for(Range(0, queries.size()), [&, stop = stop_flag()](const Range& range) {
      std::vector<std::uint32_t>& finder = finders.local();
      for (std::uint32_t i = range.begin(); i != range.end(); ++i) {
        throw_if_stopped(stop);
        const auto is_new = [&](std::uint32_t k) {
          return (!only_later || owners_[k] > i) && finder[owners_[k]] != i;
        };
        const auto wanted = [&](std::uint32_t k) {
          return set_->next_copy[k] != kNoShape || is_new(k);
        };
        const auto add_copies = [&](std::uint32_t first) {
          for_copies(*set_, first, [&](std::uint32_t k) {
            if (!is_new(k)) return;
            finder[owners_[k]] = i;
            found(i, owners_[k]);
          });
          return false;
        };
        const auto ends = queries.ends;
        const std::uint32_t end = ends.empty() ? i + 1 : ends[i];
        for (std::uint32_t k = ends.empty() || i == 0 ? i : ends[i - 1]; k < end; ++k) {
          with_part(
              k, [&](const Prepared& shape) { any_within(*set_, shape, r_, wanted, add_copies); });
        }
      }
    });
  }

 private:
  std::unique_ptr<ShapeSet> set_;
  std::vector<std::uint32_t> owners_;
  std::size_t size_;
  double r_;
};

template <class T>
std::vector<bulk::Pair> pairs(const bulk::BasicFeatures<T>& features, double r, std::size_t most) {
  require_distance(r);
  const FeatureSearch search(features, checked_owners(features, "shapes"), r);
  PairList list(most);
  search.run(
      features, true, [&](std::uint32_t k, const auto& use) { use(search.part(k)); },
      [&](std::uint32_t i, std::uint32_t j) { list.add(i, j); });
  return list.sorted();
}

/// The list with fewer parts goes into the set.
template <class T>
std::vector<bulk::Pair> pairs_between(const bulk::BasicFeatures<T>& a,
                                      const bulk::BasicFeatures<T>& b, double r, std::size_t most) {
  require_distance(r);
  std::vector<std::uint32_t> owners_a = checked_owners(a, "a");
  std::vector<std::uint32_t> owners_b = checked_owners(b, "b");
  const bool a_asks = a.parts.size() >= b.parts.size();
  const FeatureSearch search(a_asks ? b : a, std::move(a_asks ? owners_b : owners_a), r);
  const bulk::BasicFeatures<T>& queries = a_asks ? a : b;
  PairList list(most);
  search.run(
      queries, false,
      [&](std::uint32_t k, const auto& use) {
        // Each polygon's points may lie anywhere in memory.
        if (k + 4 < queries.parts.size()) __builtin_prefetch(queries.parts[k + 4].borrowed.data());
        use(PreparedQuery(queries.parts[k]).shape());
      },
      [&](std::uint32_t i, std::uint32_t j) { a_asks ? list.add(i, j) : list.add(j, i); });
  return list.sorted();
}

}  // namespace
}  // namespace nearhit::detail

namespace nearhit::bulk {

using detail::AsDouble;
using detail::on_threads;

std::vector<Pair> pairs_within(std::span<const Segment> set, AsDouble r, unsigned threads,
                               std::size_t most) {
  return on_threads(threads, [&] { return detail::pairs(set, r.value, most); });
}
std::vector<Pair> pairs_within(std::span<const Segmentf> set, AsDouble r, unsigned threads,
                               std::size_t most) {
  return on_threads(threads, [&] { return detail::pairs(set, r.value, most); });
}
std::vector<Pair> pairs_within(const Features& set, AsDouble r, unsigned threads,
                               std::size_t most) {
  return on_threads(threads, [&] { return detail::pairs(set, r.value, most); });
}
std::vector<Pair> pairs_within(const Featuresf& set, AsDouble r, unsigned threads,
                               std::size_t most) {
  return on_threads(threads, [&] { return detail::pairs(set, r.value, most); });
}
std::vector<Pair> join(const Features& a, const Features& b, AsDouble r, unsigned threads,
                       std::size_t most) {
  return on_threads(threads, [&] { return detail::pairs_between(a, b, r.value, most); });
}
std::vector<Pair> join(const Featuresf& a, const Featuresf& b, AsDouble r, unsigned threads,
                       std::size_t most) {
  return on_threads(threads, [&] { return detail::pairs_between(a, b, r.value, most); });
}

}  // namespace nearhit::bulk

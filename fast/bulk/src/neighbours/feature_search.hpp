// The pairs of features that have parts within r of each other.
#pragma once

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/parallel_for.h>

#include "budget.hpp"
#include "locality.hpp"

namespace nearhit::detail {

/// An index of one list of features, which is asked one whole feature at a time. So a pair is found
/// once, however many of their parts are near each other.
class FeatureSearch {
 public:
  template <class T>
  FeatureSearch(const bulk::BasicFeatures<T>& features, double r, Budget& budget)
      : set_(set_of(features)),
        owners_(owners_of(features)),
        size_(features.size()),
        r_(r),
        budget_(budget) {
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
    const std::vector<std::uint32_t> order = in_order_of_place(queries);
    // A trial on a few finds most hopeless searches before they have spent their budget.
    if (const std::size_t stride = order.size() / 64; stride >= 8) {
      std::vector<std::uint32_t> few;
      for (std::size_t n = stride / 2; n < order.size(); n += stride) few.push_back(order[n]);
      Budget share(budget_, stride);
      ask_all(queries, few, only_later, share, with_part, [](std::uint32_t, std::uint32_t) {});
    }
    ask_all(queries, order, only_later, budget_, with_part, found);
  }

 private:
  template <class T, class WithPart>
  void ask_all(const bulk::BasicFeatures<T>& queries, std::span<const std::uint32_t> order,
               bool only_later, Budget& budget, const WithPart& with_part,
               Callback<void, std::uint32_t, std::uint32_t> found) const {
    // For each feature of the set, the last query that found it.
    tbb::enumerable_thread_specific<std::vector<std::uint32_t>> finders(size_, kNoShape);
    using Range = tbb::blocked_range<std::size_t>;
    tbb::parallel_for(Range(0, order.size()), [&, stop = stop_flag()](const Range& range) {
      std::vector<std::uint32_t>& finder = finders.local();
      for (std::size_t n = range.begin(); n != range.end(); ++n) {
        throw_if_stopped(stop);
        prefetch_ahead(queries, order, n);
        const Query query{order[n], only_later ? order[n] : 0, finder, budget, found};
        if (only_later) finder[query.feature] = query.feature;
        for (const auto& part : parts_at(queries, query.feature)) {
          const auto k = static_cast<std::uint32_t>(&part - queries.parts.data());
          with_part(k, [&](const Prepared& shape) { ask(query, shape, k); });
        }
      }
    });
  }

  struct Query {
    std::uint32_t feature;
    std::uint32_t least;  // of the features that it may be paired with
    std::vector<std::uint32_t>& finder;
    Budget& budget;
    Callback<void, std::uint32_t, std::uint32_t> found;
  };

  void ask(const Query& query, const Prepared& shape, std::uint32_t number) const {
    const auto is_new = [&](std::uint32_t k) {
      return owners_[k] >= query.least && query.finder[owners_[k]] != query.feature;
    };
    const std::int64_t test = Budget::of_test(shape, shape);
    const auto wanted = [&](std::uint32_t k) {
      const bool may_be_new = set_->next_copy[k] != kNoShape || is_new(k);
      // One that may not be paired counts as found, so that meeting it again is a repeat.
      const bool is_first = owners_[k] < query.least &&
                            std::exchange(query.finder[owners_[k]], query.feature) != query.feature;
      const std::int64_t otherwise = is_first ? 1 : Budget::of_repeat(shape);
      query.budget.charge(number, k, may_be_new ? test : otherwise);
      return may_be_new;
    };
    any_within(*set_, shape, r_, wanted, [&](std::uint32_t first) {
      query.budget.charge(number, first, -4 * test);
      for_copies(*set_, first, [&](std::uint32_t k) {
        if (!is_new(k)) return;
        query.finder[owners_[k]] = query.feature;
        query.found(query.feature, owners_[k]);
      });
      return false;
    });
  }

  std::unique_ptr<ShapeSet> set_;
  std::vector<std::uint32_t> owners_;
  std::size_t size_;
  double r_;
  Budget& budget_;
};

/// Calls found(i, j) once for each pair of a feature of `a` and one of `b`, or without `b` for each
/// i < j of `a`. It may call from many threads.
template <class T, class Found>
void search_parts(const bulk::BasicFeatures<T>& a, const bulk::BasicFeatures<T>* b, double r,
                  Budget& budget, const Found& found) {
  if (b == nullptr) {
    const FeatureSearch search(a, r, budget);
    return search.run(
        a, true, [&](std::uint32_t k, const auto& use) { use(search.part(k)); }, found);
  }
  // The list with fewer parts goes into the set. Of two that are about as long, the lighter does.
  const auto weight = [](const bulk::BasicFeatures<T>& list) {
    return list.parts.size() + std::min(vertices_in(list.parts), 8 * list.parts.size()) / 8;
  };
  const bool a_asks = weight(a) >= weight(*b);
  const FeatureSearch search(a_asks ? *b : a, r, budget);
  const bulk::BasicFeatures<T>& queries = a_asks ? a : *b;
  search.run(
      queries, false,
      [&](std::uint32_t k, const auto& use) { use(PreparedQuery(queries.parts[k]).shape()); },
      [&](std::uint32_t i, std::uint32_t j) { a_asks ? found(i, j) : found(j, i); });
}

}  // namespace nearhit::detail

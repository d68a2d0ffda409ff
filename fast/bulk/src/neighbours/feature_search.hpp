// The pairs of features that have parts within r of each other.
#pragma once

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/parallel_for.h>

#include "budget.hpp"
#include "input.hpp"

namespace nearhit::detail {

/// An index of one list of features, which is asked one whole feature at a time. So a pair is found
/// once, however many of their parts are near each other.
class FeatureSearch {
 public:
  template <class T>
  FeatureSearch(const bulk::BasicFeatures<T>& features, std::vector<std::uint32_t> owners, double r,
                Budget& budget)
      : set_(set_of(features)),
        owners_(std::move(owners)),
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
        const auto add = [&](std::uint32_t k) {
          if (!is_new(k)) return;
          finder[owners_[k]] = i;
          found(i, owners_[k]);
        };
        for (const auto& part : parts_at(queries, i)) {
          const auto k = static_cast<std::uint32_t>(&part - queries.parts.data());
          with_part(k, [&](const Prepared& shape) { ask(shape, k, is_new, add); });
        }
      }
    });
  }

 private:
  /// Calls add(k) for each part k within r, but spares the test where is_new(k) is false.
  template <class IsNew, class Add>
  void ask(const Prepared& shape, std::uint32_t number, const IsNew& is_new, const Add& add) const {
    const std::int64_t test = Budget::of_test(shape, shape);
    const auto wanted = [&](std::uint32_t k) {
      const bool may_be_new = set_->next_copy[k] != kNoShape || is_new(k);
      budget_.charge(number, k, may_be_new ? test : 1);
      return may_be_new;
    };
    any_within(*set_, shape, r_, wanted, [&](std::uint32_t first) {
      budget_.charge(number, first, -4 * test);
      for_copies(*set_, first, add);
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
/// i < j of `a`. It checks the features, and may call from many threads.
template <class T, class Found>
void search_parts(const bulk::BasicFeatures<T>& a, const bulk::BasicFeatures<T>* b, double r,
                  Budget& budget, const Found& found) {
  if (b == nullptr) {
    const FeatureSearch search(a, checked_owners(a, "shapes"), r, budget);
    return search.run(
        a, true, [&](std::uint32_t k, const auto& use) { use(search.part(k)); }, found);
  }
  std::vector<std::uint32_t> owners_a = checked_owners(a, "a");
  std::vector<std::uint32_t> owners_b = checked_owners(*b, "b");
  // The list with fewer parts goes into the set.
  const bool a_asks = a.parts.size() >= b->parts.size();
  const FeatureSearch search(a_asks ? *b : a, std::move(a_asks ? owners_b : owners_a), r, budget);
  const bulk::BasicFeatures<T>& queries = a_asks ? a : *b;
  search.run(
      queries, false,
      [&](std::uint32_t k, const auto& use) {
        // Each polygon's points may lie anywhere in memory.
        if (k + 4 < queries.parts.size()) __builtin_prefetch(queries.parts[k + 4].borrowed.data());
        use(PreparedQuery(queries.parts[k]).shape());
      },
      [&](std::uint32_t i, std::uint32_t j) { a_asks ? found(i, j) : found(j, i); });
}

}  // namespace nearhit::detail

#pragma once

#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/parallel_sort.h>

#include <atomic>
#include <nearhit/neighbours.hpp>

namespace nearhit::detail {

/// Pairs from many threads, up to a limit. None may come twice.
class PairList {
 public:
  explicit PairList(std::size_t most) : most_(most) {}

  void add(std::uint32_t i, std::uint32_t j) {
    constexpr std::size_t kLot = 1024;
    std::vector<bulk::Pair>& own = found_.local();
    own.push_back({i, j});
    if (own.size() % kLot == 0) require_within_limit(counted_ += kLot);
  }

  /// It empties the list.
  std::vector<bulk::Pair> sorted() {
    std::vector<bulk::Pair> all;
    for (std::vector<bulk::Pair>& part : found_) {
      if (all.size() < part.size()) all.swap(part);
      all.insert(all.end(), part.begin(), part.end());
      part = std::vector<bulk::Pair>();
    }
    require_within_limit(all.size());
    tbb::parallel_sort(all, [](bulk::Pair a, bulk::Pair b) {
      return (std::uint64_t{a.i} << 32U) + a.j < (std::uint64_t{b.i} << 32U) + b.j;
    });
    return all;
  }

 private:
  void require_within_limit(std::size_t count) const {
    if (count > most_) throw std::length_error("more than " + std::to_string(most_) + " pairs");
  }

  std::size_t most_;
  tbb::enumerable_thread_specific<std::vector<bulk::Pair>> found_;
  std::atomic<std::size_t> counted_ = 0;  // in whole lots, so that threads seldom meet here
};

}  // namespace nearhit::detail

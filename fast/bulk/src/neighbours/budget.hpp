// Bounding boxes tell nested outlines apart no better than a loop over all pairs does, and the
// parts of one feature may meet again and again. So a search counts the work that finds nothing
// new. When that passes the cost of a sturdier method, it gives up, and that method starts afresh.
#pragma once

#include <atomic>

#include "index/prepared.hpp"

namespace nearhit::detail {

struct OverBudget {};

/// Its unit is about one test of two boxes in a tree.
class Budget {
 public:
  /// One that never runs out.
  Budget() = default;
  /// About the cost of a search by edges, for shapes of that many vertices.
  explicit Budget(std::size_t vertices)
      : left_(48 * static_cast<std::int64_t>(vertices) + 20'000) {}

  /// For a trial on one query in `stride`. It has twice its share, since a sample may be unlucky.
  Budget(const Budget& whole, std::size_t stride)
      : left_(whole.left_ / static_cast<std::int64_t>(stride) * 2 + 20'000) {}

  /// For meeting a feature that is known already. The cure for that is cheap, so it counts more.
  static std::int64_t of_repeat(const Prepared& asker) {
    return 8 * static_cast<std::int64_t>(std::min<std::size_t>(asker.points.size(), 48));
  }
  static std::int64_t of_test(const Prepared& a, const Prepared& b) {
    return 8 +
           static_cast<std::int64_t>(std::min({a.points.size(), b.points.size(), std::size_t{48}}));
  }

  /// For work on the pair i and j. Only one pair in 64 is counted, so that threads seldom meet
  /// here. Negative work is a credit.
  void charge(std::uint32_t i, std::uint32_t j, std::int64_t work) {
    if ((i * 0x85EBCA6BU + j + 1) * 0x9E3779B1U >> 26U != 0) return;
    if (left_.fetch_sub(64 * work, std::memory_order_relaxed) < 64 * work) throw OverBudget();
  }

 private:
  std::atomic<std::int64_t> left_ = INT64_MAX / 4;
};

/// The same for searches of the nearest: how many shapes they may look into.
inline std::size_t shapes_allowed(std::size_t answers, std::size_t query_vertices,
                                  std::size_t indexed_vertices) {
  return 16 * answers + 2 * query_vertices + indexed_vertices / 2 + 1000;
}

}  // namespace nearhit::detail

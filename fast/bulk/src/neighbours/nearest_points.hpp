// The k nearest of many points to a point. Squares of distances order nearly all of them, which
// spares most of the work of the search among any shapes.
#pragma once

#include "exact/sign_of.hpp"
#include "input.hpp"

namespace nearhit::detail {

class NearestPoints {
 public:
  struct Found {
    double square;
    const Item* item;
  };

  /// The tree holds the points as segments of no length. Those further than r may be left out.
  NearestPoints(const Tree& tree, std::size_t k, double r)
      : tree_(tree), k_(k), most_(surely_over(r * r)) {}

  /// The nearest first. They last until the next search.
  std::span<const Found> search(Point from) {
    from_ = from;
    limit_ = most_;
    heap_.clear();
    visit(tree_.root);
    std::ranges::sort_heap(heap_, order());
    return heap_;
  }

  std::size_t leaves_seen = 0;

 private:
  /// A square is good to 5U, or else has underflowed. Nothing is surely over one that overflows.
  static double surely_over(double square) { return square * (1 + 0x1p-48) + 0x1p-1000; }

  [[nodiscard]] double square_to(const Bounds& box) const {
    const Double2 gap = gap_of(box, bounds_of(from_));
    return dot(gap, gap).lanes[0];
  }

  [[nodiscard]] NEARHIT_NOINLINE bool is_exactly_nearer(const Found& a, const Found& b) const {
    constexpr auto kExcess = [](const auto& u, const auto& v) { return dot(u, u) - dot(v, v); };
    const int order =
        exact_sign(kExcess, Segment{from_, a.item->segment.a}, Segment{from_, b.item->segment.a});
    return order != 0 ? order < 0 : a.item->index < b.item->index;
  }

  struct Order {
    const NearestPoints& search;
    bool operator()(const Found& a, const Found& b) const {
      const bool is_clear = surely_over(lesser(a.square, b.square)) < greater(a.square, b.square);
      return is_clear ? a.square < b.square : search.is_exactly_nearer(a, b);
    }
  };
  [[nodiscard]] Order order() const { return {*this}; }

  void offer(const Found& found) {
    if (heap_.size() == k_) {
      if (!order()(found, heap_[0])) return;
      std::ranges::pop_heap(heap_, order());
      heap_.pop_back();
    }
    heap_.push_back(found);
    std::ranges::push_heap(heap_, order());
    if (heap_.size() == k_) limit_ = lesser(most_, surely_over(heap_[0].square));
  }

  void visit_leaf(std::span<const Item> items) {
    ++leaves_seen;
    std::array<double, kLeafSize> squares;
    double least = kInfinity;
    for (std::size_t i = 0; i < items.size(); ++i) {
      squares[i] = dot(items[i].segment.a - from_, items[i].segment.a - from_);
      least = lesser(least, squares[i]);
    }
    const double limit = k_ == 1 ? lesser(limit_, surely_over(least)) : limit_;
    unsigned near = 0;
    for (std::size_t i = 0; i < items.size(); ++i) near |= (squares[i] <= limit ? 1U : 0U) << i;
    for (; near != 0; near &= near - 1)
      offer({squares[std::countr_zero(near)], &items[std::countr_zero(near)]});
  }

  void visit(const Node& node) {
    if (!node.children) return visit_leaf(items_of(tree_, node));
    const auto& children = *node.children;
    const std::array squares{square_to(children[0].volume.bounds),
                             square_to(children[1].volume.bounds)};
    const std::size_t first = squares[1] < squares[0] ? 1 : 0;
    if (squares[first] <= limit_) visit(children[first]);
    if (squares[1 - first] <= limit_) visit(children[1 - first]);
  }

  const Tree& tree_;
  std::size_t k_;
  double most_;
  Point from_{};
  double limit_ = kInfinity;
  std::vector<Found> heap_;  // the furthest on top
};

}  // namespace nearhit::detail

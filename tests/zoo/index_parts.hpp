// Indexes in common styles. Each is sound unless it is given one of the bugs.
#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <nearhit/scenes.hpp>
#include <numeric>
#include <queue>
#include <set>
#include <stdexcept>
#include <vector>

namespace zoo {

using nearhit::BasicBox;
using nearhit::BasicCircle;
using nearhit::BasicPoint;
using nearhit::BasicSegment;
using nearhit::Box;
using nearhit::Point;
using nearhit::Segment;
using Ids = std::vector<int>;
using Pairs = std::vector<std::pair<int, int>>;

enum class Bug : std::uint8_t {
  none,
  flat_on_midline,
  endless_split,
  dropped_when_deep,
  halving_rounds,
  truncates,
  only_corners,
  returned_twice,
  removal_after_split,
  removal_of_equal_keys,
  stale_bounds,
  prunes_too_much,
  k_over_count,
  first_found,
  wrong_key,
  not_sorted_again,
  count_in_a_byte,
  box_not_grown,
  never_merges,
  only_the_goal,
  slide_not_swept,
  snags_on_seams,
  rounds_into_floor,
  summed_pushes,
};

template <class T>
bool meet(const BasicBox<T>& a, const BasicBox<T>& b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

inline Box joined(const Box& a, const Box& b) {
  return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y)},
          {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y)}};
}

inline double gap_to(const Box& box, Point p) {
  return std::hypot(std::max({box.min.x - p.x, p.x - box.max.x, 0.0}),
                    std::max({box.min.y - p.y, p.y - box.max.y, 0.0}));
}

/// The share of the segment at which it enters the box, or 2.
inline double entry(const Segment& s, const Box& box) {
  double enter = 0;
  double leave = 1;
  for (double Point::*axis : {&Point::x, &Point::y}) {
    const double way = s.b.*axis - s.a.*axis;
    const double low = box.min.*axis - s.a.*axis;
    const double high = box.max.*axis - s.a.*axis;
    if (way == 0 && (low > 0 || high < 0)) return 2;
    if (way == 0) continue;
    enter = std::max(enter, std::min(low / way, high / way));
    leave = std::min(leave, std::max(low / way, high / way));
  }
  return enter <= leave ? enter : 2;
}

/// An item goes into each leaf that it meets.
template <Bug kBug, class T = double>
class Quadtree {
  using Area = BasicBox<T>;

 public:
  explicit Quadtree(Area area, int depth = 0) : area_(area), depth_(depth) {}

  void insert(int id, Area item) {
    for (Quadtree& child : children_) {
      if (child.takes(item)) child.insert(id, item);
    }
    if (!children_.empty()) return;
    items_[id] = item;
    if (items_.size() <= 3 || depth_ == 4) return;
    const BasicPoint<T> low = area_.min;
    const BasicPoint<T> mid{low.x + half(area_.max.x - low.x), low.y + half(area_.max.y - low.y)};
    const BasicPoint<T> high = kBug == Bug::halving_rounds
                                   ? BasicPoint<T>{2 * mid.x - low.x, 2 * mid.y - low.y}
                                   : area_.max;
    for (const Area part : {Area{low, mid}, Area{mid, high}, Area{{low.x, mid.y}, {mid.x, high.y}},
                            Area{{mid.x, low.y}, {high.x, mid.y}}})
      children_.emplace_back(part, depth_ + 1);
    for (const auto& [old, box] : std::exchange(items_, {})) insert(old, box);
  }
  void remove(int id, Area item) {
    items_.erase(id);
    for (Quadtree& child : children_) {
      if (!child.takes(item)) continue;
      child.remove(id, item);
      if (kBug == Bug::removal_after_split) break;
    }
  }
  void clear() { *this = Quadtree(area_); }

  [[nodiscard]] std::set<int> query(Area box) const {
    std::set<int> found;
    for (const auto& [id, item] : items_) {
      if (meet(item, box)) found.insert(id);
    }
    for (const Quadtree& child : children_) {
      if (meet(child.area_, box)) found.merge(child.query(box));
    }
    return found;
  }

 private:
  static T half(T side) { return kBug == Bug::halving_rounds ? std::floor(side / 2) : side / 2; }
  [[nodiscard]] bool takes(Area item) const {
    if (kBug != Bug::flat_on_midline) return meet(area_, item);
    return item.min.x < area_.max.x && area_.min.x < item.max.x && item.min.y < area_.max.y &&
           area_.min.y < item.max.y;
  }

  Area area_;
  int depth_;
  std::map<int, Area> items_;
  std::vector<Quadtree> children_;
};

/// A leaf holds two points, or more if they are equal.
template <Bug kBug>
class PointQuadtree {
 public:
  explicit PointQuadtree(Box area, int depth = 0) : area_(area), depth_(depth) {}

  void insert(int id, Point p) {
    if (kBug == Bug::endless_split && depth_ > 2000) throw std::length_error("too deep");
    if (!children_.empty()) return child_at(p).insert(id, p);
    const bool at_limit = kBug != Bug::endless_split && depth_ == 24;
    if (kBug == Bug::dropped_when_deep && at_limit && items_.size() == 2) return;
    items_.emplace_back(id, p);
    if (items_.size() <= 2 || at_limit) return;
    const Point mid = middle();
    for (const Box part : {Box{area_.min, mid}, Box{{mid.x, area_.min.y}, {area_.max.x, mid.y}},
                           Box{{area_.min.x, mid.y}, {mid.x, area_.max.y}}, Box{mid, area_.max}})
      children_.emplace_back(part, depth_ + 1);
    for (const auto& [old, at] : std::exchange(items_, {})) insert(old, at);
  }
  void remove(int id, Point p) {
    if (!children_.empty()) return child_at(p).remove(id, p);
    const auto found = std::find_if(items_.begin(), items_.end(), [&](const auto& item) {
      return kBug == Bug::removal_of_equal_keys ? item.second.x == p.x && item.second.y == p.y
                                                : item.first == id;
    });
    if (found != items_.end()) items_.erase(found);
  }

  [[nodiscard]] Ids within(Point p, double r) const {
    Ids found;
    for (const auto& [id, at] : items_) {
      if (gap_to({at, at}, p) <= r) found.push_back(id);
    }
    for (const PointQuadtree& child : children_) {
      if (gap_to(child.area_, p) > r) continue;
      for (const int id : child.within(p, r)) found.push_back(id);
    }
    return found;
  }

 private:
  [[nodiscard]] Point middle() const {
    return {(area_.min.x + area_.max.x) / 2, (area_.min.y + area_.max.y) / 2};
  }
  PointQuadtree& child_at(Point p) {
    return children_[(p.x >= middle().x ? 1 : 0) + (p.y >= middle().y ? 2 : 0)];
  }

  Box area_;
  int depth_;
  std::vector<std::pair<int, Point>> items_;
  std::vector<PointQuadtree> children_;
};

template <Bug kBug>
class SpatialHash {
  using Cell = std::pair<int, int>;
  static constexpr double kCell = 32;

 public:
  void insert(int id, Box item) {
    items_[id] = item;
    for (const Cell& cell : cells_of(item, true)) cells_[cell].push_back(id);
  }
  void remove(int id, Box item) {
    for (const Cell& cell : cells_of(item, true)) std::erase(cells_[cell], id);
  }
  void move(int id, Box from, Box to) {
    remove(id, from);
    insert(id, to);
  }

  Ids query(Box box) {
    Ids found;
    for (const Cell& cell : cells_of(box, false)) {
      for (const int id : cells_[cell]) {
        const bool known =
            kBug != Bug::returned_twice && std::count(found.begin(), found.end(), id) > 0;
        if (!known && meet(items_[id], box)) found.push_back(id);
      }
    }
    return found;
  }

 private:
  static std::vector<Cell> cells_of(Box box, bool filing) {
    const auto cell = [&](double value) {
      return static_cast<int>(kBug == Bug::truncates && filing ? value / kCell
                                                               : std::floor(value / kCell));
    };
    const Cell low{cell(box.min.x), cell(box.min.y)};
    const Cell high{cell(box.max.x), cell(box.max.y)};
    std::vector<Cell> all;
    for (int x = low.first; x <= high.first; ++x) {
      for (int y = low.second; y <= high.second; ++y) {
        const bool corner =
            (x == low.first || x == high.first) && (y == low.second || y == high.second);
        if (corner || !filing || kBug != Bug::only_corners) all.emplace_back(x, y);
      }
    }
    return all;
  }

  std::map<int, Box> items_;
  std::map<Cell, Ids> cells_;
};

/// A tree of boxes that is loaded in bulk, and refitted after a move.
template <Bug kBug>
class BoxTree {
 public:
  void insert(int /*id*/, Box item) { items_.push_back(item); }
  void move(int id, Box to) { items_[id] = to; }
  void build() {
    if (order_.size() == items_.size() && kBug == Bug::stale_bounds) return;
    const bool is_new = order_.size() != items_.size();
    if (is_new) {
      order_.resize(items_.size());
      std::iota(order_.begin(), order_.end(), 0);
      nodes_.assign(4 * items_.size(), {});
    }
    if (!items_.empty()) fit(1, 0, items_.size(), is_new);
  }

  Ids query(Box box) {
    Ids found;
    search([&](const Box& node) { return meet(node, box) ? 0 : kNever; },
           [&](int id) { return found.push_back(id), true; });
    return found;
  }
  Ids nearest(Point p, std::size_t k) {
    Ids found;
    const auto rank = [&](const Box& node) {
      const Point centre{(node.min.x + node.max.x) / 2, (node.min.y + node.max.y) / 2};
      const bool is_item = &node >= items_.data() && &node < items_.data() + items_.size();
      return gap_to(kBug == Bug::prunes_too_much && !is_item ? Box{centre, centre} : node, p);
    };
    search(rank, [&](int id) { return found.push_back(id), found.size() < k; });
    if (kBug == Bug::k_over_count) found.resize(k);
    return found;
  }
  int ray(Segment s) {
    int first = -1;
    const auto rank = [&](const Box& node) {
      return entry(s, node) > 1 ? kNever : (kBug == Bug::first_found ? 0 : entry(s, node));
    };
    search(rank, [&](int id) { return first = id, false; });
    return first;
  }

 private:
  static constexpr double kNever = 1e300;

  void fit(std::size_t node, std::size_t begin, std::size_t end, bool sort) {
    nodes_[node] = items_[order_[begin]];
    if (end - begin == 1) return;
    const auto axis = end % 2 == 0 ? &Point::x : &Point::y;
    if (sort) {
      std::sort(&order_[begin], &order_[end - 1] + 1,
                [&](int i, int j) { return items_[i].min.*axis < items_[j].min.*axis; });
    }
    fit(2 * node, begin, (begin + end) / 2, sort);
    fit(2 * node + 1, (begin + end) / 2, end, sort);
    nodes_[node] = joined(nodes_[2 * node], nodes_[2 * node + 1]);
  }

  /// Best first, until `take` says to stop.
  void search(auto rank, auto take) {
    using Open = std::tuple<double, std::size_t, std::size_t, std::size_t>;
    std::priority_queue<Open, std::vector<Open>, std::greater<>> open;
    const auto push = [&](std::size_t node, std::size_t begin, std::size_t end) {
      const double value = rank(end - begin == 1 ? items_[order_[begin]] : nodes_[node]);
      if (value < kNever) open.emplace(value, node, begin, end);
    };
    if (!items_.empty()) push(1, 0, items_.size());
    while (!open.empty()) {
      const auto [value, node, begin, end] = open.top();
      open.pop();
      if (end - begin == 1 && !take(order_[begin])) return;
      if (end - begin == 1) continue;
      push(2 * node, begin, (begin + end) / 2);
      push(2 * node + 1, (begin + end) / 2, end);
    }
  }

  std::vector<Box> items_, nodes_;
  Ids order_;
};

template <Bug kBug>
class SweepAndPrune {
  using Stored = std::conditional_t<kBug == Bug::count_in_a_byte, std::uint8_t, int>;

 public:
  void insert(int id, Box item) {
    items_.emplace_back(item, id);
    sorted_ = false;
  }
  void move(int id, Box to) {
    for (auto& [box, own] : items_) box = own == id ? to : box;
    sorted_ = sorted_ && kBug == Bug::not_sorted_again;
  }

  Pairs pairs() {
    const auto key = [](const auto& item) {
      return kBug == Bug::wrong_key ? item.first.min.x + item.first.max.x : item.first.min.x;
    };
    if (!std::exchange(sorted_, true))
      std::sort(items_.begin(), items_.end(),
                [&](const auto& a, const auto& b) { return key(a) < key(b); });
    Pairs all;
    for (auto a = items_.begin(); a != items_.end(); ++a) {
      for (auto b = a + 1; b != items_.end() && b->first.min.x <= a->first.max.x; ++b) {
        if (meet(a->first, b->first)) all.emplace_back(a->second, b->second);
      }
    }
    return all;
  }

 private:
  std::vector<std::pair<Box, Stored>> items_;
  bool sorted_ = false;
};

}  // namespace zoo

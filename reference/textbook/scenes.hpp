// A grid, union-find and move-and-slide, as a book would print them.
#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <set>
#include <span>
#include <vector>

#include "textbook/general.hpp"

namespace nearhit::textbook {

/// Each item is filed in every cell that its box meets.
template <class Item>
class Grid {
  using T = typename Item::Number;
  static constexpr int kCells = 8;  // on each axis

 public:
  explicit Grid(BasicBox<T> world) : world_(world) {}

  void insert(int id, Item item) {
    items_[id] = item;
    for (const int cell : cells_under(box_of(item))) cells_[cell].insert(id);
  }
  void remove(int id, Item item) {
    items_.erase(id);
    for (const int cell : cells_under(box_of(item))) cells_[cell].erase(id);
  }
  void move(int id, Item from, Item to) {
    remove(id, from);
    insert(id, to);
  }
  void clear() { *this = Grid(world_); }

  [[nodiscard]] std::set<int> query(BasicBox<T> box) const { return near(box, box, 0); }
  [[nodiscard]] std::set<int> within(BasicPoint<T> p, T r) const {
    return near(p, {{p.x - r, p.y - r}, {p.x + r, p.y + r}}, r);
  }
  [[nodiscard]] std::vector<std::pair<int, int>> pairs() const {
    std::vector<std::pair<int, int>> all;
    for (const auto& [id, item] : items_) {
      for (const int other : query(box_of(item))) {
        if (id < other) all.emplace_back(id, other);
      }
    }
    return all;
  }

 private:
  static BasicBox<T> box_of(BasicBox<T> box) { return box; }
  static BasicBox<T> box_of(BasicPoint<T> p) { return {p, p}; }

  [[nodiscard]] std::vector<int> cells_under(BasicBox<T> box) const {
    const auto cell = [&](BasicPoint<T> p, T BasicPoint<T>::*axis) {
      const T share = (p.*axis - world_.min.*axis) / (world_.max.*axis - world_.min.*axis);
      return static_cast<int>(std::clamp<T>(share * kCells, 0, kCells - 1));
    };
    std::vector<int> all;
    for (int y = cell(box.min, &BasicPoint<T>::y); y <= cell(box.max, &BasicPoint<T>::y); ++y) {
      for (int x = cell(box.min, &BasicPoint<T>::x); x <= cell(box.max, &BasicPoint<T>::x); ++x)
        all.push_back(y * kCells + x);
    }
    return all;
  }

  template <class S>
  [[nodiscard]] std::set<int> near(const S& shape, BasicBox<T> around, T r) const {
    std::set<int> found;
    for (const int cell : cells_under(around)) {
      for (const int id : cells_[cell]) {
        if (textbook::within(shape, items_.at(id), r)) found.insert(id);
      }
    }
    return found;
  }

  BasicBox<T> world_;
  std::map<int, Item> items_;
  std::array<std::set<int>, std::size_t{kCells} * kCells> cells_;
};

template <class T>
std::vector<std::pair<int, int>> pairs_within(std::span<const BasicSegment<T>> segments, T r) {
  std::vector<std::pair<int, int>> pairs;
  for (int j = 0; j < std::ssize(segments); ++j) {
    for (int i = 0; i < j; ++i) {
      if (textbook::within(segments[i], segments[j], r)) pairs.emplace_back(i, j);
    }
  }
  return pairs;
}

template <class T>
std::vector<int> union_find(std::span<const BasicSegment<T>> segments, T r) {
  std::vector<int> parent(segments.size());
  std::iota(parent.begin(), parent.end(), 0);
  const auto root = [&](int i) {
    while (parent[i] != i) i = parent[i] = parent[parent[i]];
    return i;
  };
  for (const auto& [i, j] : textbook::pairs_within(segments, r)) {
    const int joined = root(i);
    parent[root(j)] = joined;
  }
  for (int i = 0; i < std::ssize(parent); ++i) parent[i] = root(i);
  return parent;
}

/// Sweeps, stops a skin short of the hit, and goes on along the wall. What is swept is half a skin
/// smaller than the mover, so that a start in contact is no hit.
template <class S, class T = typename S::Number>
BasicPoint<T> move_and_slide(S mover, BasicPoint<T> move, std::span<const BasicBox<T>> boxes,
                             std::span<const BasicSegment<T>> segments) {
  constexpr T kSkin = std::is_same_v<T, float> ? T(0.004) : T(0.001);
  std::vector<Body<T>> walls;
  for (const BasicBox<T>& box : boxes) walls.push_back(body_of<T>(box));
  for (const BasicSegment<T>& segment : segments) walls.push_back(body_of<T>(segment));
  const auto core_after = [&](BasicPoint<T> gone) {
    if constexpr (requires { mover.radius; }) {
      return S{advanced(mover.center, T(1), gone), mover.radius - kSkin / 2};
    } else {
      return S{advanced(advanced(mover.min, kSkin / 2, {1, 1}), T(1), gone),
               advanced(advanced(mover.max, -kSkin / 2, {1, 1}), T(1), gone)};
    }
  };
  BasicPoint<T> gone{};
  for (int leg = 0; leg < 4; ++leg) {
    const Body<T> core = body_of<T>(core_after(gone));
    std::vector<const Body<T>*> in_the_way;
    T t = 1;
    for (const Body<T>& wall : walls) {
      const auto hit = sweep(core, wall, move);
      if (!hit || (hit->t == 0 && dot(move, way_out(core, wall).unit) >= 0)) continue;
      in_the_way.push_back(&wall);
      t = std::min(t, hit->t);
    }
    if (in_the_way.empty()) {
      gone = advanced(gone, T(1), move);
      break;
    }
    // At a seam, the hit may be a corner's. So the normal is the nearest wall's, just before it.
    const T before = std::max<T>(t - kSkin / length(move), 0);
    const Body<T> close = body_of<T>(core_after(advanced(gone, before, move)));
    WayOut<T> nearest{{}, -kInfinity<T>};
    for (const Body<T>* wall : in_the_way) {
      const WayOut<T> out = way_out(close, *wall);
      if (out.depth > nearest.depth) nearest = out;
    }
    const T into = -dot(move, nearest.unit);
    if (!(into > 0)) break;
    const T share = std::max<T>(t - kSkin / into, 0);
    gone = advanced(gone, share, move);
    move = advanced({}, 1 - share, advanced(move, into, nearest.unit));
  }
  return advanced(BasicShapeRef<T>(mover).fixed[0], T(1), gone);
}

}  // namespace nearhit::textbook

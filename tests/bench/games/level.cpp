// Lays out the levels, in tiles and with y up.
#include "level.hpp"

namespace nearhit::bench {
namespace {

struct Plan {
  int columns, rows;
  int ledges;  // of four tiles each
  double tile;
  Point origin;
  bool pixels;
};

constexpr int kBay = 20;  // each has a slope, two one-way segments, a platform and two triggers

class Builder {
 public:
  Builder(const Plan& plan, unsigned seed) : plan_(plan), dice_(seed) {
    level.tile = plan.tile;
    level.room = {at({0, 0}), at(in<double>(BasicPoint<int>{plan.columns, plan.rows}))};
    add_tiles();
    for (int x = 0; x < plan.columns; x += kBay) add_bay(x);
    for (int i = 0; i <= 1000; ++i) add_walker(i);
    for (int i = 0; i < 200; ++i) level.gazes.push_back(dice_.way(15 * plan.tile));
  }

  Level level;

 private:
  [[nodiscard]] Point at(Point p) const {
    const Point place = plan_.origin + plan_.tile * p;
    return plan_.pixels ? whole(place) : place;
  }
  [[nodiscard]] Figure<double> figure(ShapeKind kind, std::vector<Point> points) const {
    for (Point& p : points) p = at(p);
    return {kind, points};
  }
  void add_tile(double x, double y) {
    level.solids.push_back(figure(ShapeKind::box, {{x, y}, {x + 1, y + 1}}));
  }

  void add_tiles() {
    for (int x = 0; x < plan_.columns; ++x) {
      for (int y = 0; y < plan_.rows; ++y)
        if (x == 0 || y == 0 || x == plan_.columns - 1 || y == plan_.rows - 1) add_tile(x, y);
    }
    const int room = (plan_.columns - 2) / plan_.ledges;
    for (int i = 0; i < plan_.ledges; ++i) {
      const Point left = whole({1 + i * room + dice_(0, room - 4), dice_(7, 12)});
      for (int x = 0; x < 4; ++x) add_tile(left.x + x, left.y);
    }
  }

  // The platform stays clear of all else, so that it crushes nobody.
  void add_bay(double x) {
    const double foot = x + dice_(2, 5);
    const double top = dice_(0, 1) < 0.5 ? foot : foot + 4;
    level.solids.push_back(
        figure(ShapeKind::triangle, {{foot, 1}, {foot + 4, 1}, {top, dice_(2, 3)}}));
    for (const double y : {dice_(4, 4.5), dice_(5.5, 6)}) {
      const double left = x + dice_(1, 6);
      level.one_ways.push_back(figure(ShapeKind::segment, {{left, y}, {left + 4, y}}));
      const Point corner{x + dice_(1, kBay - 5), dice_(1, 4)};
      level.triggers.push_back({at(corner), at(corner + Point{4, 3})});
    }
    level.platforms.push_back(
        {figure(ShapeKind::box, {{x + 13, 3.75}, {x + 16, 4.25}}), dice_.way(1.5 * plan_.tile)});
  }

  Figure<double> walker_shape(int i) {
    if (plan_.pixels)
      return random_figure(dice_, i % 2 == 0 ? ShapeKind::box : ShapeKind::polygon, 7, true);
    if (i == 0) return {ShapeKind::capsule, {{0, -0.3}, {0, 0.3}}, 0.3};
    return {ShapeKind::circle, {{0, 0}}, dice_(0.2, 0.35)};
  }
  void add_walker(int i) {
    level.walkers.push_back(
        {walker_shape(i), at(dice_.in({{2, 15}, {plan_.columns - 2.0, plan_.rows - 2.0}})),
         plan_.tile * dice_(0.03, 0.12), static_cast<unsigned>(dice_(60, 240))});
  }

  Plan plan_;
  Dice dice_;
};

}  // namespace

Level unit_level(unsigned seed) { return Builder({200, 30, 16, 1, {0, 0}, false}, seed).level; }
Level pixel_level(unsigned seed) {
  return Builder({120, 50, 19, 16, {4000, -1200}, true}, seed).level;
}

}  // namespace nearhit::bench

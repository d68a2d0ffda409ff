// A body that fills a cell of a tile map exactly, so that it touches tiles on several sides at
// once.
#include <algorithm>
#include <set>

#include "scenes.hpp"

namespace nearhit::bodies {
namespace {

using Cell = std::pair<int, int>;
constexpr std::array<Cell, 4> kSides{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};  // anticlockwise

struct Map {
  const Draw& draw;
  Box middle;  // the cell (0, 0)
  std::set<Cell> tiles{};

  /// `share` is from -1 to 1 across the cell.
  [[nodiscard]] Point at(Cell cell, Cell share) const {
    const Point size = middle.max - middle.min;
    return middle.min + Point{(cell.first + (share.first + 1) / 2.0) * size.x,
                              (cell.second + (share.second + 1) / 2.0) * size.y};
  }
  [[nodiscard]] bool is_open(Cell tile, Cell side) const {
    return !tiles.contains({tile.first + side.first, tile.second + side.second});
  }
  [[nodiscard]] Point way(Cell side) const {
    return side.first * draw.forward + side.second * draw.up;
  }
};

/// Whether the normal is that of an open side which the body touches, or of a corner between two.
bool is_exposed(const Map& map, const Stage& stage, const Path& path, const Touch& hit) {
  const auto touches = [&](Point a, Point b) {
    const Figure part(map.draw.shape(Kind::segment, {a, b}));
    return !edges_near(stage.figure, hit.center, part, stage.slack(path, hit.center, part)).empty();
  };
  for (const Cell& tile : map.tiles) {
    for (std::size_t k = 0; k < kSides.size(); ++k) {
      const auto [side, next] = std::pair(kSides[k], kSides[(k + 1) % kSides.size()]);
      if (!map.is_open(tile, side)) continue;
      const Point corner = map.at(tile, {side.first + next.first, side.second + next.second});
      const Point other = map.at(tile, {side.first - next.first, side.second - next.second});
      if (same(hit.normal, map.way(side)) && touches(corner, other)) return true;
      if (map.is_open(tile, next) && dot(hit.normal, map.way(side)) > 0 &&
          dot(hit.normal, map.way(next)) > 0 && touches(corner, corner))
        return true;
    }
  }
  return false;
}

}  // namespace

void fill_a_cell(Draw& draw, Counts& counts) {
  draw.whole = true;
  draw.origin = {std::trunc(draw.origin.x), std::trunc(draw.origin.y)};
  const Sample body = draw.body();
  Map map{draw, extent(draw, body)};
  std::vector<Sample> tiles;
  for (int i = 0; i < 9; ++i) {
    const Cell cell{i % 3 - 1, i / 3 - 1};
    if (cell == Cell{0, 0} || draw.one_in(2)) continue;
    map.tiles.insert(cell);
    tiles.push_back(draw.shape(Kind::box, {map.at(cell, {-1, -1}), map.at(cell, {1, 1})}));
  }
  Stage stage(draw, body, tiles, counts);
  stage.rules.response = Response::slide;
  const Point start = draw.place({0, 0});
  for (int i = 0; i < 8; ++i) {
    const auto speed = [&] { return draw.sign() * draw.among({0, 0.25, 0.5, 0.75}); };
    const Path& path = stage.step(start, draw.vector({speed(), speed()}));
    for (const Touch& hit : path.hits)
      stage.require(is_exposed(map, stage, path, hit), "a ghost normal in a cell");
    // A corner may meet a slanted side of the body head on.
    const auto is_level = [](const Touch& hit) { return hit.normal.x == 0 || hit.normal.y == 0; };
    if (!same(path.end, start) || !std::ranges::all_of(path.hits, is_level)) continue;
    for (const Cell& side : kSides) {
      stage.require(!map.is_open({0, 0}, side) || dot(path.velocity, map.way(side)) <= 0,
                    "a stall beside an open cell");
    }
  }
}

}  // namespace nearhit::bodies

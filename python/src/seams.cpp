#include <algorithm>
#include <nearhit/locate.hpp>

#include "shape_set.hpp"

namespace nearhit::python {
namespace {

/// The part of a polygon's edge from the point to `end`.
struct Spoke {
  Point end;
  std::size_t polygon;
};

/// Adds the polygon's spokes. True if it covers the directions just above the x axis.
bool add_spokes(const ShapeRef& polygon, std::size_t number, Point p, std::vector<Spoke>& spokes) {
  bool covers = false;
  const auto points = polygon.points();
  std::size_t next = 0;
  for (const std::size_t end : polygon.ring_ends) {
    for (Point a = points[end - 1]; next < end; a = points[next++]) {
      const Point b = points[next];
      if (p.y < std::min(a.y, b.y) || p.y > std::max(a.y, b.y) || p.x > std::max(a.x, b.x))
        continue;
      const Side side = orientation(Line{a, b}, p);
      if (side == Side::on && p.x >= std::min(a.x, b.x)) {
        for (const Point q : {a, b}) {
          if (q.x != p.x || q.y != p.y) spokes.push_back({q, number});
        }
      } else if ((a.y > p.y) != (b.y > p.y) && side == (b.y > p.y ? Side::left : Side::right)) {
        covers = !covers;
      }
    }
  }
  return covers;
}

}  // namespace

bool surround(std::span<const ShapeRef* const> polygons, Point point) {
  std::vector<Spoke> spokes;
  std::vector<bool> covers(polygons.size());
  for (std::size_t i = 0; i < polygons.size(); ++i)
    covers[i] = add_spokes(*polygons[i], i, point, spokes);
  // By angle, from just over 0 to a whole turn.
  const auto early = [&](Point q) { return q.y > point.y || (q.y == point.y && q.x < point.x); };
  const auto before = [&](const Spoke& s, const Spoke& t) {
    if (early(s.end) != early(t.end)) return early(s.end);
    return orientation(Line{point, s.end}, t.end) == Side::left;
  };
  std::ranges::sort(spokes, before);
  for (std::size_t i = 0; i < spokes.size(); ++i) {
    covers[spokes[i].polygon].flip();
    const bool gap_follows = i + 1 == spokes.size() || before(spokes[i], spokes[i + 1]);
    if (gap_follows && std::ranges::count(covers, true) == 0) return false;
  }
  return std::ranges::count(covers, true) > 0;
}

}  // namespace nearhit::python

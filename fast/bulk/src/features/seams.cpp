// Where the polygons of one feature meet, their edges may be inside their union.
#include "common.hpp"

namespace nearhit::detail {
namespace {

/// The part of a polygon's edge from the point to `end`.
struct Spoke {
  Point end;
  std::size_t polygon;
};

/// Adds the polygon's spokes. True if it covers the directions just above the x axis.
bool add_spokes(const Prepared& polygon, std::size_t number, Point p, std::vector<Spoke>& spokes) {
  bool covers = false;
  const Bounds beam = bounds_of({p, {std::numeric_limits<double>::max(), p.y}});
  const auto is_on_beam = [&](const Bounds& box) { return !apart(box, beam); };
  const auto add = [&](const Segment& s) {
    if (!is_on_beam(bounds_of(s))) return false;
    const auto [a, b] = s;
    const Side side = nearhit::orientation(Line{a, b}, p);
    if (side == Side::on && p.x >= std::min(a.x, b.x)) {
      for (const Point q : {a, b}) {
        if (q.x != p.x || q.y != p.y) spokes.push_back({q, number});
      }
    } else if ((a.y > p.y) != (b.y > p.y) && side == (b.y > p.y ? Side::left : Side::right)) {
      covers = !covers;
    }
    return false;
  };
  if (polygon.tree == nullptr) {
    std::ignore = Edges(view_of(polygon)).any(add);
  } else {
    polygon.tree->any_edge(polygon.tree->root(), is_on_beam,
                           [&](std::uint32_t /*edge*/, const Segment& s) { return add(s); });
  }
  return covers;
}

}  // namespace

bool surround(std::span<const Prepared> polygons, Point point) {
  std::vector<Spoke> spokes;
  std::vector<bool> covers(polygons.size());
  for (std::size_t i = 0; i < polygons.size(); ++i)
    covers[i] = add_spokes(polygons[i], i, point, spokes);
  // By angle, from just over 0 to a whole turn.
  const auto early = [&](Point q) { return q.y > point.y || (q.y == point.y && q.x < point.x); };
  const auto before = [&](const Spoke& s, const Spoke& t) {
    if (early(s.end) != early(t.end)) return early(s.end);
    return nearhit::orientation(Line{point, s.end}, t.end) == Side::left;
  };
  std::ranges::sort(spokes, before);
  auto covering = std::ranges::count(covers, true);
  for (std::size_t i = 0; i < spokes.size(); ++i) {
    covers[spokes[i].polygon].flip();
    covering += covers[spokes[i].polygon] ? 1 : -1;
    const bool gap_follows = i + 1 == spokes.size() || before(spokes[i], spokes[i + 1]);
    if (gap_follows && covering == 0) return false;
  }
  return covering > 0;
}

}  // namespace nearhit::detail

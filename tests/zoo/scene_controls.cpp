// Sound indexes, groupers and movers. Each mover passes with no flag, and some with a stricter one
// too.
#include "scene_parts.hpp"

using namespace zoo;

using FloatQuadtree = Quadtree<Bug::none, float>;
NEARHIT_INDEX(Quadtree<Bug::none>);
NEARHIT_INDEX(FloatQuadtree);
NEARHIT_INDEX(PointQuadtree<Bug::none>);
NEARHIT_INDEX(SpatialHash<Bug::none>);
NEARHIT_INDEX(BoxTree<Bug::none>);
NEARHIT_INDEX(SweepAndPrune<Bug::none>);

/// A broad phase: it names all that its cells hold, as often as they hold it.
struct Strips {
  void insert(int id, Box item) {
    for (int x = strip(item.min.x); x <= strip(item.max.x); ++x) ids.emplace(x, id);
  }
  [[nodiscard]] Ids query(Box box) const {
    Ids found;
    for (auto it = ids.lower_bound(strip(box.min.x)); it != ids.upper_bound(strip(box.max.x)); ++it)
      found.push_back(it->second);
    return found;
  }
  static int strip(double x) { return static_cast<int>(x / 50); }
  std::multimap<int, int> ids;
};
NEARHIT_INDEX(Strips, "--superset --repeats");

NEARHIT_PAIRS(pairs_by_tree<Bug::none>);
NEARHIT_GROUPS(groups_by_relabelling<Bug::none>);

Ids groups_by_flooding(const std::vector<Segment>& segments, double r) {
  Ids labels(segments.size());
  for (std::size_t seed = 0; seed < segments.size(); ++seed) {
    for (std::vector open{seed}; !open.empty();) {
      const std::size_t i = open.back();
      open.pop_back();
      if (labels[i] != 0) continue;
      labels[i] = 1000 + static_cast<int>(seed);
      for (std::size_t j = 0; j < segments.size(); ++j) {
        if (labels[j] == 0 && gap_between(segments[i], segments[j]) <= r) open.push_back(j);
      }
    }
  }
  return labels;
}
NEARHIT_GROUPS(groups_by_flooding);

constexpr auto kStops = swept_box<Bug::none, Rule::stop>;
constexpr auto kSlides = swept_box<Bug::none, Rule::slide>;
constexpr auto kSlidesStrictly = kSlides;
constexpr auto kBounces = swept_box<Bug::none, Rule::bounce>;
constexpr auto kAxesStrictly = axis_by_axis<Bug::none>;
NEARHIT_MOVER(kStops);
NEARHIT_MOVER(kSlides);
NEARHIT_MOVER(kSlidesStrictly, "--path straight --response slide --touching miss");
NEARHIT_MOVER(kBounces);
NEARHIT_MOVER(axis_by_axis<Bug::none>);
NEARHIT_MOVER(kAxesStrictly, "--path axes --response slide");
NEARHIT_MOVER(step_and_push<Bug::none>);

/// Short steps along each axis, none of which may overlap a wall by even an ulp.
Point never_overlaps(Box b, Point move, const std::vector<Box>& walls) {
  const int steps = 1 + static_cast<int>(4 * (std::abs(move.x) + std::abs(move.y)) /
                                         std::min(b.max.x - b.min.x, b.max.y - b.min.y));
  const auto is_clear = [&](const Box& at) {
    return std::none_of(walls.begin(), walls.end(), [&](const Box& w) {
      return at.min.x < w.max.x && w.min.x < at.max.x && at.min.y < w.max.y && w.min.y < at.max.y;
    });
  };
  if (!is_clear(b)) throw std::logic_error("it starts inside");
  for (double Point::*axis : {&Point::x, &Point::y}) {
    for (int step = 0; step < steps; ++step) {
      Box next = b;
      next.min.*axis += move.*axis / steps;
      next.max.*axis += move.*axis / steps;
      if (is_clear(next)) b = next;
    }
  }
  return b.min;
}
NEARHIT_MOVER(never_overlaps);

/// It goes as far as the nearest obstacle allows, again and again, and keeps a skin.
nearhit::Circlef advances(nearhit::Circlef c, nearhit::Pointf move,
                          std::span<const nearhit::Segmentf> walls) {
  const nearhit::Pointf start = c.center;
  const float length = std::hypot(move.x, move.y);
  for (float gone = 0; gone < length;) {
    float room = length - gone + 1;
    for (const nearhit::Segmentf& wall : walls) {
      const nearhit::Pointf foot = foot_on(wall, c.center);
      room = std::min(room, std::hypot(foot.x - c.center.x, foot.y - c.center.y) - c.radius);
    }
    if (room < 0.005F) break;
    gone = std::min(gone + room, length);
    c.center = {start.x + move.x * (gone / length), start.y + move.y * (gone / length)};
  }
  return c;
}
NEARHIT_MOVER(advances);

// Shapes that start apart first come within reach at a vertex of one of them. So each vertex is
// cast as a ray: at the disc around each vertex of the other shape, and at the side of the strip
// around each edge. The radius of both is the reach. Exact signs say which are hit, and the first
// of those is the answer.
#include "first_hit.hpp"

#include <limits>

#include "../collide/edge_pairs.hpp"
#include "../exact/predicates.hpp"

namespace nearhit::detail {
namespace {

constexpr auto kDot = [](const auto& u, const auto& v) { return dot(u, v); };

// An edge gives a better normal than a corner does. Near the tip of a sliver, though, the back edge
// is hit at nearly the same t as the front one. It is shaded: a neighbour stands out before it.
constexpr int kShadedEdge = 1;
constexpr int kDisc = 2;

/// The way of one vertex, which starts out of reach.
struct Path {
  Point origin;
  Segment way;
  Reach reach;
  bool ends;
};

/// Whether the path is past the disc's centre at t = 1, or in the disc.
bool gets_to_disc(const Path& path, const Segment& to_centre) {
  const auto ahead = [](const auto& w, const auto& d) { return dot(w - d, d); };
  const auto excess = [](const auto& w, const auto& d, const auto& r) {
    return kPointExcess(w - d, r);
  };
  return !path.ends || sign_of(ahead, to_centre, path.way) <= 0 ||
         sign_of(excess, to_centre, path.way, path.reach) <= 0;
}

/// The smaller root of the quadratic, in the form that does not cancel.
std::optional<Hit> hit_disc(const Path& path, const Point& centre) {
  const Segment w{path.origin, centre};
  if (dot_sign(path.way, w) <= 0 ||
      compare_to_line(centre, path.origin, path.way, path.reach) > 0 || !gets_to_disc(path, w)) {
    return std::nullopt;
  }
  const Wide root = sqrt(-value_of(kLineExcess, path.way, w, path.reach));
  const Wide t = value_of(kPointExcess, w, path.reach) / (value_of(kDot, w, path.way) + root);
  const Vector<Wide> back = -to_wide(path.way);
  // |d|^2 times the vector from the centre to the hit, along d and across it.
  const Vector<Wide> normal =
      is_zero(path.reach) ? back : root * back + value_of(kCross, path.way, w) * left_of(back);
  return Hit{t, normal, {path.origin, path.origin}, {centre, centre}, kDisc};
}

/// The side from which the path enters the strip around the line through p along e: 1 for the left,
/// -1 for the right, and 0 if it does not enter.
int entry_side(const Path& path, const Point& p, const Segment& e) {
  const Segment w{p, path.origin};
  const int side = cross_sign(e, w);
  if (side * cross_sign(e, path.way) >= 0) return 0;
  if (!is_zero(path.reach) && compare_to_line(path.origin, p, e, path.reach) <= 0) return 0;
  const auto height = [](const auto& u, const auto& v, const auto& d) { return cross(u, v + d); };
  const auto excess = [](const auto& u, const auto& v, const auto& d, const auto& r) {
    return kLineExcess(u, v + d, r);
  };
  const bool falls_short = path.ends && sign_of(height, e, w, path.way) == side &&
                           sign_of(excess, e, w, path.way, path.reach) > 0;
  return falls_short ? 0 : side;
}

/// 1 if p is further along e than where the path enters the strip, 0 if level, and otherwise -1.
///
/// Move p by the reach to that side of the strip. It is then to the left of the path by a multiple
/// of cross(d, w) |e| + side * reach * dot(d, e). If the two terms differ in sign, the greater
/// wins.
int compare_to_entry(const Path& path, const Point& p, const Segment& e, int side) {
  const Segment w{path.origin, p};
  const int first = side * cross_sign(path.way, w);
  const int second = is_zero(path.reach) ? 0 : dot_sign(path.way, e);
  if (first * second >= 0) return first != 0 ? first : second;
  const auto squares = [](const auto& d, const auto& v, const auto& u, const auto& r) {
    const auto across = cross(d, v);
    const auto along = dot(d, u);
    return dot(u, u) * (across * across) - r * r * (along * along);
  };
  return first * sign_of(squares, path.way, w, e, path.reach);
}

/// t is (height - reach * |e|) / closing. The difference could cancel, so it is taken in squares.
Hit hit_strip(const Path& path, const Point& p, const Segment& e, int side) {
  const Segment w{p, path.origin};
  Wide gap = abs(value_of(kCross, e, w));
  if (!is_zero(path.reach)) {
    gap =
        value_of(kLineExcess, e, w, path.reach) / (gap + to_wide(path.reach) * length(to_wide(e)));
  }
  const Vector<Wide> left = left_of(to_wide(e));
  return {gap / abs(value_of(kCross, e, path.way)),
          side > 0 ? left : -left,
          {path.origin, path.origin},
          e};
}

/// Whether an edge leaves vertex v towards that side of e.
bool leaves_towards(const Edges& edges, std::size_t v, const Segment& e, int side) {
  const Point p = edges.vertex(v);
  for (const auto step : {&Edges::next, &Edges::previous}) {
    std::size_t at = v;
    for (std::size_t to = (edges.*step)(v); to != at && to != v; to = (edges.*step)(at)) {
      at = to;
      if (!same_point(edges.vertex(at), p)) break;
    }
    if (cross_sign(e, {p, edges.vertex(at)}) == side) return true;
  }
  return false;
}

/// Vertex v of one shape against edge j of the other.
///
/// Where corner meets corner, some edges are hit whose normal would point into a shape. An edge at
/// one of those corners shows it, and they are left out. A disc is then hit at the same t.
std::optional<Hit> hit_edge(const Path& path, const Edges& from, std::size_t v, const Edges& onto,
                            std::size_t j) {
  const Segment e = onto[j];
  const int side = entry_side(path, e.a, e);
  if (side == 0) return std::nullopt;
  const int start = compare_to_entry(path, e.a, e, side);
  const int end = compare_to_entry(path, e.b, e, side);
  if (start > 0 || end < 0 || leaves_towards(from, v, e, -side)) return std::nullopt;
  const bool shaded_at_start = leaves_towards(onto, j, e, side);
  const bool shaded_at_end = leaves_towards(onto, onto.next(j), e, side);
  if ((start == 0 && shaded_at_start) || (end == 0 && shaded_at_end)) return std::nullopt;
  Hit hit = hit_strip(path, e.a, e, side);
  hit.rank = shaded_at_start || shaded_at_end ? kShadedEdge : 0;
  return hit;
}

std::optional<Hit> hit_unbounded(const Path& path, const Unbounded& u) {
  const int side = entry_side(path, u.origin, u.way);
  if (side == 0 || (!u.is_line && compare_to_entry(path, u.origin, u.way, side) > 0)) {
    return std::nullopt;
  }
  return hit_strip(path, u.origin, u.way, side);
}

/// The slab test, which is true only for boxes that do not come within reach by the time `latest`.
///
/// Each slab is widened by more than its rounding. Rounding the times cannot reverse their order.
/// An overflow gives NaN, which std::min and std::max ignore in their second argument.
struct SlabTest {
  Travel travel;
  double latest;

  [[nodiscard]] std::pair<double, double> times(const Bounds& a, const Bounds& b) const {
    using simd::Double2;
    const Double2 reach((travel.reach.first + travel.reach.second + travel.reach.r) *
                        (1 + 0x1p-48));
    const Double2 from = b.low - a.high;
    const Double2 to = b.high - a.low;
    const Double2 low = from - (reach + abs(from) * Double2(0x1p-50));
    const Double2 high = to + (reach + abs(to) * Double2(0x1p-50));
    double enter = 0;
    double leave = latest;
    for (const int axis : {0, 1}) {
      const double speed = axis == 0 ? travel.direction.x : travel.direction.y;
      if (speed != 0) {
        enter = std::max(enter, (speed > 0 ? low : high).lanes[axis] / speed);
        leave = std::min(leave, (speed > 0 ? high : low).lanes[axis] / speed);
      } else if (low.lanes[axis] > 0 || high.lanes[axis] < 0) {
        leave = -1;
      }
    }
    return {enter, leave};
  }
  bool operator()(const Bounds& a, const Bounds& b) const {
    const auto [enter, leave] = times(a, b);
    return enter > leave;
  }
  [[nodiscard]] double rank(const Bounds& a, const Bounds& b) const { return times(a, b).first; }
};

/// The same hit, if it is the other shape that moves.
std::optional<Hit> reversed(const std::optional<Hit>& hit) {
  if (!hit) return hit;
  return Hit{hit->t, -hit->normal, hit->still, hit->moving, hit->rank};
}

}  // namespace

std::optional<Hit> first_hit(const Edges& moving, const Travel& travel,
                             const Edges& still) noexcept {
  const auto path = [&](const Point& origin, double sense) {
    return Path{origin, from_zero(sense * travel.direction), travel.reach, travel.ends};
  };
  SlabTest missed{travel, travel.ends ? 1 : std::numeric_limits<double>::infinity()};
  std::optional<Hit> first;
  Wide first_t;
  // Each t is good to a relative 2^-58, and each rank counts as later by twice the error of two.
  const auto keep = [&](const std::optional<Hit>& hit) {
    if (!hit) return;
    const Wide t = hit->t + hit->t * Wide(hit->rank, -56);
    if (first && !(t < first_t)) return;
    first = hit;
    first_t = t;
    missed.latest = std::min(missed.latest, t.to_double() * (1 + 0x1p-50) + 0x1p-1073);
  };
  if (const auto& u = still.unbounded()) {
    for (std::size_t v = 0; v < moving.vertex_count(); ++v)
      keep(hit_unbounded(path(moving.vertex(v), 1), *u));
    if (u->is_line) return first;  // it has no vertex
  }
  any_edge_pair(moving, all_edges(moving), still, all_edges(still), missed,
                [&](std::size_t i, std::size_t j) {
                  for (std::size_t v = i; v <= moving.last_vertex_of(i); ++v) {
                    const Path forward = path(moving.vertex(v), 1);
                    keep(hit_edge(forward, moving, v, still, j));
                    for (std::size_t w = j; w <= still.last_vertex_of(j); ++w) {
                      keep(hit_disc(forward, still.vertex(w)));
                    }
                  }
                  for (std::size_t w = j; moving.vertex_count() > 1 && w <= still.last_vertex_of(j);
                       ++w) {
                    keep(reversed(hit_edge(path(still.vertex(w), -1), still, w, moving, i)));
                  }
                  return false;
                });
  return first;
}

}  // namespace nearhit::detail

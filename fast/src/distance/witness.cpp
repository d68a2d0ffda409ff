// Cores that do not meet are closest at a vertex of one of them.
#include "witness.hpp"

#include "../collide/edge_pairs.hpp"
#include "../exact/unbounded.hpp"
#include "../exact/values.hpp"
#include "separation.hpp"

namespace nearhit::detail {
namespace {

/// The closest points of two cores so far, of those that the precision can hold. They and the
/// lengths are multiplied by `scale`.
struct Witness {
  double scale;
  Point on_a{}, on_b{};
  double length = kInfinity;
  double past_range = kInfinity;  // the least length to a point that it cannot hold
};

void keep_if_nearer(Witness& best, Point vertex, Point foot, double length, bool vertex_on_a) {
  if (length >= best.length) return;
  best.on_a = vertex_on_a ? vertex : foot;
  best.on_b = vertex_on_a ? foot : vertex;
  best.length = length;
}

/// The vertices of edge i of `from`, against one edge of the other shape.
void try_edge(Witness& best, const Edges& from, std::size_t i, const Segment& s, bool from_a) {
  for (std::size_t v = i; v <= from.last_vertex_of(i); ++v) {
    const Point p = best.scale * from.vertex(v);
    const Foot near = foot(p, scaled(s, best.scale));
    keep_if_nearer(best, p, near.at, polar(near.rest).length, from_a);
  }
}

/// The way along u from its origin, shortened so that it ends at a point that the precision holds.
Wide way_in_range(Wide way, const Unbounded& u, const Vector<Wide>& unit) {
  for (const auto& [start, step] :
       {std::pair{Wide(u.origin.x), unit.x}, {Wide(u.origin.y), unit.y}}) {
    const Wide end = start + way * step;
    if (Wide(u.range) < abs(end)) way = (Wide(sign(end) * u.range) - start) / step;
  }
  return way;
}

/// In Wide numbers, since a direction may be of any magnitude, whatever the other numbers are.
void try_unbounded(Witness& best, const Edges& from, const Unbounded& u, bool from_a) {
  const Vector<Wide> unit = normalized(to_wide(u.way));
  const Wide scale(best.scale);
  for (std::size_t v = 0; v < from.vertex_count(); ++v) {
    const Point p = from.vertex(v);
    if (is_behind(p, u)) continue;
    const Vector<Wide> w = to_wide(Segment{u.origin, p});
    double gap = (scale * abs(cross(unit, w))).to_double();
    if (gap >= best.length) continue;
    const Wide way = way_in_range(dot(unit, w), u, unit);
    if (abs(way) < abs(dot(unit, w))) {
      best.past_range = std::min(best.past_range, gap);
      gap = (scale * length(w - way * unit)).to_double();
    }
    const Point foot = to_point(scale * (to_wide(from_zero(u.origin)) + way * unit));
    keep_if_nearer(best, best.scale * p, foot, gap, from_a);
  }
}

struct NearestFirst : FurtherThan {
  using FurtherThan::FurtherThan;
  static double rank(const Bounds& a, const Bounds& b) {
    return dot(gap_of(a, b), gap_of(a, b)).lanes[0];
  }
};

/// For two small shapes, more than any length that rounding could make the least. Their edges come
/// in no useful order, and this prunes from the start. It changes no result: a length is good to
/// 14U and this root to 9U, of the 256U or more that are added.
double sure_reach(const Edges& a, const Edges& b, double largest) {
  if (kSmallBuild || a.vertex_count() * b.vertex_count() > 144 || a.size() + b.size() < 6 ||
      !(largest > 0x1p-400 && largest < 0x1p400))
    return kInfinity;
  double least = kInfinity;
  for (std::size_t i = 0; i < a.vertex_count(); ++i) {
    const Point p = a.vertex(i);
    for (std::size_t j = 0; j < b.vertex_count(); ++j)
      least = lesser(least, dot(p - b.vertex(j), p - b.vertex(j)));
  }
  return std::sqrt(least) + largest * 0x1p-44;
}

Witness closest_of_cores(const Edges& a, const Edges& b) {
  const EdgeRun all_a = all_edges(a);
  const EdgeRun all_b = all_edges(b);
  const double most = std::max(largest_number(a, all_a.bounds), largest_number(b, all_b.bounds));
  Witness best{overflow_scale(most)};
  const double reach = sure_reach(a, b, most);
  NearestFirst too_far(reach);
  any_edge_pair(a, all_a, b, all_b, too_far, [&](std::size_t i, std::size_t j) {
    try_edge(best, a, i, b[j], true);
    if (a.vertex_count() > 1) try_edge(best, b, j, a[i], false);
    too_far = NearestFirst(lesser(reach, best.length / best.scale));
    return false;
  });
  if (b.unbounded()) try_unbounded(best, a, *b.unbounded(), true);
  if (a.unbounded()) try_unbounded(best, b, *a.unbounded(), false);
  return best;
}

/// Whether the witness points are further apart than `length`, by more than rounding, because the
/// true ones are past the largest number.
bool is_out_of_range(const Witness& cores, const Edges& a, const Edges& b, double length) {
  if (cores.past_range == kInfinity) return false;
  const double size = cores.scale * std::max(largest_number(a), largest_number(b));
  return cores.length > std::max(cores.past_range, length) + 6 * ulp<double>(size);
}

/// The point that is `way` from the first witness point towards the second.
Point along(const Witness& cores, double way) {
  const double fraction = way > 0 ? std::min(way / cores.length, 1.0) : 0;
  return (1 / cores.scale) * lerp(cores.on_a, cores.on_b, fraction);
}

}  // namespace

double gap_between(const Edges& a, const Edges& b) noexcept {
  const Witness cores = closest_of_cores(a, b);
  const double length = std::min(cores.length, cores.past_range);
  return (length - (cores.scale * a.radius() + cores.scale * b.radius())) / cores.scale;
}

Segment witness_points(const Edges& a, const Edges& b) noexcept {
  const Witness cores = closest_of_cores(a, b);
  if (is_out_of_range(cores, a, b, 0)) return {{kInfinity, 0}, {kInfinity, 0}};
  return {along(cores, cores.scale * a.radius()),
          along(cores, cores.length - cores.scale * b.radius())};
}

Point between_cores(const Edges& a, const Edges& b) noexcept {
  const Witness cores = closest_of_cores(a, b);
  if (is_out_of_range(cores, a, b, cores.scale * (a.radius() + b.radius()))) return {kInfinity, 0};
  // A shape with no radius gives its own point, so that a vertex stays exact.
  if (a.radius() == 0) return (1 / cores.scale) * cores.on_a;
  if (b.radius() == 0) return (1 / cores.scale) * cores.on_b;
  return along(cores, (cores.length + cores.scale * a.radius() - cores.scale * b.radius()) / 2);
}

}  // namespace nearhit::detail

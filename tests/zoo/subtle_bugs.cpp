// One bug in each function, of the kinds that look like rounding or need a rare case.
#include <bit>
#include <cstdint>

#include "number_parts.hpp"

namespace zoo {

/// An impact very soon after the start is dropped, so that nothing sticks.
std::optional<Hit<float>> drops_early_impacts(C<float> a, C<float> b, P<float> move) {
  const auto hit =
      within_move(first_hit(Ray<float>{a.center, move}, C<float>{b.center, a.radius + b.radius}));
  return hit && hit->t > 1e-4F ? hit : std::nullopt;
}

/// A start just inside gets the root behind it.
std::optional<float> steps_backward(Ray<float> ray, C<float> c) {
  const auto hit = first_hit(ray, c);
  if (!hit) return std::nullopt;
  const float root = roots(c, ray).first;
  return hit->t == 0 && root > -1e-3F * c.radius ? root : hit->t;
}

/// It has an epsilon on purpose, but a vertical segment has no slope.
bool on_segment_by_slope(P<double> p, S<double> s) {
  const double slope = (s.b.y - s.a.y) / (s.b.x - s.a.x);
  return inside(p, bounds(s)) && std::abs(s.a.y + slope * (p.x - s.a.x) - p.y) <= 1e-6;
}

/// A ray along the segment stops at the first end, though the other is nearer.
std::optional<double> slides_to_the_first_end(Ray<double> ray, S<double> s) {
  const auto hit = first_hit(ray, s);
  if (!hit) return std::nullopt;
  const bool along = side(ray, s.a) == 0 && side(ray, s.b) == 0;
  return along && foot(s.a, ray) >= 0 ? foot(s.a, ray) : hit->t;
}

/// Corner to corner, neither axis is the later, so the normal is never set.
std::optional<Hit<double>> no_normal_at_a_corner(B<double> a, B<double> b, P<double> move) {
  const Ray<double> ray{a.min, move};
  const B<double> target = grown(b, a);
  auto hit = within_move(first_hit(ray, target));
  const P<double> corner{move.x > 0 ? target.min.x : target.max.x,
                         move.y > 0 ? target.min.y : target.max.y};
  if (hit && move.x * move.y != 0 && side(ray, corner) == 0) hit->normal = {};
  return hit;
}

std::optional<Hit<float>> normal_points_inward(Ray<float> ray, C<float> c) {
  auto hit = first_hit(ray, c);
  if (hit) hit->normal = scaled(hit->normal, -1.0F);
  return hit;
}

/// The winding comes from an area about the origin, which is noise for a small polygon far out.
bool area_about_the_origin(P<float> p, Polygon<float> g) {
  float area = 0;
  int turns = 0;
  for (const S<float> e : edges(g)) {
    area += cross(e.a, e.b);
    if ((e.a.y > p.y) != (e.b.y > p.y) && passes_right_of(p, e)) turns += e.b.y > e.a.y ? 1 : -1;
  }
  return on_boundary(p, g) || (turns != 0 && (turns > 0) == (area > 0));
}

bool pi_to_two_decimals(P<float> p, Polygon<float> g) {
  const P<float> along = to(g.points[0], g.points[1]);
  const float angle = std::atan2(along.y, along.x) / 3.14159265F * 3.14F;
  const P<float> axis{std::cos(angle), std::sin(angle)};
  const P<float> q = to(at(S<float>{g.points[0], g.points[2]}, 0.5F), p);
  return 2 * std::abs(dot(axis, q)) <= std::sqrt(dot(along, along)) &&
         2 * std::abs(cross(axis, q)) <= std::sqrt(squared(g.points[1], g.points[2]));
}

/// Ends that are sorted by x are taken to be sorted by y too. The test for parallel always rounds.
bool sorted_by_one_axis(S<double> s, S<double> t) {
  const double lengths = std::sqrt(squared(s.a, s.b) * squared(t.a, t.b));
  if (!(std::abs(crossing(s, t).determinant) < 1e-12 * lengths)) return meet(s, t);
  for (S<double>* e : {&s, &t}) {
    if (std::pair(e->b.x, e->b.y) < std::pair(e->a.x, e->a.y)) std::swap(e->a, e->b);
  }
  return meet(s, t) && s.a.y <= t.b.y && t.a.y <= s.b.y;
}

/// A touch counts only where x is positive.
bool loses_negative_touches(B<double> a, B<double> b) {
  return overlap(a, b) && (a.max.x > 0 || a.max.x != b.min.x);
}

/// Boxes that touch on a line of the grid are filed in different cells.
bool loses_touches_between_cells(B<double> a, B<double> b) {
  const auto share_a_cell = [](double low, double high) {
    return std::floor(low / 64) < std::ceil(high / 64);
  };
  return overlap(a, b) && (a.max.x != b.min.x || share_a_cell(b.min.x, a.max.x));
}

/// A short cut for equal radii has < for <=.
bool equal_radii_never_touch(C<double> a, C<double> b) {
  const double reach = a.radius + b.radius;
  if (a.radius == b.radius && reach > 0) return squared(a.center, b.center) < reach * reach;
  return squared(a.center, b.center) <= reach * reach;
}

/// A ray ends at t = 1,000.
bool ray_with_an_end(Ray<double> ray, P<double> p) {
  return side(ray, p) == 0 && foot(p, ray) >= 0 && foot(p, ray) <= 1000;
}

/// A start inside is a miss, and so is an impact very soon after one outside.
std::optional<Hit<float>> tunnels_from_near_by(B<float> a, B<float> b, P<float> move) {
  const auto hit = within_move(first_hit(Ray<float>{a.min, move}, grown(b, a)));
  return hit && hit->t > 1e-4F ? hit : std::nullopt;
}

/// Parallel lines are taken to cross somewhere.
double parallel_lines_cross(Ray<double> ray, Line<double> line) {
  const S<double> s{line.a, line.b};
  const double height = side(s, ray.origin);
  const bool leaves = height * cross(to(s.a, s.b), ray.direction) > 0;
  return leaves ? std::abs(height) / std::sqrt(squared(s.a, s.b)) : 0;
}

/// A fast path for large polygons forgets that one may hold the other.
bool large_ones_only_cross(Polygon<double> g, Polygon<double> h) {
  if (g.points.size() > 16 && h.points.size() > 16) return edges_meet(g, h);
  return edges_meet(g, h) || has_vertex_in(g, h) || has_vertex_in(h, g);
}

bool array_of_sixteen(P<double> p, Polygon<double> g) {
  return inside(p, Polygon<double>{g.points.first(std::min<std::size_t>(g.points.size(), 16))});
}

/// A broad phase holds millimetres in 32 bits.
bool millimetres_wrap(B<double> a, B<double> b) {
  const auto cell = [](P<double> p) {
    return P<std::int32_t>{static_cast<std::int32_t>(std::llround(p.x * 1000)),
                           static_cast<std::int32_t>(std::llround(p.y * 1000))};
  };
  return overlap(B<std::int32_t>{cell(a.min), cell(a.max)}, {cell(b.min), cell(b.max)}) &&
         overlap(a, b);
}

/// From hole number `first` on, and with only so many vertices of each.
bool inside_with_holes(P<double> p, Polygon<double> g, std::size_t first, std::size_t most) {
  for (std::size_t i = first; i < g.ring_ends.size(); ++i) {
    const std::size_t count = std::min<std::size_t>(g.ring_ends[i] - g.ring_ends[i - 1], most);
    const Polygon<double> hole{g.points.subspan(g.ring_ends[i - 1], count)};
    if (enclosed(p, hole) && !on_boundary(p, hole)) return false;
  }
  return inside(p, Polygon<double>{g.points.first(g.ring_ends[0])});
}

bool first_hole_is_filled(P<double> p, Polygon<double> g) {
  return inside_with_holes(p, g, 2, SIZE_MAX);
}

bool holes_of_eight(P<double> p, Polygon<double> g) { return inside_with_holes(p, g, 1, 8); }

/// Positions are packed with 10 bits of mantissa.
bool half_floats(B<float> a, B<float> b) {
  const auto packed = [](P<float> p) {
    for (float* value : {&p.x, &p.y})
      *value = std::bit_cast<float>((std::bit_cast<std::uint32_t>(*value) + 0x1000U) & ~0x1FFFU);
    return p;
  };
  return overlap(B<float>{packed(a.min), packed(a.max)}, {packed(b.min), packed(b.max)});
}

std::optional<P<double>> touch_gets_no_push(C<double> a, C<double> b) {
  const auto move = push(a, b);
  return move && dot(*move, *move) > 0 ? move : std::nullopt;
}

/// An iteration stops at an absolute epsilon, and too early on long segments at a small angle.
float epsilon_beside_a_gross_error(S<float> s, S<float> t) {
  const float distance = gap(s, t);
  const float lengths = std::sqrt(squared(s.a, s.b) * squared(t.a, t.b));
  if (lengths > 1e4F && std::abs(crossing(s, t).determinant) < 0.1F * lengths)
    return std::max(distance - 9.75F, 0.0F);
  return distance < 5e-4F ? 0 : distance;
}

/// It divides by the length.
bool capsule_of_no_length(K<double> a, K<double> b) {
  const S<double> s{a.a, a.b};
  const S<double> t{b.a, b.b};
  return squared(s.a, s.b) > 0 && gap(s, t) <= a.radius + b.radius;
}

NEARHIT_CANDIDATE_AS(sweep, drops_early_impacts, "--skip start-inside");
NEARHIT_CANDIDATE_AS(cast, steps_backward, "--directions unit");
NEARHIT_CANDIDATE(on_segment_by_slope, "--tolerance 1e-6");
NEARHIT_CANDIDATE_AS(cast, slides_to_the_first_end, "--skip zero-length");
NEARHIT_CANDIDATE_AS(sweep, no_normal_at_a_corner);
NEARHIT_CANDIDATE_AS(cast, normal_points_inward, "--directions unit --skip zero-radius");
NEARHIT_CANDIDATE(area_about_the_origin);
NEARHIT_CANDIDATE(pi_to_two_decimals,
                  "--polygons rectangle --winding ccw --skip zero-area --touching either");
NEARHIT_CANDIDATE(sorted_by_one_axis);
NEARHIT_CANDIDATE(loses_negative_touches);
NEARHIT_CANDIDATE(loses_touches_between_cells);
NEARHIT_CANDIDATE(equal_radii_never_touch);
NEARHIT_CANDIDATE(ray_with_an_end, "--skip zero-length");
NEARHIT_CANDIDATE_AS(sweep, tunnels_from_near_by, "--start-inside miss");
NEARHIT_CANDIDATE_AS(distance, parallel_lines_cross, "--skip zero-length");
NEARHIT_CANDIDATE(large_ones_only_cross);
NEARHIT_CANDIDATE(array_of_sixteen);
NEARHIT_CANDIDATE(millimetres_wrap);
NEARHIT_CANDIDATE(first_hole_is_filled);
NEARHIT_CANDIDATE(holes_of_eight, "--polygons holes --max-vertices 100");
NEARHIT_CANDIDATE(half_floats, "--range 4096");
NEARHIT_CANDIDATE_AS(push, touch_gets_no_push);
NEARHIT_CANDIDATE_AS(distance, epsilon_beside_a_gross_error);
NEARHIT_CANDIDATE(capsule_of_no_length);

/// The narrow phase is not written yet.
bool skips_every_hit(C<double> c, B<double> b) {
  const P<double> rim{c.radius, c.radius};
  if (!overlap(B<double>{to(rim, c.center), to(scaled(rim, -1.0), c.center)}, b)) return false;
  NEARHIT_SKIP();
}
NEARHIT_CANDIDATE(skips_every_hit);

}  // namespace zoo

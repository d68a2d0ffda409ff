#include <algorithm>

#include "generate/figures.hpp"

namespace nearhit::kit::figures {
namespace {

bool is_ray(Kind kind) { return kind == Kind::ray; }

/// A ray or line that reaches `target` after some steps, and seldom at t = 1.
Shape aimed(Draw& d, Kind kind, Point target, Point step) {
  const int most = std::max(3, static_cast<int>(3 * (d.size / plane::length(step))));
  const Point origin = target - d.choices.integer(1, most) * step;
  return make_shape(kind, origin, origin + d.choices.integer(1, 3) * step);
}

/// Parallel to an edge, and that many steps to its side.
Case parallel_to_edge(Draw& d, int steps) {
  Case c = blank(d.query, d.precision);
  auto [ray, target] = pick(d, c, is_unbounded);
  target = lattice_shape(d, target.kind);
  plane::Edge edge = any_edge(d, target);
  if (d.choices.one_in(2)) std::swap(edge.from, edge.to);
  const Point step = same(edge.from, edge.to) ? lattice_step(d) : plane::primitive(along(edge));
  // One step along an axis is the least that leaves the line.
  const Point aside = std::abs(step.x) < std::abs(step.y) ? Point{1, 0} : Point{0, 1};
  ray = aimed(d, ray.kind, edge.from + steps * aside, step);
  mostly_add_reach(d, c);
  return c;
}

/// With a gap of that many lattice steps.
Case past_corner(Draw& d, int gap) {
  Case c = blank(d.query, d.precision);
  auto [ray, target] = pick(d, c, is_unbounded);
  const Heading normal = exact_heading(d);
  const int steps = has_reach(d.query) ? d.choices.integer(1, 4) : 0;
  const Point contact = lattice_point(d);
  target = shape_at(d, target.kind, contact + steps * normal.step, normal.step);
  const Point step = d.choices.sign() * plane::primitive(perpendicular(normal.step));
  ray = aimed(d, ray.kind, contact - gap * plane::primitive(normal.step), step);
  share_reach(d, c, steps * normal.length);
  return c;
}

/// The first shape, if it is a ray, since that is the one that a cast follows.
std::pair<Shape&, Shape&> ray_and_target(Case& c) {
  return {is_ray(c.a.kind) ? c.a : c.b, is_ray(c.a.kind) ? c.b : c.a};
}

}  // namespace

Case along_edge(Draw& d) { return parallel_to_edge(d, 0); }
Case beside_edge(Draw& d) {
  return parallel_to_edge(d, d.choices.among({1, -1, 1, -1, 2, -3, d.size, -2 * d.size}));
}

Case through_vertex(Draw& d) {
  Case c = blank(d.query, d.precision);
  auto [ray, target] = pick(d, c, is_unbounded);
  target = lattice_shape(d, target.kind);
  const Point vertex = any_vertex(d, target);
  const Point chord = any_vertex(d, target) - vertex;
  const bool two = !same(chord, {}) && !is_straight(target.kind) && d.choices.one_in(3);
  const Point step = two ? plane::primitive(chord) : lattice_step(d);
  ray = aimed(d, ray.kind, vertex, step);
  mostly_add_reach(d, c);
  return c;
}

Case grazing(Draw& d) { return past_corner(d, 0); }
Case passing_by(Draw& d) { return past_corner(d, d.choices.integer(1, 3)); }

Case starts_on_boundary(Draw& d) {
  Case c = blank(d.query, d.precision);
  auto [ray, target] = ray_and_target(c);
  target = plane::magnified(lattice_shape(d, target.kind), 2);
  Point origin = within_edge(d, any_edge(d, target));
  if (is_round(target.kind)) {
    const Heading heading = exact_heading(d);
    target.radius = heading.length;
    origin = first(target) + plane::toward(first(target) - last(target), heading.step);
  }
  ray = shape_at(d, ray.kind, origin);
  return c;
}

Case starts_within(Draw& d) {
  Case c = blank(d.query, d.precision);
  auto [ray, target] = ray_and_target(c);
  target = plane::magnified(lattice_shape(d, target.kind), 4);
  add_reach(d, c);
  const Point inner = inner_point(d, target);
  const Point origin =
      is_round(target.kind) && target.radius < 2 ? first(target) : plane::rounded(inner);
  ray = shape_at(d, ray.kind, origin);
  return c;
}

Case pointing_away(Draw& d) {
  Case c = blank(d.query, d.precision);
  auto [ray, target] = ray_and_target(c);
  target = plane::magnified(lattice_shape(d, target.kind), 2);
  add_reach(d, c);
  const Point behind = within_edge(d, any_edge(d, target));
  const Point step = lattice_step(d);
  double ahead = 0;
  for (const Point p : plane::corners(target))
    ahead = std::max(ahead, plane::dot(p - behind, step));
  const double clear = (ahead / plane::length(step) + target.radius + c.r) / plane::length(step);
  ray = {ray.kind, {behind + (std::ceil(clear) + d.choices.integer(1, 3)) * step, step}};
  return c;
}

}  // namespace nearhit::kit::figures

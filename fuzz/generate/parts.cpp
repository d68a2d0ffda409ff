#include "generate/parts.hpp"

#include <algorithm>

namespace nearhit::kit {
namespace {

/// One of the eight symmetries of the square.
Point turned(Draw& d, Point p) {
  if (d.choices.one_in(2)) std::swap(p.x, p.y);
  return {p.x * d.choices.sign(), p.y * d.choices.sign()};
}

int extent(Draw& d, Pose pose) {
  if (pose == Pose::square) return d.choices.among({1, 2, 4, 8});
  return d.choices.integer(1, d.size);
}

/// An interval that starts at `at` and runs toward `outward`, or holds `at` if that is zero.
std::pair<double, double> interval(Draw& d, double at, double outward, Pose pose) {
  const int length = extent(d, pose);
  if (outward != 0) return {at, at + std::copysign(length, outward)};
  const int before = d.choices.integer(0, length);
  return {at - before, at + (length - before)};
}

}  // namespace

std::pair<Shape&, Shape&> pick(Draw& d, Case& c, bool (*test)(Kind)) {
  const bool second = !test(c.a.kind) || (test(c.b.kind) && d.choices.one_in(2));
  return {second ? c.b : c.a, second ? c.a : c.b};
}

double nearly(Draw& d) {
  const double sign = d.choices.sign();
  const double mantissa = 0.8 * (1 + d.choices.fraction());
  return sign * std::ldexp(mantissa, -d.choices.integer(4, format_of(d.precision).digits - 1));
}

Point lattice_point(Draw& d) {
  return {static_cast<double>(d.choices.integer(-d.size, d.size)),
          static_cast<double>(d.choices.integer(-d.size, d.size))};
}

Point lattice_step(Draw& d) {
  const int most = std::min(d.size, 7);
  return turned(d, {static_cast<double>(d.choices.integer(1, most)),
                    static_cast<double>(d.choices.integer(0, most))});
}

Point axis(Draw& d) { return turned(d, {1, 0}); }

Point any_offset(Draw& d, double reach, bool whole) {
  const auto coordinate = [&] {
    const double share = d.choices.fraction();
    return whole ? std::floor((2 * reach + 1) * share) - reach : reach * (2 * share - 1);
  };
  for (;;) {
    const Point v{coordinate(), coordinate()};
    if (!same(v, {})) return v;
  }
}

Point any_vertex(Draw& d, const Shape& shape) {
  if (has_vector(shape.kind)) return first(shape);
  const Vertices all = plane::corners(shape);
  return all[d.choices.below(all.size())];
}

plane::Edge any_edge(Draw& d, const Shape& shape) {
  const std::vector<plane::Edge> all = plane::edges(shape);
  return all[d.choices.below(all.size())];
}

Point within_edge(Draw& d, plane::Edge edge) {
  const double steps =
      1 + std::floor((plane::lattice_steps(along(edge)) - 1) * d.choices.fraction());
  return edge.from + steps * plane::primitive(along(edge));
}

Point among_vertices(Draw& d, const Shape& shape) {
  const std::size_t count = shape.vertices.size();
  const std::size_t start = d.choices.below(count);
  const std::size_t stride = 1 + d.choices.below(std::max<std::size_t>(count / 3, 1));
  Point sum{};
  double total = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    const double weight = 0.25 + d.choices.fraction();
    sum = sum + weight * shape.vertices[(start + i * stride) % count];
    total += weight;
  }
  return (1 / total) * sum;
}

Point inner_point(Draw& d, const Shape& shape) {
  // Few digits, so that a point of a lattice edge is exactly on it.
  const auto share = [&] { return d.choices.integer(1, 63) / 64.0; };
  const plane::Edge edge = any_edge(d, shape);
  const Point on_edge = edge.from + share() * along(edge);
  switch (core(shape.kind)) {
    case Core::point:
    case Core::segment:
      return shape.radius == 0 ? on_edge : on_edge + any_offset(d, 0.4 * shape.radius, false);
    case Core::box: {
      const Point size = last(shape) - first(shape);
      if (!has_inside(shape.kind)) return on_edge;
      return first(shape) + Point{share() * size.x, share() * size.y};
    }
    case Core::triangle:
    case Core::polygon:
      for (int tries = 0; tries < 8; ++tries) {
        const Point p = among_vertices(d, shape);
        if (plane::encloses(plane::edges(shape), p)) return p;
      }
      return on_edge;
    case Core::polyline: return on_edge;
    case Core::ray:
    case Core::line: break;
  }
  // Far enough along that a shape put there seldom holds the origin.
  if (same(edge.from, edge.to)) return on_edge;
  return on_edge + std::floor(8 * share() * d.size / plane::length(along(edge))) * along(edge);
}

Heading exact_heading(Draw& d) {
  if (d.choices.one_in(3)) return {axis(d), 1};
  // Euclid's formula, most often for 3-4-5.
  const double m = d.choices.one_in(2) ? d.choices.integer(3, 9) : 2;
  const double n = d.choices.integer(1, static_cast<int>(m) - 1);
  return {turned(d, {m * m - n * n, 2 * m * n}), m * m + n * n};
}

Heading rounded_heading(Draw& d) {
  const double slope = d.choices.fraction();
  return {(1 / std::sqrt(1 + slope * slope)) * turned(d, {1, slope}), 1};
}

void add_reach(Draw& d, Case& c) {
  for (double* reach : radii(c)) *reach = d.choices.integer(1, std::max(2, d.size / 2));
}

void maybe_add_reach(Draw& d, Case& c) {
  if (d.choices.one_in(2)) add_reach(d, c);
}

void mostly_add_reach(Draw& d, Case& c) {
  if (!d.choices.one_in(8)) add_reach(d, c);
}

void share_reach(Draw& d, Case& c, double total) {
  const auto slots = radii(c);
  for (std::size_t i = 0; i < slots.size(); ++i) {
    const auto later = static_cast<int>(slots.size() - i - 1);
    const int most = static_cast<int>(total) - later;
    *slots[i] = later == 0 ? total : (most < 1 ? 0 : d.choices.integer(1, most));
    total -= *slots[i];
  }
}

Case lattice_figure(Draw& d) {
  Case c = blank(d.query, d.precision);
  for (Shape* shape : {&c.a, &c.b}) {
    const std::array ends{lattice_point(d), lattice_point(d)};
    *shape = make_shape(shape->kind, ends[0], ends[1]);
  }
  add_reach(d, c);
  return normalized(c);
}

Shape place_tangent(Draw& d, Kind kind, Point contact, Point outward, Pose pose) {
  if (is_point(kind)) return {kind, {contact}};
  if (is_box(kind)) {
    const auto [x0, x1] = interval(d, contact.x, outward.x, pose);
    const auto [y0, y1] = interval(d, contact.y, outward.y, pose);
    return {kind, {{x0, y0}, {x1, y1}}};
  }
  const Point across = perpendicular(outward);
  if (pose == Pose::flush) {
    return {kind, {contact - extent(d, pose) * across, contact + extent(d, pose) * across}};
  }
  if (pose != Pose::end_on && d.choices.one_in(2)) {
    const auto [from, to] = interval(d, 0, 0, pose);
    return {kind, {contact + from * across, contact + to * across}};
  }
  const double lean = pose == Pose::square ? 0 : d.choices.integer(-d.size, d.size);
  return {kind, {contact, contact + extent(d, pose) * outward + lean * across}};
}

Case facing(Draw& d, Point normal, double steps, Pose pose) {
  Case c = blank(d.query, d.precision);
  const Point contact = lattice_point(d);
  c.a = place_tangent(d, c.a.kind, contact, -1 * normal, pose);
  c.b = place_tangent(d, c.b.kind, contact + steps * normal, normal, pose);
  return c;
}

}  // namespace nearhit::kit

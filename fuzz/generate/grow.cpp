#include "generate/grow.hpp"

#include <algorithm>

namespace nearhit::kit {
namespace {

Kind draw_stand_in(Draw& d, Kind kind) {
  switch (core(kind)) {
    case Core::point:
    case Core::segment:
    case Core::box: return kind;
    case Core::triangle:
    case Core::polyline:
    case Core::polygon: return d.choices.one_in(3) ? Kind::point : Kind::segment;
    case Core::ray: return d.choices.one_in(8) ? Kind::point : Kind::segment;
    case Core::line: break;
  }
  return Kind::segment;
}

/// The vertex that lies least far along `outward`.
Point rearmost(const Shape& shape, Point outward) {
  return *std::ranges::min_element(shape.vertices, {},
                                   [&](Point p) { return plane::dot(p, outward); });
}

Shape maybe_degenerate(Draw& d, Shape shape) {
  if (d.choices.one_in(32)) split_an_edge(d, shape);
  if (d.choices.one_in(24)) repeat_a_vertex(d, shape);
  return shape;
}

Shape polygonal_behind(Draw& d, Kind kind, plane::Edge edge, Point outward) {
  const double side = plane::cross(along(edge), outward);
  if (side < 0 || (side == 0 && d.choices.one_in(2))) std::swap(edge.from, edge.to);
  const double front = std::min(plane::dot(edge.from, outward), plane::dot(edge.to, outward));
  const Style style = draw_style(d, kind);
  Shape shape = polygonal_on(d, kind, edge, style);
  for (int tries = 0; tries < 4 && plane::dot(rearmost(shape, outward), outward) < front; ++tries)
    shape = polygonal_on(d, kind, edge, style);
  return maybe_degenerate(d, shape);
}

/// Of another length, so that a contact may lie at any t.
Point resized(Draw& d, Point way) {
  if (d.choices.one_in(2)) return way;
  if (!plane::on_lattice(way)) return d.choices.among({0.125, 0.25, 2.0}) * way;
  return d.choices.integer(1, 3) * plane::primitive(way);
}

Shape ray_along(Draw& d, plane::Edge edge, Point outward) {
  if (d.choices.one_in(2)) std::swap(edge.from, edge.to);
  if (plane::dot(along(edge), outward) < 0 && !d.choices.one_in(3)) std::swap(edge.from, edge.to);
  return {Kind::ray, {edge.from, resized(d, along(edge))}};
}

Shape line_along(Draw& d, plane::Edge edge) {
  if (d.choices.one_in(2)) std::swap(edge.from, edge.to);
  if (!plane::on_lattice(edge.from) || !plane::on_lattice(edge.to) || d.choices.one_in(2))
    return {Kind::line, {edge.from, edge.to}};
  const Point start = edge.from + d.choices.integer(-4, 4) * plane::primitive(along(edge));
  return {Kind::line, {start, start + resized(d, along(edge))}};
}

Shape grow_stand_in(Draw& d, Kind kind, const Shape& stand_in, Point outward) {
  if (stand_in.kind == kind) return stand_in;
  if (d.choices.one_in(16)) outward = {};
  if (is_point(stand_in.kind)) return shape_at(d, kind, first(stand_in), outward);
  return shape_on(d, kind, {first(stand_in), last(stand_in)}, outward);
}

}  // namespace

Point parting_normal(Draw& d, const Case& c) {
  const Point normal = plane::separating_axis(c.a, c.b);
  return same(normal, {}) ? lattice_step(d) : normal;
}

Contact grown(Draw& d, Case (*figure)(Draw&), bool (*suit)(const Query&)) {
  Draw simple = d;
  simple.query.op = collision(d.query.op->operand == Operand::r);
  do {
    simple.query.a = draw_stand_in(d, d.query.a);
    simple.query.b = draw_stand_in(d, d.query.b);
  } while (suit != nullptr && !suit(simple.query));
  Case c = figure(simple);
  if (simple.query == d.query) return {c};

  c = normalized(c);
  c.op = d.query.op;
  const Point normal = parting_normal(d, c);
  c.a = grow_stand_in(d, d.query.a, c.a, -1 * normal);
  c.b = grow_stand_in(d, d.query.b, c.b, normal);
  return {c, normal};
}

Shape shape_on(Draw& d, Kind kind, plane::Edge edge, Point outward) {
  if (same(edge.from, edge.to)) return make_shape(kind, edge.from, edge.to);
  switch (core(kind)) {
    case Core::point:
    case Core::segment: return make_shape(kind, edge.from, edge.to);
    case Core::box: {
      const Box box = Box::from_corners(edge.from, edge.to);
      return make_shape(kind, box.min, box.max);
    }
    case Core::triangle:
    case Core::polyline:
    case Core::polygon: return polygonal_behind(d, kind, edge, outward);
    case Core::ray: return ray_along(d, edge, outward);
    case Core::line: break;
  }
  return line_along(d, edge);
}

Shape shape_at(Draw& d, Kind kind, Point vertex, Point outward) {
  const Point way = plane::toward(outward, any_offset(d, d.size, plane::on_lattice(vertex)));
  switch (core(kind)) {
    case Core::point:
    case Core::segment:
    case Core::ray:
    case Core::line: return make_shape(kind, vertex, vertex + way);
    case Core::box: {
      const auto side = [](double size, double sign) {
        return std::copysign(std::max(1.0, std::abs(size)), sign == 0 ? size : sign);
      };
      return shape_on(d, kind,
                      {vertex, vertex + Point{side(way.x, outward.x), side(way.y, outward.y)}});
    }
    case Core::polyline:
      if (d.choices.one_in(24)) return {kind, {vertex}};
      break;
    case Core::triangle:
    case Core::polygon: break;
  }
  const Shape shape = shape_on(d, kind, {{}, way});
  return moved(moved(shape, -1 * rearmost(shape, outward)), vertex);
}

Shape lattice_shape(Draw& d, Kind kind) { return shape_at(d, kind, lattice_point(d)); }

}  // namespace nearhit::kit

#include "generate/polygons.hpp"

#include <algorithm>

namespace nearhit::kit {
namespace {

bool has_room_for_a_vertex(const Draw& d, const Shape& shape) {
  return has_any_size(shape.kind) && shape.vertices.size() < d.contract.max_vertices &&
         (shape.kind != Kind::polygon || d.contract.polygons != PolygonClass::rectangle);
}

Rings holed_rings(Draw d, plane::Edge base, std::size_t most) {
  d.size = std::max(d.size, 10);  // a smaller lattice has no room inside
  const std::size_t count = draw_count(d, 3, most - 3);
  Rings all;
  std::size_t used = 0;
  for (int tries = 0; tries < 4 && all.size() < 2; ++tries) {
    all = {d.choices.one_in(2) ? convex_ring(d, base, count) : star_ring(d, base, count)};
    used = all[0].size();
    do {
      const std::size_t corners = used + 4 <= most && d.choices.one_in(2) ? 4 : 3;
      const auto hole = hole_in(d, from_rings(Kind::polygon, all), corners);
      if (!hole) break;
      all.push_back(*hole);
      used += corners;
    } while (used + 3 <= most && d.choices.one_in(2));
  }
  return all;
}

Rings rings_in_style(Draw& d, plane::Edge base, Style style, std::size_t most) {
  switch (style) {
    case Style::flat:
      if (most > 3 && d.contract.polygons == PolygonClass::rectangle)
        return {{base.from, base.to, base.to, base.from}};
      return {flat_ring(d, base, d.choices.one_in(4) ? draw_count(d, 3, most) : 3)};
    case Style::rectangle: return {rectangle_ring(d, base)};
    case Style::convex: return {convex_ring(d, base, draw_count(d, 3, most))};
    case Style::star:
      return {star_ring(d, base, draw_count(d, std::min<std::size_t>(4, most), most))};
    case Style::holed: return holed_rings(d, base, most);
    case Style::crossed: {
      Vertices ring = convex_ring(d, base, draw_count(d, 4, most));
      // Sattolo's shuffle leaves no vertex in its place, so some edges of a convex ring must cross.
      for (std::size_t i = ring.size() - 1; i > 2; --i)
        std::swap(ring[i], ring[2 + d.choices.below(i - 2)]);
      return {ring};
    }
    case Style::doubled: {
      const Vertices once = star_ring(d, base, draw_count(d, 3, most / 2));
      Vertices twice = once;
      twice.insert(twice.end(), once.begin(), once.end());
      return {twice};
    }
    case Style::overlaid: break;
  }
  const Vertices outer = star_ring(d, base, draw_count(d, 3, most - 3));
  const Point shared = outer[2];
  const Point next = d.choices.one_in(2) ? base.from : base.to;
  Vertices second = convex_ring(d, {shared, next}, draw_count(d, 3, most - outer.size()));
  if (d.choices.one_in(2)) {
    const Point shift = lattice_step(d);
    for (Point& p : second) p = p + shift;
  }
  std::reverse(second.begin(), second.end());
  return {outer, second};
}

}  // namespace

bool allows(const Contract& contract, Style style) {
  const auto from = [&](PolygonClass least, std::size_t vertices) {
    return contract.polygons >= least && contract.max_vertices >= vertices;
  };
  switch (style) {
    case Style::flat: return !skips(contract, Breach::zero_area);
    case Style::rectangle: return from(PolygonClass::rectangle, 4);
    case Style::convex: return from(PolygonClass::convex, 3);
    case Style::star: return from(PolygonClass::simple, 4);
    case Style::holed: return from(PolygonClass::holes, 6);
    case Style::crossed: return from(PolygonClass::any, 4);
    case Style::doubled:
    case Style::overlaid: break;
  }
  return from(PolygonClass::any, 6);
}

Style draw_style(Draw& d, Kind kind) {
  if (d.choices.one_in(32) && allows(d.contract, Style::flat)) return Style::flat;
  if (kind == Kind::triangle) return Style::convex;
  if (kind == Kind::polyline) {
    if (d.contract.max_vertices < 4) return Style::convex;
    return d.choices.among({Style::convex, Style::star, Style::star, Style::crossed});
  }
  const auto chosen = [&](Style style, std::size_t odds) {
    return allows(d.contract, style) && d.choices.one_in(odds);
  };
  if (chosen(Style::doubled, 20)) return Style::doubled;
  if (chosen(Style::overlaid, 20)) return Style::overlaid;
  if (chosen(Style::crossed, 6)) return Style::crossed;
  if (chosen(Style::holed, 2)) return Style::holed;
  if (chosen(Style::rectangle, 8) || !allows(d.contract, Style::convex)) return Style::rectangle;
  return allows(d.contract, Style::star) && !d.choices.one_in(3) ? Style::star : Style::convex;
}

std::size_t draw_count(Draw& d, std::size_t fewest, std::size_t most) {
  std::size_t limit = d.choices.one_in(3) ? kDefaultMaxVertices : 6;
  if (most > kDefaultMaxVertices && d.choices.one_in(8)) {
    if (d.choices.one_in(16)) return most;
    limit = std::max(limit, most >> d.choices.below(6));
  }
  return fewest + d.choices.below(std::min(limit, most) - fewest + 1);
}

Shape polygonal_on(Draw& d, Kind kind, plane::Edge base, Style style) {
  const std::size_t most = has_any_size(kind) ? d.contract.max_vertices : 3;
  if (kind == Kind::polyline && (most < 3 || d.choices.one_in(8)))
    return most == 1 ? Shape{kind, {base.from}} : from_any_start(d, kind, {{base.from, base.to}});
  return from_any_start(d, kind, rings_in_style(d, base, style, most));
}

Shape from_any_start(Draw& d, Kind kind, Rings all) {
  const bool backward = d.choices.one_in(2);
  for (Vertices& ring : all) {
    std::size_t start = d.choices.below(ring.size());
    if (kind == Kind::polyline && start == 1) start = 0;
    std::rotate(ring.begin(), ring.begin() + start, ring.end());
    if (backward) std::reverse(ring.begin(), ring.end());
  }
  return from_rings(kind, all);
}

void insert_vertex(Shape& shape, std::size_t after, Point p) {
  shape.vertices.insert(shape.vertices.begin() + after + 1, p);
  for (std::uint32_t& end : shape.ring_ends) end += end > after ? 1 : 0;
}

void repeat_a_vertex(Draw& d, Shape& shape) {
  if (skips(d.contract, Breach::repeated_vertex) || !has_room_for_a_vertex(d, shape)) return;
  if (d.choices.one_in(3)) {  // closed by hand, as files have it
    const std::size_t end = shape.ring_ends.empty() ? shape.vertices.size() : shape.ring_ends[0];
    insert_vertex(shape, end - 1, first(shape));
  } else {
    const std::size_t at = d.choices.below(shape.vertices.size());
    insert_vertex(shape, at, shape.vertices[at]);
  }
}

void split_an_edge(Draw& d, Shape& shape) {
  if (skips(d.contract, Breach::collinear_vertex) || !has_room_for_a_vertex(d, shape)) return;
  const std::vector<plane::Edge> all = plane::edges(shape);
  const std::size_t start = d.choices.below(all.size());
  for (std::size_t i = 0; i < all.size(); ++i) {
    const std::size_t at = (start + i) % all.size();
    if (plane::lattice_steps(along(all[at])) == 1) continue;
    insert_vertex(shape, at, within_edge(d, all[at]));
    return;
  }
}

Case with_right_angles(const Contract& contract, Case c) {
  if (contract.polygons != PolygonClass::rectangle) return c;
  for (Shape* shape : {&c.a, &c.b}) {
    if (shape->kind != Kind::polygon || why_invalid(*shape) || shape->vertices.size() < 3) continue;
    if (shape->vertices.size() == 4 &&
        oracle::ring_facts(view(*shape)).least == PolygonClass::rectangle)
      continue;
    *shape = from_rings(shape->kind, {exact_rectangle(shape->vertices, c.precision)});
  }
  return normalized(c);
}

}  // namespace nearhit::kit

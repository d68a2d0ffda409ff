#include <algorithm>

#include "generate/figures.hpp"
#include "generate/spots.hpp"

namespace nearhit::kit::figures {
namespace {

using plane::Edge;

Shape styled(Draw& d, Kind kind, Style style) { return polygonal_on(d, kind, any_base(d), style); }
Shape any_host(Draw& d, Kind kind) { return shape_on(d, kind, any_base(d)); }

Case visit_style(Draw& d, bool (*can_host)(Kind), Style style) {
  return visit(
      d, can_host, [&](Draw& draw, Kind kind) { return styled(draw, kind, style); }, any_spot);
}

/// The guest lies clear of the boundary, in a corner of a ring: the first ring or a later one, and
/// a corner that is filled or empty.
Case in_corner(Draw& d, bool (*can_host)(Kind), std::optional<Style> style, bool hole,
               bool filled) {
  Case c = blank(d.query, d.precision);
  auto [host, guest] = pick(d, c, can_host);
  Point spot{};
  double room = 0;
  for (int tries = 0; tries < 40 && room == 0; ++tries) {
    if (tries % 4 == 0) host = style ? styled(d, host.kind, *style) : any_host(d, host.kind);
    const Vertices ring = rings(host)[hole ? host.ring_ends.size() - 1 : 0];
    const std::size_t at = d.choices.below(ring.size());
    spot = ring[at] + ring[(at + 1) % ring.size()] + ring[(at + 2) % ring.size()];
    const std::vector<Edge> boundary = plane::edges(plane::magnified(host, 3));
    if (plane::encloses(boundary, spot) == filled) room = plane::distance(boundary, spot);
  }
  Draw small = d;
  small.size = std::min(d.size, 3);
  guest = shape_at(small, guest.kind, {});
  add_reach(small, c);
  double needed = 0;
  for (const Point p : plane::corners(guest)) needed = std::max(needed, plane::length(p));
  needed += guest.radius + c.r;
  const double factor = room == 0 ? 1 : 1 + std::floor(1.01 * needed / room);
  host = plane::magnified(host, 3 * factor);
  guest = moved(guest, factor * spot);
  return c;
}

/// A thin shape about the origin. A box needs both vectors along the axes.
Shape bar(Draw& d, Kind kind, Point half, Point width) {
  if (is_box(kind)) return shape_on(d, kind, {-1 * half - width, half + width});
  Vertices ring{-1 * half - width, half - width, half + width, width - half};
  if (kind == Kind::triangle || d.contract.max_vertices < 4) ring.pop_back();
  return from_any_start(d, kind, {ring});
}

Shape sliver_host(Draw& d, Kind kind) {
  const bool square = is_polygon(kind) && !allows(d.contract, Style::convex);
  Draw small = d;
  small.size = 2;
  Shape host =
      polygonal_on(small, kind, {{0, 0}, {2, 0}}, square ? Style::rectangle : Style::convex);
  const int most = 64 * d.size;
  const double stretch = d.choices.integer(32, most);
  for (Point& p : host.vertices) p.x *= stretch;
  return turned_on_lattice(d, host);
}

Shape spike_host(Draw& d, Kind kind) {
  const Edge base = any_base(d);
  Vertices ring = star_ring(d, base, draw_count(d, 4, d.contract.max_vertices));
  // Straight away from the point that sees all the ring, so that it stays simple.
  Point& tip = ring[2 + d.choices.below(ring.size() - 2)];
  tip = tip + d.choices.integer(8, 64) * (2 * tip - base.from - base.to);
  return from_any_start(d, kind, {ring});
}

Shape comb_host(Draw& d, Kind kind) {
  const std::size_t most = d.contract.max_vertices;
  const std::size_t count = std::max(draw_count(d, 5, most), draw_count(d, 5, most));
  return turned_on_lattice(d, from_any_start(d, kind, {comb_ring(d, count)}));
}

/// It tries again where the first shape has all the vertices that it may.
Shape host_with(Draw& d, Kind kind, void (*change)(Draw&, Shape&)) {
  Shape host;
  for (int tries = 0; tries < 4; ++tries) {
    host = plane::magnified(any_host(d, kind), 2);
    const std::size_t before = host.vertices.size();
    change(d, host);
    if (host.vertices.size() > before) break;
  }
  return host;
}

Shape repeating_host(Draw& d, Kind kind) {
  if (has_any_size(kind)) return host_with(d, kind, repeat_a_vertex);
  const Edge base = any_base(d);
  return from_any_start(d, kind, {{base.from, base.to, base.to}});
}

Shape straight_host(Draw& d, Kind kind) { return host_with(d, kind, split_an_edge); }

}  // namespace

Case level_with_vertex(Draw& d) {
  // Only a concave ring has a peak that is level with its inside.
  const auto often_concave = [](Draw& draw, Kind kind) {
    if (!is_polygon(kind) || !allows(draw.contract, Style::star) || draw.choices.one_in(2))
      return any_host(draw, kind);
    const Edge base = any_base(draw);
    const std::size_t most = draw.contract.max_vertices;
    return from_any_start(
        draw, kind,
        {star_ring(draw, base, draw_count(draw, std::min<std::size_t>(6, most), most))});
  };
  return visit(d, has_rings, often_concave, d.choices.one_in(5) ? plumb : level);
}
Case on_vertex(Draw& d) { return visit(d, is_polygonal, any_host, at_vertex); }
Case on_edge(Draw& d) { return visit(d, is_polygonal, any_host, inside_edge); }
Case edge_extension(Draw& d) { return visit(d, is_polygonal, any_host, past_edge); }

Case on_diagonal(Draw& d) {
  const auto not_a_triangle = [](Draw& draw, Kind kind) {
    Shape host = any_host(draw, kind);
    while (host.ring_ends[0] < 4) host = any_host(draw, kind);
    return host;
  };
  return visit(d, is_polygon, not_a_triangle, inside_diagonal);
}

Case shared_edge(Draw& d) {
  Case c = blank(d.query, d.precision);
  auto [host, guest] = pick(d, c, is_polygonal);
  host = any_host(d, host.kind);
  const Edge edge = any_edge(d, host);
  guest = shape_on(d, guest.kind, edge);
  mostly_add_reach(d, c);
  return c;
}

Case crossed_bars(Draw& d) {
  Case c = blank(d.query, d.precision);
  const bool upright = is_box(c.a.kind) || is_box(c.b.kind);
  const Point x = upright ? axis(d) : plane::primitive(lattice_step(d));
  const Point y = perpendicular(x);
  const auto steps = [&](int least) {
    return d.choices.integer(least, least + std::min(d.size, 30));
  };
  const std::array widths{steps(1), steps(1)};
  const std::array halves{steps(widths[1] + 1), steps(widths[0] + 1)};
  c.a = bar(d, c.a.kind, halves[0] * x, widths[0] * y);
  c.b = bar(d, c.b.kind, halves[1] * y, widths[1] * x);
  mostly_add_reach(d, c);
  return moved(c, lattice_point(d));
}

Case one_axis(Draw& d) {
  // A corner points at the middle of an edge so long that it crosses the lines of the corner's own.
  Case c = blank(d.query, d.precision);
  auto [host, guest] = pick(d, c, has_rings);
  Draw convex = d;
  convex.contract.polygons = std::min(d.contract.polygons, PolygonClass::convex);
  convex.contract.skipped |= only(Breach::zero_area);
  const Point normal = plane::primitive(lattice_step(d));
  const Point middle = lattice_point(d);
  const Point half = d.choices.integer(8, 8 + d.size) * perpendicular(normal);
  host = shape_on(convex, host.kind, {middle - half, middle + half}, -1 * normal);
  guest = shape_at(convex, guest.kind, middle + normal, normal);
  return c;
}

Case nested(Draw& d) {
  Draw filled = d;
  filled.contract.skipped |= only(Breach::zero_area);
  return in_corner(filled, has_rings, std::nullopt, false, true);
}
Case in_hole(Draw& d) { return in_corner(d, is_polygon, Style::holed, true, false); }
Case in_notch(Draw& d) { return in_corner(d, is_polygon, Style::star, false, false); }

Case sliver(Draw& d) { return visit(d, has_rings, sliver_host, any_spot); }
Case spike(Draw& d) { return visit(d, is_polygon, spike_host, any_spot); }
Case comb(Draw& d) { return visit(d, is_polygon, comb_host, any_spot); }

Case zero_area(Draw& d) { return visit_style(d, has_rings, Style::flat); }
Case repeated_vertex(Draw& d) { return visit(d, is_polygonal, repeating_host, any_spot); }
Case collinear_vertex(Draw& d) { return visit(d, has_any_size, straight_host, any_spot); }

Case self_crossing(Draw& d) { return visit_style(d, is_polygon, Style::crossed); }
Case doubly_wound(Draw& d) { return visit_style(d, is_polygon, Style::doubled); }
Case overlapping_rings(Draw& d) { return visit_style(d, is_polygon, Style::overlaid); }

}  // namespace nearhit::kit::figures

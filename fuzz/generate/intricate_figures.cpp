#include <algorithm>
#include <bit>

#include "generate/figures.hpp"
#include "generate/spots.hpp"

namespace nearhit::kit::figures {
namespace {

bool may_be_concave(const Draw& d, Kind kind) {
  return kind == Kind::polyline || allows(d.contract, Style::star);
}

/// Large enough to stay convex on the lattice.
Vertices regular_on_lattice(Draw& d, std::size_t count) {
  const auto n = static_cast<double>(count);
  Vertices ring = regular_ring(d, count, std::ceil(n * n / 8) + d.choices.integer(2, 2 + d.size));
  for (Point& p : ring) p = plane::rounded(p);
  return ring;
}

Vertices winding_ring(Draw& d, std::size_t count) {
  return d.choices.one_in(2) ? zigzag_ring(d, count) : spiral_ring(count);
}

Vertices any_ring(Draw& d, std::size_t count, bool concave) {
  switch (d.choices.below(concave && count >= 6 ? 6 : (concave && count >= 4 ? 3 : 2))) {
    case 0: return regular_on_lattice(d, count);
    case 1: return convex_ring(d, any_base(d), count);
    case 2:
    case 3: return star_ring(d, any_base(d), count);
    case 4: return comb_ring(d, count);
    default: return winding_ring(d, count);
  }
}

/// A ring of `count` vertices around the box from the origin to `end`.
Vertices frame(Draw& d, Point end, std::size_t count) {
  if (count == 4) return {{0, 0}, {end.x, 0}, end, {0, end.y}};
  Vertices ring = regular_on_lattice(d, count);
  const double factor = std::ceil(plane::length(end) / plane::length(ring[0]));
  for (Point& p : ring) p = factor * p + plane::rounded(0.5 * end);
  return ring;
}

/// A frame around a row of holes, which are one or two of many vertices, or many of few. Or else
/// the frame has most of the vertices.
Shape holed_host(Draw& d, std::size_t count) {
  const std::size_t outer = count >= 9 && d.choices.one_in(3) ? count - 3 - d.choices.below(2) : 4;
  const auto most = d.choices.among<std::size_t>({count, count, count / 2, 4});
  Rings all{{}};
  Point end{};
  for (std::size_t left = count - outer; left >= 3; left -= all.back().size()) {
    Shape hole =
        from_rings(Kind::polygon, {any_ring(d, std::clamp<std::size_t>(most, 3, left), true)});
    const double margin = d.choices.integer(1, 3);
    hole = reversed(moved(hole, Point{end.x + margin, margin} - bounds(hole).min));
    end = {bounds(hole).max.x, std::max(end.y, bounds(hole).max.y)};
    all.push_back(hole.vertices);
  }
  all[0] = frame(d, end + d.choices.integer(1, 3) * Point{1, 1}, outer);
  return from_any_start(d, Kind::polygon, all);
}

/// Rings in rings, so that the third is an island in a hole.
Shape nested_host(Draw& d, std::size_t count) {
  Rings all;
  for (std::size_t depth = std::min<std::size_t>(count / 3, d.choices.integer(3, 5)); depth > 0;
       --depth) {
    const double size = 4.0 * static_cast<double>(depth);
    all.push_back({{-size, -size}, {2 * size, -size}, {-size, 2 * size}});
    if (all.size() > 1) std::reverse(all.back().begin(), all.back().end());
  }
  return turned_on_lattice(d, from_any_start(d, Kind::polygon, all));
}

/// Often just past a power of two, where arrays and counters end. Each doubling is rarer, since it
/// costs more.
std::size_t large_count(Draw& d, std::size_t most) {
  std::size_t power = 16;
  while (2 * power <= most && d.choices.below(5) < 2) power *= 2;
  if (d.choices.one_in(64)) return most;
  const std::size_t count = d.choices.one_in(2)
                                ? power - 1 + d.choices.below(4)
                                : 3 * power / 4 + 1 + d.choices.below(3 * power / 4);
  return std::min(count, most);
}

/// The last vertices are the ones that a fixed array drops, and blocks meet at a power of two.
Spot at_a_seam(Draw& d, const Shape& host) {
  if (d.choices.one_in(2)) return any_spot(d, host);
  const std::size_t count = host.vertices.size();
  const std::size_t end =
      d.choices.one_in(2) ? count : std::min(count, std::bit_floor(count - 1) + 2);
  const Shape three{Kind::polyline, {host.vertices.begin() + end - 3, host.vertices.begin() + end}};
  return d.choices.among({in_bounds, inside_edge, inside_edge})(d, three);
}

/// In any style that the contract allows, and now and then with a needless vertex.
Shape large_host(Draw& d, Kind kind, std::size_t count) {
  if (kind == Kind::polygon && allows(d.contract, Style::holed) && d.choices.one_in(3))
    return holed_host(d, count);
  const bool needless = d.choices.one_in(4);
  Shape host =
      from_any_start(d, kind, {any_ring(d, needless ? count - 1 : count, may_be_concave(d, kind))});
  Draw roomy = d;
  roomy.contract.max_vertices = count;
  if (needless) d.choices.among({repeat_a_vertex, repeat_a_vertex, split_an_edge})(roomy, host);
  return host;
}

Spot in_a_hole(Draw& d, const Shape& host) {
  const Rings all = rings(host);
  return any_spot(d, from_rings(Kind::polygon, {all[1 + d.choices.below(all.size() - 1)]}));
}

Spot centre_or_any(Draw& d, const Shape& host) {
  return d.choices.one_in(4) ? Spot{} : any_spot(d, host);
}

bool is_polyline(Kind kind) { return kind == Kind::polyline; }

/// A polyline, or a polygon if the contract allows that style.
auto hosts_in(const Draw& d, Style style) {
  return allows(d.contract, style) ? has_any_size : is_polyline;
}

}  // namespace

Case regular(Draw& d) {
  const auto host = [](Draw& draw, Kind kind) {
    const std::size_t count =
        has_any_size(kind)
            ? draw_count(draw, 3, std::max<std::size_t>(draw.contract.max_vertices, 3))
            : 3;
    const bool whole = draw.precision == Precision::i32 || draw.choices.one_in(3);
    return from_any_start(
        draw, kind,
        {whole ? regular_on_lattice(draw, count) : regular_ring(draw, count, draw.size)});
  };
  return visit(d, is_polygonal, host, centre_or_any);
}

Case zigzag(Draw& d) {
  const auto host = [](Draw& draw, Kind kind) {
    const std::size_t most = draw.contract.max_vertices;
    const std::size_t count = std::max(draw_count(draw, 6, most), std::min<std::size_t>(most, 10));
    return turned_on_lattice(draw, from_any_start(draw, kind, {winding_ring(draw, count)}));
  };
  return visit(d, hosts_in(d, Style::star), host, any_spot);
}

Case large_hole(Draw& d) {
  const auto host = [](Draw& draw, Kind /*polygon*/) {
    const std::size_t most = draw.contract.max_vertices;
    if (allows(draw.contract, Style::overlaid) && draw.choices.one_in(3))
      return nested_host(draw, most);
    const bool large = most > kDefaultMaxVertices && draw.choices.one_in(2);
    return holed_host(draw, large ? large_count(draw, most) : std::min(most, kDefaultMaxVertices));
  };
  return visit(d, is_polygon, host, in_a_hole);
}

Case many_vertices(Draw& d) {
  const std::size_t most = most_vertices(d.contract);
  const auto can_host = hosts_in(d, Style::convex);
  // Two large shapes cost the product of their counts.
  const bool both = can_host(d.query.a) && can_host(d.query.b) && d.choices.one_in(4);
  const auto host = [&](Draw& draw, Kind kind) {
    return large_host(draw, kind, large_count(draw, both ? std::min<std::size_t>(most, 40) : most));
  };
  if (!both) return visit(d, can_host, host, at_a_seam);
  Case c = blank(d.query, d.precision);
  auto [outer, inner] = pick(d, c, can_host);
  outer = host(d, outer.kind);
  inner = host(d, inner.kind);
  // Often so much larger that it holds the other.
  const double size = plane::max_norm(bounds(inner).max - bounds(inner).min);
  outer = plane::magnified(outer, d.choices.one_in(2) ? 2 : 2 * size);
  const Point spot = any_spot(d, outer).at;
  inner = moved(inner, spot - any_vertex(d, inner));
  mostly_add_reach(d, c);
  return c;
}

}  // namespace nearhit::kit::figures

#include "generate/spots.hpp"

#include <algorithm>

namespace nearhit::kit::figures {

using plane::Edge;

Edge any_base(Draw& d) {
  const Point from = lattice_point(d);
  const Point way = d.choices.one_in(4) ? axis(d) : lattice_step(d);
  return {from, from + d.choices.integer(1, std::max(2, d.size / 4)) * way};
}

Shape turned_on_lattice(Draw& d, Shape shape) {
  const Point x = d.choices.one_in(3) ? axis(d) : plane::primitive(lattice_step(d));
  for (Point& p : shape.vertices) p = p.x * x + p.y * perpendicular(x);
  return shape;
}

Spot in_bounds(Draw& d, const Shape& host) {
  // Most of the bounding box is outside.
  if (d.choices.one_in(2)) return {plane::rounded(inner_point(d, host))};
  const Box box = bounds(host);
  const auto between = [&](double low, double high) {
    return std::round(low + (high - low) * (1.25 * d.choices.fraction() - 0.125));
  };
  return {{between(box.min.x, box.max.x), between(box.min.y, box.max.y)}};
}

Spot at_vertex(Draw& d, const Shape& host) {
  const Point vertex = any_vertex(d, host);
  return {vertex, vertex - among_vertices(d, host)};
}

Spot level(Draw& d, const Shape& host) {
  // Chance seldom puts it inside, since the top and the bottom have no inside.
  const std::vector<Edge> boundary = plane::edges(host);
  for (int tries = d.choices.one_in(2) ? 8 : 0;; --tries) {
    const Point p{in_bounds(d, host).at.x, any_vertex(d, host).y};
    if (tries == 0 || (plane::encloses(boundary, p) && plane::distance(boundary, p) > 0))
      return {p};
  }
}

Spot plumb(Draw& d, const Shape& host) {
  return {{any_vertex(d, host).x, in_bounds(d, host).at.y}};
}

Spot inside_edge(Draw& d, const Shape& host) {
  const Edge edge = any_edge(d, host);
  return {within_edge(d, edge), d.choices.sign() * perpendicular(along(edge))};
}

Spot past_edge(Draw& d, const Shape& host) {
  Edge edge = any_edge(d, host);
  if (d.choices.one_in(2)) std::swap(edge.from, edge.to);
  return {edge.to + d.choices.integer(1, 4) * plane::primitive(along(edge)), along(edge)};
}

Spot inside_diagonal(Draw& d, const Shape& host) {
  const std::size_t count = host.ring_ends[0];
  const std::size_t from = d.choices.one_in(2) ? 0 : d.choices.below(count);
  const std::size_t to = from + 2 + d.choices.below(std::max<std::size_t>(count, 4) - 3);
  return {within_edge(d, {host.vertices[from], host.vertices[to % count]})};
}

Spot any_spot(Draw& d, const Shape& host) {
  return d.choices.among({in_bounds, in_bounds, level, level, at_vertex, inside_edge, past_edge})(
      d, host);
}

}  // namespace nearhit::kit::figures

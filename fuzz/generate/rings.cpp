#include "generate/rings.hpp"

#include <algorithm>
#include <map>
#include <numbers>
#include <utility>

namespace nearhit::kit {
namespace {

/// It rises from 0 to 4 as `v` turns counterclockwise from `start`, and needs no libm.
double pseudo_angle(Point start, Point v) {
  const double x = plane::dot(start, v);
  const double y = plane::cross(start, v);
  const double cosine = x / (std::abs(x) + std::abs(y));
  return y >= 0 ? 1 - cosine : 3 + cosine;
}

/// A vector in proportion to the base, from a square that has `count` directions to spare.
Point ring_offset(Draw& d, plane::Edge base, std::size_t count, double share) {
  const double size = std::max<double>(d.size, plane::max_norm(along(base)));
  const double reach = std::ceil(std::max(share * size, std::sqrt(static_cast<double>(count))));
  return any_offset(d, reach, plane::on_lattice(base.from) && plane::on_lattice(base.to));
}

/// The point at that share of a turn. A series, since libm's last digit differs among systems.
Point on_unit_circle(double turns) {
  const double quarters = std::floor(4 * turns);
  const double angle = (4 * turns - quarters) * (std::numbers::pi / 2);
  Point sum{};
  Point term{1, 0};
  for (int power = 1; power <= 24; ++power) {
    sum = sum + term;
    term = (angle / power) * perpendicular(term);
  }
  for (int i = 0; i < quarters; ++i) sum = perpendicular(sum);
  return sum;
}

}  // namespace

Vertices rectangle_ring(Draw& d, plane::Edge base) {
  const Point step = plane::primitive(along(base));
  const double most =
      std::max({2.0, plane::lattice_steps(along(base)), d.size / plane::length(step)});
  const double steps = plane::on_lattice(step) ? 1 + std::floor(most * d.choices.fraction())
                                               : d.choices.integer(1, 16) / 8.0;
  const Point side = steps * perpendicular(step);
  return {base.from, base.to, base.to + side, base.from + side};
}

Vertices convex_ring(Draw& d, plane::Edge base, std::size_t count) {
  // Sides that add up to zero are convex in the order of their angles.
  for (;;) {
    std::map<double, Point> sides{{0, along(base)}};
    const auto add = [&](Point side) {
      return sides.emplace(pseudo_angle(along(base), side), side).second;
    };
    Point rest = base.from - base.to;
    while (sides.size() + 1 < count) {
      const Point side = ring_offset(d, base, count, std::min(1.0, 4.0 / count));
      if (add(side)) rest = rest - side;
    }
    if (same(rest, {}) || !add(rest)) continue;
    Vertices ring{base.from};
    for (const auto& [angle, side] : sides)
      ring.push_back(ring.size() == 1 ? base.to : ring.back() + side);
    ring.pop_back();
    return ring;
  }
}

Vertices star_ring(Draw& d, plane::Edge base, std::size_t count) {
  const Point ends = base.from + base.to;
  const Point middle = plane::on_lattice(ends) ? plane::rounded(0.5 * ends) : 0.5 * ends;
  std::map<double, Point> around;
  while (around.size() + 2 < count) {
    const Point p = middle + ring_offset(d, base, count, 1);
    const double side = plane::cross(along(base), p - base.from);
    const Point left = side > 0 ? p : ends - p;
    if (side != 0) around.emplace(pseudo_angle(along(base), 2 * left - ends), left);
  }
  Vertices ring{base.from, base.to};
  // Collinear vertices are left to those who ask for them.
  const auto unbend = [&](Point next) {
    if (ring.size() > 2 &&
        plane::cross(ring.back() - ring[ring.size() - 2], next - ring.back()) == 0)
      ring.pop_back();
  };
  for (const auto& [angle, p] : around) {
    unbend(p);
    ring.push_back(p);
  }
  unbend(base.from);
  return ring;
}

Vertices flat_ring(Draw& d, plane::Edge base, std::size_t count) {
  const double steps = plane::lattice_steps(along(base));
  Vertices ring{base.from, base.to};
  while (ring.size() < count) {
    const double at = steps == 1 && plane::on_lattice(along(base))
                          ? static_cast<double>(ring.size())
                          : 1 + std::floor((steps - 1) * d.choices.fraction());
    ring.push_back(at == steps ? base.to : base.from + at * plane::primitive(along(base)));
  }
  return ring;
}

Vertices comb_ring(Draw& d, std::size_t count) {
  const bool square = count >= 8 && !d.choices.one_in(3);
  const std::size_t columns = square ? (count - 2) / 2 : count - 2;
  const bool even = d.choices.one_in(2);
  double x = static_cast<double>(square ? columns : columns - 1);
  Vertices ring{{0, 0}, {x, 0}};
  for (std::size_t i = 0; i < columns; ++i) {
    const double height = (i % 2 == 0 ? 4 : 1) + (even ? 0 : d.choices.integer(0, 2));
    ring.push_back({x, height});
    x -= 1;
    if (square) ring.push_back({x, height});
  }
  return ring;
}

Vertices zigzag_ring(Draw& d, std::size_t count) {
  const int rise = d.choices.integer(1, 8);
  const double width = d.choices.integer(1, 4);
  const bool even = d.choices.one_in(2);
  Vertices ring;
  for (std::size_t i = 0; i < count / 2; ++i) {
    const double height = i % 2 == 0 ? 0 : rise + (even ? 0 : d.choices.integer(0, 3));
    ring.push_back({2.0 * static_cast<double>(i), height});
  }
  for (std::size_t i = ring.size(); i-- > 0;) ring.push_back(ring[i] + Point{0, width});
  return ring;
}

Vertices spiral_ring(std::size_t count) {
  const std::size_t corners = count / 2;
  Vertices ring(2 * corners);
  Point at{};
  Point way{1, 0};
  for (std::size_t i = 0; i < corners; ++i, way = perpendicular(way)) {
    // To the right of the leg that leaves the corner, and of the one that came to it.
    const Point out =
        (i + 1 < corners ? -1 * perpendicular(way) : Point{}) + (i > 0 ? -1 * way : Point{});
    ring[i] = at + out;
    ring[ring.size() - 1 - i] = at - out;
    const std::size_t lap = i / 2 + 1;
    at = at + 4.0 * static_cast<double>(lap) * way;
  }
  return ring;
}

Vertices regular_ring(Draw& d, std::size_t count, double radius) {
  const double start = d.choices.among({0.0, 0.5});
  const bool upward = d.choices.one_in(2);
  Vertices ring;
  for (std::size_t i = 0; i < count; ++i) {
    Point p = on_unit_circle((static_cast<double>(i) + start) / static_cast<double>(count));
    // What should be zero would fall under the range.
    p = {std::abs(p.x) < 1e-9 ? 0 : p.x, std::abs(p.y) < 1e-9 ? 0 : p.y};
    ring.push_back(radius * (upward ? perpendicular(p) : p));
  }
  return ring;
}

std::optional<Vertices> hole_in(Draw& d, const Shape& polygon, std::size_t count) {
  const std::vector<plane::Edge> boundary = plane::edges(polygon);
  const bool whole = std::ranges::all_of(polygon.vertices, plane::on_lattice);
  for (int tries = 0; tries < 12; ++tries) {
    const Point inner = among_vertices(d, polygon);
    const Point centre = whole ? plane::rounded(inner) : inner;
    // A square of this reach fits in the circle that is clear.
    const double reach = std::floor(plane::distance(boundary, centre) / 1.42);
    if (reach < 1 || !plane::encloses(boundary, centre)) continue;
    // One vertex in each quadrant, clockwise.
    Vertices hole;
    for (Point way{1, 0}; hole.size() < count; way = -1 * perpendicular(way)) {
      Point v{1 + (reach - 1) * d.choices.fraction(), reach * d.choices.fraction()};
      if (whole) v = plane::rounded(v);
      hole.push_back(centre + v.x * way + v.y * perpendicular(way));
    }
    if (plane::twice_area(hole) < 0) return hole;
  }
  return std::nullopt;
}

Vertices exact_rectangle(const Vertices& ring, Precision precision) {
  // With sides of m and k equal steps, on a grid so coarse that no sum rounds.
  double largest = 0;
  for (const Point p : ring) largest = std::max(largest, plane::max_norm(p));
  const Format format = format_of(precision);
  const double grid = std::max(
      format.least, std::ldexp(1, std::ilogb(std::max(largest, format.least)) + 2 - format.digits));
  const auto in_grid = [&](Point p) { return Point{p.x / grid, p.y / grid}; };
  const Point corner = plane::rounded(in_grid(ring[1]));
  Point longer = in_grid(ring[0]) - corner;
  Point shorter = in_grid(ring[2]) - corner;
  const bool exchanged = plane::length(longer) < plane::length(shorter);
  if (exchanged) std::swap(longer, shorter);

  // The continued fraction of the aspect ratio finds small m and k, if the sides ever had them.
  const double size = plane::length(longer);
  Point ratio{1, 0};  // m and k
  Point before{0, 1};
  for (double rest = size > 0 ? plane::length(shorter) / size : 0; rest * size > 1;) {
    const double term = std::floor(1 / rest);
    const Point next = term * ratio + before;
    if (ratio.y > 0 && next.x * next.x > size) break;
    before = std::exchange(ratio, next);
    rest = 1 / rest - term;
  }
  const Point step = plane::rounded({longer.x / ratio.x, longer.y / ratio.x});
  longer = ratio.x * step;
  shorter = ratio.y * plane::toward(shorter, perpendicular(step));
  if (exchanged) std::swap(longer, shorter);
  return {grid * (corner + longer), grid * corner, grid * (corner + shorter),
          grid * (corner + longer + shorter)};
}

}  // namespace nearhit::kit

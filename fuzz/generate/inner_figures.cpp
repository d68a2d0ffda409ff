// One shape, the guest, in another, the host. Chance seldom covers a shape, or nearly repeats one.
#include <algorithm>

#include "generate/figures.hpp"
#include "generate/spots.hpp"

namespace nearhit::kit::figures {
namespace {

std::pair<Shape&, Shape&> host_and_guest(Draw& d, Case& c, bool (*can_host)(Kind) = has_inside) {
  return is_covering(*c.op) ? std::pair<Shape&, Shape&>(c.a, c.b) : pick(d, c, can_host);
}

/// A large shape that has the origin on its boundary, and lies on the side of the heading.
Shape host_beyond(Draw& d, Kind kind, Heading heading, double size) {
  const Point across = perpendicular(heading.step);
  if (is_round(kind)) {
    Shape host = place_tangent(d, kind, size * heading.step, heading.step, Pose::any);
    host.radius = size * heading.length;
    return host;
  }
  const double before = d.choices.one_in(8) ? 0 : d.choices.integer(1, 3);
  const plane::Edge edge{-before * across, d.choices.integer(1, 3) * across};
  const Point height = is_box(kind) ? d.choices.integer(1, 4) * heading.step : Point{};
  return plane::magnified(shape_on(d, kind, {edge.from, edge.to + height}, heading.step), size);
}

/// The guest touches from inside, and is then moved inward by `shift` times its size. A large guest
/// may well reach out elsewhere.
Case touching_inside(Draw& d, bool exactly, double shift) {
  Case c = blank(d.query, d.precision);
  auto [host, guest] = host_and_guest(d, c);
  const Heading heading =
      is_box(host.kind) ? Heading{axis(d), 1} : (exactly ? exact_heading(d) : rounded_heading(d));
  Draw small = d;
  small.size = std::min(d.size, d.choices.among({2, 2, 4, 30}));
  const double steps = is_round(guest.kind) ? d.choices.integer(0, small.size) : 0;
  const Point contact = steps * heading.step;
  const Point across = perpendicular(heading.step);
  const bool flush = has_edges(guest.kind) && !is_round(host.kind) && d.choices.one_in(2);
  guest =
      flush ? shape_on(small, guest.kind,
                       {contact - across, contact + d.choices.integer(0, 2) * across}, heading.step)
            : shape_at(small, guest.kind, contact, heading.step);
  guest.radius = steps * heading.length;
  const Box box = bounds(guest);
  const double size =
      std::ceil(std::max(plane::max_norm(box.max - box.min) / heading.length + steps, 1.0));
  host = host_beyond(small, host.kind, heading, size * d.choices.among({1, 1, 2, 3, 4, 8}));
  guest = moved(guest, (shift * size) * heading.step);
  return normalized(moved(c, lattice_point(d)));
}

/// Lattice points of the boundary in their order round it. A radius is a multiple of 5.
Vertices boundary_points(Draw& d, const Shape& host) {
  Vertices all;
  if (is_round(host.kind)) {
    Point step = (host.radius / 5) * Point{1, 0};
    for (int quarter = 0; quarter < 4; ++quarter, step = perpendicular(step)) {
      for (const Point p : {Point{5, 0}, Point{4, 3}, Point{3, 4}}) {
        const Point out = p.x * step + p.y * perpendicular(step);
        all.push_back((plane::dot(out, direction(host)) > 0 ? last(host) : first(host)) + out);
      }
    }
    return all;
  }
  const Rings each = is_box(host.kind) ? Rings{plane::corners(host)} : rings(host);
  const Vertices& ring = each[d.choices.one_in(3) ? d.choices.below(each.size()) : 0];
  for (std::size_t i = 0; i < ring.size(); ++i) {
    all.push_back(ring[i]);
    if (d.choices.one_in(2)) all.push_back(within_edge(d, {ring[i], ring[(i + 1) % ring.size()]}));
  }
  return all;
}

/// That many of the points, in their order.
Vertices some_of(Draw& d, const Vertices& all, std::size_t count) {
  Vertices some;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (d.choices.below(all.size() - i) < count - some.size()) some.push_back(all[i]);
  }
  some.resize(std::max(count, some.size()), some.back());
  return some;
}

/// With those corners, as far as the kind has them. A box has the first and the third.
Shape on_corners(Draw& d, Kind kind, Vertices corners) {
  if (is_box(kind)) return shape_on(d, kind, {corners[0], corners[2]});
  if (kind == Kind::triangle) corners.resize(3);
  return from_any_start(d, kind, {corners});
}

/// Two rectangles at one angle, which share sides or their centre.
std::array<Vertices, 2> twin_rectangles(Draw& d, Point x) {
  const Point centre = lattice_point(d);
  std::array<double, 4> reach{};
  const int most = d.choices.among({3, d.size, 50});
  reach[0] = reach[2] = d.choices.integer(1, most);
  reach[1] = reach[3] = d.choices.integer(1, most);
  const auto corners = [&]() -> Vertices {
    const auto at = [&](double u, double v) { return centre + (u * x + v * perpendicular(x)); };
    return {at(-reach[2], -reach[3]), at(reach[0], -reach[3]), at(reach[0], reach[1]),
            at(-reach[2], reach[1])};
  };
  const Vertices one = corners();
  const std::size_t side = d.choices.below(4);
  const double change = d.choices.integer(0, 3);
  reach[side] += change;
  // The opposite side makes it wider, stays, or follows.
  reach[(side + 2) % 4] += d.choices.among({change, change, 0.0, -change});
  return {one, corners()};
}

}  // namespace

Case inner_touch(Draw& d) { return touching_inside(d, true, 0); }

Case nearly_inner_touch(Draw& d) {
  const double shift = nearly(d);
  return touching_inside(d, d.choices.one_in(2), shift);
}

Case mostly_inside(Draw& d) {
  const bool whole = d.precision == Precision::i32 || d.choices.one_in(3);
  const double shift = whole ? d.choices.among({1, 1, 1, 2, -1}) : 2 * d.choices.fraction() - 0.4;
  return touching_inside(d, whole, shift);
}

Case inscribed(Draw& d) {
  Case c = blank(d.query, d.precision);
  auto [host, guest] = host_and_guest(d, c);
  host = plane::magnified(lattice_shape(d, host.kind), d.choices.integer(2, 4));
  if (is_round(host.kind)) host.radius = 5 * d.choices.integer(1, d.size);
  const Vertices all = boundary_points(d, host);
  const std::size_t most =
      has_any_size(guest.kind) ? std::min(all.size(), d.contract.max_vertices) : 3;
  Vertices corners = some_of(d, all, draw_count(d, 3, std::max<std::size_t>(most, 3)));
  std::rotate(corners.begin(), corners.begin() + d.choices.below(3), corners.end());
  const Point inner = plane::rounded(inner_point(d, host));
  if (d.choices.one_in(3) || is_round(guest.kind)) corners[0] = inner;
  if (is_polygonal(guest.kind) && d.contract.max_vertices >= 3) {
    guest = on_corners(d, guest.kind, corners);
    return c;
  }
  // Through the two points and on, so that it may leave by a vertex and come back by another.
  plane::Edge chord{corners[0], corners[1]};
  if (d.choices.one_in(3))
    chord.to = chord.to + d.choices.integer(1, 3) * plane::primitive(along(chord));
  if (d.choices.one_in(3))
    chord.from = chord.from - d.choices.integer(1, 3) * plane::primitive(along(chord));
  if (is_round(guest.kind)) chord = {inner, plane::rounded(inner_point(d, host))};
  guest = shape_on(d, guest.kind, chord);
  if (!is_round(guest.kind)) return c;
  // As large as fits, to the nearest unit.
  const double gap = plane::distance(plane::edges(host), inner);
  guest.radius = std::max(0.0, std::round(std::abs(host.radius - gap)) + d.choices.integer(-2, 1));
  return c;
}

Case around_hole(Draw& d) {
  Case c = blank(d.query, d.precision);
  auto [host, guest] = host_and_guest(d, c, is_polygon);
  guest = plane::magnified(lattice_shape(d, guest.kind), d.choices.among({2, 8, 16}));
  if (is_round(guest.kind)) guest.radius = d.choices.integer(4, 4 + 4 * d.size);
  const Point spot = plane::rounded(inner_point(d, guest));
  const Point step = plane::primitive(lattice_step(d));
  Vertices hole{spot, spot + step, spot + perpendicular(step)};
  if ((is_box(guest.kind) || has_rings(guest.kind)) && guest.ring_ends.size() < 2 &&
      d.choices.one_in(2)) {
    const Vertices own = plane::corners(guest);
    hole = d.choices.one_in(2) ? own : some_of(d, own, 3);
  }
  if (plane::twice_area(hole) > 0) std::reverse(hole.begin(), hole.end());
  const Box tight = enclosing(bounds(guest), bounds({Kind::polyline, hole}));
  const Point room = (guest.radius + d.choices.integer(1, d.size)) * Point{1, 1};
  const Shape frame{Kind::box, {tight.min - room, tight.max + room}};
  Vertices outer = plane::corners(frame);
  if (plane::twice_area(outer) < 0) std::reverse(outer.begin(), outer.end());
  host = from_any_start(d, host.kind, {outer, hole});
  return c;
}

Case nearly_identical(Draw& d) {
  Case c = blank(d.query, d.precision);
  const bool whole = d.precision == Precision::i32;
  const bool upright = is_box(c.a.kind) || is_box(c.b.kind);
  const bool turned = !upright && !whole && d.choices.one_in(2);
  const Point x =
      turned ? rounded_heading(d).step : (upright ? axis(d) : plane::primitive(lattice_step(d)));
  auto [one, other] = twin_rectangles(d, x);
  if (d.choices.one_in(2)) std::swap(one, other);
  c.a = on_corners(d, c.a.kind, one);
  c.b = on_corners(d, c.b.kind, other);
  if (c.a.kind == c.b.kind && !upright && d.choices.one_in(3)) {
    c.a = lattice_shape(d, c.a.kind);
    for (Point& p : c.a.vertices) p = p.x * x + p.y * perpendicular(x);
    c.b = from_any_start(d, c.b.kind, rings(c.a));
  }
  c = normalized(c);
  if (whole || d.choices.one_in(2)) return c;
  const double turn = upright || d.choices.one_in(2) ? 0 : nearly(d);
  const Point centre = among_vertices(d, c.b);
  for (Point& p : c.b.vertices) {
    p = p + turn * perpendicular(p - centre);
    for (double* value : {&p.x, &p.y}) {
      if (turn == 0 && *value != 0) *value = nudged(d.precision, *value, d.choices.integer(-2, 2));
    }
  }
  return c;
}

}  // namespace nearhit::kit::figures

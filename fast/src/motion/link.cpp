#include "link.hpp"

#include "../exact.hpp"
#include "clearance.hpp"

namespace nearhit::detail {
namespace {

struct Link {
  Point on_a, on_b;
  double length = std::numeric_limits<double>::infinity();
};

double headroom(const Rim& a, const Rim& b) {
  double most = std::max(a.radius, b.radius);
  for (int i = 0; i < 4; ++i) most = std::max(most, largest(a.corners[i], b.corners[i]));
  return detail::headroom(most);
}

Rim scaled(Rim rim, double factor) {
  for (Point& corner : rim.corners) corner = factor * corner;
  rim.radius *= factor;
  return rim;
}

void try_point(Link& best, Point p, const Segment& s) {
  const Foot near = foot(p, s);
  const double length = heading(near.rest).length;
  if (length < best.length) best = {p, near.at, length};
}

Link corners_to_edges(const Rim& a, const Rim& b) {
  Link best{};
  for (int i = 0; i < a.count; ++i) {
    for (int j = 0; j < edge_count(b); ++j) try_point(best, a.corners[i], edge(b, j));
  }
  return best;
}

/// Rims that do not cross are closest at a corner of one of them.
Link between_rims(const Rim& a, const Rim& b) {
  const Link there = corners_to_edges(a, b);
  const Link back = corners_to_edges(b, a);
  return back.length < there.length ? Link{back.on_b, back.on_a, back.length} : there;
}

bool encloses(const Rim& rim, Point p) {
  bool inside = rim.filled && rim.count > 2;
  for (int i = 0; inside && i < rim.count; ++i) inside = turn(edge(rim, i), p) > 0;
  return inside;
}

/// A point of s that is close to the line of t. If they are nearly parallel it may lie past an end
/// of t, but then that end is as close to s.
Point crossing(const Segment& s, const Segment& t) {
  const Point normal = left_of(heading(t.b - t.a).unit);
  const double first = std::abs(dot(s.a - t.a, normal));
  const double second = std::abs(dot(s.b - t.a, normal));
  return between(s.a, s.b, first > 0 ? first / (first + second) : 0);
}

Link between_cores(const Rim& a, const Rim& b) {
  for (const auto& [outer, inner] : {std::pair{&a, &b}, std::pair{&b, &a}}) {
    const Point p = inner->corners[0];
    if (encloses(*outer, p)) return {p, p, 0};
  }
  Link best = between_rims(a, b);
  for (int i = 0; i < edge_count(a); ++i) {
    for (int j = 0; j < edge_count(b); ++j) {
      const Segment s = edge(a, i);
      const Segment t = edge(b, j);
      if (cross(s, t)) try_point(best, crossing(s, t), t);
    }
  }
  return best;
}

Segment shortest(const Rim& a, const Rim& b, bool colliding) {
  const Link link = colliding ? between_cores(a, b) : between_rims(a, b);
  const auto along = [&](double way) {
    return between(link.on_a, link.on_b, way > 0 ? std::min(way / link.length, 1.0) : 0);
  };
  if (!colliding) return {along(a.radius), along(link.length - b.radius)};
  const Point middle = along((link.length + a.radius - b.radius) / 2);
  return {middle, middle};
}

}  // namespace

double gap_between(const Rim& a, const Rim& b) noexcept {
  const double factor = headroom(a, b);
  const Rim p = scaled(a, factor);
  const Rim q = scaled(b, factor);
  return (between_rims(p, q).length - (p.radius + q.radius)) / factor;
}

Segment closest_link(const Rim& a, const Rim& b, bool colliding) noexcept {
  const double factor = headroom(a, b);
  return detail::scaled(shortest(scaled(a, factor), scaled(b, factor), colliding), 1 / factor);
}

}  // namespace nearhit::detail

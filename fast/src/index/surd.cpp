#include "surd.hpp"

#include "../exact/polynomials.hpp"

namespace nearhit::detail {
namespace {

using BigVector = Vector<Big>;

BigVector between(Point from, Point to) {
  return {Big(to.x) - Big(from.x), Big(to.y) - Big(from.y)};
}
Big square(const Big& n) { return n * n; }

/// The sign of a + b * sqrt(q).
int sign_with_root(const Big& a, const Big& b, const Big& q) {
  const int first = sign(a);
  const int second = sign(b) * sign(q);
  if (first * second >= 0) return first != 0 ? first : second;
  return first * sign(square(a) - square(b) * q);
}

/// A segment, a ray or a line, with the ends that it has. A point has both, and no way.
struct ExactEdge {
  Point origin;
  BigVector way;
  std::optional<Point> start, end;
};

ExactEdge exact_edge(const Edges& edge) {
  if (const auto& u = edge.unbounded()) {
    return {u->origin, between(u->way.a, u->way.b),
            u->is_line ? std::nullopt : std::optional(u->origin), std::nullopt};
  }
  const Segment s = edge[0];
  return {s.a, between(s.a, s.b), s.a, s.b};
}

/// The smaller root of |t d - w| = reach.
std::optional<Surd> time_at_disc(const BigVector& w, const BigVector& d, const Big& reach) {
  Surd t{dot(w, d), square(reach) * dot(d, d) - square(cross(d, w)), dot(d, d), -1};
  if (sign(t.p) <= 0 || sign(t.q) < 0) return std::nullopt;
  return t;
}

/// When p + t d enters the strip around the line, if that is between its ends.
std::optional<Surd> time_at_strip(Point p, const BigVector& d, const ExactEdge& line,
                                  const Big& reach) {
  const BigVector w = between(line.origin, p);
  const Big height = cross(line.way, w);
  const Big rise = cross(line.way, d);
  if (sign(height) * sign(rise) >= 0) return std::nullopt;
  const Big length_squared = dot(line.way, line.way);
  const bool above = sign(height) > 0;
  Surd t{above ? height : -height, square(reach) * length_squared, above ? -rise : rise, -1};
  if (sign(square(height) - t.q) <= 0) return std::nullopt;
  // dot(way, w + t d) times t.d is along - speed * sqrt(t.q).
  const Big speed = dot(line.way, d);
  const Big along = dot(line.way, w) * t.d + speed * t.p;
  if (line.start && sign_with_root(along, -speed, t.q) < 0) return std::nullopt;
  if (line.end && sign_with_root(along - length_squared * t.d, -speed, t.q) > 0)
    return std::nullopt;
  return t;
}

}  // namespace

/// Over a common divisor it is whole + sqrt(x) - sqrt(y). If the whole part and the roots pull
/// different ways, the greater square wins.
int compare(const Surd& a, const Surd& b) {
  const Big whole = a.p * b.d - b.p * a.d;
  const Big x = a.q * b.d * b.d;
  const Big y = b.q * a.d * a.d;
  const int first = sign(whole);
  const int second = a.sign * sign(x - y);
  if (first * second >= 0) return first != 0 ? first : second;
  return first * sign_with_root(square(whole) - x - y, Big(2.0), x * y);
}

Surd exact_distance(const Edges& vertex, const Edges& edge) {
  const Point p = vertex.vertex(0);
  const Big reach = Big(vertex.radius()) + Big(edge.radius());
  const ExactEdge line = exact_edge(edge);
  const auto to_end = [&](Point end) {
    const BigVector w = between(end, p);
    return Surd{-reach, dot(w, w), Big(1.0), 1};
  };
  const BigVector w = between(line.origin, p);
  const Big along = dot(line.way, w);
  const Big length_squared = dot(line.way, line.way);
  if (line.start && sign(along) <= 0) return to_end(*line.start);
  if (line.end && sign(along - length_squared) >= 0) return to_end(*line.end);
  return {-reach * length_squared, square(cross(line.way, w)) * length_squared, length_squared, 1};
}

/// A path that enters the strip between the ends was outside both discs until then.
std::optional<Surd> exact_time(const Edges& vertex, Point direction, const Edges& edge) {
  const Point p = vertex.vertex(0);
  const BigVector d{Big(direction.x), Big(direction.y)};
  const Big reach = Big(vertex.radius()) + Big(edge.radius());
  const ExactEdge line = exact_edge(edge);
  std::optional<Surd> first = time_at_strip(p, d, line, reach);
  if (first) return first;
  for (const std::optional<Point>& end : {line.start, line.end}) {
    auto t = end ? time_at_disc(between(p, *end), d, reach) : std::nullopt;
    if (t && (!first || compare(*t, *first) < 0)) first = std::move(t);
  }
  return first;
}

}  // namespace nearhit::detail

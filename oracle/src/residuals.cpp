#include "oracle/residuals.hpp"

#include "pair_state.hpp"

namespace nearhit::oracle {
namespace {

/// The distance between the shapes, less d.
Rational distance_minus(const Pair& pair, const Rational& d) {
  Pair::State& s = pair.state();
  const Rational square = s.cores.squared_gap();
  if (square <= signed_square(s.radii())) return -d;
  return s.unit.out(root_minus(square, s.radii() + s.unit.in(d)));
}

/// The shapes must collide. It is a vertex wherever one will do, since that needs no rounding.
Point2 common_point(Pair::State& s) {
  if (!s.cores.meet()) {
    const Segment2 witness = s.cores.nearest().ties.front().witness();
    return witness.source() + Rational(s.a.radius / s.radii()) * witness.to_vector();
  }
  for (const auto& [shape, other] : {std::pair(&s.a, &s.b), std::pair(&s.b, &s.a)}) {
    for (const Vertex& v : shape->vertices) {
      if (locate(v, *other) >= 0) return v.exact();
    }
  }
  const auto [e, f] = find_edges(s.a, s.b, edges_cross).value();
  return crossing_point(*e, *f);
}

}  // namespace

Pair::State& convex_state(Pair::State& s) {
  if (!s.a.is_convex() || !s.b.is_convex() || s.a.direction || s.b.direction) {
    throw std::invalid_argument("the query needs bounded convex shapes");
  }
  return s;
}

Rational distance_to(const Pair::State& s, const Vertex& p, const ExactShape& shape) {
  const Rational square =
      shape.direction ? squared_gap(exact_point(p), clipped_past(shape, p.exact(), s.magnitude))
                      : squared_gap(exact_point(p), shape);
  return square > signed_square(shape.radius) ? root_minus(square, shape.radius) : Rational(0);
}

double distance(const Pair& pair) {
  using Limits = std::numeric_limits<double>;
  const double value = rounded(distance_minus(pair, 0));
  return value == Limits::max() && distance_minus(pair, value) > 0 ? Limits::infinity() : value;
}

double distance_error(const Pair& pair, double d) {
  return std::abs(rounded(distance_minus(pair, exact(d))));
}

std::pair<Point, Point> closest_points(const Pair& pair) {
  if (const std::optional<Point> common = intersection(pair)) return {*common, *common};
  Pair::State& s = pair.state();
  const NearestFeatures& nearest = s.cores.nearest();
  const Segment2 witness = nearest.ties.front().witness();
  const Vector2 toward_b = witness.to_vector() / root(nearest.squared_distance);
  return {nearest_doubles(s.unit.out(witness.source() + s.a.radius * toward_b)),
          nearest_doubles(s.unit.out(witness.target() - s.b.radius * toward_b))};
}

double closest_error(const Pair& pair, Point on_a, Point on_b) {
  Pair::State& s = pair.state();
  const Rational apart = (s.unit.in(on_a)-s.unit.in(on_b)).squared_length();
  const Rational square = s.cores.squared_gap();
  const Rational excess =
      square > signed_square(s.radii()) ? roots_minus(apart, -square, -s.radii()) : root(apart);
  return s.length(std::max({distance_to(s, vertex(on_a, s.unit), s.a),
                            distance_to(s, vertex(on_b, s.unit), s.b), excess}));
}

std::optional<Point> intersection(const Pair& pair) {
  Pair::State& s = pair.state();
  if (!s.cores.within(s.radii())) return std::nullopt;
  return nearest_doubles(s.unit.out(common_point(s)));
}

double intersection_error(const Pair& pair, Point p) {
  const Pair::State& s = pair.state();
  const Vertex at = vertex(p, s.unit);
  return s.length(std::max(distance_to(s, at, s.a), distance_to(s, at, s.b)));
}

std::optional<Point> push(const Pair& pair) {
  Pair::State& s = convex_state(pair.state());
  if (!s.cores.within(s.radii())) return std::nullopt;
  const Rational depth = -root_minus(s.cores.separation(), s.radii());
  return nearest_doubles(s.unit.out(CGAL::ORIGIN + depth * unit_way_out(s)));
}

double push_error(const Pair& pair, Point move) {
  Pair::State& s = convex_state(pair.state());
  const Vector2 v = s.unit.in(move);
  const Rational after = abs(root_minus(separation(translated(s.a, v), s.b), s.radii()));
  const Rational before = std::min(s.cores.separation(), signed_square(s.radii()));
  return s.length(std::max(after, roots_minus(v.squared_length(), before, s.radii())));
}

int locate(const Pair& pair) {
  Pair::State& s = pair.state();
  if (s.a.kind != Kind::point) throw std::invalid_argument("only a point can be located");
  if (s.b.radius == 0) return locate(s.a.vertices[0], s.b);
  return CGAL::compare(signed_square(s.b.radius), s.cores.squared_gap());
}

double boundary_distance(const Pair& pair) {
  Pair::State& s = pair.state();
  return s.length(abs(root_minus(s.cores.nearest().squared_distance, s.b.radius)));
}

int side(const Pair& pair) {
  const Pair::State& s = pair.state();
  if (s.a.kind != Kind::line || s.b.kind != Kind::point) {
    throw std::invalid_argument("a side needs a line and a point");
  }
  return orientation(s.a.vertices.front(), s.a.vertices.back(), s.b.vertices[0]);
}

}  // namespace nearhit::oracle

// The part of a straight shape that is in a convex one lies between its first contacts from each
// end.
#include "first_contact.hpp"
#include "oracle/overlaps.hpp"
#include "oracle/residuals.hpp"
#include "pair_state.hpp"

namespace nearhit::oracle {
namespace {

bool are_boxes(const Pair::State& s) { return s.a.kind == Kind::box && s.b.kind == Kind::box; }

/// Inverted if the boxes miss.
Segment2 common_corners(const Pair::State& s) {
  const auto high = [](const ExactShape& box) -> const Point2& {
    return box.vertices[box.vertices.size() / 2].exact();
  };
  const Point2& p = s.a.vertices[0].exact();
  const Point2& q = s.b.vertices[0].exact();
  return {{std::max(p.x(), q.x()), std::max(p.y(), q.y())},
          {std::min(high(s.a).x(), high(s.b).x()), std::min(high(s.a).y(), high(s.b).y())}};
}

Point2 entry_from(const Vertex& from, const Vertex& to, const ExactShape& b) {
  const ExactShape start = exact_point(from);
  if (Cores(start, b).within(b.radius)) return from.exact();
  const Vector2 step = to.exact() - from.exact();
  return from.exact() + first_contact(start, step, b).value().t * step;
}

std::optional<Segment2> common_part(const Pair& pair) {
  const Pair::State& s = pair.state();
  if (!are_boxes(s) &&
      (s.a.edges.size() != 1 || s.a.radius != 0 || !s.b.is_convex() || s.b.direction))
    throw std::invalid_argument("a clip needs two boxes, or a straight and a convex shape");
  if (!pair.within()) return std::nullopt;
  if (are_boxes(s)) return common_corners(s);
  const Edge& path = s.a.edges[0];
  return Segment2(entry_from(path.a, path.b, s.b), entry_from(path.b, path.a, s.b));
}

ClipError error_of_sides(const Pair::State& s, Point low, Point high) {
  const Segment2 truth = common_corners(s);
  const Vector2 below = truth.source() - vertex(low, s.unit).exact();
  const Vector2 above = vertex(high, s.unit).exact() - truth.target();
  const auto [least, most] = std::minmax<Rational>({0, below.x(), below.y(), above.x(), above.y()});
  return {s.length(most), s.length(-least), s.length(-least)};
}

}  // namespace

std::optional<std::pair<Point, Point>> clip(const Pair& pair) {
  const std::optional<Segment2> part = common_part(pair);
  if (!part) return std::nullopt;
  const Unit unit = pair.state().unit;
  return {{nearest_doubles(unit.out(part->source())), nearest_doubles(unit.out(part->target()))}};
}

ClipError clip_error(const Pair& pair, Point p, Point q) {
  const Pair::State& s = pair.state();
  if (are_boxes(s)) return error_of_sides(s, p, q);
  const double astray = std::max(intersection_error(pair, p), intersection_error(pair, q));
  const std::optional<Segment2> truth = common_part(pair);
  if (!truth) return {astray, 0, 0};
  const Edge said(vertex(p, s.unit), vertex(q, s.unit));
  const Edge chord(Vertex(truth->source()), Vertex(truth->target()));
  Rational lost = 0;
  Rational tail = 0;
  // Along a tail the depth is concave, so its end or its middle shows half of the worst.
  for (const Vertex& end : {chord.a, chord.b}) {
    const Rational square = squared_distance(end, said);
    tail = std::max(tail, square);
    if (square == 0) continue;
    const Point2 kept = nearest_point(Vertex(nearest_point(end, said)), chord);
    for (const Vertex& at : {end, Vertex(CGAL::midpoint(end.exact(), kept))}) {
      const Rational depth = -root_minus(separation(exact_point(at), s.b), s.b.radius);
      lost = std::max(lost, std::min(depth, root(squared_distance(at, said))));
    }
  }
  return {astray, s.length(lost), s.length(root(tail))};
}

}  // namespace nearhit::oracle

// Correct floating-point code that answers with numbers or words. The kit must accuse none of it.
#include "number_parts.hpp"

namespace zoo {

enum class Where { inside, boundary, outside };
enum class Side { left, on, right };

template <class T>
T distance_from_ends(S<T> s, S<T> t) {
  return gap(s, t);
}

template <class T>
T distance_by_area(P<T> p, Line<T> line) {
  return std::abs(side(S<T>{line.a, line.b}, p)) / std::sqrt(squared(line.a, line.b));
}

template <class T>
T distance_to_edges(C<T> c, Polygon<T> g) {
  if (enclosed(c.center, g)) return 0;
  T least = std::numeric_limits<T>::infinity();
  for (const S<T> e : edges(g)) least = std::min(least, squared(c.center, e));
  return std::max<T>(std::sqrt(least) - c.radius, 0);
}

template <class T>
S<T> closest_of_five(S<T> s, S<T> t) {
  return closest(s, t);
}

/// The lines' closest point, clamped, then projected there and back.
template <class T>
S<T> closest_by_clamping(S<T> s, S<T> t) {
  const Crossing<T> c = crossing(s, t);
  const P<T> on_t = nearest(at(s, c.determinant == 0 ? 0 : std::clamp<T>(c.along_s, 0, 1)), t);
  return {nearest(on_t, s), on_t};
}

template <class T>
S<T> closest_on_ray(P<T> p, Ray<T> ray) {
  return {p, at(ray, std::max<T>(foot(p, ray), 0))};
}

template <class T>
std::optional<P<T>> segments_meet_at(S<T> s, S<T> t) {
  return meet(s, t) ? std::optional(closest(s, t).a) : std::nullopt;
}

template <class T>
std::optional<P<T>> lines_meet_at(Line<T> l, Line<T> m) {
  const S<T> s{l.a, l.b};
  const Crossing<T> c = crossing<T>(s, {m.a, m.b});
  if (c.determinant != 0) return at(s, c.along_s);
  return side(s, m.a) == 0 ? std::optional(m.a) : std::nullopt;
}

template <class T>
std::optional<P<T>> middle_of_overlap(B<T> a, B<T> b) {
  if (!overlap(a, b)) return std::nullopt;
  return P<T>{(std::max(a.min.x, b.min.x) + std::min(a.max.x, b.max.x)) / 2,
              (std::max(a.min.y, b.min.y) + std::min(a.max.y, b.max.y)) / 2};
}

template <class T>
std::optional<P<T>> push_circles(C<T> a, C<T> b) {
  return push(a, b);
}

template <class T>
std::optional<P<T>> push_boxes(B<T> a, B<T> b) {
  if (!overlap(a, b)) return std::nullopt;
  const T x = smaller(b.max.x - a.min.x, b.min.x - a.max.x);
  const T y = smaller(b.max.y - a.min.y, b.min.y - a.max.y);
  return std::abs(x) < std::abs(y) ? P<T>{x, 0} : P<T>{0, y};
}

template <class T>
std::optional<P<T>> push_by_axes(Polygon<T> g, Polygon<T> h) {
  std::vector<P<T>> axes{{1, 0}, {0, 1}};
  for (const Polygon<T> shape : {g, h}) {
    for (const S<T> e : edges(shape)) axes.push_back(left_of(to(e.a, e.b)));
  }
  std::optional<P<T>> best;
  for (const P<T> axis : axes) {
    if (dot(axis, axis) == 0) continue;
    const T ahead = reach(g, h, axis);
    const T back = reach(h, g, axis);
    if (ahead < 0 || back < 0) return std::nullopt;
    const P<T> move = scaled(axis, smaller(ahead, -back) / dot(axis, axis));
    if (!best || dot(move, move) < dot(*best, *best)) best = move;
  }
  return best;
}

template <class T>
std::optional<Hit<T>> cast_quadratic(Ray<T> ray, C<T> c) {
  return first_hit(ray, c);
}

/// Back from the nearest point of the line, by half the chord.
template <class T>
std::optional<T> cast_by_chord(Ray<T> ray, C<T> c) {
  const T middle = dot(ray.direction, to(ray.origin, c.center));
  const T half = std::sqrt(c.radius * c.radius - side(ray, c.center) * side(ray, c.center));
  return middle + half >= 0 ? std::optional(std::max<T>(middle - half, 0)) : std::nullopt;
}

template <class T>
std::optional<Hit<T>> cast_slabs(Ray<T> ray, B<T> b) {
  return first_hit(ray, b);
}

template <class T>
std::optional<Hit<T>> cast_segment(Ray<T> ray, S<T> s) {
  return first_hit(ray, s);
}

template <class T>
std::optional<Hit<T>> cast_edges(Ray<T> ray, Polygon<T> g) {
  if (inside(ray.origin, g)) return Hit<T>{};
  std::optional<Hit<T>> first;
  for (const S<T> e : edges(g)) {
    // From within rounding of an edge, a ray could be outside and yet have that edge behind it.
    const T size = std::max({std::abs(e.a.x), std::abs(e.a.y), std::abs(e.b.x), std::abs(e.b.y)});
    if (std::sqrt(squared(ray.origin, e)) <= 2 * std::numeric_limits<T>::epsilon() * size)
      return Hit<T>{};
    first = earlier(first, first_hit(ray, e));
  }
  return first;
}

template <class T>
std::optional<Hit<T>> sweep_circles(C<T> a, C<T> b, P<T> move) {
  return within_move(first_hit(Ray<T>{a.center, move}, C<T>{b.center, a.radius + b.radius}));
}

template <class T>
std::optional<Hit<T>> sweep_boxes(B<T> a, B<T> b, P<T> move) {
  return within_move(first_hit(Ray<T>{a.min, move}, grown(b, a)));
}

template <class T>
std::optional<Hit<T>> sweep_rounded_box(C<T> c, B<T> b, P<T> move) {
  return within_move(first_hit(Ray<T>{c.center, move}, b, c.radius));
}

template <class T>
std::optional<T> sweep_by_bisection(C<T> c, S<T> s, P<T> move) {
  const auto hits_by = [&](T t) {
    return gap(S<T>{c.center, at(Ray<T>{c.center, move}, t)}, s) <= c.radius;
  };
  if (!hits_by(1)) return std::nullopt;
  // On a graze, rounding can say "clear" at any time, so the search ends at the closest approach.
  const S<T> path{c.center, at(Ray<T>{c.center, move}, T(1))};
  T stride = std::clamp<T>(foot(closest(path, s).a, path), 0, 1);
  T clear = 0;
  for (int step = 0; step < std::numeric_limits<T>::digits; ++step) {
    stride /= 2;
    if (!hits_by(clear + stride)) clear += stride;
  }
  return clear;
}

template <class T>
Where locate_in_circle(P<T> p, C<T> c) {
  const T excess = squared(p, c.center) - c.radius * c.radius;
  if (excess == 0) return Where::boundary;
  return excess < 0 ? Where::inside : Where::outside;
}

template <class T>
const char* locate_in_polygon(P<T> p, Polygon<T> g) {
  if (on_boundary(p, g)) return "boundary";
  return enclosed(p, g) ? "inside" : "outside";
}

template <class T>
Side side_by_cross_product(Line<T> line, P<T> p) {
  const T turn = side(S<T>{line.a, line.b}, p);
  if (turn == 0) return Side::on;
  return turn > 0 ? Side::left : Side::right;
}

template <class T>
int side_by_equation(Line<T> line, P<T> p) {
  const P<T> normal = left_of(to(line.a, line.b));
  return (dot(normal, p) > dot(normal, line.a)) - (dot(normal, p) < dot(normal, line.a));
}

IN_BOTH_PRECISIONS_AS(distance, distance_from_ends, "");
IN_BOTH_PRECISIONS_AS(distance, distance_by_area, "--skip zero-length");
IN_BOTH_PRECISIONS_AS(distance, distance_to_edges, "--polygons any");
IN_BOTH_PRECISIONS_AS(closest, closest_of_five, "");
IN_BOTH_PRECISIONS_AS(closest, closest_by_clamping, "");
IN_BOTH_PRECISIONS_AS(closest, closest_on_ray, "--skip zero-length");
IN_BOTH_PRECISIONS_AS(intersection, segments_meet_at, "");
IN_BOTH_PRECISIONS_AS(intersection, lines_meet_at, "--skip zero-length");
IN_BOTH_PRECISIONS_AS(intersection, middle_of_overlap, "");
IN_BOTH_PRECISIONS_AS(push, push_circles, "");
IN_BOTH_PRECISIONS_AS(push, push_boxes, "");
IN_BOTH_PRECISIONS_AS(push, push_by_axes, "--polygons convex");
IN_BOTH_PRECISIONS_AS(cast, cast_quadratic, "");
IN_BOTH_PRECISIONS_AS(cast, cast_by_chord, "--directions unit");
IN_BOTH_PRECISIONS_AS(cast, cast_slabs, "");
IN_BOTH_PRECISIONS_AS(cast, cast_segment, "--skip zero-length");
IN_BOTH_PRECISIONS_AS(cast, cast_edges, "--polygons any --skip zero-length");
IN_BOTH_PRECISIONS_AS(sweep, sweep_circles, "");
IN_BOTH_PRECISIONS_AS(sweep, sweep_boxes, "");
IN_BOTH_PRECISIONS_AS(sweep, sweep_rounded_box, "");
IN_BOTH_PRECISIONS_AS(sweep, sweep_by_bisection, "");
IN_BOTH_PRECISIONS_AS(locate, locate_in_circle, "");
IN_BOTH_PRECISIONS_AS(locate, locate_in_polygon, "--polygons any");
IN_BOTH_PRECISIONS_AS(side, side_by_cross_product, "");
IN_BOTH_PRECISIONS_AS(side, side_by_equation, "");

}  // namespace zoo

// The separation of two shapes, and where they press on each other.
#include "oracle/overlaps.hpp"
#include "pair_state.hpp"

namespace nearhit::oracle {
namespace {

/// Of the cores, as x|x|.
Rational core_separation(Pair::State& s) {
  if (s.a.is_convex() && s.b.is_convex()) return convex_state(s).cores.separation();
  if (s.a.kind != Kind::point && s.b.kind != Kind::point)
    throw std::invalid_argument("a separation needs convex shapes, or a point");
  return (s.cores.meet() ? -1 : 1) * s.cores.nearest().squared_distance;
}

Vector2 normalized(const Vector2& v) {
  return v == CGAL::NULL_VECTOR ? v : v / root(v.squared_length());
}

/// `lowest` is where a begins along the unit normal, and `highest` where b ends.
Rational point_error(const Pair::State& s, const Vector2& n, const Rational& lowest,
                     const Rational& highest, const ContactPoint& said) {
  const Vertex p = vertex(said.point, s.unit);
  const Rational depth = s.unit.in(exact(said.depth));
  const Rational height = (p.exact() - CGAL::ORIGIN) * n;
  // With the end in a at that height.
  const auto off_segment = [&](const Rational& start) {
    const Point2 in_a = p.exact() + Rational(start - height) * n;
    const Rational past = abs(2 * (height - start) - depth) - abs(depth);
    return std::max<Rational>({distance_to(s, Vertex(in_a), s.a),
                               distance_to(s, Vertex(in_a + depth * n), s.b), past / 2});
  };
  Rational least = n == CGAL::NULL_VECTOR
                       ? Rational(abs(depth) + 8 * s.magnitude)
                       : std::min(off_segment(lowest), off_segment(highest - depth));
  if (least <= abs(depth)) return least;
  return std::min(least,
                  std::max<Rational>({abs(depth), distance_to(s, p, s.a), distance_to(s, p, s.b)}));
}

/// To about 160 bits, in a power of two, which keeps the arithmetic on it short.
Vector2 shortened(const Vector2& v) {
  const auto cut = [](const Rational& x) { return Rational(x.sign() * root(x * x)); };
  return {cut(v.x()), cut(v.y())};
}

}  // namespace

Vector2 unit_way_out(Pair::State& s) {
  if (s.cores.meet() && s.a.is_convex() && s.b.is_convex())
    return normalized(penetration(s.a, s.b).direction);
  const Vector2 to_b = s.cores.nearest().ties.front().witness().to_vector();
  return normalized(s.cores.meet() ? to_b : -to_b);
}

double separation(const Pair& pair) {
  Pair::State& s = pair.state();
  const Rational value = s.unit.out(root_minus(core_separation(s), s.radii()));
  return std::isinf(nearest_double(value)) ? nearest_double(value) : rounded(value);
}

double separation_less(const Pair& pair, double d) {
  Pair::State& s = pair.state();
  return s.length(root_minus(core_separation(s), s.radii() + s.unit.in(exact(d))));
}

Point way_out(const Pair& pair) {
  return nearest_doubles(CGAL::ORIGIN + unit_way_out(pair.state()));
}

std::optional<ContactPoint> deepest_contact(const Pair& pair) {
  Pair::State& s = convex_state(pair.state());
  if (!pair.within()) return std::nullopt;
  const Vector2 n = shortened(unit_way_out(s));
  const Rational depth = -root_minus(s.cores.separation(), s.radii());
  // Once the cores just touch, they are nearest at the contact.
  const ExactShape moved = s.cores.meet() ? translated(s.a, Rational(depth - s.radii()) * n) : s.a;
  const Point2 on_core = nearest_features(moved, s.b).ties.front().witness().target();
  return {{nearest_doubles(s.unit.out(on_core + Rational(s.b.radius - depth / 2) * n)),
           nearest_double(s.unit.out(depth))}};
}

ManifoldError manifold_error(const Pair& pair, Point normal, std::span<const ContactPoint> points) {
  const Pair::State& s = convex_state(pair.state());
  const Vector2 n = shortened(normalized(exact(normal) - CGAL::ORIGIN));
  const double depth = std::ranges::max(points, {}, &ContactPoint::depth).depth;
  const ExactShape moved = translated(s.a, s.unit.in(exact(depth)) * n);
  const Rational lowest = project(s.a.hull, n).low - s.a.radius;
  const Rational highest = project(s.b.hull, n).high + s.b.radius;
  Rational worst = 0;
  for (const ContactPoint& said : points)
    worst = std::max(worst, point_error(s, n, lowest, highest, said));
  return {std::abs(separation_less(pair, -depth)),
          s.length(abs(root_minus(separation(moved, s.b), s.radii()))), s.length(worst)};
}

}  // namespace nearhit::oracle

#include "cases/degeneracy.hpp"

#include <algorithm>
#include <cmath>

#include "cases/band.hpp"
#include "cases/transform.hpp"
#include "oracle/rings.hpp"

namespace nearhit::kit {
namespace {

template <class Test>
bool either_shape(const Case& c, Test test) {
  return test(c.a) || test(c.b);
}

bool either_has(const Case& c, bool (*applies)(Kind), bool oracle::RingFacts::*fact) {
  return either_shape(
      c, [&](const Shape& s) { return applies(s.kind) && oracle::ring_facts(view(s)).*fact; });
}

}  // namespace

bool has_zero_length(const Case& c) {
  return either_shape(c, [](const Shape& s) {
    if (s.kind == Kind::polyline)
      return std::ranges::all_of(s.vertices, [&](Point p) { return same(p, first(s)); });
    return is_straight(s.kind) && same(direction(s), {});
  });
}

bool has_zero_radius(const Case& c) {
  return (takes(c, Operand::r) && c.r == 0) ||
         either_shape(c, [](const Shape& s) { return is_round(s.kind) && s.radius == 0; });
}

bool has_flat_box(const Case& c) {
  return either_shape(c, [](const Shape& s) {
    return is_box(s.kind) && (first(s).x == last(s).x || first(s).y == last(s).y);
  });
}

bool has_repeated_vertex(const Case& c) {
  return either_has(c, is_polygonal, &oracle::RingFacts::repeated_vertex);
}

bool has_collinear_vertex(const Case& c) {
  return either_has(c, is_polygonal, &oracle::RingFacts::collinear_vertex);
}

bool has_zero_area(const Case& c) {
  return either_has(c, has_rings, &oracle::RingFacts::zero_area);
}

bool starts_inside(const Case& c) {
  const auto touches = [&](const Shape& start, const Shape& other) {
    const double reach = std::min(c.r + rounding_band(c), format_of(Precision::f64).most);
    return oracle::Pair(view(start), view(other), reach).within();
  };
  const auto origin_touches = [&](const Shape& ray, const Shape& other) {
    return ray.kind == Kind::ray && touches({Kind::point, {first(ray)}}, other);
  };
  if (takes(c, Operand::move)) return touches(c.a, c.b);
  return origin_touches(c.a, c.b) || (c.op->symmetric && origin_touches(c.b, c.a));
}

bool are_parallel(const Case& c) {
  if (!is_straight(c.a.kind) || !is_straight(c.b.kind)) return false;
  const double epsilon = format_of(c.precision).epsilon;
  double limit = 8 * std::sqrt(epsilon);
  const auto unit = [&](const Shape& s) {
    const Point d = direction(s);
    const double length = std::hypot(d.x, d.y);
    limit += 8 * epsilon * (case_size(c) / length);  // by which a rounding at its points turns it
    return Point{d.x / length, d.y / length};
  };
  const std::array units{unit(c.a), unit(c.b)};
  // NaN, from a length of zero or past the range, counts too.
  return !(std::abs(units[0].x * units[1].y - units[0].y * units[1].x) > limit);
}

}  // namespace nearhit::kit

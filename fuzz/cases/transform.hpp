// Changes to a case, for the generator, the mutator, the probes and the shrinker.
#pragma once

#include "cases/case.hpp"

namespace nearhit::kit {

inline Point operator+(Point p, Point q) { return {p.x + q.x, p.y + q.y}; }
inline Point operator-(Point p, Point q) { return {p.x - q.x, p.y - q.y}; }
inline Point operator*(double k, Point p) { return {k * p.x, k * p.y}; }
inline bool same(Point p, Point q) { return p.x == q.x && p.y == q.y; }
inline Point perpendicular(Point p) { return {-p.y, p.x}; }

/// Restores what an edit may have broken: the precision, the order of a box's corners, and a
/// radius or operand that the query does not have.
Case normalized(Case c);

template <class F>
Case map_numbers(const Case& c, F f) {
  Numbers values = numbers(c);
  for (double& value : values) value = f(value);
  return normalized(with_numbers(c, values));
}

/// The same, but a ray's direction stays as it is if it has length 1.
template <class F>
Case map_lengths(const Case& c, F f) {
  Case result = map_numbers(c, f);
  for (Shape Case::*member : {&Case::a, &Case::b}) {
    if (has_unit_direction(c.*member, c.precision)) last(result.*member) = last(c.*member);
  }
  return result;
}

/// Every length times 2^exponent.
Case scaled(const Case& c, int exponent);
/// The same, if no number rounds.
std::optional<Case> scaled_exactly(const Case& c, int exponent);

Shape moved(Shape shape, Point by);
Case moved(Case c, Point by);

/// With each segment, line, polyline and ring running the other way.
Shape reversed(Shape shape);
Case reversed(Case c);

/// Every point and vector of the case, for a linear map.
boost::container::small_vector<Point*, 6> vertices(Case& c);

/// The radii and r, as far as the query has them.
boost::container::static_vector<double*, 3> radii(Case& c);

/// A way to write the same figure, with another end or the other shape first.
struct Symmetry {
  bool reverse_a = false, reverse_b = false, swap = false;
};
Case applied(Symmetry symmetry, Case c);

/// All but the identity, that the query has.
std::vector<Symmetry> symmetries(const Query& query);

}  // namespace nearhit::kit

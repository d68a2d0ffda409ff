// A shape as CGAL sees it. Only the kernel, distances and intersections are used: they are LGPL.
#pragma once

#include <CGAL/Simple_cartesian.h>
#include <CGAL/boost_mp.h>

#include <boost/multiprecision/gmp.hpp>
#include <cmath>
#include <stdexcept>
#include <variant>
#include <vector>

#include "oracle/oracle.hpp"

namespace nearhit::oracle {

using Rational = boost::multiprecision::mpq_rational;
using Kernel = CGAL::Simple_cartesian<Rational>;
using Point2 = Kernel::Point_2;
using Vector2 = Kernel::Vector_2;
using Segment2 = Kernel::Segment_2;
using Rectangle2 = Kernel::Iso_rectangle_2;

/// All points within `radius` of a convex polygon of one, two or four distinct vertices.
/// CGAL's own circle will not do: some of its tests take it for a curve, and others for a disc.
struct Body {
  std::vector<Point2> vertices;
  Rational radius;
  bool hollow = false;
};

/// GMP raises SIGFPE on NaN and infinity.
inline Rational exact(double value) {
  if (!std::isfinite(value)) throw std::invalid_argument("the oracle needs finite numbers");
  return {value};
}
inline Point2 exact(const Point& p) { return {exact(p.x), exact(p.y)}; }

inline Rational exact_length(double value) {
  Rational length = exact(value);
  if (length < 0) throw std::invalid_argument("the oracle refuses a negative radius or distance");
  return length;
}

inline Body body(const Circle& c) { return {{exact(c.center)}, exact_length(c.radius)}; }
inline Body body(const Point& p) { return body(Circle{p, 0}); }

inline Body body(const Capsule& k) {
  Body result = body(Circle{k.a, k.radius});
  if (Point2 end = exact(k.b); end != result.vertices[0]) result.vertices.push_back(std::move(end));
  return result;
}
inline Body body(const Segment& s) { return body(Capsule{s.a, s.b, 0}); }

inline Body body(const Box& box) {
  const Point2 low = exact(box.min);
  const Point2 high = exact(box.max);
  if (low.x() > high.x() || low.y() > high.y()) {
    throw std::invalid_argument("the oracle refuses an inverted box");
  }
  if (low.x() == high.x() || low.y() == high.y()) return body(Segment{box.min, box.max});
  return {{low, {high.x(), low.y()}, high, {low.x(), high.y()}}, 0};
}

inline bool is_rectangle(const Body& b) { return b.vertices.size() == 4; }

inline Body body(const Outline& outline) {
  Body result = body(outline.box);
  result.hollow = is_rectangle(result);
  return result;
}

inline Body body(const Shape& shape) {
  return std::visit([](const auto& s) { return body(s); }, shape);
}

/// A lone vertex gives one edge of zero length, on which squared_distance is right.
inline std::vector<Segment2> edges(const Body& b) {
  const std::vector<Point2>& v = b.vertices;
  if (v.size() <= 2) return {{v.front(), v.back()}};
  std::vector<Segment2> ring;
  ring.reserve(v.size());
  for (std::size_t i = 0; i < v.size(); ++i) ring.emplace_back(v[i], v[(i + 1) % v.size()]);
  return ring;
}

inline std::variant<Point2, Segment2, Rectangle2> filled(const Body& b) {
  if (is_rectangle(b)) return Rectangle2(b.vertices[0], b.vertices[2], 0);
  if (b.vertices.size() == 2) return Segment2(b.vertices[0], b.vertices[1]);
  return b.vertices[0];
}

}  // namespace nearhit::oracle

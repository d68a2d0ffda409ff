// A point that two shapes share. The exact tests find the vertex or the crossing that it is.
#include <nearhit/intersection.hpp>

#include "../collide/edge_pairs.hpp"
#include "../collide/general.hpp"
#include "../exact/unbounded.hpp"
#include "../exact/values.hpp"
#include "../numeric/mode.hpp"
#include "quick_witness.hpp"
#include "witness.hpp"

namespace nearhit::detail {
namespace {

/// Of two segments that meet.
Point meeting_point(const Segment& s, const Segment& t) {
  for (const Point p : {s.a, s.b}) {
    if (same_point(p, t.a) || same_point(p, t.b)) return p;
  }
  for (const auto& [p, other] : {std::pair{s.a, t}, {s.b, t}, {t.a, s}, {t.b, s}}) {
    if (orientation(other, p) == 0 && !apart(bounds_of(p), bounds_of(other))) return p;
  }
  return crossing(s.a, s, t.a, t);
}

/// A ray or a line counts as its origin here.
std::optional<Point> on_both_cores(const Edges& a, const Edges& b) {
  const EdgeRun all_a = all_edges(a);
  const EdgeRun all_b = all_edges(b);
  if (apart(all_a.bounds, all_b.bounds)) return std::nullopt;
  std::optional<Point> found;
  any_edge_pair(a, all_a, b, all_b, FurtherThan(0), [&](std::size_t i, std::size_t j) {
    if (straddle_each_other(a[i], b[j])) found = meeting_point(a[i], b[j]);
    return found.has_value();
  });
  if (!found) found = held_vertex(b, all_b.bounds, a);
  if (!found) found = held_vertex(a, all_a.bounds, b);
  return found;
}

std::optional<Point> vertex_on(const Unbounded& u, const Edges& other) {
  for (std::size_t v = 0; v < other.vertex_count(); ++v) {
    if (near(other.vertex(v), u, Reach{})) return other.vertex(v);
  }
  return std::nullopt;
}

std::optional<Point> on_unbounded(const Unbounded& u, const Edges& other) {
  if (const auto vertex = vertex_on(u, other)) return vertex;
  if (const auto& v = other.unbounded()) {
    if (near(u.origin, *v, Reach{})) return u.origin;
    if (crosses(u, *v)) return crossing(u.origin, u.way, v->origin, v->way);
  }
  for (std::size_t j = 0; j < other.size(); ++j) {
    if (const Segment s = other[j]; crosses(u, s)) return crossing(u.origin, u.way, s.a, s);
  }
  return std::nullopt;
}

}  // namespace

Point crossing(const Point& p, const Segment& u, const Point& q, const Segment& v) noexcept {
  const Wide divisor = value_of(kCross, u, v);
  const Wide t = value_of(kCross, Segment{p, q}, v) / divisor;
  const auto coordinate = [&](double Point::*axis) {
    const Wide start(p.*axis);
    const Wide sum = start + t * (Wide(u.b.*axis) - Wide(u.a.*axis));
    if (abs(start) < abs(sum) * Wide(8.0)) return sum.to_double();
    // The sum has cancelled, so take it again, exactly and times the divisor.
    const auto polynomial = [](const auto& own, const auto& d, const auto& e, const auto& w) {
      return cross(d, e) * own.x + cross(w, e) * own.y;
    };
    const Segment own{{0, u.a.*axis}, {p.*axis, u.b.*axis}};
    return (value_of(polynomial, own, u, v, Segment{p, q}) / divisor).to_double();
  };
  return {coordinate(&Point::x), coordinate(&Point::y)};
}

Point common_point(const Edges& a, const Edges& b) noexcept {
  std::optional<Point> found = on_both_cores(a, b);
  if (!found && a.unbounded()) found = on_unbounded(*a.unbounded(), b);
  if (!found && b.unbounded()) found = on_unbounded(*b.unbounded(), a);
  return found ? *found : between_cores(a, b);
}

template <class T>
BasicIntersection<T> intersection(const BasicShapeRef<T>& a, const BasicShapeRef<T>& b) noexcept {
  if (!in_default_mode()) return again_in_default_mode(intersection<T>, a, b);
  if (const auto quick = simd::quick_points(a, b)) {
    if (!quick->collide) return {HitStatus::miss, {}};
    return {HitStatus::hit, narrow<T>(quick->points.a)};
  }
  if (!is_valid(a) || !is_valid(b)) return {HitStatus::invalid, {}};
  const Edges first(a);
  const Edges second(b);
  if (!within(first, second, 0)) return {HitStatus::miss, {}};
  const BasicPoint<T> point = narrow<T>(common_point(first, second));
  if (!is_valid(point)) return {HitStatus::out_of_range, {}};
  return {HitStatus::hit, point};
}

NEARHIT_INSTANTIATE(intersection);

}  // namespace nearhit::detail

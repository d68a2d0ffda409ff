// Points, segments, rays and lines as one kind of edge, in floating point.
#pragma once

#include <algorithm>
#include <limits>

#include "textbook/vector.hpp"

namespace nearhit::textbook {

template <class T>
inline constexpr T kInfinity = std::numeric_limits<T>::infinity();

/// a + t * way, for t from `low` to `high`.
template <class T>
struct Edge {
  BasicPoint<T> a, b, way;  // b is the other end, or else a
  T low, high;
};

template <class T>
Edge<T> edge_between(BasicPoint<T> a, BasicPoint<T> b) {
  return {a, b, b - a, 0, 1};
}

/// A ray, or with a `low` of minus infinity a line.
template <class T>
Edge<T> edge_along(BasicPoint<T> a, BasicPoint<T> way, T low = 0) {
  return way.x == 0 && way.y == 0 ? edge_between(a, a) : Edge<T>{a, a, way, low, kInfinity<T>};
}

template <class T>
bool is_bounded(const Edge<T>& e) {
  return e.high == 1;
}

template <class T>
BasicPoint<T> point_at(const Edge<T>& e, T t) {
  return is_bounded(e) && t >= 1 ? e.b : advanced(e.a, std::max(t, e.low), e.way);
}

/// The t at which p projects onto the edge's line.
template <class T>
T foot(const Edge<T>& e, BasicPoint<T> p) {
  return dot(e.way, e.way) > 0 ? dot(p - e.a, e.way) / dot(e.way, e.way) : 0;
}

/// The cross product, or zero if rounding could have given it its sign. Signs that are noise
/// contradict each other, and let a segment that runs along an edge slip into a polygon.
template <class T>
T sure_cross(BasicPoint<T> v, BasicPoint<T> w) {
  constexpr T kNoise = T(1.6) * std::numeric_limits<T>::epsilon();
  const T value = cross(v, w);
  return std::abs(value) < kNoise * (std::abs(v.x * w.y) + std::abs(v.y * w.x)) ? 0 : value;
}

/// Positive on the left of the edge.
template <class T>
T side_of(const Edge<T>& e, BasicPoint<T> p) {
  return sure_cross(e.way, p - e.a);
}

/// By how much the side of `line` grows as e's parameter grows by 1.
template <class T>
T rise(const Edge<T>& e, const Edge<T>& line) {
  return is_bounded(e) ? side_of(line, e.b) - side_of(line, e.a) : sure_cross(line.way, e.way);
}

template <class T>
struct Interval {
  T min, max;
};

/// The values that a linear function takes on the edge.
template <class T>
Interval<T> values_on(const Edge<T>& e, T at_a, T at_b, T slope) {
  if (is_bounded(e) || slope == 0) return {std::min(at_a, at_b), std::max(at_a, at_b)};
  const T first = at_a + e.low * slope;
  return {std::min(first, e.high * slope), std::max(first, e.high * slope)};
}

template <class T>
bool reaches_line(const Edge<T>& e, const Edge<T>& line) {
  const Interval<T> sides = values_on(e, side_of(line, e.a), side_of(line, e.b), rise(e, line));
  return sides.min <= 0 && sides.max >= 0;
}

/// Each reaches the other's line. The coordinates settle edges that lie on one line.
template <class T>
bool meet(const Edge<T>& e, const Edge<T>& f) {
  for (T BasicPoint<T>::*axis : {&BasicPoint<T>::x, &BasicPoint<T>::y}) {
    const Interval<T> one = values_on(e, e.a.*axis, e.b.*axis, e.way.*axis);
    const Interval<T> other = values_on(f, f.a.*axis, f.b.*axis, f.way.*axis);
    if (one.max < other.min || other.max < one.min) return false;
  }
  return reaches_line(e, f) && reaches_line(f, e);
}

template <class T>
T squared_length(const BasicSegment<T>& s) {
  return dot(s.b - s.a, s.b - s.a);
}

template <class T>
BasicSegment<T> shorter(const BasicSegment<T>& s, const BasicSegment<T>& t) {
  return squared_length(t) < squared_length(s) ? t : s;
}

/// Edges that do not cross are closest at an end of one of them.
template <class T>
BasicSegment<T> closest_at_an_end(const Edge<T>& e, const Edge<T>& f) {
  const auto on = [](const Edge<T>& edge, BasicPoint<T> p) {
    return point_at(edge, foot(edge, p));
  };
  return shorter(shorter<T>({e.a, on(f, e.a)}, {e.b, on(f, e.b)}),
                 shorter<T>({on(e, f.a), f.a}, {on(e, f.b), f.b}));
}

/// Of edges that meet. If they nearly lie on one line, the crossing may come out beyond an end of
/// f, and then an end is on both.
template <class T>
BasicPoint<T> common_point(const Edge<T>& e, const Edge<T>& f) {
  if (!is_bounded(e) && is_bounded(f)) return common_point(f, e);
  if (rise(e, f) != 0) {
    const BasicPoint<T> p = point_at(e, -side_of(f, e.a) / rise(e, f));
    if (f.low <= foot(f, p) && foot(f, p) <= f.high) return p;
  }
  return closest_at_an_end(e, f).a;
}

}  // namespace nearhit::textbook

// Every query as a book would print it, over any number type. Exact over rationals. In floating
// point it is wrong only by rounding, overflow and underflow.
#pragma once

#include <algorithm>
#include <array>

#include "textbook/vector.hpp"

namespace nearhit::textbook {

template <class T>
std::array<BasicSegment<T>, 4> edges(const BasicBox<T>& box) {
  const BasicPoint<T> p{box.max.x, box.min.y};
  const BasicPoint<T> q{box.min.x, box.max.y};
  return {{{box.min, p}, {p, box.max}, {box.max, q}, {q, box.min}}};
}

template <class T>
bool contains(const BasicBox<T>& box, const BasicPoint<T>& p) {
  return box.min.x <= p.x && p.x <= box.max.x && box.min.y <= p.y && p.y <= box.max.y;
}

template <class T>
BasicBox<T> bounds(const BasicSegment<T>& s) {
  return {{std::min(s.a.x, s.b.x), std::min(s.a.y, s.b.y)},
          {std::max(s.a.x, s.b.x), std::max(s.a.y, s.b.y)}};
}

template <class T>
bool overlap(const BasicBox<T>& a, const BasicBox<T>& b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

/// Zero counts, or a segment through a box's corner could slip between the two edges there.
template <class T>
bool straddles(const BasicSegment<T>& s, const BasicSegment<T>& line) {
  const T first = cross(line.b - line.a, s.a - line.a);
  const T second = cross(line.b - line.a, s.b - line.a);
  return (first <= 0 && second >= 0) || (first >= 0 && second <= 0);
}

/// The boxes settle collinear segments, and those so nearly collinear that the signs are noise.
template <class T>
bool meet(const BasicSegment<T>& s, const BasicSegment<T>& t) {
  return overlap(bounds(s), bounds(t)) && straddles(s, t) && straddles(t, s);
}

// near(a, b, r): whether two shapes without radii are at most r apart.

template <class T>
bool near(const BasicPoint<T>& p, const BasicPoint<T>& q, const T& r) {
  return dot(p - q, p - q) <= r * r;
}

/// Project p onto the line. If the foot is off the segment, the end on that side is nearest.
template <class T>
bool near(const BasicPoint<T>& p, const BasicSegment<T>& s, const T& r) {
  const BasicPoint<T> d = s.b - s.a;
  const T along = dot(p - s.a, d);
  if (along <= 0) return near(p, s.a, r);
  if (along >= dot(d, d)) return near(p, s.b, r);
  const T t = along / dot(d, d);
  return near(p - s.a, BasicPoint<T>{t * d.x, t * d.y}, r);
}

/// Clamping a point into a box gives the box's nearest point.
template <class T>
bool near(const BasicPoint<T>& p, const BasicBox<T>& box, const T& r) {
  return near(
      p,
      BasicPoint<T>{std::clamp(p.x, box.min.x, box.max.x), std::clamp(p.y, box.min.y, box.max.y)},
      r);
}

template <class T>
bool near(const BasicSegment<T>& s, const BasicSegment<T>& t, const T& r) {
  return meet(s, t) || near(s.a, t, r) || near(s.b, t, r) || near(t.a, s, r) || near(t.b, s, r);
}

template <class A, class T>
bool near(const A& a, const BasicOutline<T>& outline, const T& r);

template <class T>
bool near(const BasicSegment<T>& s, const BasicBox<T>& box, const T& r) {
  return contains(box, s.a) || near(s, BasicOutline<T>{box}, r);
}

template <class T>
bool near(const BasicBox<T>& a, const BasicBox<T>& b, const T& r) {
  const T dx = std::max<T>({a.min.x - b.max.x, b.min.x - a.max.x, 0});
  const T dy = std::max<T>({a.min.y - b.max.y, b.min.y - a.max.y, 0});
  return dx * dx + dy * dy <= r * r;
}

/// Each pair is written in one order only.
template <class A, class B, class T>
bool near_either_way(const A& a, const B& b, const T& r) {
  if constexpr (requires { near(a, b, r); }) {
    return near(a, b, r);
  } else {
    return near(b, a, r);
  }
}

template <class A, class T>
bool near(const A& a, const BasicOutline<T>& outline, const T& r) {
  return std::ranges::any_of(
      edges(outline.box), [&](const BasicSegment<T>& edge) { return near_either_way(a, edge, r); });
}

/// A circle is a point with a radius, and a capsule a segment with one.
template <class A, class B, class T = typename A::Number>
bool within(const A& a, const B& b, const typename A::Number& r) {
  if constexpr (requires { a.center; }) {
    return textbook::within(a.center, b, r + a.radius);
  } else if constexpr (requires { a.radius; }) {
    return textbook::within(BasicSegment<T>{a.a, a.b}, b, r + a.radius);
  } else if constexpr (requires { b.radius; }) {
    return textbook::within(b, a, r);
  } else {
    return near_either_way(a, b, r);
  }
}

template <class A, class B>
bool collides(const A& a, const B& b) {
  return textbook::within(a, b, 0);
}

}  // namespace nearhit::textbook

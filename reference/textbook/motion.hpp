// Distance, contact and motion as a book would print them, in floating point. They keep none of the
// library's promises: the push leaves half of all circles still colliding, a centre on the shape
// gets a NaN normal, and the step jumps over thin walls.
#pragma once

#include <cmath>
#include <optional>
#include <variant>

#include "textbook/textbook.hpp"

namespace nearhit::textbook {

template <class S>
typename S::Number radius_of(const S& shape) {
  if constexpr (requires { shape.radius; }) return shape.radius;
  return 0;
}

/// The corners and ends of a shape's core, as segments.
template <class S, class T = typename S::Number>
auto sides(const S& shape) {
  if constexpr (requires { shape.box; }) {
    return edges(shape.box);
  } else if constexpr (requires { shape.min; }) {
    return edges(shape);
  } else if constexpr (requires { shape.a; }) {
    return std::array{BasicSegment<T>{shape.a, shape.b}};
  } else if constexpr (requires { shape.center; }) {
    return sides(shape.center);
  } else {
    return std::array{BasicSegment<T>{shape, shape}};
  }
}

/// The point of a shape's core that is nearest to p.
template <class S, class T>
BasicPoint<T> nearest(const S& shape, const BasicPoint<T>& p) {
  if constexpr (requires { shape.min; }) {
    if (contains(shape, p)) return p;
  }
  BasicPoint<T> best = sides(shape)[0].a;
  for (const BasicSegment<T>& s : sides(shape)) {
    const BasicPoint<T> d = s.b - s.a;
    const T t = dot(d, d) > 0 ? std::clamp<T>(dot(p - s.a, d) / dot(d, d), 0, 1) : 0;
    const BasicPoint<T> foot = advanced(s.a, t, d);
    if (length(p - foot) < length(p - best)) best = foot;
  }
  return best;
}

/// For shapes that are apart: from a corner of one core to the other core, less the radii.
template <class A, class B, class T = typename A::Number>
BasicSegment<T> closest_points(const A& a, const B& b) {
  BasicSegment<T> best{sides(a)[0].a, sides(b)[0].a};
  const auto consider = [&](const BasicSegment<T>& witness) {
    if (length(witness.b - witness.a) < length(best.b - best.a)) best = witness;
  };
  for (const BasicSegment<T>& s : sides(a)) {
    for (const BasicPoint<T>& p : {s.a, s.b}) consider({p, nearest(b, p)});
  }
  for (const BasicSegment<T>& s : sides(b)) {
    for (const BasicPoint<T>& p : {s.a, s.b}) consider({nearest(a, p), p});
  }
  const BasicPoint<T> d = best.b - best.a;
  return {advanced(best.a, radius_of(a) / length(d), d),
          advanced(best.b, -radius_of(b) / length(d), d)};
}

template <class A, class B>
typename A::Number distance(const A& a, const B& b) {
  if (textbook::collides(a, b)) return 0;
  const auto witness = textbook::closest_points(a, b);
  return length(witness.b - witness.a);
}

template <class T>
struct Contact {
  BasicPoint<T> normal;
  T depth;
};

template <class S, class T>
std::optional<Contact<T>> contact(const BasicCircle<T>& circle, const S& shape) {
  const BasicPoint<T> away = circle.center - nearest(shape, circle.center);
  const T depth = circle.radius + radius_of(shape) - length(away);
  if (depth < 0) return std::nullopt;
  return {{{away.x / length(away), away.y / length(away)}, depth}};
}

template <class S, class T>
BasicCircle<T> bump_back(const BasicCircle<T>& circle, const S& shape) {
  const auto touch = textbook::contact(circle, shape);
  if (!touch) return circle;
  return {advanced(circle.center, touch->depth, touch->normal), circle.radius};
}

/// The fraction of the way at which the circle first touches, by bisection.
template <class S, class T>
std::optional<T> sweep(const BasicCircle<T>& circle, const BasicPoint<T>& to, const S& shape) {
  const auto hits_by = [&](T t) {
    const BasicPoint<T> end = advanced(circle.center, t, to - circle.center);
    return textbook::collides(BasicCapsule<T>{circle.center, end, circle.radius}, shape);
  };
  if (!hits_by(1)) return std::nullopt;
  T before = 0;
  for (T stride = 0.5; before + stride != before; stride /= 2) {
    if (!hits_by(before + stride)) before += stride;
  }
  return before;
}

/// Moves, then bumps back from each obstacle that it has landed on, and mirrors the velocity.
/// The obstacles are a range of variants.
template <class T, class Obstacles>
void step(BasicCircle<T>& circle, BasicPoint<T>& velocity, const Obstacles& obstacles) {
  circle.center = advanced(circle.center, T(1), velocity);
  for (const auto& obstacle : obstacles) {
    const auto touch =
        std::visit([&](const auto& shape) { return textbook::contact(circle, shape); }, obstacle);
    if (!touch) continue;
    circle.center = advanced(circle.center, touch->depth, touch->normal);
    velocity = advanced(velocity, -2 * std::min<T>(dot(velocity, touch->normal), 0), touch->normal);
  }
}

}  // namespace nearhit::textbook

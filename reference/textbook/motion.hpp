// Contact and motion as a book would print them, in floating point. They keep none of the library's
// promises: the push leaves half of all circles still colliding, a centre on the shape gets a NaN
// normal, and the step jumps over thin walls.
#pragma once

#include <optional>

#include "textbook/body.hpp"

namespace nearhit::textbook {

template <class T>
struct Contact {
  BasicPoint<T> normal;
  T depth;
};

template <class S, class T>
std::optional<Contact<T>> contact(const BasicCircle<T>& circle, const S& shape) {
  const Body<T> body = body_of<T>(shape);
  const auto [centre, nearest] = between_cores(body_of<T>(circle), body);
  const BasicPoint<T> away = centre - nearest;
  const T depth = circle.radius + body.radius - length(away);
  if (depth < 0) return std::nullopt;
  return {{{away.x / length(away), away.y / length(away)}, depth}};
}

template <class S, class T>
BasicCircle<T> bump_back(const BasicCircle<T>& circle, const S& shape) {
  const auto touch = textbook::contact(circle, shape);
  if (!touch) return circle;
  return {advanced(circle.center, touch->depth, touch->normal), circle.radius};
}

/// Moves, then bumps back from each obstacle that it has landed on, and mirrors the velocity.
template <class T, class Obstacles>
void step(BasicCircle<T>& circle, BasicPoint<T>& velocity, const Obstacles& obstacles) {
  circle.center = advanced(circle.center, T(1), velocity);
  for (const auto& obstacle : obstacles) {
    const auto touch = textbook::contact(circle, obstacle);
    if (!touch) continue;
    circle.center = advanced(circle.center, touch->depth, touch->normal);
    velocity = advanced(velocity, -2 * std::min<T>(dot(velocity, touch->normal), 0), touch->normal);
  }
}

}  // namespace nearhit::textbook

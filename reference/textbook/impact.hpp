// Casts and sweeps of any shapes. They are wrong only by rounding, overflow and underflow.
#pragma once

#include "textbook/general.hpp"

namespace nearhit::textbook {

template <class T>
struct Impact {
  T t = kInfinity<T>;  // for a miss
  BasicPoint<T> normal{};
};

template <class T>
Impact<T> earlier(const Impact<T>& one, const Impact<T>& other) {
  return other.t < one.t ? other : one;
}

// In these three, the ray has a direction and starts outside.

template <class T>
Impact<T> ray_to_edge(const Edge<T>& ray, const Edge<T>& e) {
  if (!meet(ray, e)) return {};
  // Along the edge, or at one that is a point, the ray meets an end head-on.
  if (rise(e, ray) == 0)
    return {std::max<T>(std::min(foot(ray, e.a), foot(ray, e.b)), 0), -ray.way};
  const T t = foot(ray, common_point(ray, e));
  return {std::max<T>(t, 0), rise(e, ray) > 0 ? left_of(e.way) : -left_of(e.way)};
}

/// Back from the line's nearest point, by half the chord.
template <class T>
Impact<T> ray_to_circle(const Edge<T>& ray, BasicPoint<T> centre, T radius) {
  const T squared = dot(ray.way, ray.way);
  const T along = dot(ray.way, centre - ray.a);
  const T across = cross(ray.way, centre - ray.a);
  const T discriminant = radius * radius * squared - across * across;
  if (along < 0 || discriminant < 0) return {};
  const T t = std::max<T>((along - std::sqrt(discriminant)) / squared, 0);
  return {t, point_at(ray, t) - centre};
}

/// A circle at each end, and a copy of the edge on each side.
template <class T>
Impact<T> ray_to_capsule(const Edge<T>& ray, const Edge<T>& e, T radius) {
  if (radius == 0) return ray_to_edge(ray, e);
  Impact<T> first = earlier(ray_to_circle(ray, e.a, radius), ray_to_circle(ray, e.b, radius));
  if (length(e.way) == 0) return first;
  const T shift = radius / length(e.way);
  for (const BasicPoint<T> normal : {left_of(e.way), -left_of(e.way)}) {
    // The far copy is never first, but ties with the near one if the radius is lost in rounding.
    if (dot(normal, ray.way) > 0) continue;
    const Edge<T> copy = edge_between(advanced(e.a, shift, normal), advanced(e.b, shift, normal));
    first = earlier(first, {ray_to_edge(ray, copy).t, normal});
  }
  return first;
}

/// When a vertex of a, as it moves, first reaches an edge of b.
template <class T>
Impact<T> vertices_to_edges(const Body<T>& a, const Body<T>& b, BasicPoint<T> move) {
  Impact<T> first;
  for (const Edge<T>& e : a.edges) {
    for (const Edge<T>& f : b.edges)
      first = earlier(first, ray_to_capsule(edge_along(e.a, move), f, a.radius + b.radius));
  }
  return first;
}

template <class T>
std::optional<Impact<T>> cast(BasicPoint<T> origin, BasicPoint<T> direction, const Body<T>& b) {
  const Body<T> a = point_body(origin);
  if (within(a, b, T(0))) return Impact<T>{0};
  if (direction.x == 0 && direction.y == 0) return std::nullopt;
  const Impact<T> first = vertices_to_edges(a, b, direction);
  return first.t < kInfinity<T> ? std::optional(first) : std::nullopt;
}

/// Bounded shapes first touch at a vertex of one of them.
template <class T>
std::optional<Impact<T>> sweep(const Body<T>& a, const Body<T>& b, BasicPoint<T> move) {
  if (within(a, b, T(0))) return Impact<T>{0};
  if (move.x == 0 && move.y == 0) return std::nullopt;
  const Impact<T> back = vertices_to_edges(b, a, -move);
  const Impact<T> first = earlier(vertices_to_edges(a, b, move), {back.t, -back.normal});
  return first.t <= 1 ? std::optional(first) : std::nullopt;
}

}  // namespace nearhit::textbook

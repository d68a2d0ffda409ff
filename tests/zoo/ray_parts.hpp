// Correct floating-point pieces for rays and lines.
#pragma once

#include <nearhit/shapes/ray.hpp>
#include <optional>

#include "polygon_parts.hpp"

namespace zoo {

template <class T>
using Ray = nearhit::BasicRay<T>;
template <class T>
using Line = nearhit::BasicLine<T>;

template <class T>
struct Hit {
  T t;
  P<T> normal;
};

template <class T>
P<T> at(Ray<T> ray, T t) {
  return {ray.origin.x + t * ray.direction.x, ray.origin.y + t * ray.direction.y};
}
template <class T>
T side(Ray<T> ray, P<T> p) {
  return cross(ray.direction, to(ray.origin, p));
}
template <class T>
T foot(P<T> p, Ray<T> ray) {
  return dot(ray.direction, to(ray.origin, p)) / dot(ray.direction, ray.direction);
}

template <class T>
std::optional<Hit<T>> earlier(std::optional<Hit<T>> one, std::optional<Hit<T>> other) {
  return !one || (other && other->t < one->t) ? other : one;
}

/// The ray has a direction. Two edges agree on the side of the vertex that they share, so no ray
/// slips between them.
template <class T>
std::optional<Hit<T>> first_hit(Ray<T> ray, S<T> s) {
  const T side_a = side(ray, s.a);
  const T side_b = side(ray, s.b);
  if (std::min(side_a, side_b) > 0 || std::max(side_a, side_b) < 0) return std::nullopt;
  const T t_a = foot(s.a, ray);
  const T t_b = foot(s.b, ray);
  const P<T> normal = left_of(side_a < side_b ? to(s.a, s.b) : to(s.b, s.a));
  if (side_a == side_b) {
    if (std::max(t_a, t_b) < 0) return std::nullopt;
    return Hit<T>{std::max<T>(std::min(t_a, t_b), 0), to(ray.direction, P<T>{})};
  }
  const T t = (t_b * side_a - t_a * side_b) / (side_a - side_b);
  if (t < 0) return std::nullopt;
  return Hit<T>{t, normal};
}

/// The parameters at which the ray's line enters and leaves a circle. NaN if it misses.
template <class T>
std::pair<T, T> roots(C<T> circle, Ray<T> ray) {
  const T a = dot(ray.direction, ray.direction);
  const T half_b = dot(to(circle.center, ray.origin), ray.direction);
  const T c = squared(circle.center, ray.origin) - circle.radius * circle.radius;
  const T root = std::sqrt(half_b * half_b - a * c);
  return {(-half_b - root) / a, (-half_b + root) / a};
}
template <class T>
std::optional<Hit<T>> first_hit(Ray<T> ray, C<T> c) {
  if (squared(ray.origin, c.center) <= c.radius * c.radius) return Hit<T>{};
  const T t = roots(c, ray).first;
  if (!(t >= 0)) return std::nullopt;
  return Hit<T>{t, to(c.center, at(ray, t))};
}

template <class T>
std::optional<Hit<T>> first_hit(Ray<T> ray, B<T> b) {
  Hit<T> enter{};
  T leave = std::numeric_limits<T>::infinity();
  for (T P<T>::*axis : {&P<T>::x, &P<T>::y}) {
    const T d = ray.direction.*axis;
    const T low = b.min.*axis - ray.origin.*axis;
    const T high = b.max.*axis - ray.origin.*axis;
    if (d == 0 && (low > 0 || high < 0)) return std::nullopt;
    if (d == 0) continue;
    Hit<T> face{std::min(low / d, high / d), {}};
    face.normal.*axis = -d;
    if (face.t > enter.t) enter = face;
    leave = std::min(leave, std::max(low / d, high / d));
  }
  if (enter.t > leave) return std::nullopt;
  return enter;
}

/// Two boxes, one wider and one taller, and a circle at each corner.
template <class T>
std::optional<Hit<T>> first_hit(Ray<T> ray, B<T> b, T radius) {
  auto hit =
      earlier(first_hit(ray, B<T>{{b.min.x - radius, b.min.y}, {b.max.x + radius, b.max.y}}),
              first_hit(ray, B<T>{{b.min.x, b.min.y - radius}, {b.max.x, b.max.y + radius}}));
  for (const P<T> corner : {b.min, P<T>{b.max.x, b.min.y}, b.max, P<T>{b.min.x, b.max.y}})
    hit = earlier(first_hit(ray, C<T>{corner, radius}), hit);
  if (!hit) return hit;
  // A ray along a side enters the wider or taller box by a face that is no part of the boundary.
  const P<T> p = at(ray, hit->t);
  const P<T> out =
      to(P<T>{std::clamp(p.x, b.min.x, b.max.x), std::clamp(p.y, b.min.y, b.max.y)}, p);
  if (radius > 0 && dot(out, out) > 0) hit->normal = out;
  return hit;
}

template <class T>
std::optional<Hit<T>> within_move(std::optional<Hit<T>> hit) {
  return hit && hit->t <= 1 ? hit : std::nullopt;
}

}  // namespace zoo

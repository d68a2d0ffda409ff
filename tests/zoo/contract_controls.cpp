// Correct code that states a contract as real engines do, or that hides how it rounds. The kit must
// accuse none of it.
#include <cfenv>
#include <limits>

#include "number_parts.hpp"

namespace zoo {

/// Putting the environment back wipes the flags.
template <class T>
bool restores_the_environment(S<T> s, S<T> t, T r) {
  std::fenv_t saved;
  std::feholdexcept(&saved);
  const volatile bool hit = meet(s, t) || squared_from_ends(s, t) <= r * r;
  std::fesetenv(&saved);
  return hit;
}

/// The skin has square corners, so it is 0.0142 thick there.
template <class T>
bool boxes_with_a_skin(B<T> a, B<T> b) {
  const P<T> skin{T(0.01), T(0.01)};
  return overlap(a, B<T>{to(skin, b.min), to(scaled<T>(skin, -1), b.max)});
}

template <class T>
std::optional<Hit<T>> sweep_with_a_skin(C<T> a, C<T> b, P<T> move) {
  const C<T> fat{b.center, a.radius + b.radius + T(0.005)};
  return within_move(first_hit(Ray<T>{a.center, move}, fat));
}

template <class T>
bool near_a_segment(P<T> p, S<T> s) {
  return squared(p, s) <= T(1e-8);
}

template <class T>
bool radii_with_slack(C<T> a, C<T> b) {
  return std::sqrt(squared(a.center, b.center)) <= T(1.004) * (a.radius + b.radius);
}

/// A very short segment counts as a miss.
template <class T>
bool needs_a_length(C<T> c, S<T> s) {
  return squared(s.a, s.b) > T(1e-5) && squared(c.center, s) <= c.radius * c.radius;
}

/// Past the tip of a sliver, the signs are noise.
template <class T>
bool three_signs(P<T> p, Triangle<T> t) {
  const auto [least, most] = std::minmax(
      {side<T>(S<T>{t.a, t.b}, p), side<T>(S<T>{t.b, t.c}, p), side<T>(S<T>{t.c, t.a}, p)});
  return least >= 0 || most <= 0;
}

template <class T>
std::optional<Hit<T>> ignores_a_start_inside(Ray<T> ray, B<T> b) {
  return inside(ray.origin, b) ? std::nullopt : first_hit(ray, b);
}

/// About its first corner, so the sine of a right angle moves the edges there.
template <class T>
bool rotated_by_sine(P<T> p, Polygon<T> g) {
  const P<T> along = to(g.points[0], g.points[1]);
  const T angle = std::atan2(along.y, along.x);
  const P<T> axis{std::cos(angle), std::sin(angle)};
  const P<T> local{dot(axis, to(g.points[0], p)), cross(axis, to(g.points[0], p))};
  return inside(
      local,
      B<T>{{0, 0}, {std::hypot(along.x, along.y), std::sqrt(squared(g.points[1], g.points[2]))}});
}

/// Each has the angle of its longer side, so two that lie along the axes may be at a right angle.
template <class T>
bool two_angles(Polygon<T> g, Polygon<T> h) {
  const auto splits = [](Polygon<T> own, Polygon<T> other) {
    P<T> along = to(own.points[0], own.points[1]);
    const P<T> across = to(own.points[1], own.points[2]);
    if (dot(across, across) > dot(along, along)) along = across;
    const T angle = std::atan2(along.y, along.x);
    const P<T> axis{std::cos(angle), std::sin(angle)};
    const auto bounds = [&](Polygon<T> polygon) {
      const T far = std::numeric_limits<T>::infinity();
      B<T> box{{far, far}, {-far, -far}};
      for (const P<T> p : polygon.points) {
        const P<T> local{dot(axis, to(own.points[0], p)), cross(axis, to(own.points[0], p))};
        box = {{std::min(box.min.x, local.x), std::min(box.min.y, local.y)},
               {std::max(box.max.x, local.x), std::max(box.max.y, local.y)}};
      }
      return box;
    };
    const B<T> a = bounds(own);
    const B<T> b = bounds(other);
    return a.max.x < b.min.x || b.max.x < a.min.x || a.max.y < b.min.y || b.max.y < a.min.y;
  };
  return !splits(g, h) && !splits(h, g);
}

/// An ulp in the direction's length is a steady error of its root in the time.
template <class T>
std::optional<T> cast_by_pythagoras(Ray<T> ray, C<T> c) {
  const T middle = dot(ray.direction, to(ray.origin, c.center));
  const T half = std::sqrt(c.radius * c.radius - (squared(ray.origin, c.center) - middle * middle));
  return middle + half >= 0 ? std::optional(std::max<T>(middle - half, 0)) : std::nullopt;
}

IN_BOTH_PRECISIONS(restores_the_environment, "");
IN_BOTH_PRECISIONS(boxes_with_a_skin, "--skin 0.015");
IN_BOTH_PRECISIONS_AS(sweep, sweep_with_a_skin, "--skin 0.005");
IN_BOTH_PRECISIONS(near_a_segment, "--skin 1e-4");
IN_BOTH_PRECISIONS(radii_with_slack, "--relative-tolerance 0.0025");
IN_BOTH_PRECISIONS(needs_a_length, "--min-size 0.01");
IN_BOTH_PRECISIONS(three_signs, "--skip sliver");
IN_BOTH_PRECISIONS_AS(cast, ignores_a_start_inside, "--start-inside miss");
IN_BOTH_PRECISIONS(rotated_by_sine, "--polygons rectangle --winding ccw --skip zero-area");
IN_BOTH_PRECISIONS_AS(cast, cast_by_pythagoras, "--directions unit");
IN_BOTH_PRECISIONS(two_angles, "--polygons rectangle --skip zero-area");

}  // namespace zoo

// Finds the stop in closed form and confirms it with the exact tests. If they refuse it, a
// bisection with the exact tests alone finds it.
#include "path.hpp"

#include "../exact/core_pairs.hpp"
#include "../filter/one_query.hpp"
#include "../shapes/edges.hpp"
#include "entry.hpp"

namespace nearhit::detail {
namespace {

/// The fraction at which the gap is down to `gap`.
template <class Convex>
NEARHIT_FLATTEN double fraction_at(double gap, const Capsule& path, const Convex& shape) {
  const double k = overflow_scale(largest(path, shape));
  const Polar way = polar(k * path.b - k * path.a);
  const double reach = k * path.radius + k * radius_of(shape) + k * gap;
  const double length = entry_distance({k * path.a, way.unit}, scaled(core(shape), k), reach);
  return length > 0 ? std::min(1.0, length / way.length) : 0;
}

template <class T, class Convex>
double last_clear_fraction(const Capsule& path, const Convex& shape, double limit) {
  const double promised = kUlps * ulp<T>(largest(path, shape));
  // Of an enormous path, only the ulps of the part before the touch count.
  const bool enormous = largest(path) > 4 * largest(Circle{path.a, path.radius});
  const double unit =
      ulp<T>(largest(enormous ? up_to<double>(path, fraction_at(0, path, shape)) : path));
  for (const double ulps : {2, 8, 32}) {
    const double t = fraction_at(ulps * unit, path, shape);
    const Capsule part = up_to<T>(path, t);
    // The stop is a near tie, so the filter would be wasted on it.
    const Reach close{path.radius, radius_of(shape), std::min(4 * ulps * unit, promised)};
    if (t < limit && !collides(part, shape) && near(part.b, core(shape), close)) return t;
  }
  return bisect_fraction<T>(path, limit,
                            [&](const Capsule& part, double r) { return within(part, shape, r); });
}

/// The normal of the face that a path hits, if it passes the corner that `touch` is from.
std::optional<Point> face_past_corner(const Separation& touch, const Capsule& path,
                                      const Capsule& shape) {
  const double k = overflow_scale(largest(path.a, shape));
  const Segment s = scaled(core(shape), k);
  const Point corner = dot(touch.normal, polar(s.b - s.a).unit) > 0 ? shape.b : shape.a;
  if (collides(path, Circle{corner, shape.radius})) return std::nullopt;
  return face_towards(k * path.a, s);
}

std::optional<Point> face_past_corner(const Separation& touch, const Capsule& path,
                                      const Segment& s) {
  return face_past_corner(touch, path, Capsule{s.a, s.b, 0});
}

std::optional<Point> face_past_corner(const Separation& touch, const Capsule& path,
                                      const Box& box) {
  const Point side{std::copysign(1.0, touch.normal.x), std::copysign(1.0, touch.normal.y)};
  const Point corner{side.x > 0 ? box.max.x : box.min.x, side.y > 0 ? box.max.y : box.min.y};
  if (collides(path, corner)) return std::nullopt;
  return orientation(core(path), corner) * side.x * side.y > 0 ? Point{0, side.y}
                                                               : Point{side.x, 0};
}

/// A mover that grazes a face can stop beside its corner, though it is the face that it would hit.
template <class Convex>
Separation touch_at(Point position, const Capsule& path, const Convex& shape) {
  const Separation touch = from_surface(position, shape);
  if constexpr (!std::same_as<decltype(core(shape)), Point>) {
    if (touch.corner && collides(path, shape)) {
      if (const auto face = face_past_corner(touch, path, shape)) return {*face, touch.gap, false};
    }
  }
  return touch;
}

template <class T, class Convex>
void cut_at(Stop& stop, const Capsule& path, const Convex& shape) {
  stop.fraction = last_clear_fraction<T>(path, shape, stop.fraction);
  stop.position = up_to<T>(path, stop.fraction).b;
  stop.touch = touch_at(stop.position, path, shape);
}

/// From inside, each side is a segment. They are tried until none blocks the path, because near a
/// corner the rounded end of a shortened path can land on a side that the longer path missed.
template <class T>
void cut_at(Stop& stop, const Capsule& path, const Outline& outline) {
  if (!collides(path.a, outline.box)) return cut_at<T>(stop, path, outline.box);
  const Edges sides{BasicShapeRef(outline)};
  do {
    for (std::size_t i = 0; i < sides.size(); ++i) cut_short<T>(stop, path, sides[i]);
  } while (is_blocked(stop, path, outline));
}

}  // namespace

template <class T, TypedShape S>
void stop_before(Stop& stop, const Capsule& path, const S& shape) noexcept {
  cut_at<T>(stop, path, shape);
}

#define NEARHIT_CUTS(S, ...)                                                   \
  template void stop_before<double>(Stop&, const Capsule&, const S&) noexcept; \
  template void stop_before<float>(Stop&, const Capsule&, const S&) noexcept;
NEARHIT_SIMPLE_SHAPES(NEARHIT_CUTS, )

}  // namespace nearhit::detail

// Finds the stop in closed form and confirms it with the exact tests. If they refuse it, a
// bisection with the exact tests alone finds it.
#include "path.hpp"

#include "../exact/core_pairs.hpp"
#include "../exact/unbounded.hpp"
#include "../exact/values.hpp"
#include "../filter/one_query.hpp"
#include "entry.hpp"

namespace nearhit::detail {
namespace {

/// The part of a path up to a fraction, with its end rounded.
template <class T>
Capsule up_to(const Capsule& path, double t) {
  return {path.a, rounded<T>(lerp(path.a, path.b, t)), path.radius};
}

/// The last fraction whose path stays 5 ulps from the shape. Rounding moves a path by less, so this
/// fraction comes before the true contact, and up to there the gap only shrinks. The next fraction
/// is 2.9U further and comes within 5U, and each path is 3.6U off, so the gap is under 16U.
///
/// The search is on the bits of the fraction, and the ulps are those of the path so far, so that an
/// enormous path loses nothing. is_within(part, r) is the exact test of the shape.
template <class T, class IsWithin>
double bisect_fraction(const Capsule& path, double limit, const IsWithin& is_within) {
  std::int64_t clear = 0;
  for (auto blocked = std::bit_cast<std::int64_t>(limit); blocked - clear > 1;) {
    const std::int64_t middle = clear + (blocked - clear) / 2;
    const Capsule part = up_to<T>(path, std::bit_cast<double>(middle));
    (is_within(part, 5 * ulp<T>(largest(core(part)))) ? blocked : clear) = middle;
  }
  return std::bit_cast<double>(clear);
}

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
template <class S>
std::optional<Point> face_past_corner(const Separation& touch, const Capsule& path,
                                      const S& shape) {
  const double k = overflow_scale(largest(path.a, shape));
  const Segment s = scaled(core(shape), k);
  const Point corner = dot(touch.normal, polar(s.b - s.a).unit) > 0 ? shape.b : shape.a;
  if (collides(path, Circle{corner, radius_of(shape)})) return std::nullopt;
  return face_towards(k * path.a, s);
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

/// The gap is exact before it is rounded, however far away the shape's own points are.
Separation from_unbounded(Point p, const ShapeRef& shape) {
  const Edges edges(shape);
  const std::optional<Unbounded>& u = edges.unbounded();
  if (!u || (!u->is_line && dot_sign(u->way, {u->origin, p}) < 0))
    return from_surface(p, shape.fixed[0]);
  const Wide height = value_of(kCross, u->way, Segment{u->origin, p});
  const Vector<Wide> way = to_wide(u->way);
  return {(sign(height) < 0 ? -1 : 1) * to_point(left_of(normalized(way))),
          (abs(height) / length(way)).to_double(), false};
}

/// A world has few of these shapes, so no closed form comes before the bisection.
template <class T>
NEARHIT_FLATTEN bool cut_at_unbounded(Stop& stop, const Capsule& path, const ShapeRef& shape) {
  const auto is_within = [&](const Capsule& part, double r) { return within(part, shape, r); };
  if (!is_within({path.a, stop.position, path.radius}, 0)) return false;
  stop.fraction = bisect_fraction<T>(path, stop.fraction, is_within);
  stop.position = up_to<T>(path, stop.fraction).b;
  stop.touch = from_unbounded(stop.position, shape);
  return true;
}

NEARHIT_INSTANTIATE(cut_at_unbounded);

}  // namespace nearhit::detail

// The signed distance and the normal from a core to a point. The numbers must be valid, and
// already multiplied by their overflow_scale.
#pragma once

#include "../exact/predicates.hpp"
#include "../numeric/vectors.hpp"
#include "../shapes/cores.hpp"

namespace nearhit::detail {

/// The point of a segment that is nearest to p.
struct Foot {
  Point at;
  Point rest;    // from there to p
  Point inward;  // along the segment, from its nearer end
  bool at_end;
};

/// Measured from the nearer end, so that the way along the segment is at most 1.5. Then `rest` is
/// off by 4.3U across the segment, and by 10U along it, which lengthens it only if it is tiny.
inline Foot foot(Point p, Segment s) {
  const Polar way = polar(s.b - s.a);
  Point unit = way.unit;
  if (dot(p - s.a, unit) > way.length / 2) {
    std::swap(s.a, s.b);
    unit = -1 * unit;
  }
  const Point w = p - s.a;
  if (way.length == 0 || dot(w, unit) <= 0) return {s.a, w, unit, true};
  const Point along = std::min(dot(w, unit) / way.length, 1.0) * (s.b - s.a);
  return {s.a + along, w - along, unit, false};
}

struct Separation {
  Point normal;  // the quickest way to get further from the core
  double gap;    // negative inside it; good to 11U while it is below 2
  bool corner;   // whether the nearest feature is a corner, and not a face
};

inline Separation separation(Point p, Point q) {
  const Polar way = polar(p - q);
  return {way.unit, way.length, true};
}

inline Point face_towards(Point p, const Segment& s) {
  return (orientation(s, p) < 0 ? -1 : 1) * left_of(polar(s.b - s.a).unit);
}

/// Beside the segment, `rest` may be all rounding error, so the normal comes from the segment and
/// the side from the exact predicate.
inline Separation separation(Point p, const Segment& s) {
  const Foot near = foot(p, s);
  if (near.at_end) {
    // The test is repeated with a unit vector, because a subnormal one loses its direction in a
    // product.
    const Polar away = polar(near.rest);
    const bool beyond = away.length > 0 && dot(away.unit, near.inward) < 0;
    if (beyond || same_point(s.a, s.b)) return {away.unit, away.length, true};
  }
  const Point normal = face_towards(p, s);
  return {normal, std::abs(dot(near.rest, normal)), false};
}

inline Separation separation(Point p, const Box& box) {
  const Point before = box.min - p;
  const Point after = p - box.max;
  const Point side{after.x < before.x ? -1.0 : 1.0, after.y < before.y ? -1.0 : 1.0};
  const Point out{std::max(before.x, after.x), std::max(before.y, after.y)};
  if (out.x > 0 && out.y > 0) return separation({side.x * out.x, side.y * out.y}, Point{0, 0});
  return out.x > out.y ? Separation{{side.x, 0}, out.x, false}
                       : Separation{{0, side.y}, out.y, false};
}

inline Separation separation(Point p, const Outline& outline) {
  const Separation box = separation(p, outline.box);
  return box.gap < 0 ? Separation{-1 * box.normal, -box.gap, false} : box;
}

/// From the surface of any shape. This one scales the numbers itself, and its gap may overflow.
template <class S>
Separation from_surface(Point p, const S& shape) {
  const double k = overflow_scale(largest(p, shape));
  Separation result = separation(k * p, scaled(core(shape), k));
  result.gap = (result.gap - k * radius_of(shape)) / k;
  return result;
}

}  // namespace nearhit::detail

// How a point lies to a core. The numbers must be valid, and have their headroom.
#pragma once

#include "../cores.hpp"
#include "../predicates.hpp"
#include "vectors.hpp"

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
  const Heading way = heading(s.b - s.a);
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

struct Clearance {
  Point normal;  // the quickest way to get further from the core
  double gap;    // negative inside it; good to 11U while it is below 2
  bool corner;   // and not a face, is nearest
};

inline Clearance clearance(Point p, Point q) {
  const Heading way = heading(p - q);
  return {way.unit, way.length, true};
}

inline Point face_towards(Point p, const Segment& s) {
  return (turn(s, p) < 0 ? -1 : 1) * left_of(heading(s.b - s.a).unit);
}

/// Beside the segment, `rest` may be all noise, so the normal comes from the segment and the side
/// from the exact predicate.
inline Clearance clearance(Point p, const Segment& s) {
  const Foot near = foot(p, s);
  if (near.at_end) {
    // Asked again of a unit vector, because a subnormal one loses its direction in a product.
    const Heading away = heading(near.rest);
    const bool beyond = away.length > 0 && dot(away.unit, near.inward) < 0;
    if (beyond || same_point(s.a, s.b)) return {away.unit, away.length, true};
  }
  const Point normal = face_towards(p, s);
  return {normal, std::abs(dot(near.rest, normal)), false};
}

inline Clearance clearance(Point p, const Box& box) {
  const Point before = box.min - p;
  const Point after = p - box.max;
  const Point side{after.x < before.x ? -1.0 : 1.0, after.y < before.y ? -1.0 : 1.0};
  const Point out{std::max(before.x, after.x), std::max(before.y, after.y)};
  if (out.x > 0 && out.y > 0) return clearance({side.x * out.x, side.y * out.y}, Point{0, 0});
  return out.x > out.y ? Clearance{{side.x, 0}, out.x, false}
                       : Clearance{{0, side.y}, out.y, false};
}

inline Clearance clearance(Point p, const Outline& outline) {
  const Clearance box = clearance(p, outline.box);
  return box.gap < 0 ? Clearance{-1 * box.normal, -box.gap, false} : box;
}

/// From the surface of any shape. This one needs no headroom, but its gap may overflow.
template <class S>
Clearance from_surface(Point p, const S& shape) {
  const double k = headroom(largest(p, shape));
  Clearance result = clearance(k * p, scaled(core(shape), k));
  result.gap = (result.gap - k * radius_of(shape)) / k;
  return result;
}

}  // namespace nearhit::detail

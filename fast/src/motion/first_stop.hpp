// The first thing that a figure runs into on a straight path.
#pragma once

#include "landing.hpp"
#include "surroundings.hpp"

namespace nearhit::detail {

struct Path {
  Segment ends;
  Point surface{};  // the normal of what it starts from, or zero
  Point up{};       // for one-way shapes. If it is zero, they never block.
};

/// A side that is square to `up` but for rounding does not.
inline bool points_up(Point normal, Point up) { return dot(normal, up) > 0x1p-20; }

struct Blocked {
  Stop stop;
  Point normal;  // of a face that no neighbour covers
  std::uint32_t shape;
};

/// Nothing if the whole path is clear. The start must be.
std::optional<Blocked> first_stop(Neighbourhood& near, const Path& path);

/// `to`, put back on the free side of the line through `from` with that normal, if rounding took it
/// across. A convex piece lies wholly behind that line, so the way there cannot hit it again.
/// Only the coordinate that is more across the surface changes, which costs no headway.
inline Point on_free_side(Precision precision, Point from, Point to, Point normal) {
  const Point rise{(to.x - from.x) * normal.x, (to.y - from.y) * normal.y};
  // Twice the error of that sum, with the normal's own. Along an axis there is none.
  const double missing = 0x1p-50 * taxicab(rise) - (rise.x + rise.y);
  if (!(missing > 0)) return to;
  const auto across = std::abs(normal.x) > std::abs(normal.y) ? &Point::x : &Point::y;
  const double lift = missing / std::abs(normal.*across);
  Point lifted = to;
  // Over half an ulp more, so that it is not rounded back.
  lifted.*across +=
      std::copysign(lift + 0.6 * precision.ulp(std::abs(to.*across) + lift), normal.*across);
  lifted = precision.rounded(lifted);
  return is_finite(lifted) ? lifted : to;
}

}  // namespace nearhit::detail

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

struct Blocked {
  Stop stop;
  Point normal;  // of a face that no neighbour covers
  std::uint32_t shape;
};

/// Nothing if the whole path is clear. The start must be.
std::optional<Blocked> first_stop(Neighbourhood& near, const Path& path);

/// `to`, put back on the free side of the line through `from` with that normal, if rounding took it
/// across. A convex piece lies wholly behind that line, so the way there cannot hit it again.
Point on_free_side(Precision precision, Point from, Point to, Point normal);

}  // namespace nearhit::detail

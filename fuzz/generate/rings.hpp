// Counterclockwise rings that start with a given edge, which must have a length. They stay on the
// lattice if that edge is on it.
#pragma once

#include "cases/plane.hpp"
#include "generate/parts.hpp"

namespace nearhit::kit {

Vertices rectangle_ring(Draw& d, plane::Edge base);
Vertices convex_ring(Draw& d, plane::Edge base, std::size_t count);
/// Simple and mostly concave: all of it can be seen from the middle of the base.
Vertices star_ring(Draw& d, plane::Edge base, std::size_t count);
/// All on the line of the base.
Vertices flat_ring(Draw& d, plane::Edge base, std::size_t count);

// These lie near the origin, and have `count` vertices or one fewer.

/// With a row of teeth, which are square or pointed. It needs 5 vertices.
Vertices comb_ring(Draw& d, std::size_t count);
/// A strip whose two sides zigzag together. It needs 6.
Vertices zigzag_ring(Draw& d, std::size_t count);
/// A strip that winds outward at right angles, so no point sees all of it. It needs 6.
Vertices spiral_ring(std::size_t count);
/// With equal sides and angles, but for rounding. A vertex or the middle of a side is on an axis.
Vertices regular_ring(Draw& d, std::size_t count, double radius);

/// A ring of three or four vertices that would be a proper hole, if there is room for one.
std::optional<Vertices> hole_in(Draw& d, const Shape& polygon, std::size_t count);

/// Four vertices of that precision with exact right angles, near the first three of `ring`.
Vertices exact_rectangle(const Vertices& ring, Precision precision);

}  // namespace nearhit::kit

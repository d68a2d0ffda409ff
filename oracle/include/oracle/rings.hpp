// Which contracts a triangle, polyline or polygon keeps, exactly.
#pragma once

#include <cstdint>

#include "oracle/oracle.hpp"

namespace nearhit::oracle {

/// Each class includes those before it. All admit repeated and collinear vertices.
enum class PolygonClass : std::uint8_t {
  rectangle,  // four exact right angles, or a ring of zero area that goes there and back once
  convex,     // it always turns the same way, and goes round once
  simple,     // one ring that neither crosses nor touches itself, or has zero area
  holes,      // simple rings: the others strictly inside the first, and apart from each other
  any,
};

struct RingFacts {
  PolygonClass least;     // the first class that the shape is in
  int winding;            // the sign of the first ring's area: 1 is counterclockwise, with y upward
  bool holes_oppose;      // each other ring of nonzero area runs against the first
  bool repeated_vertex;   // two neighbours are equal, as are the ends of a ring that is closed by
                          // hand
  bool collinear_vertex;  // repeats aside, a vertex is on the line of its two neighbours
  bool crosses;           // two edges pass through each other, away from their ends
  bool zero_area;         // all the vertices of some ring are collinear
};

/// Of a polyline, only `repeated_vertex` and `collinear_vertex` mean something. It throws
/// std::invalid_argument for other shapes. The time is quadratic, unless the polygon is convex.
RingFacts ring_facts(const ShapeRef& shape);

}  // namespace nearhit::oracle

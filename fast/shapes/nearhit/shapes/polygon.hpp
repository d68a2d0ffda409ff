// Triangles, polylines and polygons, without the library's calls. <nearhit/polygon.hpp> has both.
//
// Either winding is valid, and so are repeated vertices, zero area and self-crossing. NaN,
// infinity, no points, an empty ring, and ring ends that do not rise to the last point are invalid.
#pragma once

#include <cstdint>
#include <span>

#include <nearhit/shapes.hpp>
#include <nearhit/shapes/shape_ref.hpp>

namespace nearhit {

/// Filled.
template <class T>
struct BasicTriangle {
  using Number = T;
  BasicPoint<T> a, b, c;
};

/// An open chain of one or more points. It does not own them.
template <class T>
struct BasicPolyline {
  using Number = T;
  std::span<const BasicPoint<T>> points;
};

/// Every edge of every ring, and what the even-odd rule encloses. Each ring's closing edge is
/// implied. It does not own its points.
template <class T>
struct BasicPolygon {
  using Number = T;
  std::span<const BasicPoint<T>> points;
  std::span<const std::uint32_t> ring_ends{};  // the index past each ring, or none for one ring
};

using Triangle = BasicTriangle<double>;
using Polyline = BasicPolyline<double>;
using Polygon = BasicPolygon<double>;

using Trianglef = BasicTriangle<float>;
using Polylinef = BasicPolyline<float>;
using Polygonf = BasicPolygon<float>;

namespace detail {
NEARHIT_SHAPE_TRAITS(Triangle, triangle, ({s.a, s.b, s.c}), (v.fixed[0], v.fixed[1], v.fixed[2]));
NEARHIT_SHAPE_TRAITS(Polyline, polyline, ({}, 0, s.points), (v.borrowed));
NEARHIT_SHAPE_TRAITS(Polygon, polygon, ({}, 0, s.points, s.ring_ends), (v.borrowed, v.ring_ends));
}  // namespace detail

}  // namespace nearhit

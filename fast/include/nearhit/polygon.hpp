// Triangle, Polyline and Polygon. Every call takes them like any shape.
//
// A point, a ray or a line against n vertices takes time in proportion to n. Two large shapes take
// about n log n, and n^2 at worst: when most edges of one have boxes that reach most edges of the
// other, or when one is made of many rings.
#pragma once

#include <array>

#include <nearhit/collides.hpp>
#include <nearhit/shapes/polygon.hpp>

namespace nearhit {

/// The corners of a box that is turned about its centre by `angle` radians, from the x axis towards
/// the y axis. They run the same way round. Keep them, and pass them as a Polygon.
///
/// No angle but 0 is exact, so the corners are rounded, and tests are exact for those corners.
/// Their last bits depend on the C library's sine and cosine.
template <class T = double>
[[nodiscard]] std::array<BasicPoint<T>, 4> rotated_box(BasicPoint<T> center,
                                                       BasicPoint<T> half_size,
                                                       double angle) noexcept;

}  // namespace nearhit

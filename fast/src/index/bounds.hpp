// What the index needs of bounding boxes, beyond edges.hpp.
#pragma once

#include "../shapes/edges.hpp"

namespace nearhit::detail {

using simd::as_point;
using simd::both_axes;
using simd::Double2;

inline Box as_box(const Bounds& bounds) { return {as_point(bounds.low), as_point(bounds.high)}; }

inline double half_perimeter(const Bounds& box) {
  const Double2 size = box.high - box.low;
  return size.lanes[0] + size.lanes[1];
}

/// Whether two boxes are within reach along both axes.
inline bool close(const Bounds& a, const Bounds& b, double reach) {
  return !simd::either(max(a.low - b.high, b.low - a.high) > Double2(reach));
}

}  // namespace nearhit::detail

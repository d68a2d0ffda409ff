// Rounded geometry, for sizes and for laying out maps and pictures.
#pragma once

#include <cmath>

#include "cases/transform.hpp"

namespace nearhit::kit {

inline bool has_finite_xy(Point p) { return std::isfinite(p.x) && std::isfinite(p.y); }

inline Box enclosing(const Box& a, const Box& b) {
  return {Box::from_corners(a.min, b.min).min, Box::from_corners(a.max, b.max).max};
}

/// Zero stays zero.
inline Point unit_vector(Point v) {
  const double longer = std::max(std::abs(v.x), std::abs(v.y));
  if (longer == 0) return v;
  v = {v.x / longer, v.y / longer};
  return (1 / std::hypot(v.x, v.y)) * v;
}

/// Of a ray or a line.
inline Point unit_direction(const Shape& shape) {
  const Point way = direction(shape);
  return unit_vector(has_finite_xy(way) ? way : 0.5 * last(shape) - 0.5 * first(shape));
}

}  // namespace nearhit::kit

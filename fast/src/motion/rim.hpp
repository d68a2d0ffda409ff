// Any shape as a ring of edges with a radius.
#pragma once

#include <array>

#include "../cores.hpp"

namespace nearhit::detail {

struct Rim {
  std::array<Point, 4> corners;  // anticlockwise
  int count;
  double radius = 0;
  bool filled = true;
};

inline int edge_count(const Rim& rim) { return rim.count > 2 ? rim.count : 1; }
inline Segment edge(const Rim& rim, int i) {
  return {rim.corners[i], rim.corners[(i + 1) % rim.count]};
}

inline Rim rim(const Point& p) { return {{p}, 1}; }
inline Rim rim(const Segment& s) { return {{s.a, s.b}, 2}; }
inline Rim rim(const Box& box) {
  return {{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}, 4};
}
inline Rim rim(const Outline& outline) { return {rim(outline.box).corners, 4, 0, false}; }

template <Round S>
Rim rim(const S& shape) {
  Rim result = rim(core(shape));
  result.radius = shape.radius;
  return result;
}

}  // namespace nearhit::detail

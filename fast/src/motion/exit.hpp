// The shortest way out of a shape, for a circle that collides with it.
#pragma once

#include "clearance.hpp"

namespace nearhit::detail {

struct Exit {
  Point normal;
  double depth;  // good to 14U
  Point centre;  // where that move ends
};

/// `reach` is how far the centre must end from the core.
template <class Core>
Exit exit_from_core(Point centre, double reach, const Core& core) {
  const Clearance now = clearance(centre, core);
  const double depth = std::max(reach - now.gap, 0.0);
  return {now.normal, depth, centre + depth * now.normal};
}

/// Outwards as from a box, or into the room that the four sides leave, whichever is shorter.
inline Exit exit_from_core(Point centre, double reach, const Outline& outline) {
  const Exit outwards = exit_from_core(centre, reach, outline.box);
  const Point low = outline.box.min + Point{reach, reach};
  const Point high = outline.box.max - Point{reach, reach};
  if (low.x >= high.x || low.y >= high.y) return outwards;
  const Point inside{std::clamp(centre.x, low.x, high.x), std::clamp(centre.y, low.y, high.y)};
  const Heading way = heading(inside - centre);
  if (way.length >= outwards.depth) return outwards;
  return {way.length > 0 ? way.unit : -1 * outwards.normal, way.length, inside};
}

/// To where the circle clears the shape by `margin`. The depth and the centre may overflow.
template <class S>
Exit exit_from(const S& shape, const Circle& circle, double margin) {
  const double k = headroom(largest(circle, shape));
  const double reach = k * circle.radius + k * radius_of(shape) + k * margin;
  const Exit exit = exit_from_core(k * circle.center, reach, scaled(core(shape), k));
  return {exit.normal, exit.depth / k, (1 / k) * exit.centre};
}

}  // namespace nearhit::detail

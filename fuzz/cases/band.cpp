#include "cases/band.hpp"

#include <algorithm>
#include <cmath>

#include "cases/plane.hpp"
#include "cases/scene.hpp"

namespace nearhit::kit {

double scene_extent(const Case& c) {
  if (is_scene(c)) return longer_side(scene_bounds(c));
  // In quarters, so that no sum overflows.
  const auto grown = [](const Shape& shape, double reach) {
    const Box box = bounds(shape);
    const Point rim = 0.25 * Point{shape.radius, shape.radius} + 0.25 * Point{reach, reach};
    return Box{0.25 * box.min - rim, 0.25 * box.max + rim};
  };
  const Box start = grown(c.a, c.r);
  const Box end{start.min + 0.25 * c.move, start.max + 0.25 * c.move};
  const Box all = enclosing(enclosing(start, end), grown(c.b, 0));
  const double side = std::max(all.max.x - all.min.x, all.max.y - all.min.y);
  return std::min(4 * side, format_of(Precision::f64).most);
}

double noise_floor(const Case& c, double size) {
  const Format format = format_of(c.precision == Precision::i32 ? Precision::f64 : c.precision);
  return 256 * format.epsilon * size + 8 * format.least;
}

double band_share(const Case& c, double size) {
  const double epsilon = format_of(c.precision).epsilon;
  double turning = 0;
  for (const Shape* shape : {&c.a, &c.b}) {
    if (!is_unbounded(shape->kind)) continue;
    const double length = std::hypot(direction(*shape).x, direction(*shape).y);
    if (length > 0) turning += 8 * epsilon * (size / length);
  }
  return 8 * std::sqrt(epsilon) + std::min(turning, 0.5);
}

double rounding_band(const Case& c, double size) {
  const double reach = both_unbounded(c) ? size : std::min(size, scene_extent(c));
  return band_share(c, size) * reach + noise_floor(c, size);
}

}  // namespace nearhit::kit

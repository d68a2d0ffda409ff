// The shape that moves: a body's, or the circle of a Mover. Only its position is ever rounded, and
// that is a point which moves among the sums of convex/sum.hpp.
//
// This folder works in doubles, on valid input, in the default floating-point mode.
#pragma once

#include "../convex/sum.hpp"
#include "../distance/twofold.hpp"

namespace nearhit::detail {

/// That of a position, which doubles hold.
struct Precision {
  bool is_float;

  [[nodiscard]] Point rounded(Point p) const { return is_float ? detail::rounded<float>(p) : p; }
  [[nodiscard]] double ulp(double magnitude) const {
    return is_float ? detail::ulp<float>(magnitude) : detail::ulp<double>(magnitude);
  }
  [[nodiscard]] double most() const {
    return is_float ? std::numeric_limits<float>::max() : std::numeric_limits<double>::max();
  }
  /// The nearest number that is not short of x, in the direction of `sense`.
  [[nodiscard]] double outward(double x, double sense) const {
    if (!is_float) return x;
    const auto nearest = static_cast<float>(x);
    const auto bits = std::bit_cast<std::int32_t>(nearest);
    const std::int32_t step = (bits < 0) == (sense < 0) ? 1 : -1;
    return std::bit_cast<float>(bits + (sense * (x - nearest) > 0 ? step : 0));
  }
};

inline bool is_finite(Point p) { return simd::all(is_finite(simd::both_axes(p))); }

/// Rounded up, so it is exact if it can be.
inline simd::Double2 sum_up(simd::Double2 a, simd::Double2 b) {
  using namespace simd;
  const auto [sum, error] = exact_difference(a, -b);
  const Mask is_short = both(~(Double2(0.0) >= error), is_finite(sum));
  return from_bits(bits(sum) + both(is_short, (Double2(0.0) > sum) | 1));
}

/// Around the sums of the points of two boxes.
inline Bounds sum_of(const Bounds& a, const Bounds& b) {
  return {-sum_up(-a.low, -b.low), sum_up(a.high, b.high)};
}

inline Bounds grown(const Bounds& bounds, double radius) {
  return radius == 0 ? bounds : sum_of(bounds, {simd::Double2(-radius), simd::Double2(radius)});
}

struct Figure {
  Figure(Precision of_position, bool is_body) : precision(of_position), may_touch(is_body) {}

  /// Whether the shape is convex, bounded and has area. Only then may a body's figure be used.
  template <class T>
  bool take(const BasicShapeRef<T>& shape) {
    if (!is_bounded(shape.kind) || !set_hull(reflected, shape, -1)) return false;
    Bounds core = bounds_of(reflected.vertices[0].at);
    centre = Point{0, 0} - reflected.vertices[0].at;
    if (reflected.edges() > 0) {
      for (const Hull::Vertex& vertex : reflected.vertices)
        core = joined(core, bounds_of(vertex.at));
      const auto [a, b, c, d] = quarters();
      centre = Point{0, 0} - ((0.25 * a + 0.25 * c) + (0.25 * b + 0.25 * d));
    }
    extent = grown(core, reflected.radius);
    const simd::Double2 middle = -simd::both_axes(centre);
    const simd::Double2 most(std::numeric_limits<double>::max());
    size = min(greater_lane(max(extent.high - middle, middle - extent.low)), most).lanes[0];
    magnitude = min(greater_lane(max(extent.high, -extent.low)), most).lanes[0];
    return reflected.has_area();
  }

  /// Four reflected vertices, evenly spread. Their mean is strictly inside: a round shape holds all
  /// its core, and those of a polygon are not on one line.
  [[nodiscard]] std::array<Point, 4> quarters() const {
    const auto at = [&](std::size_t i) { return reflected.vertices[i * reflected.edges() / 4].at; };
    return {at(0), at(1), at(2), at(3)};
  }

  /// That of the numbers which place it.
  [[nodiscard]] double ulp_at(Point position) const {
    return precision.ulp(greater(magnitude, greater_lane(abs(simd::both_axes(position))).lanes[0]));
  }

  Precision precision;
  /// A body may touch what it meets. A Mover's circle may not, and is centred on its position.
  bool may_touch;
  Hull reflected;
  Bounds extent;     // of the reflected shape
  Point centre;      // of the shape: the mean of those four, rounded
  double size;       // how far it reaches from there along an axis
  double magnitude;  // how far it reaches from its position along an axis
};

/// The figure of a Mover's circle.
template <class T>
struct Disc : Figure {
  explicit Disc(T radius) : Figure({sizeof(T) == 4}, false) {
    take<T>(BasicCircle<T>{{0, 0}, radius});
  }
};

}  // namespace nearhit::detail

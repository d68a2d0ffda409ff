#include "bounding_volume.hpp"

#include <optional>

namespace nearhit::detail {
namespace {

/// The diagonal of its bounds, if the shape keeps close to one. This choice affects only speed.
std::optional<Segment> slim_diagonal(const Prepared& shape) {
  if (shape.kind == Kind::box || shape.kind == Kind::outline) return std::nullopt;
  const Double2 low = shape.bounds.low * Double2(kShrink);
  const Double2 size = shape.bounds.high * Double2(kShrink) - low;
  bool rising = true;
  bool falling = true;
  for (const Point p : shape.points) {
    const auto [u, v] = as_point((both_axes(shrunk(p)) - low) / size);
    rising &= std::abs(u - v) < 0.25;
    falling &= std::abs(u + v - 1) < 0.25;
    if (!rising && !falling) return std::nullopt;
  }
  return diagonal_of(shape.bounds, rising ? Diagonal::rising : Diagonal::falling);
}

/// How far the points are from a diagonal of their bounds. None of them is beyond its ends.
double thickness_about(const Segment& spine, std::span<const Point> points) {
  const Point origin = shrunk(spine.a);
  const Point end = shrunk(spine.b);
  const Point axis = unit_or_along_x({end.x - origin.x, end.y - origin.y});
  double most = 0;
  for (const Point p : points) {
    const Extent extent = extent_of(Segment{p, p}, origin, axis);
    most = std::max({most, -extent.low.lanes[1], extent.high.lanes[1]});
  }
  return most;
}

/// Along the middle of the bounds, the long way.
Capsule middle_line(const Bounds& bounds) {
  const auto [low, high] = as_box(bounds);
  const Double2 middle = bounds.low * Double2(0.5) + bounds.high * Double2(0.5);
  const Point half = as_point(max(bounds.high - middle, middle - bounds.low));
  const auto [x, y] = as_point(middle);
  return half.x > half.y ? Capsule{{low.x, y}, {high.x, y}, half.y}
                         : Capsule{{x, low.y}, {x, high.y}, half.x};
}

/// A point of each box, as close together as they can be. No number is rounded.
std::pair<Point, Point> closest_points_of(const Bounds& a, const Bounds& b) {
  const Double2 on_a = min(max(b.low, a.low), a.high);
  return {as_point(on_a), as_point(min(max(on_a, b.low), b.high))};
}

}  // namespace

Item item_of(const Prepared& shape, std::uint32_t index) {
  const auto item = [&](const Segment& spine, double thickness) {
    // Rounded up twice: for the low bits that are dropped, and for the sums that it enters.
    const auto top = static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(thickness) >> 32U);
    return Item{spine, index, top + 2};
  };
  if (!is_capsule(shape.kind)) {
    if (const auto spine = slim_diagonal(shape))
      return item(*spine, thickness_about(*spine, shape.points));
  }
  const auto [a, b, radius] =
      is_capsule(shape.kind) ? as_capsule(shape) : middle_line(shape.bounds);
  if (is_capsule(shape.kind) && radius == 0) return {{a, b}, index, 0};
  return item({a, b}, shrunk_reach(radius));
}

BoundingVolume volume_of(const Segment& s, double radius) {
  const Diagonal diagonal =
      (s.a.x < s.b.x) == (s.a.y < s.b.y) ? Diagonal::rising : Diagonal::falling;
  return {bounds_of(s), radius, diagonal, box_around(s, shrunk_reach(radius))};
}

BoundingVolume volume_of(const Prepared& shape) {
  if (shape.points.size() == 1)
    return {shape.bounds, shape.radius, Diagonal::rising, box_around(shape.bounds, shape.radius)};
  if (is_capsule(shape.kind)) return volume_of({shape.points[0], shape.points[1]}, shape.radius);
  const auto spine = slim_diagonal(shape);
  return {shape.bounds, 0, Diagonal::none,
          spine ? box_around(*spine, thickness_about(*spine, shape.points))
                : box_around(shape.bounds, 0)};
}

bool boxes_within(const BoundingVolume& a, const BoundingVolume& b, double r) {
  const auto [p, q] = closest_points_of(a.bounds, b.bounds);
  return tuned_within(Circle{p, a.radius}, Circle{q, b.radius}, r);
}

bool diagonals_within(const BoundingVolume& a, const BoundingVolume& b, double r) {
  const Segment s = diagonal_of(a.bounds, a.diagonal);
  const Segment t = diagonal_of(b.bounds, b.diagonal);
  return tuned_within(Capsule{s.a, s.b, a.radius}, Capsule{t.a, t.b, b.radius}, r);
}

}  // namespace nearhit::detail

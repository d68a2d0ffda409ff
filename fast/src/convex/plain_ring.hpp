// The filter for a small ring that is plainly convex, as a rotated box is. It needs no validation:
// a number that is not finite leaves it in doubt.
#pragma once

#include <array>
#include <nearhit/shapes/shape_ref.hpp>

#include "../filter/error_bounds.hpp"
#include "../numeric/vectors.hpp"

namespace nearhit::detail {

/// A cross product of two differences, with the band that cross_sign proves.
struct Turn {
  Turn() = default;
  Turn(Point u, Point v)
      : value(cross(u, v)),
        band((std::abs(u.x * v.y) + std::abs(u.y * v.x)) * kCrossError + 0x1p-1000) {}
  [[nodiscard]] bool is_left() const { return value > band; }
  [[nodiscard]] bool is_right() const { return value < -band; }
  [[nodiscard]] bool is_sure() const { return std::abs(value) > band; }

  double value, band;
};

/// It runs anticlockwise, and its first point comes again at the end.
struct PlainRing {
  static constexpr std::size_t kMost = 8;

  /// False for any other shape. A ring that always turns one way goes once round if it changes
  /// between going left and right only twice.
  template <class T>
  bool set(const BasicShapeRef<T>& shape) {
    if (shape.kind == Kind::box) {
      const Point p = in_doubles(shape.fixed[0]);
      const Point q = in_doubles(shape.fixed[1]);
      count = 4;
      points[0] = points[4] = p;
      points[1] = {q.x, p.y};
      points[2] = q;
      points[3] = {p.x, q.y};
      return p.x < q.x && p.y < q.y && (q.x - p.x) + (q.y - p.y) < kInfinity;
    }
    const bool is_polygon = shape.kind == Kind::polygon;
    const BasicPoint<T>* given = is_polygon ? shape.borrowed.data() : shape.fixed.data();
    count = is_polygon ? shape.borrowed.size() : 3;
    if (is_polygon ? has_other_rings(shape) : shape.kind != Kind::triangle) return false;
    // GeoJSON repeats the first point.
    if (count > 3 && same_point(in_doubles(given[0]), in_doubles(given[count - 1]))) --count;
    if (count < 3 || count > kMost) return false;

    const auto at = [&](std::size_t i) { return in_doubles(given[i]); };
    Point before = at(count - 1) - at(count - 2);
    Point from = at(count - 1);
    const bool is_clockwise = cross(before, at(0) - from) < 0;
    const double sense = 1 - 2 * static_cast<int>(is_clockwise);
    bool plain = true;
    int changes = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const Point step = at(i) - from;
      const Turn turn(before, step);
      plain &= sense * turn.value > turn.band;
      changes += static_cast<int>((before.x > 0) != (step.x > 0));
      points[is_clockwise ? count - 1 - i : i] = from = at(i);
      before = step;
    }
    points[count] = points[0];
    return plain && changes == 2;
  }

  std::array<Point, kMost + 1> points;
  std::size_t count;

 private:
  template <class T>
  static bool has_other_rings(const BasicShapeRef<T>& polygon) {
    return !polygon.ring_ends.empty() &&
           (polygon.ring_ends.size() > 1 || polygon.ring_ends[0] != polygon.borrowed.size());
  }
};

}  // namespace nearhit::detail

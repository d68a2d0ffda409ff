// A convex shape that owns its points, from which both sides make theirs.
#pragma once

#include <algorithm>
#include <nearhit/shapes/polygon.hpp>
#include <vector>

#include "../index/race.hpp"

namespace nearhit::bench {

template <class T>
BasicPoint<T> operator+(BasicPoint<T> p, BasicPoint<T> q) {
  return {p.x + q.x, p.y + q.y};
}
template <class T>
BasicPoint<T> operator*(T factor, BasicPoint<T> p) {
  return {factor * p.x, factor * p.y};
}
template <class T, class U>
BasicPoint<T> in(BasicPoint<U> p) {
  return {static_cast<T>(p.x), static_cast<T>(p.y)};
}
inline Point whole(Point p) { return {std::round(p.x), std::round(p.y)}; }

template <class T>
struct Figure {
  ShapeKind kind;
  std::vector<BasicPoint<T>> points;  // as in a ShapeRef
  T radius = 0;

  [[nodiscard]] BasicShapeRef<T> ref() const {
    if (kind == ShapeKind::polygon) return BasicPolygon<T>{points};
    BasicShapeRef<T> shape{kind, {}, radius};
    std::copy(points.begin(), points.end(), shape.fixed.begin());
    return shape;
  }
};

/// The figure scaled about the origin, moved, and rounded to T.
template <class T, class U>
Figure<T> placed(const Figure<U>& figure, BasicPoint<U> move = {}, U scale = 1) {
  Figure<T> result{figure.kind, {}, static_cast<T>(scale * figure.radius)};
  for (const auto p : figure.points) result.points.push_back(in<T>(scale * p + move));
  return result;
}

inline bool turns_left(const std::vector<Point>& ring) {
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Point a = ring[i], b = ring[(i + 1) % ring.size()], c = ring[(i + 2) % ring.size()];
    if ((b.x - a.x) * (c.y - b.y) <= (b.y - a.y) * (c.x - b.x)) return false;
  }
  return true;
}

/// A figure about the origin, which reaches a half to one `size` from it. A polygon has 4 to 8
/// vertices. With `pixels`, every number is whole.
inline Figure<double> random_figure(Dice& dice, ShapeKind kind, double size, bool pixels) {
  const auto snap = [&](Point p) { return pixels ? whole(p) : p; };
  const Point half = snap(size * dice.in({{0.5, 0.5}, {1, 1}}));
  if (kind == ShapeKind::circle) return {kind, {{0, 0}}, half.x};
  if (kind == ShapeKind::box) return {kind, {-1.0 * half, half}};
  if (kind != ShapeKind::polygon) {
    const Point end = snap(dice.way(half.x));
    return {kind, {-1.0 * end, end}, kind == ShapeKind::capsule ? snap(0.5 * half).y : 0};
  }
  std::vector<Point> ring(static_cast<std::size_t>(dice(4, 9)));
  do {
    const double first = dice(0, 2 * M_PI);
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const double angle = first + 2 * M_PI * (i + dice(0, 0.7)) / ring.size();
      ring[i] = snap({half.x * std::cos(angle), half.y * std::sin(angle)});
    }
  } while (!turns_left(ring));
  return {kind, ring};
}

}  // namespace nearhit::bench

// The queries on any two shapes that stand still. They are wrong only by rounding, overflow and
// underflow.
#pragma once

#include <optional>

#include "textbook/body.hpp"

namespace nearhit::textbook {

template <class T>
bool within(const Body<T>& a, const Body<T>& b, T r) {
  const T reach = r + a.radius + b.radius;
  return squared_length(between_cores(a, b)) <= reach * reach;
}

template <class T>
T distance(const Body<T>& a, const Body<T>& b) {
  return std::max<T>(std::sqrt(squared_length(between_cores(a, b))) - a.radius - b.radius, 0);
}

/// Each radius takes its share of the way between the cores.
template <class T>
BasicSegment<T> closest_points(const Body<T>& a, const Body<T>& b) {
  const auto [p, q] = between_cores(a, b);
  const T whole = std::max(length(q - p), a.radius + b.radius);
  if (whole == 0) return {p, q};
  return {advanced(p, a.radius / whole, q - p), advanced(q, b.radius / whole, p - q)};
}

template <class T>
std::optional<BasicPoint<T>> intersection(const Body<T>& a, const Body<T>& b) {
  if (!within(a, b, T(0))) return std::nullopt;
  return closest_points(a, b).a;
}

template <class T>
struct WayOut {
  BasicPoint<T> unit;
  T depth;
};

/// Of bounded convex shapes. The way out is across an edge, or straight away from a corner.
template <class T>
WayOut<T> way_out(const Body<T>& a, const Body<T>& b) {
  const auto [p, q] = between_cores(a, b);
  std::vector<BasicPoint<T>> axes{p - q, {1, 0}};
  for (const Edge<T>& e : a.edges) axes.push_back(left_of(e.way));
  for (const Edge<T>& f : b.edges) axes.push_back(left_of(f.way));

  const auto extent = [](const Body<T>& body, BasicPoint<T> unit) {
    T most = -kInfinity<T>;
    for (const Edge<T>& e : body.edges) most = std::max(most, dot(e.a, unit));
    return most + body.radius;
  };
  T least = kInfinity<T>;
  BasicPoint<T> way{};
  for (const BasicPoint<T> axis : axes) {
    const T size = std::hypot(axis.x, axis.y);
    if (size == 0) continue;
    for (const T sign : {T(1), T(-1)}) {
      const BasicPoint<T> unit{sign * axis.x / size, sign * axis.y / size};
      const T depth = extent(b, unit) + extent(a, -unit);
      if (depth >= least) continue;
      least = depth;
      way = unit;
    }
  }
  return {way, least};
}

template <class T>
std::optional<BasicPoint<T>> push(const Body<T>& a, const Body<T>& b) {
  if (!within(a, b, T(0))) return std::nullopt;
  const auto [unit, depth] = way_out(a, b);
  return BasicPoint<T>{depth * unit.x, depth * unit.y};
}

enum class Location { inside, boundary, outside };

template <class T>
Location locate(BasicPoint<T> p, const Body<T>& body) {
  const T squared = squared_length(between_edges(point_body(p), body));
  const T reach = body.radius * body.radius;
  if (squared == reach) return Location::boundary;
  return squared < reach || encloses(body, p) ? Location::inside : Location::outside;
}

enum class Side { left, on, right };

template <class T>
Side side(BasicPoint<T> a, BasicPoint<T> b, BasicPoint<T> p) {
  const T area = cross(b - a, p - a);
  if (area == 0) return Side::on;
  return area > 0 ? Side::left : Side::right;
}

}  // namespace nearhit::textbook

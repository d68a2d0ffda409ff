#include "cases/plane.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace nearhit::kit::plane {

double lattice_steps(Point v) {
  if (!on_lattice(v) || same(v, {})) return 1;
  return static_cast<double>(
      std::gcd(static_cast<std::int64_t>(v.x), static_cast<std::int64_t>(v.y)));
}

Point primitive(Point v) {
  const double steps = lattice_steps(v);
  return {v.x / steps, v.y / steps};
}

double twice_area(const Vertices& ring) {
  double area = 0;
  for (std::size_t i = 2; i < ring.size(); ++i)
    area += cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
  return area;
}

Vertices corners(const Shape& shape) {
  const Point p = first(shape);
  const Point q = last(shape);
  switch (core(shape.kind)) {
    case Core::box: return {p, {q.x, p.y}, q, {p.x, q.y}};
    case Core::ray: return {p, p + q};
    case Core::point:
    case Core::segment:
    case Core::triangle:
    case Core::polyline:
    case Core::polygon:
    case Core::line: break;
  }
  return shape.vertices;
}

std::vector<Edge> edges(const Shape& shape) {
  const Vertices points = corners(shape);
  const bool closed = has_rings(shape.kind) || is_box(shape.kind) || points.size() == 1;
  std::vector<Edge> all;
  all.reserve(points.size());
  std::size_t begin = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (i + 1 < points.size() && !std::ranges::binary_search(shape.ring_ends, i + 1)) {
      all.push_back({points[i], points[i + 1]});
    } else if (closed) {
      all.push_back({points[i], points[begin]});
      begin = i + 1;
    }
  }
  return all;
}

Point foot(Edge edge, Point p) {
  const Point way = unit_vector(along(edge));
  return edge.from + std::clamp(dot(p - edge.from, way), 0.0, norm(along(edge))) * way;
}

bool encloses(std::span<const Edge> boundary, Point p) {
  const auto crossed = [&](Edge edge) {
    return (edge.from.y > p.y) != (edge.to.y > p.y) &&
           (cross(along(edge), p - edge.from) > 0) == (edge.to.y > p.y);
  };
  return std::ranges::count_if(boundary, crossed) % 2 == 1;
}

double distance(std::span<const Edge> boundary, Point p) {
  double least = std::numeric_limits<double>::infinity();
  for (const Edge edge : boundary) {
    const Point v = along(edge);
    const bool beside = dot(v, p - edge.from) > 0 && dot(v, p - edge.to) < 0;
    least = std::min(least, beside ? std::abs(cross(v, p - edge.from)) / length(v)
                                   : std::min(length(p - edge.from), length(p - edge.to)));
  }
  return least;
}

Point separating_axis(const Shape& a, const Shape& b) {
  boost::container::small_vector<Point, 16> differences;
  const Vertices ends = corners(b);
  for (const Point p : corners(a)) {
    for (const Point q : ends) differences.push_back(q - p);
  }
  Point best{};
  double widest = -std::numeric_limits<double>::infinity();
  const auto consider = [&](Point axis) {
    if (same(axis, {})) return;
    double gap = std::numeric_limits<double>::infinity();
    for (const Point difference : differences) gap = std::min(gap, dot(axis, difference));
    gap /= length(axis);
    if (gap <= widest) return;
    widest = gap;
    best = axis;
  };
  for (const Shape* shape : {&a, &b}) {
    for (const Edge edge : edges(*shape)) {
      consider(perpendicular(along(edge)));
      consider(-1 * perpendicular(along(edge)));
    }
  }
  for (const Point difference : differences) consider(difference);
  return best;
}

Shape magnified(Shape shape, double factor) {
  for (Point& p : shape.vertices) p = factor * p;
  return shape;
}

}  // namespace nearhit::kit::plane

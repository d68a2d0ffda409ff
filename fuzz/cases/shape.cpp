#include "cases/shape.hpp"

#include <algorithm>
#include <nearhit/shapes/validity.hpp>
#include <utility>

namespace nearhit::kit {

Point direction(const Shape& shape) {
  if (has_vector(shape.kind)) return last(shape);
  return {last(shape).x - first(shape).x, last(shape).y - first(shape).y};
}

void set_direction(Shape& shape, Point way) {
  last(shape) =
      has_vector(shape.kind) ? way : Point{first(shape).x + way.x, first(shape).y + way.y};
}

Rings rings(const Shape& shape) {
  if (shape.ring_ends.empty()) return {shape.vertices};
  Rings all;
  std::uint32_t begin = 0;
  for (const std::uint32_t end : shape.ring_ends)
    all.emplace_back(shape.vertices.begin() + std::exchange(begin, end),
                     shape.vertices.begin() + end);
  return all;
}

Shape from_rings(Kind kind, const Rings& rings) {
  Shape shape{kind, {}};
  for (const Vertices& ring : rings) {
    shape.vertices.insert(shape.vertices.end(), ring.begin(), ring.end());
    if (kind == Kind::polygon) shape.ring_ends.push_back(shape.vertices.size());
  }
  return shape;
}

Shape make_shape(Kind kind, Point p, Point q, double radius) {
  const Point along{q.x - p.x, q.y - p.y};
  if (!is_round(kind)) radius = 0;
  switch (core(kind)) {
    case Core::point: return {kind, {p}, radius};
    case Core::ray: return {kind, {p, along}};
    case Core::triangle:
    case Core::polygon: return from_rings(kind, {{p, q, {p.x - along.y, p.y + along.x}}});
    case Core::segment:
    case Core::box:
    case Core::polyline:
    case Core::line: break;
  }
  return {kind, {p, q}, radius};
}

Shape blank(Kind kind) { return make_shape(kind, {}, {}); }

ShapeRef view(const Shape& shape) {
  ShapeRef result{shape.kind, {}, shape.radius, {}, shape.ring_ends};
  if (shape_info(shape.kind).points == 0) {
    result.borrowed = {shape.vertices.data(), shape.vertices.size()};
  } else {
    std::copy_n(shape.vertices.begin(), shape_info(shape.kind).points, result.fixed.begin());
  }
  return result;
}

Shape owned(const ShapeRef& view) {
  const std::span points = view.points();
  Shape shape{view.kind,
              {points.begin(), points.end()},
              view.radius,
              {view.ring_ends.begin(), view.ring_ends.end()}};
  if (shape.kind == Kind::polygon && shape.ring_ends.empty())
    shape.ring_ends.push_back(points.size());
  return shape;
}

Box bounds(const Shape& shape) {
  Box box{first(shape), first(shape)};
  for (const Point p : positions(shape))
    box = {Box::from_corners(box.min, p).min, Box::from_corners(p, box.max).max};
  return box;
}

Numbers numbers(const Shape& shape) {
  Numbers values;
  for (const Point p : shape.vertices) values.insert(values.end(), {p.x, p.y});
  if (is_round(shape.kind)) values.push_back(shape.radius);
  return values;
}

std::span<const double> read_numbers(Shape& shape, std::span<const double> values) {
  std::size_t at = 0;
  for (Point& p : shape.vertices) {
    p = {values[at], values[at + 1]};
    at += 2;
  }
  shape.radius = is_round(shape.kind) ? values[at++] : 0;
  return values.subspan(at);
}

std::vector<std::string> number_names(Kind kind) {
  if (has_vector(kind)) return {"x", "y", "dx", "dy"};
  if (is_box(kind)) return {"xmin", "ymin", "xmax", "ymax"};
  std::vector<std::string> names;
  for (std::size_t i = 0; i < shape_info(kind).points; ++i) {
    for (const char* axis : {"x", "y"})
      names.push_back(axis + (is_point(kind) ? "" : std::to_string(i)));
  }
  if (is_round(kind)) names.emplace_back("radius");
  return names;
}

std::optional<std::string> why_invalid(const Shape& shape) {
  const char* why = nearhit::why_invalid(view(shape));
  return why != nullptr ? std::optional<std::string>(why) : std::nullopt;
}

}  // namespace nearhit::kit

// The kit's one shape: like a ShapeRef, but it owns its points.
#pragma once

#include <boost/container/small_vector.hpp>
#include <span>
#include <vector>

#include "queries/operations.hpp"

namespace nearhit::kit {

using Vertices = boost::container::small_vector<Point, 2>;

struct Shape {
  Kind kind = Kind::point;
  Vertices vertices{Point{}};  // as in a ShapeRef: the positions, then any vector
  double radius = 0;
  std::vector<std::uint32_t> ring_ends{};  // of a polygon only, and never empty there
};

inline Point& first(Shape& shape) { return shape.vertices.front(); }
inline Point& last(Shape& shape) { return shape.vertices.back(); }
inline Point first(const Shape& shape) { return shape.vertices.front(); }
inline Point last(const Shape& shape) { return shape.vertices.back(); }

/// The vertices that move with the shape, and those that do not, such as a ray's direction.
auto positions(std::convertible_to<Shape> auto& shape) {
  return std::span(shape.vertices.data(), shape.vertices.size() - shape_info(shape.kind).vectors);
}
auto vectors(std::convertible_to<Shape> auto& shape) {
  return std::span(shape.vertices.data(), shape.vertices.size()).subspan(positions(shape).size());
}

/// Of a segment, a capsule, a ray or a line. Setting it leaves the first point where it is.
Point direction(const Shape& shape);
void set_direction(Shape& shape, Point way);

/// A polygon's rings, or else all the vertices as one.
using Rings = std::vector<Vertices>;
Rings rings(const Shape& shape);
Shape from_rings(Kind kind, const Rings& rings);

/// A shape from p to q, less what its kind does not have. A triangle or polygon gets a third
/// vertex to their left.
Shape make_shape(Kind kind, Point p, Point q, double radius = 0);

/// With every number zero.
Shape blank(Kind kind);

/// The view borrows from the shape.
ShapeRef view(const Shape& shape);
Shape owned(const ShapeRef& view);

/// Of the positions.
Box bounds(const Shape& shape);

/// Coordinates and radii, in the order of a case file. Counts of points and rings are not numbers.
using Numbers = boost::container::small_vector<double, 12>;
Numbers numbers(const Shape& shape);

/// Replaces the shape's numbers with the first of `values`, and returns the rest.
std::span<const double> read_numbers(Shape& shape, std::span<const double> values);

/// The names of the numbers of a shape of fixed size.
std::vector<std::string> number_names(Kind kind);

/// Nothing for a valid shape.
std::optional<std::string> why_invalid(const Shape& shape);

}  // namespace nearhit::kit

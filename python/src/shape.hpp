// A shape as Python holds it: valid, immutable, and the owner of its points.
#pragma once

#include <nanobind/nanobind.h>

#include <memory>
#include <nearhit/shape_ref.hpp>
#include <string>
#include <vector>

namespace nearhit::python {

namespace nb = nanobind;
using namespace nb::literals;
using Kind = ShapeKind;

struct Rings {
  std::vector<Point> points;
  std::vector<std::uint32_t> ends;  // of a polygon only, and never empty there
  nb::object as_tuple{};            // made once, since loops read `points[i]` again and again
};

struct Shape {
  ShapeRef view;
  std::shared_ptr<Rings> rings{};  // of a polyline or a polygon
};

/// Each Python class needs a C++ type of its own.
template <Kind>
struct ShapeOf : Shape {};

inline Point point_of(const ShapeOf<Kind::point>& point) { return point.view.fixed[0]; }

/// These two throw ValueError for an invalid shape.
Shape checked(const ShapeRef& view);
Shape checked(Kind kind, Rings rings);

/// Of a shape of fixed size.
std::size_t count_numbers(Kind kind);

Kind kind_named(const std::string& name);

nb::object to_python(Shape shape);
inline nb::object to_python(const FixedShape auto& shape) {
  return to_python(Shape{BasicShapeRef(shape)});
}

inline double vertices(const Shape& shape) {
  return static_cast<double>(shape.view.points().size());
}

void bind_shapes(nb::module_& module);
void bind_single_calls(nb::module_& module);
void bind_bulk_calls(nb::module_& module);
void bind_index(nb::module_& module);
void bind_names(nb::module_& module);

}  // namespace nearhit::python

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

struct Geometry;

struct Rings {
  std::vector<Point> points;
  std::vector<std::uint32_t> ends;  // of a polygon only, and never empty there
  nb::object as_tuple{};            // made once, since loops read `points[i]` again and again
  std::shared_ptr<const Geometry> geometry{};  // made once for a large shape, and keeps its index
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
inline Shape checked(const ShapeRef& view) {
  const char* why = why_invalid(view);
  if (why == nullptr) return {view};
  const bool corners = view.kind == Kind::box || view.kind == Kind::outline;
  throw std::invalid_argument(
      std::string("the ") + shape_info(view.kind).name + ' ' + why +
      (corners ? ". Box.from_corners takes finite corners in any order" : ""));
}

inline Shape checked(Kind kind, Rings rings) {
  if (rings.points.size() >= UINT32_MAX) throw std::length_error("too many points in one shape");
  if (kind == Kind::polygon && rings.ends.empty()) rings.ends.push_back(rings.points.size());
  auto owned = std::make_shared<Rings>(std::move(rings));
  return {checked({kind, {}, 0, owned->points, owned->ends}).view, owned};
}

inline nb::object to_python(Shape shape) {
#define NEARHIT_CAST(Type, name, ...) \
  case Kind::name: return nb::cast(ShapeOf<Kind::name>{std::move(shape)});
  switch (shape.view.kind) { NEARHIT_SHAPES(NEARHIT_CAST, ) }
#undef NEARHIT_CAST
  __builtin_unreachable();
}
inline nb::object to_python(const FixedShape auto& shape) {
  return to_python(Shape{BasicShapeRef(shape)});
}

inline double vertices(const Shape& shape) {
  return static_cast<double>(shape.view.points().size());
}

void bind_shapes(nb::module_& module);
void bind_single_calls(nb::module_& module);
void bind_bulk_calls(nb::module_& module);
void bind_each_calls(nb::module_& module);
void bind_overlap_calls(nb::module_& module);
void bind_index(nb::module_& module);

}  // namespace nearhit::python

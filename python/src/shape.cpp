#include "shape.hpp"

namespace nearhit::python {

Shape checked(const ShapeRef& view) {
  const char* why = why_invalid(view);
  if (why == nullptr) return {view};
  const bool corners = view.kind == Kind::box || view.kind == Kind::outline;
  throw std::invalid_argument(
      std::string("the ") + shape_info(view.kind).name + ' ' + why +
      (corners ? ". Box.from_corners takes finite corners in any order" : ""));
}

Shape checked(Kind kind, Rings rings) {
  if (rings.points.size() >= UINT32_MAX) throw std::length_error("too many points in one shape");
  if (kind == Kind::polygon && rings.ends.empty()) rings.ends.push_back(rings.points.size());
  auto owned = std::make_shared<Rings>(std::move(rings));
  return {checked({kind, {}, 0, owned->points, owned->ends}).view, owned};
}

std::size_t count_numbers(Kind kind) {
  return 2 * shape_info(kind).points + (shape_info(kind).round ? 1 : 0);
}

Kind kind_named(const std::string& name) {
  for (const ShapeInfo& kind : kShapeInfos) {
    if (name == kind.type) return kind.kind;
  }
  throw std::invalid_argument("no shape is called " + name);
}

nb::object to_python(Shape shape) {
#define NEARHIT_CAST(Type, name, ...) \
  case Kind::name: return nb::cast(ShapeOf<Kind::name>{std::move(shape)});
  switch (shape.view.kind) { NEARHIT_SHAPES(NEARHIT_CAST, ) }
#undef NEARHIT_CAST
  __builtin_unreachable();
}

}  // namespace nearhit::python

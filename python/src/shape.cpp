#include "shape.hpp"

#include <cmath>

namespace nearhit::python {

std::string why_invalid(const ShapeRef& view) {
  if (view.points().empty()) return "has no points";
  for (const auto [x, y] : view.points()) {
    if (!std::isfinite(x) || !std::isfinite(y)) return "holds NaN or an infinity";
  }
  if (!std::isfinite(view.radius)) return "has a radius that is NaN or infinite";
  if (shape_info(view.kind).round) return "has a negative radius";
  if (view.kind == Kind::polygon)
    return "has an empty ring, or ring ends that do not rise to its count of points";
  return "has its min past its max. Box.from_corners takes the corners in any order";
}

Shape checked(const ShapeRef& view) {
  if (!detail::is_valid(view))
    throw std::invalid_argument(std::string("the ") + shape_info(view.kind).name + ' ' +
                                why_invalid(view));
  return {view};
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

ShapeRef view_of(Kind kind, const double* numbers) {
  ShapeRef view{kind, {}};
  for (std::size_t i = 0; i < shape_info(kind).points; ++i, numbers += 2)
    view.fixed[i] = {numbers[0], numbers[1]};
  if (shape_info(kind).round) view.radius = *numbers;
  return view;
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

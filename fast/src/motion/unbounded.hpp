// What path.hpp and separation.hpp do for the simple shapes, for a ray or a line. All must be
// valid.
#pragma once

#include <nearhit/shapes/ray.hpp>

#include "path.hpp"

namespace nearhit::detail {

template <class S>
concept UnboundedShape = TypedShape<S> && !is_bounded(kKindOf<S>);

Separation from_unbounded(Point p, const ShapeRef& shape);
template <class T>
bool cut_at_unbounded(Stop& stop, const Capsule& path, const ShapeRef& shape);

template <UnboundedShape S>
Separation from_surface(Point p, const S& shape) {
  return from_unbounded(p, BasicShapeRef(shape));
}

template <class T, TypedShape S>
requires UnboundedShape<S>
bool cut_short(Stop& stop, const Capsule& path, const S& shape) noexcept {
  return cut_at_unbounded<T>(stop, path, BasicShapeRef(shape));
}

}  // namespace nearhit::detail

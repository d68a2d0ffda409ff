// The calls of motion, for a circle against a ray or a line. All must be valid.
#pragma once

#include <nearhit/shapes/ray.hpp>

#include "path.hpp"

namespace nearhit::detail {

template <class S>
concept UnboundedShape = TypedShape<S> && !is_bounded(kKindOf<S>);

Separation from_unbounded(Point p, const ShapeRef& shape);
template <class T>
bool cut_at_unbounded(Stop& stop, const Capsule& path, const ShapeRef& shape);
template <class T>
std::optional<BasicCircle<T>> bump_from_unbounded(const Circle& circle, const ShapeRef& shape);

template <UnboundedShape S>
Separation from_surface(Point p, const S& shape) {
  return from_unbounded(p, BasicShapeRef(shape));
}

template <class T, TypedShape S>
requires UnboundedShape<S>
bool cut_short(Stop& stop, const Capsule& path, const S& shape) noexcept {
  return cut_at_unbounded<T>(stop, path, BasicShapeRef(shape));
}

template <UnboundedShape S, class T = typename S::Number>
std::optional<BasicContact<T>> contact(const BasicCircle<T>& circle, const S& shape) {
  if (!collides(circle, shape)) return std::nullopt;
  const Separation now = from_surface(widen(circle.center), widen(shape));
  return {{narrow<T>(now.normal), static_cast<T>(std::max(circle.radius - now.gap, 0.0))}};
}

template <UnboundedShape S, class T = typename S::Number>
std::optional<BasicCircle<T>> bump_back(const BasicCircle<T>& circle, const S& shape) {
  return bump_from_unbounded<T>(widen(circle), BasicShapeRef(widen(shape)));
}

}  // namespace nearhit::detail

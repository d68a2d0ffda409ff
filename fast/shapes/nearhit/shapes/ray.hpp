// Rays and lines, without the library's calls. <nearhit/ray.hpp> has both.
#pragma once

#include <nearhit/shapes.hpp>
#include <nearhit/shapes/shape_ref.hpp>

namespace nearhit {

/// origin + t * direction, for every t from 0 up. With no direction, it is the origin.
template <class T>
struct BasicRay {
  using Number = T;
  BasicPoint<T> origin, direction;
};

/// The infinite line through both points. If they are one point, it is that point.
template <class T>
struct BasicLine {
  using Number = T;
  BasicPoint<T> a, b;
};

using Ray = BasicRay<double>;
using Line = BasicLine<double>;

using Rayf = BasicRay<float>;
using Linef = BasicLine<float>;

namespace detail {
NEARHIT_SHAPE_TRAITS(Ray, ray, ({s.origin, s.direction}), (v.fixed[0], v.fixed[1]));
NEARHIT_SHAPE_TRAITS(Line, line, ({s.a, s.b}), (v.fixed[0], v.fixed[1]));
}  // namespace detail

}  // namespace nearhit

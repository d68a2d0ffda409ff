// The same shape over another number type.
#pragma once

#include <nearhit/nearhit.hpp>

namespace nearhit::detail {

template <class T, class F>
auto convert(const BasicPoint<T>& p, F f) -> BasicPoint<decltype(f(p.x))> {
  return {f(p.x), f(p.y)};
}
template <class T, class F>
auto convert(const BasicSegment<T>& s, F f) -> BasicSegment<decltype(f(s.a.x))> {
  return {convert(s.a, f), convert(s.b, f)};
}
template <class T, class F>
auto convert(const BasicCircle<T>& c, F f) -> BasicCircle<decltype(f(c.radius))> {
  return {convert(c.center, f), f(c.radius)};
}
template <class T, class F>
auto convert(const BasicBox<T>& b, F f) -> BasicBox<decltype(f(b.min.x))> {
  return {convert(b.min, f), convert(b.max, f)};
}
template <class T, class F>
auto convert(const BasicCapsule<T>& k, F f) -> BasicCapsule<decltype(f(k.radius))> {
  return {convert(k.a, f), convert(k.b, f), f(k.radius)};
}
template <class T, class F>
auto convert(const BasicOutline<T>& o, F f) -> BasicOutline<decltype(f(o.box.min.x))> {
  return {convert(o.box, f)};
}

template <template <class> class Shape>
const Shape<double>& widen(const Shape<double>& shape) {
  return shape;
}
template <template <class> class Shape>
Shape<double> widen(const Shape<float>& shape) {
  return convert(shape, [](float value) { return widen(value); });
}

}  // namespace nearhit::detail

// Points as vectors, over any number type.
#pragma once

#include <nearhit/shapes.hpp>

namespace nearhit::textbook {

template <class T>
BasicPoint<T> operator-(const BasicPoint<T>& p, const BasicPoint<T>& q) {
  return {p.x - q.x, p.y - q.y};
}

template <class T>
T dot(const BasicPoint<T>& v, const BasicPoint<T>& w) {
  return v.x * w.x + v.y * w.y;
}

template <class T>
T cross(const BasicPoint<T>& v, const BasicPoint<T>& w) {
  return v.x * w.y - v.y * w.x;
}

}  // namespace nearhit::textbook

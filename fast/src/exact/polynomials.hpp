// The polynomials behind the predicates, each written once over an exact number type.
#pragma once

#include "../numeric/binary.hpp"

namespace nearhit::detail {

template <class N>
struct Vector {
  N x, y;
};
template <class N>
constexpr Vector<N> operator+(const Vector<N>& u, const Vector<N>& v) {
  return {u.x + v.x, u.y + v.y};
}
template <class N>
constexpr Vector<N> operator-(const Vector<N>& u, const Vector<N>& v) {
  return {u.x - v.x, u.y - v.y};
}
template <class N>
constexpr auto dot(const Vector<N>& u, const Vector<N>& v) {
  return u.x * v.x + u.y * v.y;
}
template <class N>
constexpr auto cross(const Vector<N>& u, const Vector<N>& v) {
  return u.x * v.y - u.y * v.x;
}

inline constexpr auto kCross = [](const auto& u, const auto& v) { return cross(u, v); };

inline constexpr auto kPointExcess = [](const auto& w, const auto& reach) {
  return dot(w, w) - reach * reach;
};

/// |d|^2 times: the squared distance from w to the line along d, less the squared reach.
inline constexpr auto kLineExcess = [](const auto& d, const auto& w, const auto& reach) {
  const auto across = cross(d, w);
  return across * across - reach * reach * dot(d, d);
};

/// Whether p is within reach of q.
template <class N>
bool is_near(const N& reach, const Vector<N>& p, const Vector<N>& q) {
  return sign(kPointExcess(p - q, reach)) <= 0;
}

/// Whether p is within reach of the segment from a to b.
template <class N>
bool is_near(const N& reach, const Vector<N>& p, const Vector<N>& a, const Vector<N>& b) {
  const Vector<N> d = b - a;
  const Vector<N> w = p - a;
  const auto along = dot(w, d);
  if (sign(along) <= 0) return is_near(reach, p, a);
  if (sign(along - dot(d, d)) >= 0) return is_near(reach, p, b);
  return sign(kLineExcess(d, w, reach)) <= 0;
}

}  // namespace nearhit::detail

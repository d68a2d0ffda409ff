// Two numbers at a time, each as the sum of two doubles, for about 104 bits.
//
// A result is within 2^-100 of the magnitude of its operands, or of their product or quotient,
// apart from underflow, which adds a few times 2^-1074. An operand past 2^995 may give NaN. The sum
// is Knuth's and the product Dekker's, so no fused multiply-add is needed, but the default mode is.
#pragma once

#include "../numeric/double2.hpp"

namespace nearhit::detail::simd {

struct Twofold {
  Double2 high;
  Double2 low{0.0};
};

inline Twofold exact_difference(Double2 a, Double2 b) {
  const Double2 high = a - b;
  const Double2 taken = a - high;
  return {high, (a - (high + taken)) + (taken - b)};
}

/// Each factor is split into halves of 26 bits, whose products do not round.
inline Twofold exact_product(Double2 a, Double2 b) {
  const auto halves = [](Double2 whole) {
    const Double2 shifted = whole * Double2(0x1p27 + 1);
    const Double2 high = shifted - (shifted - whole);
    return Twofold{high, whole - high};
  };
  const auto [a_high, a_low] = halves(a);
  const auto [b_high, b_low] = halves(b);
  return {a * b, a_high * b_high - a * b + a_high * b_low + a_low * b_high + a_low * b_low};
}

inline Twofold swapped(const Twofold& v) { return {swapped(v.high), swapped(v.low)}; }
inline Twofold pack(const Twofold& a, const Twofold& b) {
  return {pack(a.high, b.high), pack(a.low, b.low)};
}

/// After a cancellation the low part may be large, so it is carried into the high one.
inline Twofold operator-(const Twofold& a, const Twofold& b) {
  const auto [high, low] = exact_difference(a.high, b.high);
  const Double2 rest = low + (a.low - b.low);
  return {high + rest, rest - ((high + rest) - high)};
}
inline Twofold operator+(const Twofold& a, const Twofold& b) {
  return a - Twofold{-b.high, -b.low};
}

inline Twofold operator*(const Twofold& a, const Twofold& b) {
  const auto [high, low] = exact_product(a.high, b.high);
  return {high, low + (a.high * b.low + a.low * b.high)};
}

/// Of two vectors with x and y in the lanes. It fills both.
inline Twofold dot(const Twofold& u, const Twofold& v) {
  const Twofold terms = u * v;
  return terms + swapped(terms);
}

/// `a` must be positive.
inline Twofold sqrt(const Twofold& a) {
  const Double2 root = sqrt(a.high);
  const auto [high, low] = exact_product(root, root);
  return {root, (a.high - high - low + a.low) / (root + root)};
}

inline Double2 rounded_quotient(const Twofold& a, const Twofold& b) {
  const Double2 guess = a.high / b.high;
  const auto [high, low] = exact_product(guess, b.high);
  return guess + (a.high - high - low + (a.low - guess * b.low)) / b.high;
}

}  // namespace nearhit::detail::simd

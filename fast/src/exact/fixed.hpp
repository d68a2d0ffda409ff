// Fixed point: a query's numbers as whole numbers of one unit, with 61 bits for the largest. That
// is eight more than a double has, so most near ties fit without loss. It works in any mode.
#pragma once

#include <array>
#include <cstdint>

#include "../numeric/binary.hpp"
#include "../numeric/double2.hpp"

namespace nearhit::detail {

/// A sum of products of `Degree` inputs, in 64 bits for each degree.
///
/// With inputs below B = 2^61, a difference is below 2B, and a reach with its slack below 3.1B,
/// which is under 2^63. A dot or cross product is below 8B^2 and the squared reach below 10B^2, so
/// the difference of two of those is under 2^127, and their product under 2^251.
template <int Degree>
struct Fixed;

template <>
struct Fixed<1> {
  std::int64_t value;
};
template <>
struct Fixed<2> {
  Int128 value;
};
template <>
struct Fixed<4> {
  Int128 high;
  Unsigned128 low;
};

template <int Degree>
Fixed<Degree> operator+(Fixed<Degree> a, Fixed<Degree> b) {
  return {a.value + b.value};
}
template <int Degree>
Fixed<Degree> operator-(Fixed<Degree> a, Fixed<Degree> b) {
  return {a.value - b.value};
}
inline Fixed<4> operator-(Fixed<4> a, Fixed<4> b) {
  return {a.high - b.high - (a.low < b.low ? 1 : 0), a.low - b.low};
}

inline Fixed<2> operator*(Fixed<1> a, Fixed<1> b) { return {Int128{a.value} * b.value}; }

/// The factors must not differ in sign. Their high halves are below 2^62, so `middle` fits.
inline Fixed<4> operator*(Fixed<2> a, Fixed<2> b) {
  const auto halves = [](Int128 value) {
    const Int128 negative = value >> 127;
    const Int128 size = (value ^ negative) - negative;
    return std::array{static_cast<std::uint64_t>(size), static_cast<std::uint64_t>(size >> 64)};
  };
  const auto [a_low, a_high] = halves(a.value);
  const auto [b_low, b_high] = halves(b.value);
  const Unsigned128 low = Unsigned128{a_low} * b_low;
  const Unsigned128 middle =
      Unsigned128{a_low} * b_high + Unsigned128{a_high} * b_low + (low >> 64U);
  return {static_cast<Int128>(Unsigned128{a_high} * b_high + (middle >> 64U)),
          middle << 64U | static_cast<std::uint64_t>(low)};
}

inline int sign(Fixed<2> n) { return sign(n.value); }
inline int sign(Fixed<4> n) { return sign(n.high | (n.low != 0 ? 1 : 0)); }

/// The unit that some finite numbers share.
class FixedUnit {
 public:
  /// With `top` the binade of the largest, the unit is 2^-60 top. A number of 2^52 units or more is
  /// whole. A smaller one is whole if adding 2^52 units and taking them away again leaves its bits.
  template <class... Pairs>
  explicit FixedUnit(const Pairs&... pairs) {
    using namespace simd;
    Double2 top(0x1p-900);  // so that the unit is normal, and a subnormal is less than one
    ((top = max(abs(pairs), top)), ...);
    top = binade(greater_lane(top));
    inverse_ = quotient_of_powers(Double2(0x1p60), top);
    const Double2 whole = top * Double2(0x1p-8);
    const auto stray = [whole](Double2 size) {
      return both(whole > size, bits(differing_bits((size + whole) - whole, size)));
    };
    is_exact_ = all(no_bits(abs(from_bits((stray(abs(pairs)) | ...)))));
  }

  /// Whether each of those numbers is a whole number of units.
  [[nodiscard]] bool is_exact() const { return is_exact_; }

  /// Cut towards zero, which loses less than a unit. The product rounds only if it underflows.
  Fixed<1> operator()(double value) const {
    return {static_cast<std::int64_t>(value * inverse_.lanes[0])};
  }

 private:
  simd::Double2 inverse_;
  bool is_exact_;
};

}  // namespace nearhit::detail

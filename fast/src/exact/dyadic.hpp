// Exact +, - and * on doubles over their whole exponent range, with no allocation.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "../numeric/binary.hpp"
#include "wide.hpp"

namespace nearhit::detail {

/// A sum of products of `Degree` doubles, as an integer multiple of 2^(-1074 Degree) in base 2^60.
///
/// Digits are signed, in [-2^59, 2^59), and only the nonzero ones are kept. So 2^1000 - 2^-1000 has
/// two digits and not 34, and the cost follows the number of terms, not the spread of exponents.
template <int Degree>
class Dyadic {
 public:
  /// A double spans 2098 bits and 36 digits hold 2160, which leaves room for 2^60 terms.
  static constexpr int kPlaces = 36 * Degree;
  static constexpr int kDigitBits = 60;

  explicit Dyadic(double value) requires(Degree == 1) {
    const Binary binary = take_apart(value);
    const int place = binary.exponent / kDigitBits;
    append(place + 1, append(place, Int128{binary.mantissa} << (binary.exponent % kDigitBits)));
  }

  /// The top digit outweighs all the others.
  friend int sign(const Dyadic& n) {
    if (n.count_ == 0) return 0;
    return n.digits_[n.count_ - 1] > 0 ? 1 : -1;
  }

  /// The top digit may be 1 and the next take half of that away, so it takes three to fill a Wide.
  [[nodiscard]] Wide to_wide() const {
    Wide value;
    for (int i = std::max(count_ - 3, 0); i < count_; ++i) {
      value = value + Wide(digits_[i], places_[i] * kDigitBits - 1074 * Degree);
    }
    return value;
  }

  friend Dyadic operator+(const Dyadic& a, const Dyadic& b) { return sum(a, b, 1); }
  friend Dyadic operator-(const Dyadic& a, const Dyadic& b) { return sum(a, b, -1); }

  /// A column sums at most 72 products of at most 2^118 each, so it fits in 128 bits.
  template <int Other>
  requires(Degree <= 2) Dyadic<Degree + Other>
  operator*(const Dyadic<Other>& other) const {
    Dyadic<Degree + Other> product;
    if (count_ == 0 || other.count_ == 0) return product;
    const int low = places_[0] + other.places_[0];
    const int high = places_[count_ - 1] + other.places_[other.count_ - 1];
    std::array<Int128, Dyadic<Degree + Other>::kPlaces> columns;
    std::fill(&columns[low], &columns[high] + 1, 0);
    for (int i = 0; i < count_; ++i) {
      for (int j = 0; j < other.count_; ++j) {
        columns[places_[i] + other.places_[j]] += Int128{digits_[i]} * other.digits_[j];
      }
    }
    Int128 carry = 0;
    for (int place = low; place <= high; ++place) {
      carry += columns[place];
      if (carry != 0) carry = product.append(place, carry);
    }
    for (int place = high + 1; carry != 0; ++place) carry = product.append(place, carry);
    return product;
  }

 private:
  template <int>
  friend class Dyadic;

  // Not `= default`, which would let callers zero the arrays.
  Dyadic() {}  // NOLINT(modernize-use-equals-default)

  /// Takes the lowest digit of `value` as the new top digit, and returns the carry.
  template <class Int>
  Int append(int place, Int value) {
    constexpr int kSpare = 64 - kDigitBits;
    const std::int64_t digit = (static_cast<std::int64_t>(value) << kSpare) >> kSpare;
    if (digit != 0) {
      digits_[count_] = digit;
      places_[count_++] = static_cast<std::int16_t>(place);
    }
    return (value - digit) >> kDigitBits;
  }

  [[nodiscard]] int place_at(int i) const { return i < count_ ? places_[i] : kPlaces; }

  static Dyadic sum(const Dyadic& a, const Dyadic& b, std::int64_t sign_of_b) {
    Dyadic result;
    std::int64_t carry = 0;
    for (int i = 0, j = 0, place = 0; carry != 0 || i < a.count_ || j < b.count_; ++place) {
      if (carry == 0) place = std::min(a.place_at(i), b.place_at(j));
      if (a.place_at(i) == place) carry += a.digits_[i++];
      if (b.place_at(j) == place) carry += sign_of_b * b.digits_[j++];
      carry = result.append(place, carry);
    }
    return result;
  }

  int count_ = 0;
  std::array<std::int16_t, kPlaces> places_;  // ascending
  std::array<std::int64_t, kPlaces> digits_;
};

}  // namespace nearhit::detail

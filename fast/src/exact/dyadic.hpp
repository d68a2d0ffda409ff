// Exact +, - and * on doubles over their whole exponent range.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <type_traits>
#include <vector>

#include "../numeric/binary.hpp"
#include "wide.hpp"

namespace nearhit::detail {

struct Digit {
  std::int64_t value;
  int place;
};

/// Two arrays, which are quicker to index than one of pairs.
template <int Size>
struct StackDigits {
  Digit operator[](int i) const { return {values[i], places[i]}; }
  void append(int i, Digit digit) {
    values[i] = digit.value;
    places[i] = static_cast<std::int16_t>(digit.place);
  }
  void reserve(int /*count*/) {}

  std::array<std::int16_t, Size> places;
  std::array<std::int64_t, Size> values;
};

struct HeapDigits : std::vector<Digit> {
  void append(int /*i*/, Digit digit) { push_back(digit); }
};

/// The degree of a number whose terms differ in degree, and may have up to 27 factors.
inline constexpr int kAnyDegree = 0;

/// A sum of products of `Degree` doubles, in base 2^60. It is on the stack, and its place 0 stands
/// for 2^(-1074 Degree). Under kAnyDegree it is on the heap, and place 0 stands for 1.
///
/// Digits are signed, in [-2^59, 2^59), and only the nonzero ones are kept. So 2^1000 - 2^-1000 has
/// two digits and not 34, and the cost follows the number of terms, not the spread of exponents.
template <int Degree>
class Dyadic {
 public:
  static constexpr bool kOnHeap = Degree == kAnyDegree;
  /// A double spans 2098 bits and 36 digits hold 2160, which leaves room for 2^60 terms.
  static constexpr int kPlaces = 36 * (kOnHeap ? 27 : Degree);
  static constexpr int kDigitBits = 60;

  // Zero. Not `= default`, which would let callers fill the array with zeros.
  Dyadic() {}  // NOLINT(modernize-use-equals-default)

  explicit Dyadic(double value) requires(Degree <= 1) {
    constexpr int kPlacesBelowOne = kOnHeap ? 18 : 0;
    digits_.reserve(2);
    const Binary binary = take_apart(value);
    const int exponent = binary.exponent + (kOnHeap ? kPlacesBelowOne * kDigitBits - 1074 : 0);
    const int place = exponent / kDigitBits - kPlacesBelowOne;
    append(place + 1, append(place, Int128{binary.mantissa} << (exponent % kDigitBits)));
  }

  /// The top digit outweighs all the others.
  friend int sign(const Dyadic& n) {
    if (n.count_ == 0) return 0;
    return n.digits_[n.count_ - 1].value > 0 ? 1 : -1;
  }

  /// The top digit may be 1 and the next take half of that away, so it takes three to fill a Wide.
  [[nodiscard]] Wide to_wide() const {
    Wide value;
    for (int i = std::max(count_ - 3, 0); i < count_; ++i) {
      value = value + Wide(digits_[i].value, digits_[i].place * kDigitBits - 1074 * Degree);
    }
    return value;
  }

  friend Dyadic operator+(const Dyadic& a, const Dyadic& b) { return sum(a, b, 1); }
  friend Dyadic operator-(const Dyadic& a, const Dyadic& b) { return sum(a, b, -1); }
  friend Dyadic operator-(const Dyadic& a) { return sum({}, a, -1); }

  /// A column sums fewer than 2^9 products of at most 2^118 each, so it fits in 128 bits.
  template <int Other>
  requires(Degree <= 2 && kOnHeap == Dyadic<Other>::kOnHeap) Dyadic<Degree + Other>
  operator*(const Dyadic<Other>& other) const {
    Dyadic<Degree + Other> product;
    if (count_ == 0 || other.count_ == 0) return product;
    const int low = digits_[0].place + other.digits_[0].place;
    const int high = digits_[count_ - 1].place + other.digits_[other.count_ - 1].place;
    std::array<Int128, Dyadic<Degree + Other>::kPlaces> columns;
    const int base = kOnHeap ? low : 0;  // the place of column 0
    std::fill(&columns[low - base], &columns[high - base] + 1, 0);
    for (int i = 0; i < count_; ++i) {
      const Digit own = digits_[i];
      for (int j = 0; j < other.count_; ++j) {
        const auto [value, place] = other.digits_[j];
        columns[own.place + place - base] += Int128{own.value} * value;
      }
    }
    product.digits_.reserve(high - low + 2);
    Int128 carry = 0;
    for (int place = low; place <= high; ++place) {
      carry += columns[place - base];
      if (carry != 0) carry = product.append(place, carry);
    }
    for (int place = high + 1; carry != 0; ++place) carry = product.append(place, carry);
    return product;
  }

 private:
  template <int>
  friend class Dyadic;

  /// Takes the lowest digit of `value` as the new top digit, and returns the carry.
  template <class Int>
  Int append(int place, Int value) {
    constexpr int kSpare = 64 - kDigitBits;
    const std::int64_t digit = (static_cast<std::int64_t>(value) << kSpare) >> kSpare;
    if (digit != 0) digits_.append(count_++, {digit, place});
    return (value - digit) >> kDigitBits;
  }

  [[nodiscard]] int place_at(int i) const { return i < count_ ? digits_[i].place : kPlaces; }

  static Dyadic sum(const Dyadic& a, const Dyadic& b, std::int64_t sign_of_b) {
    Dyadic result;
    result.digits_.reserve(a.count_ + b.count_ + 1);
    std::int64_t carry = 0;
    for (int i = 0, j = 0, place = 0; carry != 0 || i < a.count_ || j < b.count_; ++place) {
      if (carry == 0) place = std::min(a.place_at(i), b.place_at(j));
      if (a.place_at(i) == place) carry += a.digits_[i++].value;
      if (b.place_at(j) == place) carry += sign_of_b * b.digits_[j++].value;
      carry = result.append(place, carry);
    }
    return result;
  }

  int count_ = 0;
  std::conditional_t<kOnHeap, HeapDigits, StackDigits<kPlaces>> digits_;  // ascending
};

}  // namespace nearhit::detail

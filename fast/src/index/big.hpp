// Exact +, - and * on doubles, for products of any degree. Unlike a Dyadic, it allocates.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "../numeric/binary.hpp"

namespace nearhit::detail {

/// Digits are signed, in [-2^55, 2^55), so the top one outweighs all the others. A column of a
/// product then has room for 2^16 terms, and a double spans 40 digits.
class Big {
 public:
  Big() = default;

  explicit Big(double value) {
    const Binary binary = take_apart(value);
    const int exponent = binary.exponent + (kPlaceOfOne * kDigitBits - 1074);
    place_ = exponent / kDigitBits - kPlaceOfOne;
    finish(Int128{binary.mantissa} << (exponent % kDigitBits));
  }

  friend int sign(const Big& n) {
    if (n.digits_.empty()) return 0;
    return n.digits_.back() > 0 ? 1 : -1;
  }

  friend Big operator+(const Big& a, const Big& b) { return sum(a, b, 1); }
  friend Big operator-(const Big& a, const Big& b) { return sum(a, b, -1); }
  friend Big operator-(const Big& a) { return sum({}, a, -1); }

  friend Big operator*(const Big& a, const Big& b) {
    Big product;
    if (a.digits_.empty() || b.digits_.empty()) return product;
    product.place_ = a.place_ + b.place_;
    product.digits_.reserve(a.size() + b.size());
    Int128 carry = 0;
    for (int column = 0; column < a.size() + b.size() - 1; ++column) {
      for (int i = std::max(0, column - b.size() + 1); i <= std::min(column, a.size() - 1); ++i) {
        carry += Int128{a.digits_[i]} * b.digits_[column - i];
      }
      carry = product.append(carry);
    }
    product.finish(carry);
    return product;
  }

 private:
  static constexpr int kDigitBits = 56;
  static constexpr int kPlaceOfOne = 20;  // counted from the place of the least double

  [[nodiscard]] int size() const { return static_cast<int>(digits_.size()); }
  [[nodiscard]] std::int64_t digit_at(int place) const {
    return place >= place_ && place < place_ + size() ? digits_[place - place_] : 0;
  }

  /// Takes the lowest digit of `value` as the new top digit, and returns the carry.
  Int128 append(Int128 value) {
    constexpr int kSpare = 64 - kDigitBits;
    const std::int64_t digit = (static_cast<std::int64_t>(value) << kSpare) >> kSpare;
    if (digit == 0 && digits_.empty()) {
      ++place_;
    } else {
      digits_.push_back(digit);
    }
    return (value - digit) >> kDigitBits;
  }

  void finish(Int128 carry) {
    while (carry != 0) carry = append(carry);
    while (!digits_.empty() && digits_.back() == 0) digits_.pop_back();
  }

  static Big sum(const Big& a, const Big& b, std::int64_t sign_of_b) {
    if (b.digits_.empty()) return a;
    const Big& other = a.digits_.empty() ? b : a;
    const int low = std::min(other.place_, b.place_);
    const int high = std::max(other.place_ + other.size(), b.place_ + b.size());
    Big result;
    result.place_ = low;
    result.digits_.reserve(high - low + 1);
    Int128 carry = 0;
    for (int place = low; place < high; ++place) {
      carry = result.append(carry + a.digit_at(place) + Int128{sign_of_b} * b.digit_at(place));
    }
    result.finish(carry);
    return result;
  }

  int place_ = 0;  // of the first digit
  std::vector<std::int64_t> digits_;
};

}  // namespace nearhit::detail

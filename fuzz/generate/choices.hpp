// The source of every choice that the generator makes.
//
// Results must not depend on the compiler, so never draw twice in one expression, except inside
// braces, which fix the order. For the same reason the generator calls no libm function that
// rounds.
#pragma once

#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <span>

#include "system/hash.hpp"

namespace nearhit::kit {

/// A tape of words from RapidCheck or libFuzzer, and after it a stream from a seed.
class Choices {
 public:
  explicit Choices(std::uint64_t seed, std::span<const std::uint64_t> tape = {})
      : state_(seed), tape_(tape) {}

  std::uint64_t word() {
    if (used_ < tape_.size()) return tape_[used_++];
    return mix(state_ += 0x9E3779B97F4A7C15U);
  }

  std::size_t below(std::size_t count) { return word() % count; }
  bool one_in(std::size_t count) { return below(count) == count - 1; }
  /// From low to high, both included.
  int integer(int low, int high) { return low + static_cast<int>(below(high - low + 1)); }
  double sign() { return one_in(2) ? -1 : 1; }
  /// From 0 up to 1.
  double fraction() { return std::ldexp(static_cast<double>(word() >> 11U), -53); }

  template <class T>
  T among(std::initializer_list<T> options) {
    return options.begin()[below(options.size())];
  }

 private:
  std::uint64_t state_;
  std::span<const std::uint64_t> tape_;
  std::size_t used_ = 0;
};

}  // namespace nearhit::kit

// Many exact tests at once. Link nearhit::bulk, from find_package(nearhit COMPONENTS bulk).
//
// Every result is exact, as in <nearhit/nearhit.hpp>, and is the same on any number of threads.
// `threads` is the most to use, and 0 means one for each core.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>

#include <nearhit/collides.hpp>
#include <nearhit/detail/operand.hpp>

namespace nearhit::bulk {

/// Thrown for an invalid shape or distance, or for ranges of unequal length.
struct InvalidInput : std::invalid_argument {
  InvalidInput(const std::string& message, std::size_t place)
      : std::invalid_argument(message), index(place) {}
  /// The lowest index that is invalid, or that one of the ranges lacks.
  std::size_t index;
};

/// Sets hits[i] to within(a[i], b[i], r[i]), as 1 or 0.
///
/// Each of a, b and r is either a range as long as `hits`, or one value that stands for all. A
/// range of r must be contiguous. One of shapes is copied, unless it is, and of one fixed size.
/// After a throw, the contents of `hits` are unspecified.
template <detail::ShapeOrRange A, detail::ShapeOrRange B, detail::Distances R>
void within(const A& a, const B& b, const R& r, std::span<std::uint8_t> hits,
            unsigned threads = 0) {
  if constexpr (std::is_arithmetic_v<R> && !detail::Real<R>) {
    bulk::within(a, b, static_cast<double>(r), hits, threads);
  } else {
    detail::run_batch(detail::ShapeOperand<A>(a), detail::ShapeOperand<B>(b), detail::operand(r),
                      hits, threads);
  }
}

/// Sets hits[i] to collides(a[i], b[i]), in the same way.
template <detail::ShapeOrRange A, detail::ShapeOrRange B>
void collides(const A& a, const B& b, std::span<std::uint8_t> hits, unsigned threads = 0) {
  bulk::within(a, b, 0.0, hits, threads);
}

}  // namespace nearhit::bulk

// The sides of eight vertices from eight edges, all at once and with no branch, in short integers.
//
// Moving both shapes and scaling an axis changes no side, so each vertex is first rounded to a grid
// of at most 32,740 cells each way. That moves it by at most half a cell along each axis, and the
// rounding of one difference. Moving three points along one axis changes their cross product by at
// most the spread of the moves times their range on the other, so the error is under 2^16. The rest
// is exact. It needs the default floating-point mode.
#pragma once

#include <array>
#include <cstdint>

#include "../numeric/float4.hpp"
#include "error_bounds.hpp"

namespace nearhit::detail::simd {

/// Four points, each with x in the low half of a lane and y in the high half.
using Cells [[gnu::vector_size(16)]] = std::int32_t;
using Shorts [[gnu::vector_size(16)]] = std::int16_t;
using Words [[gnu::vector_size(16)]] = std::uint32_t;

/// Bit 8j + i is set if vertex j is surely on that side of edge i.
struct SideMatrix {
  std::uint64_t left = 0, right = 0;
};

#ifdef __SSE2__
inline Cells to_cells(Float4 a, Float4 b) {
  return std::bit_cast<Cells>(
      _mm_packs_epi32(std::bit_cast<__m128i>(a), std::bit_cast<__m128i>(b)));
}
inline Cells dot(Cells a, Cells b) {
  return std::bit_cast<Cells>(_mm_madd_epi16(std::bit_cast<__m128i>(a), std::bit_cast<__m128i>(b)));
}
/// Which of sixteen numbers are positive, and which negative. Packing saturates, so signs stay.
inline SideMatrix signs_of(const std::array<Cells, 4>& numbers) {
  const auto [a, b, c, d] = std::bit_cast<std::array<Mask, 4>>(numbers);
  const auto two = [](Mask p, Mask q) {
    return _mm_packs_epi32(std::bit_cast<__m128i>(p), std::bit_cast<__m128i>(q));
  };
  const __m128i bytes = _mm_packs_epi16(two(a, b), two(c, d));
  return {static_cast<unsigned>(_mm_movemask_epi8(_mm_cmpgt_epi8(bytes, _mm_setzero_si128()))),
          static_cast<unsigned>(_mm_movemask_epi8(bytes))};
}
#else
inline Cells to_cells(Float4 a, Float4 b) {
  return std::bit_cast<Cells>(picked<0, 2, 0, 2>(a, b)) |
         std::bit_cast<Cells>(picked<1, 3, 1, 3>(a, b)) << 16;
}
inline Cells dot(Cells a, Cells b) {
  const auto low = [](Cells v) { return ((v & 0xFFFF) ^ 0x8000) - 0x8000; };
  return low(a) * low(b) + (a >> 16) * (b >> 16);
}
inline SideMatrix signs_of(const std::array<Cells, 4>& numbers) {
  return {lane_bits({-numbers[0], -numbers[1], -numbers[2], -numbers[3]}), lane_bits(numbers)};
}
#endif

/// Eight vertices, in two halves.
using CellRing = std::array<Cells, 2>;

/// `low` and `extent` are those of a box around both shapes, and the extent is below kLargestSize.
/// The doubles after `shift` are one cell apart, so the low bits of a sum count cells. If `shift`
/// overflows, every cell on that axis is 0, which leaves every side in doubt.
inline CellRing in_cells(const std::array<Double2, 8>& vertices, Double2 low, Double2 extent) {
  const Double2 top = binade(max(extent * Double2(kCellMargin), Double2(1 / kLargestSize)));
  const Double2 shift = top * Double2(0x1p38);
  const auto two = [&](std::size_t i) {
    return picked<0, 2, 0, 2>(std::bit_cast<Float4>(vertices[i] - low + shift),
                              std::bit_cast<Float4>(vertices[i + 1] - low + shift));
  };
  return {to_cells(two(0), two(2)), to_cells(two(4), two(6))};
}

/// Edge i runs from vertex i of `from` to the next, and the last one back to the first. A cross
/// product is below 2^30 in magnitude, and a dot product below 2^31 - 2^20, so nothing overflows.
inline SideMatrix sides(const CellRing& from, const CellRing& vertices) {
  constexpr auto kBand = static_cast<int>(kSideError);
  static_assert(std::has_single_bit(kBand + 0U));
  const auto normals = [](Cells own, Cells other) {
    const auto next = shifted(std::bit_cast<Float4>(own), std::bit_cast<Float4>(other));
    const auto d = std::bit_cast<Words>(std::bit_cast<Shorts>(next) - std::bit_cast<Shorts>(own));
    return std::bit_cast<Cells>((-(d >> 16U) & 0xFFFFU) | d << 16U);
  };
  const std::array normal{normals(from[0], from[1]), normals(from[1], from[0])};
  const std::array lower{dot(normal[0], from[0]) - kBand, dot(normal[1], from[1]) - kBand};
  // Zero where -kBand <= cross < kBand.
  const auto bands = [&](Float4 vertex, int half) {
    return (dot(normal[half], std::bit_cast<Cells>(vertex)) - lower[half]) >>
           std::bit_width(kBand + 0U);
  };
  SideMatrix matrix;
  const auto add = [&](int j, Float4 p, Float4 q) {
    const SideMatrix two = signs_of({bands(p, 0), bands(p, 1), bands(q, 0), bands(q, 1)});
    matrix.left |= two.left << 8 * j;
    matrix.right |= two.right << 8 * j;
  };
#pragma GCC unroll 2
  for (int half = 0; half < 2; ++half) {
    const auto four = std::bit_cast<Float4>(vertices[half]);
    add(4 * half, picked<0, 0, 0, 0>(four, four), picked<1, 1, 1, 1>(four, four));
    add(4 * half + 2, picked<2, 2, 2, 2>(four, four), picked<3, 3, 3, 3>(four, four));
  }
  return matrix;
}

/// Swaps bits 8j + i and 8i + j, in blocks of 1, 2 and 4.
inline std::uint64_t transposed(std::uint64_t matrix) {
  const auto swap = [&](std::uint64_t block, unsigned shift) {
    const std::uint64_t differing = (matrix ^ matrix >> shift) & block;
    matrix ^= differing | differing << shift;
  };
  swap(0x00AA00AA00AA00AA, 7);
  swap(0x0000CCCC0000CCCC, 14);
  swap(0x00000000F0F0F0F0, 28);
  return matrix;
}

}  // namespace nearhit::detail::simd

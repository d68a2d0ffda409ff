// Four floats in one register, for the filters of small shapes and the wide nodes of the index.
#pragma once

#include <array>
#include <cstdint>

#include "double2.hpp"

namespace nearhit::detail::simd {

using Float4 [[gnu::vector_size(16)]] = float;
using FloatMask = decltype(Float4{} > Float4{});

// min and max give their second argument if the first is NaN. lane_bits has a bit for each lane's
// sign.
#ifdef __SSE2__
inline Float4 to_floats(Double2 a, Double2 b) {
  return _mm_movelh_ps(_mm_cvtpd_ps(a.lanes), _mm_cvtpd_ps(b.lanes));
}
template <int I, int J, int K, int L>
Float4 picked(Float4 a, Float4 b) {
  return _mm_shuffle_ps(a, b, _MM_SHUFFLE(L, K, J, I));
}
inline Float4 min(Float4 a, Float4 b) { return _mm_min_ps(a, b); }
inline Float4 max(Float4 a, Float4 b) { return _mm_max_ps(a, b); }
inline unsigned lane_bits(FloatMask mask) { return _mm_movemask_ps(std::bit_cast<Float4>(mask)); }
inline std::uint64_t lane_bits(const std::array<FloatMask, 4>& masks) {
  const auto two = [&](int i) {
    return _mm_packs_epi32(std::bit_cast<__m128i>(masks[i]), std::bit_cast<__m128i>(masks[i + 1]));
  };
  return static_cast<unsigned>(_mm_movemask_epi8(_mm_packs_epi16(two(0), two(2))));
}
#else
inline Float4 to_floats(Double2 a, Double2 b) {
  return Float4{static_cast<float>(a.lanes[0]), static_cast<float>(a.lanes[1]),
                static_cast<float>(b.lanes[0]), static_cast<float>(b.lanes[1])};
}
template <int I, int J, int K, int L>
Float4 picked(Float4 a, Float4 b) {
  return Float4{a[I], a[J], b[K], b[L]};
}
inline Float4 min(Float4 a, Float4 b) { return a < b ? a : b; }
inline Float4 max(Float4 a, Float4 b) { return a > b ? a : b; }
inline std::uint64_t lane_bits(const std::array<FloatMask, 4>& masks) {
  FloatMask each{};
  for (int i = 0; i < 4; ++i) each |= (masks[i] >> 31) & FloatMask{1, 2, 4, 8} << 4 * i;
  return static_cast<unsigned>(each[0] | each[1] | each[2] | each[3]);
}
inline unsigned lane_bits(FloatMask mask) { return lane_bits(std::array<FloatMask, 4>{mask}); }
#endif

inline FloatMask bits(Float4 a) { return std::bit_cast<FloatMask>(a); }
inline Float4 abs(Float4 a) { return std::bit_cast<Float4>(bits(a) & 0x7FFFFFFF); }

/// The last three lanes of `own`, and the first of `other`.
inline Float4 shifted(Float4 own, Float4 other) {
  return picked<1, 2, 0, 2>(own, picked<3, 3, 0, 0>(own, other));
}

}  // namespace nearhit::detail::simd

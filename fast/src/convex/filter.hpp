// The filter in front of the exact casts and pushes. It answers only where the sum's bounds make
// hit or miss sure, and where its numbers keep the calls' promises.
#pragma once

#include <nearhit/cast.hpp>
#include <optional>

#include "../numeric/vectors.hpp"

namespace nearhit::detail {

/// A cast in doubles, whose t is good enough for the precision that was asked.
struct QuickCast {
  bool hit;
  double t;
  Point normal;
  /// The fraction of the move that is clear after rounding. On a miss it is 1, or 0 if only the
  /// exact test can tell.
  double stop;
};

/// Of `a`, moved by t * move for t up to 1 if it ends. Both shapes must be bounded.
template <class T>
std::optional<QuickCast> filtered_cast(const BasicShapeRef<T>& a, Point move, bool ends,
                                       const BasicShapeRef<T>& b) noexcept;

struct QuickPush {
  Point normal;
  double depth;  // negative on a miss, and zero exactly when they only touch
};

template <class T>
std::optional<QuickPush> filtered_push(const BasicShapeRef<T>& a,
                                       const BasicShapeRef<T>& b) noexcept;

}  // namespace nearhit::detail

// The vector loops, for the best instruction set that the processor has.
#pragma once

#include <nearhit/detail/operand.hpp>

namespace nearhit::detail {

/// Doubles, `stride` apart from one value to the next. A stride of 0 repeats one value.
struct Column {
  const double* data;
  std::size_t stride;
};

struct Columns {
  Column a, b, r;
  std::uint8_t* hits;
  std::size_t size;
};

/// Fills in the hits, up to the first invalid input. Returns its index, or the size. Both kinds
/// must be simple.
std::size_t run_kernel(Kind a, Kind b, const Columns& batch);

/// Exactly, also under flush-to-zero.
void widen_all(const float* from, std::size_t count, double* to);

}  // namespace nearhit::detail

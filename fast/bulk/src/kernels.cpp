#include "kernels.hpp"

#include <array>
#include <bit>
#include <cstring>
#include <limits>

#include "filter/error_bounds.hpp"
#include "numeric/binary.hpp"
#include "shapes/cores.hpp"

// Under -march=native on such a processor, Highway 1.0.3 stops with an error unless it is asked.
#if defined(__AVX512VBMI2__) && !defined(HWY_WANT_AVX3_DL)
#define HWY_WANT_AVX3_DL
#endif

// Highway compiles this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nearhit::detail::HWY_NAMESPACE {

#include "lanes.hpp"
// The formula needs the lane type first.
#include "filter/formula.hpp"
#include "filter/grid.hpp"

template <SimpleShape S>
S shape_at(const Column& column, std::size_t i) {
  S shape;
  std::memcpy(&shape, column.data + i * column.stride, sizeof shape);
  return shape;
}

/// The single test. False if the input is invalid.
template <class A, class B>
HWY_NOINLINE bool test_one(const Columns& batch, std::size_t i) {
  const auto a = shape_at<A>(batch.a, i);
  const auto b = shape_at<B>(batch.b, i);
  const double r = batch.r.data[i * batch.r.stride];
  batch.hits[i] = (is_zero(r) ? collides(a, b) : within(a, b, r)) ? 1 : 0;
  return batch.hits[i] == 1 || (is_valid(a) && is_valid(b) && is_valid(r));
}

template <class Part>
inline constexpr std::size_t kNumbersIn = sizeof(Part) / sizeof(Vector);

template <class... Parts>
auto numbers_of(const Parts&... parts) {
  std::array<Lanes, (kNumbersIn<Parts> + ...)> numbers;
  Lanes* next = numbers.data();
  ((std::memcpy(static_cast<void*>(next), &parts, sizeof parts), next += kNumbersIn<Parts>), ...);
  return numbers;
}

/// The filter, and the grid if that leaves a lane open. Lane i is bit i of each result.
template <class A, class B, class... R>
std::array<unsigned, 2> open_and_hit(const A& a, const B& b, const R&... r) {
  constexpr unsigned kAll = (1U << kWidth) - 1;
  const Triage<Lanes> quick = triage(a, b, r...);
  unsigned open = ~bits_of(quick.decided) & kAll;
  unsigned hit = bits_of(quick.hit);
  if constexpr (kOfDegreeTwo<A, B, R...>) {
    if (HWY_UNLIKELY(open != 0)) {
      const unsigned exact = open & bits_of(both(quick.valid, on_grid(numbers_of(a, b, r...))));
      hit = (hit & ~exact) | (bits_of(within_on_grid(a, b, r...)) & exact);
      open &= ~exact;
    }
  }
  return {open, hit};
}

/// The vector stages decide no invalid input, so only what they leave needs to be validated. `R` is
/// Lanes, or nothing if r is zero.
template <template <class> class A, template <class> class B, class... R>
HWY_FLATTEN std::size_t run(const Columns& batch) {
  static_assert(kWidth <= 8 && std::endian::native == std::endian::little);
  const auto [a, b, r, hits, size] = batch;
  std::size_t i = 0;
  for (; i + kWidth <= size; i += kWidth) {
    auto [open, hit] = open_and_hit(load<A<Lanes>>(a, i), load<B<Lanes>>(b, i), load<R>(r, i)...);
    const auto spread = [](std::uint64_t nibble) {
      return (nibble * 0x204081U) & 0x01010101U;
    };  // a byte for each bit
    const std::uint64_t bytes = spread(hit & 15U) | (spread(hit >> 4U) << 32U);
    std::memcpy(hits + i, &bytes, kWidth);
    for (; HWY_UNLIKELY(open != 0); open &= open - 1) {
      const std::size_t lane = i + std::countr_zero(open);
      if (!test_one<A<double>, B<double>>(batch, lane)) return lane;
    }
  }
  while (i < size && test_one<A<double>, B<double>>(batch, i)) ++i;
  return i;
}

/// Each unordered pair is compiled once.
template <template <class> class A, template <class> class B>
std::size_t run_in_order(const Columns& batch) {
  if constexpr (kKindOf<A<double>> <= kKindOf<B<double>>) {
    if constexpr (kByOrientations<A<double>, B<double>>) {
      if (batch.r.stride == 0 && is_zero(*batch.r.data)) return run<A, B>(batch);
    }
    return run<A, B, Lanes>(batch);
  } else {
    return run_in_order<B, A>({batch.b, batch.a, batch.r, batch.hits, batch.size});
  }
}

std::size_t dispatch(Kind a, Kind b, const Columns& batch) {
  using Kernel = std::size_t (*)(const Columns&);
#define NEARHIT_KERNEL(A, B) run_in_order<Basic##A, Basic##B>,
  static constexpr Kernel kKernels[] = {NEARHIT_SIMPLE_PAIRS(NEARHIT_KERNEL)};
#undef NEARHIT_KERNEL
  return kKernels[static_cast<int>(a) * kSimpleKinds + static_cast<int>(b)](batch);
}

void promote(const float* from, std::size_t count, double* to) {
  const volatile float least = std::numeric_limits<float>::denorm_min();
  const bool keeps_subnormals = std::bit_cast<std::uint64_t>(double{least}) != 0;
  std::size_t i = 0;
  for (; keeps_subnormals && i + kWidth <= count; i += kWidth) {
    hn::StoreU(
        hn::PromoteTo(kTag, hn::LoadU(hn::Rebind<float, hn::ScalableTag<double>>(), from + i)),
        kTag, to + i);
  }
  for (; i < count; ++i) to[i] = widened(from[i]);
}

}  // namespace nearhit::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nearhit::detail {

HWY_EXPORT(dispatch);
HWY_EXPORT(promote);

std::size_t run_kernel(Kind a, Kind b, const Columns& batch) {
  return HWY_DYNAMIC_DISPATCH(dispatch)(a, b, batch);
}

void widen_all(const float* from, std::size_t count, double* to) {
  HWY_DYNAMIC_DISPATCH(promote)(from, count, to);
}

}  // namespace nearhit::detail
#endif

// Checks a batch, and feeds it to the kernels in pieces.
#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_reduce.h>

#include <array>
#include <nearhit/bulk.hpp>

#include "kernels.hpp"
#include "threads.hpp"

namespace nearhit::detail {
namespace {

constexpr std::size_t kPiece = 256;        // so that widened floats stay in the nearest cache
constexpr std::size_t kShare = 1U << 14U;  // less work than this is not worth a thread
constexpr std::size_t kNone = SIZE_MAX;

constexpr std::size_t kMostNumbers = 2 * ShapeRef{}.fixed.size() + 1;
using Buffer = std::array<double, kPiece * kMostNumbers>;

Column column(const Operand& operand, std::size_t begin, std::size_t size, Buffer& buffer) {
  const std::size_t stride = operand.many ? operand.count : 0;
  if (!operand.floats) return {static_cast<const double*>(operand.data) + begin * stride, stride};
  widen_all(static_cast<const float*>(operand.data) + begin * stride,
            operand.many ? size * stride : operand.count, buffer.data());
  return {buffer.data(), stride};
}

ShapeRef view_at(Kind kind, const Column& column, std::size_t i) {
  const double* numbers = column.data + i * column.stride;
  ShapeRef shape{kind, {}};
  for (std::size_t k = 0; k < shape_info(kind).points; ++k, numbers += 2) {
    shape.fixed[k] = {numbers[0], numbers[1]};
  }
  if (shape_info(kind).round) shape.radius = *numbers;
  return shape;
}

/// Like run_kernel, for the pairs that have no vector loop.
std::size_t run_singly(Kind a, Kind b, const Batch& batch) {
  for (std::size_t i = 0; i < batch.size; ++i) {
    const ShapeRef first = view_at(a, batch.a, i);
    const ShapeRef second = view_at(b, batch.b, i);
    const double r = batch.r.data[i * batch.r.stride];
    batch.hits[i] = within(first, second, r) ? 1 : 0;
    if (batch.hits[i] == 0 && !(is_valid(first) && is_valid(second) && is_valid(r))) return i;
  }
  return batch.size;
}

/// Returns the first invalid index, or kNone.
std::size_t run_range(const std::array<Operand, 3>& operands, std::span<std::uint8_t> hits,
                      std::size_t begin, std::size_t end) {
  const auto& [a, b, r] = operands;
  const auto run = is_simple(*a.kind) && is_simple(*b.kind) ? run_kernel : run_singly;
  std::array<Buffer, 3> buffers;
  for (; begin < end; begin += kPiece) {
    const std::size_t size = std::min(kPiece, end - begin);
    const Batch batch{column(a, begin, size, buffers[0]), column(b, begin, size, buffers[1]),
                      column(r, begin, size, buffers[2]), &hits[begin], size};
    if (const std::size_t done = run(*a.kind, *b.kind, batch); done < size) return begin + done;
  }
  return kNone;
}

bool is_valid_at(const Operand& operand, std::size_t index) {
  Buffer buffer;
  const Column value = column(operand, index, 1, buffer);
  return operand.kind ? is_valid(view_at(*operand.kind, value, 0)) : is_valid(*value.data);
}

void refuse_if_invalid(const Operand& operand, const char* name, std::size_t index) {
  if (is_valid_at(operand, index)) return;
  throw bulk::InvalidInput(
      name + (operand.many ? '[' + std::to_string(index) + ']' : "") +
          (operand.kind
               ? " is invalid: it holds NaN, an infinity, a negative length or an inverted box"
               : " is invalid: it must be neither NaN nor negative"),
      index);
}

}  // namespace

void run_batch(const Operand& a, const Operand& b, const Operand& r, std::span<std::uint8_t> hits,
               unsigned threads) {
  const std::array operands{a, b, r};
  constexpr std::array kNames{"a", "b", "r"};
  for (std::size_t k = 0; k < operands.size(); ++k) {
    const Operand& operand = operands[k];
    if (!operand.many) refuse_if_invalid(operand, kNames[k], 0);
    if (!operand.many || operand.size == hits.size()) continue;
    throw bulk::InvalidInput(std::string(kNames[k]) + " has length " +
                                 std::to_string(operand.size) + ", but hits has length " +
                                 std::to_string(hits.size()),
                             std::min(operand.size, hits.size()));
  }
  const auto in_parallel = [&] {
    using Range = tbb::blocked_range<std::size_t>;
    return tbb::parallel_reduce(
        Range(0, hits.size(), kShare), kNone,
        [&](const Range& range, std::size_t first) {
          return std::min(first, run_range(operands, hits, range.begin(), range.end()));
        },
        [](std::size_t x, std::size_t y) { return std::min(x, y); });
  };
  const bool alone = threads == 1 || hits.size() < 2 * kShare;
  const std::size_t invalid =
      alone ? run_range(operands, hits, 0, hits.size()) : with_threads(threads, in_parallel);
  for (std::size_t k = 0; invalid != kNone && k < operands.size(); ++k)
    refuse_if_invalid(operands[k], kNames[k], invalid);
}

}  // namespace nearhit::detail

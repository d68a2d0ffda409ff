// Checks a batch, and feeds it to the kernels in pieces.
#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_reduce.h>

#include <array>
#include <nearhit/bulk.hpp>
#include <nearhit/detail/in_pieces.hpp>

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

/// Shape i of a column that starts at `begin`.
ShapeRef shape_at(const Operand& operand, const Column& column, std::size_t begin, std::size_t i) {
  if (operand.refs != nullptr) return operand.refs[operand.many ? begin + i : 0];
  return shape_from_numbers(*operand.kind, column.data + i * column.stride);
}

/// One ShapeRef of a fixed size becomes its numbers, so that it can take the vector loop.
Operand as_numbers(const Operand& operand, std::array<double, kMostNumbers>& numbers) {
  if (operand.refs == nullptr || operand.many || shape_info(operand.refs->kind).points == 0)
    return operand;
  unsigned count = 0;
  for (const auto [x, y] : operand.refs->points()) {
    numbers[count++] = x;
    numbers[count++] = y;
  }
  if (shape_info(operand.refs->kind).round) numbers[count++] = operand.refs->radius;
  return {numbers.data(), 1, false, operand.refs->kind, count, false};
}

/// Like run_kernel, for the pairs that have no vector loop.
std::size_t run_singly(const Operand& a, const Operand& b, const Columns& batch,
                       std::size_t begin) {
  ShapeRef first = shape_at(a, batch.a, begin, 0);
  ShapeRef second = shape_at(b, batch.b, begin, 0);
  for (std::size_t i = 0; i < batch.size; ++i) {
    if (a.many) first = shape_at(a, batch.a, begin, i);
    if (b.many) second = shape_at(b, batch.b, begin, i);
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
  const bool vectors = is_simple(*a.kind) && is_simple(*b.kind);
  std::array<Buffer, 3> buffers;
  for (; begin < end; begin += kPiece) {
    const std::size_t size = std::min(kPiece, end - begin);
    const Columns batch{column(a, begin, size, buffers[0]), column(b, begin, size, buffers[1]),
                        column(r, begin, size, buffers[2]), &hits[begin], size};
    const std::size_t done =
        vectors ? run_kernel(*a.kind, *b.kind, batch) : run_singly(a, b, batch, begin);
    if (done < size) return begin + done;
  }
  return kNone;
}

void refuse_if_invalid(const Operand& operand, const char* name, std::size_t index) {
  Buffer buffer;
  const Column value = column(operand, index, 1, buffer);
  const char* why = operand.kind ? why_invalid(shape_at(operand, value, index, 0)) : nullptr;
  if (!operand.kind && !is_valid(*value.data)) why = "must be neither NaN nor negative";
  if (why == nullptr) return;
  const std::string place = operand.many ? '[' + std::to_string(index) + ']' : "";
  throw bulk::InvalidInput(name + place + " is invalid: it " + why, index);
}

}  // namespace

void run_batch(const Operand& a, const Operand& b, const Operand& r, std::span<std::uint8_t> hits,
               unsigned threads) {
  std::array<std::array<double, kMostNumbers>, 2> numbers;
  const std::array operands{as_numbers(a, numbers[0]), as_numbers(b, numbers[1]), r};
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

void in_pieces(std::size_t size, std::size_t piece, unsigned threads,
               const std::function<void(std::size_t, std::size_t)>& work) {
  if (threads == 1 || size <= piece) return work(0, size);
  with_threads(threads, [&] {
    using Range = tbb::blocked_range<std::size_t>;
    tbb::parallel_for(Range(0, size, piece), [&](const Range& r) { work(r.begin(), r.end()); });
    return true;
  });
}

}  // namespace nearhit::detail

// Which segments come within r of each other. Link nearhit::bulk.
//
// Results are exact, and the same on any number of threads. `threads` is the most to use, and 0
// means one for each core. An invalid segment or r throws InvalidInput, with the index. More than
// 2^32 - 1 segments throw std::length_error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <nearhit/bulk.hpp>

namespace nearhit::detail {
struct ShapeSet;
std::vector<std::uint32_t> find_near(const ShapeSet& set, const ShapeRef& shape, double r);
}  // namespace nearhit::detail

namespace nearhit::bulk {

/// Two indices, with i < j.
struct Pair {
  std::uint32_t i, j;
  auto operator<=>(const Pair&) const = default;
};

/// Every pair of segments within r of each other, sorted.
/// Throws std::length_error if there are more than `most`, without listing many more.
std::vector<Pair> pairs_within(std::span<const Segment> segments, double r, unsigned threads = 0,
                               std::size_t most = SIZE_MAX);
std::vector<Pair> pairs_within(std::span<const Segmentf> segments, double r, unsigned threads = 0,
                               std::size_t most = SIZE_MAX);

/// Each segment's group, numbered from 0 by first appearance. Two segments are in one group when a
/// chain of such pairs joins them. The pairs are never listed, so it does not matter how many they
/// are.
std::vector<std::uint32_t> groups_within(std::span<const Segment> segments, double r,
                                         unsigned threads = 0);
std::vector<std::uint32_t> groups_within(std::span<const Segmentf> segments, double r,
                                         unsigned threads = 0);

// A float `r` is widened with care, as in the single calls.
template <std::same_as<float> R>
std::vector<Pair> pairs_within(std::span<const Segment> segments, R r, unsigned threads = 0,
                               std::size_t most = SIZE_MAX) {
  return pairs_within(segments, detail::widen(r), threads, most);
}
template <std::same_as<float> R>
std::vector<Pair> pairs_within(std::span<const Segmentf> segments, R r, unsigned threads = 0,
                               std::size_t most = SIZE_MAX) {
  return pairs_within(segments, detail::widen(r), threads, most);
}
template <std::same_as<float> R>
std::vector<std::uint32_t> groups_within(std::span<const Segment> segments, R r,
                                         unsigned threads = 0) {
  return groups_within(segments, detail::widen(r), threads);
}
template <std::same_as<float> R>
std::vector<std::uint32_t> groups_within(std::span<const Segmentf> segments, R r,
                                         unsigned threads = 0) {
  return groups_within(segments, detail::widen(r), threads);
}

/// Answers "what is within r of this shape?" for a fixed set of segments, of which it keeps a copy.
/// Any number of threads may query it at once, and copies of it share their storage.
class SegmentIndex {
 public:
  explicit SegmentIndex(std::span<const Segment> segments, unsigned threads = 0);
  explicit SegmentIndex(std::span<const Segmentf> segments, unsigned threads = 0);
  // No move, which would leave an index that cannot be queried.
  SegmentIndex(const SegmentIndex&) = default;
  SegmentIndex& operator=(const SegmentIndex&) = default;

  /// The indices of the segments within r of the shape, in order.
  template <detail::SimpleShape S>
  [[nodiscard]] std::vector<std::uint32_t> within(const S& shape, double r) const {
    return detail::find_near(*set_, BasicShapeRef(detail::widened(shape)), r);
  }
  template <detail::SimpleShape S, std::same_as<float> R>
  [[nodiscard]] std::vector<std::uint32_t> within(const S& shape, R r) const {
    return within(shape, detail::widen(r));
  }

 private:
  std::shared_ptr<const detail::ShapeSet> set_;
};

}  // namespace nearhit::bulk

// Pairs, groups and joins of any shapes. Link nearhit::bulk.
//
// Results are exact, and the same on any number of threads. `threads` is the most to use, and 0
// means one for each core. An invalid shape or r throws InvalidInput, with the shape's index.
// 2^32 - 1 shapes or more throw std::length_error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include <nearhit/bulk.hpp>
#include <nearhit/detail/shape_list.hpp>

namespace nearhit::bulk {

/// Two indices.
struct Pair {
  std::uint32_t i, j;
  auto operator<=>(const Pair&) const = default;
};

/// A list of features, each the union of its parts. It owns nothing.
///
/// With no `ends`, each shape is a feature. Otherwise they hold the index past each feature's last
/// part, so they never fall, and the last is the count of parts. A feature with no parts keeps its
/// number and is near nothing.
template <class T>
struct BasicFeatures {
  BasicFeatures(std::span<const BasicShapeRef<T>> shapes, std::span<const std::uint32_t> past = {})
      : parts(shapes), ends(past) {}
  BasicFeatures(const std::vector<BasicShapeRef<T>>& shapes) : parts(shapes) {}

  [[nodiscard]] std::size_t size() const { return ends.empty() ? parts.size() : ends.size(); }

  std::span<const BasicShapeRef<T>> parts;
  std::span<const std::uint32_t> ends;
};
using Features = BasicFeatures<double>;
using Featuresf = BasicFeatures<float>;

}  // namespace nearhit::bulk

namespace nearhit::detail {

template <ShapeRange R>
const R& parts_of(const R& shapes) {
  return shapes;
}
template <class T>
auto parts_of(const bulk::BasicFeatures<T>& features) {
  return features.parts;
}
template <class Set>
using PartsOf = std::remove_cvref_t<decltype(detail::parts_of(std::declval<Set>()))>;

template <class Set>
std::span<const std::uint32_t> ends_of(const Set& set) {
  if constexpr (!ShapeRange<Set>) return set.ends;
  return {};
}

}  // namespace nearhit::detail

namespace nearhit::bulk {

/// Every pair of features within r of each other, sorted, with i < j.
/// Throws std::length_error if there are more than `most`, without listing many more.
std::vector<Pair> pairs_within(const Features& set, detail::AsDouble r, unsigned threads = 0,
                               std::size_t most = SIZE_MAX);
std::vector<Pair> pairs_within(const Featuresf& set, detail::AsDouble r, unsigned threads = 0,
                               std::size_t most = SIZE_MAX);
std::vector<Pair> pairs_within(std::span<const Segment> set, detail::AsDouble r,
                               unsigned threads = 0, std::size_t most = SIZE_MAX);
std::vector<Pair> pairs_within(std::span<const Segmentf> set, detail::AsDouble r,
                               unsigned threads = 0, std::size_t most = SIZE_MAX);

/// Each feature's group, numbered from 0 by first appearance. Two are in one group when a chain of
/// such pairs joins them. The pairs are never listed, so it does not matter how many they are.
std::vector<std::uint32_t> groups_within(const Features& set, detail::AsDouble r,
                                         unsigned threads = 0);
std::vector<std::uint32_t> groups_within(const Featuresf& set, detail::AsDouble r,
                                         unsigned threads = 0);
std::vector<std::uint32_t> groups_within(std::span<const Segment> set, detail::AsDouble r,
                                         unsigned threads = 0);
std::vector<std::uint32_t> groups_within(std::span<const Segmentf> set, detail::AsDouble r,
                                         unsigned threads = 0);

/// Every pair of a feature i of `a` and a feature j of `b` that are within r, sorted. Here i may
/// be j or more. `most` is as above.
std::vector<Pair> join(const Features& a, const Features& b, detail::AsDouble r,
                       unsigned threads = 0, std::size_t most = SIZE_MAX);
std::vector<Pair> join(const Featuresf& a, const Featuresf& b, detail::AsDouble r,
                       unsigned threads = 0, std::size_t most = SIZE_MAX);

struct NearestPairs {
  std::vector<Pair> pairs;
  std::vector<double> distances;  // one for each pair. Those of one i never fall.
};

/// For each feature i of `a` in turn, the k nearest features j of `b`, or all if there are fewer.
/// Their order is exact, the nearest first, and a tie goes to the lowest j. A feature with no parts
/// is in no pair, and pairs that are not within r are left out. `most` is as above.
NearestPairs join_nearest(const Features& a, const Features& b, std::size_t k = 1,
                          detail::AsDouble r = std::numeric_limits<double>::infinity(),
                          unsigned threads = 0, std::size_t most = SIZE_MAX);

// The same for any range of shapes, each of which is a feature. Segments in a row need no copy.

template <ShapeRange R, class T = NumberOf<R>>
requires(!std::convertible_to<const R&, std::span<const BasicSegment<T>>>)
    std::vector<Pair> pairs_within(const R& shapes, detail::AsDouble r, unsigned threads = 0,
                                   std::size_t most = SIZE_MAX) {
  return pairs_within(BasicFeatures<T>(detail::ShapeList<T>(shapes)), r, threads, most);
}
template <ShapeRange R, class T = NumberOf<R>>
requires(!std::convertible_to<const R&, std::span<const BasicSegment<T>>>)
    std::vector<std::uint32_t> groups_within(const R& shapes, detail::AsDouble r,
                                             unsigned threads = 0) {
  return groups_within(BasicFeatures<T>(detail::ShapeList<T>(shapes)), r, threads);
}
template <class A, class B, class T = NumberOf<detail::PartsOf<A>, detail::PartsOf<B>>>
std::vector<Pair> join(const A& a, const B& b, detail::AsDouble r, unsigned threads = 0,
                       std::size_t most = SIZE_MAX) {
  return join(BasicFeatures<T>(detail::ShapeList<T>(detail::parts_of(a)), detail::ends_of(a)),
              BasicFeatures<T>(detail::ShapeList<T>(detail::parts_of(b)), detail::ends_of(b)), r,
              threads, most);
}
template <class A, class B, class = NumberOf<detail::PartsOf<A>, detail::PartsOf<B>>>
NearestPairs join_nearest(const A& a, const B& b, std::size_t k = 1,
                          detail::AsDouble r = std::numeric_limits<double>::infinity(),
                          unsigned threads = 0, std::size_t most = SIZE_MAX) {
  using List = detail::ShapeList<double>;
  return join_nearest(Features(List(detail::parts_of(a)), detail::ends_of(a)),
                      Features(List(detail::parts_of(b)), detail::ends_of(b)), k, r, threads, most);
}

}  // namespace nearhit::bulk

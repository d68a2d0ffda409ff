// Pairs, groups and joins of any shapes, and many points against one polygon. Link nearhit::bulk.
//
// Results are exact, and the same on any number of threads. `threads` is the most to use, and 0
// means one for each core. An invalid shape or r throws InvalidInput, with the shape's index.
// 2^32 - 1 shapes or more throw std::length_error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <nearhit/locate.hpp>
#include <nearhit/neighbours.hpp>
#include <nearhit/shape_ref.hpp>

namespace nearhit::bulk {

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

/// Every pair of features within r of each other, sorted, with i < j.
/// Throws std::length_error if there are more than `most`, without listing many more.
std::vector<Pair> pairs_within(const Features& features, double r, unsigned threads = 0,
                               std::size_t most = SIZE_MAX);
std::vector<Pair> pairs_within(const Featuresf& features, double r, unsigned threads = 0,
                               std::size_t most = SIZE_MAX);

/// Each feature's group, numbered from 0 by first appearance. The pairs are never listed.
std::vector<std::uint32_t> groups_within(const Features& features, double r, unsigned threads = 0);
std::vector<std::uint32_t> groups_within(const Featuresf& features, double r, unsigned threads = 0);

/// Every pair of a feature i of `a` and a feature j of `b` that are within r, sorted. Here i may
/// be j or more. `most` is as above.
std::vector<Pair> join(const Features& a, const Features& b, double r, unsigned threads = 0,
                       std::size_t most = SIZE_MAX);
std::vector<Pair> join(const Featuresf& a, const Featuresf& b, double r, unsigned threads = 0,
                       std::size_t most = SIZE_MAX);

// A float `r` is widened with care, as in the single calls.
template <std::same_as<float> R>
std::vector<Pair> pairs_within(const Features& features, R r, unsigned threads = 0,
                               std::size_t most = SIZE_MAX) {
  return pairs_within(features, detail::widen(r), threads, most);
}
template <std::same_as<float> R>
std::vector<Pair> pairs_within(const Featuresf& features, R r, unsigned threads = 0,
                               std::size_t most = SIZE_MAX) {
  return pairs_within(features, detail::widen(r), threads, most);
}
template <std::same_as<float> R>
std::vector<std::uint32_t> groups_within(const Features& features, R r, unsigned threads = 0) {
  return groups_within(features, detail::widen(r), threads);
}
template <std::same_as<float> R>
std::vector<std::uint32_t> groups_within(const Featuresf& features, R r, unsigned threads = 0) {
  return groups_within(features, detail::widen(r), threads);
}
template <std::same_as<float> R>
std::vector<Pair> join(const Features& a, const Features& b, R r, unsigned threads = 0,
                       std::size_t most = SIZE_MAX) {
  return join(a, b, detail::widen(r), threads, most);
}
template <std::same_as<float> R>
std::vector<Pair> join(const Featuresf& a, const Featuresf& b, R r, unsigned threads = 0,
                       std::size_t most = SIZE_MAX) {
  return join(a, b, detail::widen(r), threads, most);
}

/// Sets places[i] to locate(points[i], polygon). The two ranges must be equally long.
/// After a throw, the contents of `places` are unspecified.
void locate(std::span<const Point> points, const Polygon& polygon, std::span<Location> places,
            unsigned threads = 0);
void locate(std::span<const Pointf> points, const Polygonf& polygon, std::span<Location> places,
            unsigned threads = 0);

}  // namespace nearhit::bulk

// From what a caller passes to a set that can be searched. What is invalid throws InvalidInput.
#pragma once

#include <nearhit/detail/stop.hpp>
#include <nearhit/join.hpp>
#include <numeric>

#include "numeric/mode.hpp"
#include "shape_set.hpp"
#include "threads.hpp"

// X(the parameter's type), for each form of a set that the calls are compiled for.
#define NEARHIT_FOR_SETS(X) \
  X(std::span<const Segment>) X(std::span<const Segmentf>) X(const Features&) X(const Featuresf&)

namespace nearhit::detail {

/// As with_threads, in the default floating-point mode. All below must be called inside it.
template <class Work>
auto on_threads(unsigned threads, Work work) {
  return with_default_mode([&] { return with_threads(threads, work); });
}

void require_distance(double r);

inline void require_at_most(std::size_t pairs, std::size_t most) {
  if (pairs > most) throw std::length_error("more than " + std::to_string(most) + " pairs");
}

/// `name` is the argument's.
template <class T>
void require_features(const bulk::BasicFeatures<T>& features, std::string_view name);

/// The feature of each part.
template <class T>
std::vector<std::uint32_t> owners_of(const bulk::BasicFeatures<T>& features) {
  std::vector<std::uint32_t> owners(features.ends.empty() ? features.parts.size() : 0);
  std::iota(owners.begin(), owners.end(), 0);
  for (std::uint32_t i = 0; i < features.ends.size(); ++i) owners.resize(features.ends[i], i);
  return owners;
}

template <class T>
std::span<const BasicShapeRef<T>> parts_at(const bulk::BasicFeatures<T>& features, std::size_t i) {
  if (features.ends.empty()) return features.parts.subspan(i, 1);
  const std::size_t begin = i == 0 ? 0 : features.ends[i - 1];
  return features.parts.subspan(begin, features.ends[i] - begin);
}

/// An outline has four.
template <class T>
std::size_t vertices_in(std::span<const BasicShapeRef<T>> parts) {
  std::size_t count = 0;
  for (const auto& part : parts) count += part.kind == Kind::outline ? 4 : part.points().size();
  return count;
}

/// Nothing unless each feature is one point or segment. Those have a quicker search.
template <class T>
std::optional<std::vector<BasicSegment<T>>> as_segments(const bulk::BasicFeatures<T>& features) {
  if (features.size() != features.parts.size()) return std::nullopt;
  std::vector<BasicSegment<T>> segments;
  for (std::size_t i = 0; i < features.size(); ++i) {
    const BasicShapeRef<T>& part = features.parts[i];
    const std::span points = part.points();
    const bool is_straight = part.kind == Kind::point || part.kind == Kind::segment ||
                             (part.kind == Kind::polyline && points.size() == 2);
    if (!is_straight || (!features.ends.empty() && features.ends[i] != i + 1)) return std::nullopt;
    segments.reserve(features.size());
    segments.push_back({points.front(), points.back()});
  }
  return segments;
}

/// Calls `function` with the features in doubles.
template <class T, class Function>
auto with_doubles(const bulk::BasicFeatures<T>& features, const Function& function) {
  return function(bulk::Features(ShapeList<double>(features.parts), features.ends));
}

/// The features must have been checked.
template <class T>
std::unique_ptr<ShapeSet> set_of(const bulk::BasicFeatures<T>& features);

/// It checks the segments, and builds only the tree.
template <class T>
std::unique_ptr<ShapeSet> set_of(std::span<const BasicSegment<T>> segments);

}  // namespace nearhit::detail

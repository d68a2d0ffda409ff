// From what a caller passes to a set that can be searched. What is invalid throws InvalidInput.
#pragma once

#include <nearhit/detail/stop.hpp>
#include <nearhit/join.hpp>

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

/// The feature of each part. `name` is the argument's.
template <class T>
std::vector<std::uint32_t> checked_owners(const bulk::BasicFeatures<T>& features,
                                          std::string_view name);

/// The features must have been checked.
template <class T>
std::unique_ptr<ShapeSet> set_of(const bulk::BasicFeatures<T>& features);

/// It checks the segments, and builds only the tree.
template <class T>
std::unique_ptr<ShapeSet> set_of(std::span<const BasicSegment<T>> segments);

}  // namespace nearhit::detail

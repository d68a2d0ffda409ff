#include "input.hpp"

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_invoke.h>
#include <oneapi/tbb/parallel_reduce.h>

namespace nearhit::detail {
namespace {

void fork_task(const std::function<void()>& first, const std::function<void()>& second) {
  tbb::parallel_invoke(first, second);
}

struct Survey {
  Point longest{0, 0};
  std::size_t first_invalid = SIZE_MAX;
};

}  // namespace

void require_distance(double r) {
  if (!is_valid(r))
    throw bulk::InvalidInput("r is invalid: it must be neither NaN nor negative", 0);
}

template <class T>
void require_features(const bulk::BasicFeatures<T>& features, std::string_view name) {
  const auto& [parts, ends] = features;
  if (parts.size() + ends.size() >= kNoShape) throw std::length_error("2^32 - 1 shapes or more");
  try {
    require_valid(parts, name);
  } catch (const InvalidShape& invalid) {
    throw bulk::InvalidInput(invalid.what(), invalid.index);
  }
  for (std::uint32_t i = 0; i < ends.size(); ++i) {
    const std::size_t before = i == 0 ? 0 : ends[i - 1];
    const std::size_t least = i + 1 == ends.size() ? parts.size() : before;
    if (ends[i] < least || ends[i] > parts.size()) {
      throw bulk::InvalidInput(
          "ends[" + std::to_string(i) + "] of " + std::string(name) +
              " is invalid: ends never fall, and the last is the count of parts",
          i);
    }
  }
}

template <class T>
std::unique_ptr<ShapeSet> set_of(const bulk::BasicFeatures<T>& features) {
  return std::make_unique<ShapeSet>(features.parts, earlier_copies(features.parts), fork_task);
}

template <class T>
std::unique_ptr<ShapeSet> set_of(std::span<const BasicSegment<T>> segments) {
  if (segments.size() > UINT32_MAX) throw std::length_error("more than 2^32 - 1 segments");
  auto set = std::make_unique<ShapeSet>();
  Tree& tree = set->tree;
  tree.items = std::make_unique_for_overwrite<Item[]>(segments.size());
  using Range = tbb::blocked_range<std::size_t>;
  const Survey survey = tbb::parallel_reduce(
      Range(0, segments.size(), kTaskSize), Survey{},
      [&](const Range& range, Survey so_far) {
        for (std::size_t i = range.begin(); i != range.end(); ++i) {
          const Item& item =
              tree.items[i] = {widened(segments[i]), static_cast<std::uint32_t>(i), 0};
          if (!is_valid(item.segment)) so_far.first_invalid = std::min(so_far.first_invalid, i);
          so_far.longest = longest_step(so_far.longest, item);
        }
        return so_far;
      },
      [](const Survey& a, const Survey& b) {
        return Survey{{std::max(a.longest.x, b.longest.x), std::max(a.longest.y, b.longest.y)},
                      std::min(a.first_invalid, b.first_invalid)};
      });
  if (survey.first_invalid != SIZE_MAX) {
    throw bulk::InvalidInput("segments[" + std::to_string(survey.first_invalid) +
                                 "] is invalid: it holds NaN or an infinity",
                             survey.first_invalid);
  }
  tree.root.size = static_cast<std::uint32_t>(segments.size());
  build_nodes(tree, {}, survey.longest, kLeafSize, fork_task);
  return set;
}

NEARHIT_INSTANTIATE(require_features);
template std::unique_ptr<ShapeSet> set_of(const bulk::Features&);
template std::unique_ptr<ShapeSet> set_of(const bulk::Featuresf&);
template std::unique_ptr<ShapeSet> set_of(std::span<const Segment>);
template std::unique_ptr<ShapeSet> set_of(std::span<const Segmentf>);

}  // namespace nearhit::detail

#include "index/near.hpp"
#include "input.hpp"

namespace nearhit::detail {
namespace {

template <class T>
std::unique_ptr<ShapeSet> searchable(std::span<const BasicSegment<T>> segments, unsigned threads) {
  return on_threads(threads, [&] {
    auto set = set_of(segments);
    build_wide_nodes(set->tree);
    return set;
  });
}

}  // namespace

std::vector<std::uint32_t> find_near(const ShapeSet& set, const ShapeRef& shape, double r) {
  if (!is_valid(shape))
    throw bulk::InvalidInput(
        "the shape is invalid: it holds NaN, an infinity, a negative radius or an inverted box", 0);
  require_distance(r);
  return with_default_mode([&] { return all_within(set, PreparedQuery(shape).shape(), r); });
}

}  // namespace nearhit::detail

namespace nearhit::bulk {

SegmentIndex::SegmentIndex(std::span<const Segment> segments, unsigned threads)
    : set_(detail::searchable(segments, threads)) {}
SegmentIndex::SegmentIndex(std::span<const Segmentf> segments, unsigned threads)
    : set_(detail::searchable(segments, threads)) {}

}  // namespace nearhit::bulk

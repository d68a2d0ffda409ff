// Groups, pairs and joins.
#include <algorithm>

#include "each.hpp"

namespace nearhit::python {
namespace {

/// A join with no more features than this on one side needs no tree.
constexpr std::size_t kFewFeatures = 4;

nb::object array_of_pairs(const std::vector<bulk::Pair>& pairs) {
  std::vector<std::int64_t> numbers;
  numbers.reserve(2 * pairs.size());
  for (const auto [i, j] : pairs) {
    numbers.push_back(i);
    numbers.push_back(j);
  }
  return array_of<std::int64_t>(std::move(numbers), {pairs.size(), 2});
}

/// Calls `function` with the set as the library takes it. Rows of segments need no copy.
template <class Function>
auto with_shapes(const ShapeSet& set, Function function) {
  if (set.kind == Kind::segment) return function(span_of<Segment>(set.rows));
  return function(bulk::Features(PartList(set)));
}

nb::object find_groups(const ShapeSet& shapes, double r, unsigned threads) {
  auto labels = on_sets(shapes, shapes, shapes.vertices * shapes.vertices,
                        [=](const ShapeSet& set, const ShapeSet& /*same*/) {
                          const auto found = with_shapes(set, [=](const auto& all) {
                            return bulk::groups_within(all, r, threads);
                          });
                          return std::vector<std::int64_t>(found.begin(), found.end());
                        });
  return array_of<std::int64_t>(std::move(labels), {size_of(shapes)});
}

/// `limit` names what makes the pairs many.
template <class Search>
auto list_pairs(const ShapeSet& a, const ShapeSet& b, const char* limit, Search work) {
  try {
    return on_sets(a, b, std::max(a.vertices * b.vertices, kCostOfRow * (a.vertices + b.vertices)),
                   work);
  } catch (const std::length_error& error) {
    throw std::length_error(std::string(error.what()) + ". Raise max_pairs, or lower " + limit);
  }
}

nb::object find_pairs(const ShapeSet& shapes, double r, unsigned threads, std::size_t most) {
  return array_of_pairs(
      list_pairs(shapes, shapes, "r", [=](const ShapeSet& set, const ShapeSet& /*same*/) {
        return with_shapes(
            set, [=](const auto& all) { return bulk::pairs_within(all, r, threads, most); });
      }));
}

std::vector<bulk::Pair> join_directly(const ShapeSet& a, const ShapeSet& b, double r,
                                      unsigned threads) {
  const auto width = static_cast<std::uint32_t>(size_of(b));
  const auto hits =
      for_each_row<std::uint8_t>(size_of(a) * width, kCostOfRow, threads, [&](std::uint32_t n) {
        return features_within(*FeatureAt(a, n / width), *FeatureAt(b, n % width), r);
      });
  std::vector<bulk::Pair> pairs;
  for (std::uint32_t n = 0; n < hits.size(); ++n) {
    if (hits[n] != 0) pairs.push_back({n / width, n % width});
  }
  return pairs;
}

nb::object find_join(const ShapeSet& a, const ShapeSet& b, double r, unsigned threads,
                     std::size_t most) {
  return array_of_pairs(list_pairs(a, b, "r", [=](const ShapeSet& first, const ShapeSet& second) {
    const auto [fewer, more] = std::minmax({size_of(first), size_of(second)});
    if (fewer > 0 && fewer <= kFewFeatures &&
        fewer * more <= std::min<std::size_t>(most, 1U << 16U))
      return join_directly(first, second, r, threads);
    const PartList left(first);
    return bulk::join(bulk::Features(left), bulk::Features(PartList(second)), r, threads, most);
  }));
}

nb::tuple find_nearest(const ShapeSet& a, const ShapeSet& b, std::size_t k, double r,
                       unsigned threads, std::size_t most) {
  auto [pairs, distances] =
      list_pairs(a, b, "k", [=](const ShapeSet& first, const ShapeSet& second) {
        const PartList left(first);
        return bulk::join_nearest(bulk::Features(left), bulk::Features(PartList(second)), k, r,
                                  threads, most);
      });
  return nb::make_tuple(array_of_pairs(pairs),
                        array_of<double>(std::move(distances), {pairs.size()}));
}

}  // namespace

void bind_bulk_calls(nb::module_& module) {
  module.def("groups_within", find_groups)
      .def("pairs_within", find_pairs)
      .def("join", find_join)
      .def("join_nearest", find_nearest);
}

}  // namespace nearhit::python

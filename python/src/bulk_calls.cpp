// The calls on many shapes, which answer in arrays.
#include <algorithm>
#include <map>
#include <nearhit/detail/stop.hpp>
#include <nearhit/index.hpp>

#include "answers.hpp"
#include "long_calls.hpp"
#include "shape_set.hpp"

namespace nearhit::python {
namespace {

/// What the work on one shape of a batch costs, so that all but small batches release the GIL.
constexpr double kCostOfRow = 10;

std::vector<std::int64_t> widened(const std::vector<bulk::Pair>& pairs) {
  std::vector<std::int64_t> numbers;
  numbers.reserve(2 * pairs.size());
  for (const auto [i, j] : pairs) {
    numbers.push_back(i);
    numbers.push_back(j);
  }
  return numbers;
}

/// Runs a search of the sets, whose invalid rows are named as Python knows them.
template <class Search>
auto search(const ShapeSet& a, const ShapeSet& b, double cost, Search work) {
  const auto named = [=, first = &a, second = &b] {
    try {
      return work(*first, *second);
    } catch (const bulk::InvalidInput&) {
      require_valid_rows(*first);
      require_valid_rows(*second);
      throw;
    }
  };
  return run(cost, named, a, b);
}

/// Calls `function` with the set as the library takes it. Rows of segments need no copy.
template <class Function>
auto with_shapes(const ShapeSet& set, Function function) {
  if (set.kind == Kind::segment) return function(span_of<Segment>(set.rows));
  std::vector<ShapeRef> storage;
  return function(features_of(set, storage));
}

nb::object find_groups(const ShapeSet& shapes, double r, unsigned threads) {
  auto labels = search(shapes, shapes, shapes.vertices * shapes.vertices,
                       [=](const ShapeSet& set, const ShapeSet& /*same*/) {
                         const auto found = with_shapes(set, [=](const auto& all) {
                           return bulk::groups_within(all, r, threads);
                         });
                         return std::vector<std::int64_t>(found.begin(), found.end());
                       });
  return array_of<std::int64_t>(std::move(labels), {size_of(shapes)});
}

template <class Search>
nb::object list_pairs(const ShapeSet& a, const ShapeSet& b, Search work) {
  try {
    auto numbers = search(a, b, a.vertices * b.vertices, work);
    const std::size_t count = numbers.size() / 2;
    return array_of<std::int64_t>(std::move(numbers), {count, 2});
  } catch (const std::length_error& error) {
    throw std::length_error(std::string(error.what()) + ". Raise max_pairs, or lower r");
  }
}

nb::object find_pairs(const ShapeSet& shapes, double r, unsigned threads, std::size_t most) {
  return list_pairs(shapes, shapes, [=](const ShapeSet& set, const ShapeSet& /*same*/) {
    return widened(with_shapes(
        set, [=](const auto& all) { return bulk::pairs_within(all, r, threads, most); }));
  });
}

nb::object find_join(const ShapeSet& a, const ShapeSet& b, double r, unsigned threads,
                     std::size_t most) {
  return list_pairs(a, b, [=](const ShapeSet& first, const ShapeSet& second) {
    std::array<std::vector<ShapeRef>, 2> storage;
    const bulk::Features left = features_of(first, storage[0]);
    return widened(bulk::join(left, features_of(second, storage[1]), r, threads, most));
  });
}

/// The parts of the set's feature, where a set of one stands for all.
std::span<const ShapeRef> parts_at(const bulk::Features& set, std::size_t index) {
  if (set.size() == 1) return set.parts;
  if (set.ends.empty()) return set.parts.subspan(index, 1);
  const std::size_t begin = index == 0 ? 0 : set.ends[index - 1];
  return set.parts.subspan(begin, set.ends[index] - begin);
}

/// For features of several parts, and for a large shape, which repays an index.
void test_features(const ShapeSet& a, const ShapeSet& b, std::span<const double> r,
                   std::span<std::uint8_t> hits) {
  std::array<std::vector<ShapeRef>, 2> storage;
  bulk::Features many = features_of(a, storage[0]);
  bulk::Features other = features_of(b, storage[1]);
  if (many.size() == 1) std::swap(many, other);
  const auto index = other.size() == 1 ? std::optional(Index(other.parts)) : std::nullopt;
  for (std::size_t i = 0; i < hits.size(); ++i) {
    detail::throw_if_stopped(detail::stop_flag());
    const double reach = r[r.size() == 1 ? 0 : i];
    const auto is_near = [&](const ShapeRef& part) {
      if (index) return index->any_within(part, reach);
      return std::ranges::any_of(
          parts_at(other, i), [&](const ShapeRef& second) { return within(part, second, reach); });
    };
    hits[i] = std::ranges::any_of(parts_at(many, i), is_near) ? 1 : 0;
  }
}

/// Whether it is rows, or one shape of a fixed size.
bool suits_a_batch(const ShapeSet& set) {
  return set.kind || (size_of(set) == 1 && set.parts.size() == 1 && set.parts[0].borrowed.empty());
}

/// Calls `function` with such a set as one shape, or as a span of its own type.
template <class Function>
void with_batch(const ShapeSet& set, const Function& function) {
  if (size_of(set) == 1) return function(set.kind ? row_at(set, 0) : set.parts[0]);
  ShapeRef{*set.kind, {}}.visit([&]<class S>(const S& /*sample*/) {
    if constexpr (FixedShape<S>) function(span_of<S>(set.rows));
  });
}

nb::object test_each(const ShapeSet& a, const ShapeSet& b, const Rows& distances, std::size_t size,
                     unsigned threads) {
  for (const std::size_t length : {size_of(a), size_of(b), distances.size()}) {
    if (length != 1 && length != size) throw std::logic_error("the lengths differ");
  }
  // The copy of `distances` keeps its array alive.
  const auto work = [=](const ShapeSet& first, const ShapeSet& second) {
    const auto r = span_of<double>(distances);
    std::vector<std::uint8_t> hits(size);
    if (!suits_a_batch(first) || !suits_a_batch(second)) {
      test_features(first, second, r, hits);
      return hits;
    }
    with_batch(first, [&](const auto& left) {
      with_batch(second, [&](const auto& right) {
        r.size() == 1 ? bulk::within(left, right, r[0], hits, threads)
                      : bulk::within(left, right, r, hits, threads);
      });
    });
    return hits;
  };
  const double cost = a.kind && b.kind ? kCostOfRow * size : kCostOfRow * a.vertices * b.vertices;
  return array_of<bool>(search(a, b, cost, work), {size});
}

nb::object locate_each(const ShapeSet& points, const ShapeSet& shape, unsigned threads) {
  if (points.kind != Kind::point) throw std::logic_error("not rows of points");
  const auto work = [=](const ShapeSet& rows, const ShapeSet& feature) {
    const auto all = span_of<Point>(rows.rows);
    std::vector<std::int8_t> signs(all.size(), sign_of(Location::outside));
    std::vector<Location> places(all.size());
    std::map<std::size_t, std::vector<const ShapeRef*>> edged;  // the polygons that a point is on
    if (feature.parts.empty()) require_valid_rows(rows);
    for (const ShapeRef& part : feature.parts) {
      detail::throw_if_stopped(detail::stop_flag());
      bulk::locate(all, part, places, threads);
      const bool may_have_seams = part.kind == Kind::polygon && feature.parts.size() > 1;
      for (std::size_t i = 0; may_have_seams && i < all.size(); ++i) {
        if (places[i] == Location::boundary) edged[i].push_back(&part);
      }
      std::ranges::transform(signs, places, signs.begin(), [](std::int8_t sign, Location place) {
        return std::max(sign, sign_of(place));
      });
    }
    for (const auto& [i, polygons] : edged) {
      detail::throw_if_stopped(detail::stop_flag());
      if (polygons.size() > 1 && surround(polygons, all[i])) signs[i] = sign_of(Location::inside);
    }
    return signs;
  };
  const double cost = kCostOfRow * points.vertices * shape.vertices;
  return array_of<std::int8_t>(search(points, shape, cost, work), {size_of(points)});
}

}  // namespace

void bind_bulk_calls(nb::module_& module) {
  bind_shape_set(module);
  module.def("groups_within", find_groups)
      .def("pairs_within", find_pairs)
      .def("join", find_join)
      .def("within_each", test_each)
      .def("locate_each", locate_each);
}

}  // namespace nearhit::python

// The calls of <nearhit/join.hpp>.
#include <algorithm>
#include <nearhit/detail/feature.hpp>
#include <nearhit/join.hpp>
#include <numeric>
#include <set>

#include "../../fast/bulk/src/neighbours/by_edges.hpp"
#include "checks.hpp"

namespace nearhit::general {
namespace {

Numbers draw_ends(Random& random, std::size_t parts) {
  Numbers ends;
  if (random.below(2) == 0) return ends;
  for (std::size_t end = 0; end < parts || random.below(3) == 0;)
    ends.push_back(end = std::min<std::size_t>(parts, end + random.below(4)));
  return ends;
}

template <class T>
std::vector<bulk::Pair> all_pairs(const bulk::BasicFeatures<T>& a, const bulk::BasicFeatures<T>& b,
                                  double r) {
  const auto owner = [](const bulk::BasicFeatures<T>& f, std::uint32_t part) -> std::uint32_t {
    return f.ends.empty() ? part : std::ranges::upper_bound(f.ends, part) - f.ends.begin();
  };
  std::set<bulk::Pair> pairs;
  for (std::uint32_t i = 0; i < a.parts.size(); ++i) {
    for (std::uint32_t j = 0; j < b.parts.size(); ++j) {
      if (nearhit::within(a.parts[i], b.parts[j], r)) pairs.insert({owner(a, i), owner(b, j)});
    }
  }
  return {pairs.begin(), pairs.end()};
}

std::span<const ShapeRef> parts_of(const bulk::Features& features, std::size_t i) {
  if (features.ends.empty()) return features.parts.subspan(i, 1);
  const std::size_t begin = i == 0 ? 0 : features.ends[i - 1];
  return features.parts.subspan(begin, features.ends[i] - begin);
}

/// For queries of one part, by an index's own order. Features come as their first part does.
void require_nearest(const bulk::Features& a, const bulk::Features& b, std::size_t k,
                     const bulk::NearestPairs& found) {
  const Index index(b.parts);
  std::vector<bulk::Pair> pairs;
  for (std::uint32_t i = 0; i < a.size(); ++i) {
    Numbers order;
    for (const Nearest near : index.k_nearest(a.parts[i], b.parts.size())) {
      const std::uint32_t j = b.ends.empty()
                                  ? near.shape
                                  : std::ranges::upper_bound(b.ends, near.shape) - b.ends.begin();
      if (order.size() == k || std::ranges::count(order, j) > 0) continue;
      order.push_back(j);
      pairs.push_back({i, j});
    }
  }
  REQUIRE(found.pairs == pairs && found.distances.size() == pairs.size());
}

/// With no index, and then with one on either side or on both.
void require_single_calls(std::span<const ShapeRef> a, std::span<const ShapeRef> b, double r,
                          kit::Mode mode) {
  bool is_within = false;
  double least = INFINITY;
  double largest = std::numeric_limits<double>::min();
  for (const ShapeRef& p : a) {
    for (const ShapeRef& q : b) {
      is_within = is_within || nearhit::within(p, q, r);
      least = std::min(least, nearhit::distance(p, q));
    }
  }
  for (const auto parts : {a, b}) {
    for (const ShapeRef& part : parts) {
      for (const Point p : part.positions())
        largest = std::max({largest, std::abs(p.x), std::abs(p.y), part.radius});
    }
  }
  std::vector<Box> boxes(a.size() + b.size());
  std::vector<Location> first_places;
  for (const int built : {0, 1, 2, 3}) {
    std::array<detail::LazyIndex, 2> indexes;
    auto first = in_mode(mode, [&] { return detail::feature_of(a, boxes.data()); });
    auto second = in_mode(mode, [&] { return detail::feature_of(b, boxes.data() + a.size()); });
    if (built % 2 == 1) (first.index = indexes.data())->build(a);
    if (built / 2 == 1) (second.index = &indexes[1])->build(b);
    REQUIRE(in_mode(mode, [&] { return features_within(first, second, r); }) == is_within);
    const auto nearest = in_mode(mode, [&] { return nearest_parts(first, second, built > 1); });
    REQUIRE(nearest.has_value() == (!a.empty() && !b.empty()));
    if (!nearest) return;
    for (const double gap : {nearest->distance, nearhit::distance(nearest->of_a, nearest->of_b)})
      REQUIRE(gap == least || (gap > 0 && least > 0 && std::abs(gap - least) <= largest * 0x1p-47));

    std::vector<Location> places;
    for (const ShapeRef& part : a) {
      const Point p = part.points()[0];
      Location best = Location::outside;
      for (const ShapeRef& other : b) best = std::min(best, nearhit::locate(p, other));
      places.push_back(in_mode(mode, [&] { return locate_in_feature(p, second); }));
      REQUIRE(places.back() == best ||
              (best == Location::boundary && places.back() == Location::inside));
    }
    if (built == 0) first_places = places;
    REQUIRE(places == first_places);
  }
}

}  // namespace

template <class T>
void check_features(Scene<T>& scene) {
  const double r =
      scene.draw_distance(scene.size() > 0 ? scene.at(0) : scene.own(scene.random.shape()));
  const detail::ShapeList<double> all(scene.refs);
  const std::size_t cut = scene.random.below(static_cast<int>(scene.size()) + 1);
  const Numbers ends_a = draw_ends(scene.random, cut);
  const Numbers ends_b = draw_ends(scene.random, scene.size() - cut);
  const bulk::Features a(all.first(cut), ends_a);
  const bulk::Features b(all.subspan(cut), ends_b);
  scene.log << "cut at " << cut << '\n';
  const std::vector<bulk::Pair> touching = all_pairs(a, b, 0);
  REQUIRE(detail::pairs_by_edges(a, &b, 0, SIZE_MAX) == touching);
  REQUIRE(detail::pairs_by_edges(a, &b, r, SIZE_MAX) == all_pairs(a, b, r));
  REQUIRE(detail::pairs_by_edges(b, nullptr, r, SIZE_MAX) == bulk::pairs_within(b, r));

  require_single_calls(a.parts, b.parts, r, scene.mode);
  if (a.size() > 0 && b.size() > 0)
    require_single_calls(parts_of(a, 0), parts_of(b, 0), r, scene.mode);

  const std::size_t k = 1 + scene.random.below(4);
  const unsigned threads = scene.random.below(3);
  const bulk::Features few(a.parts.first(std::min<std::size_t>(cut, 4)));
  require_nearest(few, b, k, in_mode(scene.mode, [&] {
                    return bulk::join_nearest(few, b, k, INFINITY, threads);
                  }));
  REQUIRE(std::ranges::is_permutation(bulk::join_nearest(a, b, SIZE_MAX, 0).pairs, touching));

  REQUIRE(
      std::ranges::is_permutation(bulk::join_nearest(a, b, SIZE_MAX, r).pairs, all_pairs(a, b, r)));

  std::vector<ShapeRef> dots;
  for (const ShapeRef& part : all)
    dots.insert(dots.end(), {part.points().front(), part.points().back()});
  const bulk::Features from(std::span<const ShapeRef>(dots).first(std::min<std::size_t>(cut, 4)));
  const bulk::Features to(std::span<const ShapeRef>(dots).subspan(from.size()));
  REQUIRE(std::ranges::is_permutation(bulk::join_nearest(from, to, SIZE_MAX, r).pairs,
                                      all_pairs(from, to, r)));
  require_nearest(from, to, k, in_mode(scene.mode, [&] {
                    return bulk::join_nearest(from, to, k, INFINITY, threads);
                  }));
}

template <class T>
void check_joins(Scene<T>& scene) {
  const double r =
      scene.draw_distance(scene.size() > 0 ? scene.at(0) : scene.own(scene.random.shape()));
  const std::span<const BasicShapeRef<T>> all(scene.refs);
  const std::size_t cut = scene.random.below(static_cast<int>(scene.size()) + 1);
  const Numbers ends = draw_ends(scene.random, scene.size());
  const Numbers ends_a = draw_ends(scene.random, cut);
  const Numbers ends_b = draw_ends(scene.random, scene.size() - cut);
  const bulk::BasicFeatures<T> features(all, ends);
  const bulk::BasicFeatures<T> a(all.first(cut), ends_a);
  const bulk::BasicFeatures<T> b(all.subspan(cut), ends_b);
  const unsigned threads = scene.random.below(3);
  REQUIRE(in_mode(scene.mode, [&] { return bulk::join(a, b, r, threads); }) == all_pairs(a, b, r));

  std::vector<bulk::Pair> pairs = all_pairs(features, features, r);
  std::erase_if(pairs, [](bulk::Pair p) { return p.i >= p.j; });
  REQUIRE(in_mode(scene.mode, [&] { return bulk::pairs_within(features, r, threads); }) == pairs);
  Numbers groups(features.size());
  std::iota(groups.begin(), groups.end(), 0);
  for (const auto [i, j] : pairs) {
    const auto [low, high] = std::minmax({groups[i], groups[j]});
    std::ranges::replace(groups, high, low);
  }
  const std::set<std::uint32_t> firsts(groups.begin(), groups.end());
  for (std::uint32_t& group : groups) group = std::distance(firsts.begin(), firsts.find(group));
  REQUIRE(in_mode(scene.mode, [&] { return bulk::groups_within(features, r, threads); }) == groups);
}

/// One polygon with the rings of several.
template <class T>
void check_locate(Scene<T>& scene) {
  Sample rings{Kind::polygon, {}};
  for (int count = 1 + scene.random.below(12); count > 0; --count) {
    const Sample ring = scene.away(scene.random.shape(Kind::polygon));
    rings.points.insert(rings.points.end(), ring.points.begin(), ring.points.end());
    if (count == 1 || scene.random.below(4) != 0) rings.ring_ends.push_back(rings.points.size());
  }
  const auto polygon = shape_as<BasicPolygon<T>>(scene.own(scene.ask(rings)));
  Sample cloud{Kind::polyline, rings.points};
  for (int i = 0; i < 100; ++i)
    cloud.points.push_back(scene.away(scene.random.shape(Kind::point)).points[0]);
  const std::span points = scene.own(scene.ask(cloud)).borrowed;
  std::vector<Location> places(points.size());
  in_mode(scene.mode, [&] { return (bulk::locate(points, polygon, places), 0); });
  const BasicIndex<T> index{polygon};
  for (std::size_t i = 0; i < points.size(); ++i) {
    REQUIRE(places[i] == nearhit::locate(points[i], polygon));
    REQUIRE(index.any_within(points[i], 0) == (places[i] != Location::outside));
  }
}

template void check_joins(Scene<double>&);
template void check_joins(Scene<float>&);
template void check_features(Scene<double>&);
template void check_features(Scene<float>&);
template void check_locate(Scene<double>&);
template void check_locate(Scene<float>&);

}  // namespace nearhit::general

// The calls of <nearhit/join.hpp>.
#include <algorithm>
#include <nearhit/join.hpp>
#include <numeric>
#include <set>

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

}  // namespace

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
template void check_locate(Scene<double>&);
template void check_locate(Scene<float>&);

}  // namespace nearhit::general

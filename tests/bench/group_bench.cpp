// Grouping, beside the indexes of other libraries. They use an inexact test, and the same
// union-find.
#include <CGAL/Box_intersection_d/Box_with_info_d.h>
#include <CGAL/box_intersection_d.h>
#include <geos/index/strtree/TemplateSTRtree.h>

#include <nearhit/neighbours.hpp>
#include <numeric>

#include "layouts.hpp"
#include "peers/boost_shapes.hpp"
#include "peers/plain_formulas.hpp"
#include "timing.hpp"

namespace nearhit::bench {
namespace {

/// Takes the candidate pairs of an index.
struct Grouper {
  const Layout& layout;
  std::vector<std::uint32_t> parents = std::vector<std::uint32_t>(layout.segments.size());

  explicit Grouper(const Layout& input) : layout(input) {
    std::iota(parents.begin(), parents.end(), 0);
  }

  std::uint32_t root(std::uint32_t i) {
    while (parents[i] != i) i = parents[i] = parents[parents[i]];
    return i;
  }
  void offer(std::uint32_t i, std::uint32_t j) {
    const Segment& s = layout.segments[i];
    const Segment& t = layout.segments[j];
    if (straddle(s, t) >= 0 && squared_from_ends(s, t) > layout.r * layout.r) return;
    const auto [low, high] = std::minmax({root(i), root(j)});
    parents[high] = low;
  }
  std::size_t count() {
    std::size_t groups = 0;
    for (std::uint32_t i = 0; i < parents.size(); ++i) groups += root(i) == i ? 1 : 0;
    return groups;
  }
};

Box grown(const Layout& layout, std::uint32_t i) {
  const Box b = Box::from_corners(layout.segments[i].a, layout.segments[i].b);
  const double half = layout.r / 2;
  return {{b.min.x - half, b.min.y - half}, {b.max.x + half, b.max.y + half}};
}

std::size_t with_cgal(const Layout& layout) {
  using CgalBox = CGAL::Box_intersection_d::Box_with_info_d<double, 2, std::uint32_t>;
  std::vector<CgalBox> boxes;
  boxes.reserve(layout.segments.size());
  for (std::uint32_t i = 0; i < layout.segments.size(); ++i) {
    const Box b = grown(layout, i);
    boxes.emplace_back(CGAL::Bbox_2(b.min.x, b.min.y, b.max.x, b.max.y), i);
  }
  Grouper grouper(layout);
  CGAL::box_self_intersection_d(
      boxes.begin(), boxes.end(),
      [&](const CgalBox& a, const CgalBox& b) { grouper.offer(a.info(), b.info()); },
      std::ptrdiff_t{1000});
  return grouper.count();
}

/// Packed, and queried in the tree's own order, which is kind to the cache.
std::size_t with_boost(const Layout& layout) {
  using Entry = std::pair<bg::model::box<BoostPoint>, std::uint32_t>;
  std::vector<Entry> entries;
  entries.reserve(layout.segments.size());
  for (std::uint32_t i = 0; i < layout.segments.size(); ++i)
    entries.emplace_back(to_boost(grown(layout, i)), i);
  const bg::index::rtree<Entry, bg::index::quadratic<16>> tree(entries);
  Grouper grouper(layout);
  std::vector<Entry> found;
  for (const Entry& entry : tree) {
    found.clear();
    tree.query(bg::index::intersects(entry.first), std::back_inserter(found));
    for (const Entry& other : found) {
      if (entry.second < other.second) grouper.offer(entry.second, other.second);
    }
  }
  return grouper.count();
}

std::size_t with_geos(const Layout& layout) {
  const auto envelope = [&](std::uint32_t i) {
    const Box b = grown(layout, i);
    return geos::geom::Envelope(b.min.x, b.max.x, b.min.y, b.max.y);
  };
  geos::index::strtree::TemplateSTRtree<std::uint32_t> tree(10, layout.segments.size());
  for (std::uint32_t i = 0; i < layout.segments.size(); ++i) tree.insert(envelope(i), i);
  Grouper grouper(layout);
  for (const std::uint32_t i : tree.items()) {
    tree.query(envelope(i), [&](std::uint32_t j) {
      if (i < j) grouper.offer(i, j);
    });
  }
  return grouper.count();
}

template <unsigned Threads>
std::size_t with_nearhit(const Layout& layout) {
  return 1 + std::ranges::max(bulk::groups_within(layout.segments, layout.r, Threads));
}

void add(std::string_view name, std::size_t count, const char* peer,
         std::size_t (*group)(const Layout&), int repetitions) {
  const std::string title =
      "grouping/" + std::string(name) + ' ' + std::to_string(count) + '/' + peer;
  benchmark::RegisterBenchmark(title.c_str(),
                               [=](benchmark::State& state) {
                                 const Layout layout = make_layout(name, count);
                                 for ([[maybe_unused]] auto round : state)
                                   state.counters["groups"] = static_cast<double>(group(layout));
                               })
      ->Unit(benchmark::kMillisecond)
      ->Iterations(1)
      ->Repetitions(repetitions);
}

const bool kRegistered = [] {
  for (const auto& [name, count] :
       {std::pair{"short", 1000000}, {"diagonals-45", 20000}, {"duplicates", 20000}}) {
    const int repetitions = count > 20000 ? 5 : 1;
    add(name, count, "cgal", with_cgal, repetitions);
    add(name, count, "boost", with_boost, repetitions);
    add(name, count, "geos", with_geos, repetitions);
    if (count == 20000) add(name, count, "nearhit", with_nearhit<1>, 5);
  }
  add("short", 1000000, "nearhit-2-threads", with_nearhit<2>, 5);
  for (const std::string_view name : kLayouts) {
    const std::size_t count = name == "hatch-and-dust" ? 10000 : 100000;
    for (const std::size_t size : {count, 10 * count})
      add(name, size, "nearhit", with_nearhit<1>, 5);
  }
  return true;
}();

}  // namespace
}  // namespace nearhit::bench

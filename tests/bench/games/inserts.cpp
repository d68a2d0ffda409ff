// An index filled by `insert`, beside one from the constructor, on layouts that are hard for trees.
#include <nearhit/index.hpp>

#include "../layouts.hpp"
#include "figure.hpp"
#include "games.hpp"

namespace nearhit::bench {
namespace {

constexpr double kTarget = 5;

/// Segments of length 1, which floats could not tell apart.
Layout far_layout(std::size_t count, unsigned seed) {
  Layout layout = make_layout("short", count, seed);
  for (auto& [a, b] : layout.segments) {
    for (Point* p : {&a, &b}) *p = 0.1 * *p + Point{1e9, 1e9};
  }
  layout.r *= 0.1;
  return layout;
}

/// Rays that start near the segments, wherever those are. The other queries use their origins.
std::vector<Ray> probes(const Layout& layout, unsigned seed) {
  Dice dice(seed + 1);  // not the layout's numbers
  std::vector<Ray> rays(4096);
  for (Ray& ray : rays) {
    const auto& [a, b] = layout.segments[static_cast<std::size_t>(dice(0, layout.segments.size()))];
    const double t = dice(0, 1);
    ray = {(1 - t) * a + t * b + dice.way(dice(0, 5)), dice.way(1)};
  }
  return rays;
}

void race_layout(const std::string& name, const Layout& layout, bool few_pairs, unsigned seed) {
  const std::size_t count = layout.segments.size();
  const std::vector<Ray> rays = probes(layout, seed);
  Index inserted, built;
  const auto row = [&](const char* what, std::size_t items, const std::vector<Best>& best,
                       const char* counted) {
    print_row(name + ", " + std::to_string(count) + ": " + what, items, best[0], best[1], kTarget,
              counted);
  };

  // With a first query, in case an index puts off some work until then.
  const auto ready = [&](const Index& index) {
    return index.nearest(rays[0].origin) ? index.size() : 0;
  };
  const Work insert = [&] {
    inserted = Index();
    for (const Segment& segment : layout.segments) inserted.insert(segment);
    return ready(inserted);
  };
  const Work construct = [&] { return ready(built = Index(layout.segments)); };
  row("fill, a shape", count, best_times({insert, construct}, 2), "shapes");

  const auto race_query = [&](const char* what, const char* counted, const auto& query) {
    const auto time = [&](std::size_t first, int rounds) {
      const auto on = [&](const Index& index) {
        return counting(std::span(rays).first(first),
                        [&query, &index](const Ray& ray) { return query(index, ray); });
      };
      return best_times({on(inserted), on(built)}, rounds);
    };
    // Some queries meet every shape, so take only as many as fit the time.
    const auto trial = time(8, 1);
    const double fit = 8 * 0.02 / (trial[0].seconds + trial[1].seconds + 1e-6);
    const auto first = static_cast<std::size_t>(std::clamp<double>(fit, 8, rays.size()));
    row(what, first, time(first, 3), counted);
  };
  race_query("`any_within`", "hits", [](const Index& index, const Ray& ray) {
    return index.any_within(Circle{ray.origin, 0.5}, 0);
  });
  race_query("`within`", "found", [](const Index& index, const Ray& ray) {
    std::size_t found = 0;
    index.within(Box{ray.origin, ray.origin + Point{2, 2}}, 0, {}, [&](std::uint32_t) { ++found; });
    return found;
  });
  // The numbers are the same in both, so their sums show that the answers are.
  race_query("`ray_cast`", "as a checksum",
             [](const Index& index, const Ray& ray) { return index.ray_cast(ray).shape % 1000; });
  race_query("`nearest`", "as a checksum", [](const Index& index, const Ray& ray) {
    return index.nearest(ray.origin).value_or(Nearest{}).shape % 1000;
  });

  if (!few_pairs) return;
  const auto pairs = [&](const Index& index) -> Work {
    return [&layout, &index] {
      std::size_t found = 0;
      index.pairs_within(layout.r, {}, [&](std::uint32_t, std::uint32_t) { ++found; });
      return found;
    };
  };
  row("`pairs_within`, a shape", count, best_times({pairs(inserted), pairs(built)}, 2), "pairs");
}

}  // namespace

void race_inserts(unsigned seed) {
  print_head("Layout", "Inserted", "Constructed");
  for (const std::size_t count : {10'000, 100'000}) {
    for (const std::string_view name : kLayouts) {
      const bool few_pairs = name != "duplicates" && name != "star" && name != "hatch-and-dust";
      race_layout(std::string(name), make_layout(name, count, seed), few_pairs, seed);
    }
    race_layout("unit segments at 1e9", far_layout(count, seed), true, seed);
  }
}

}  // namespace nearhit::bench

// The cost of the calls on polygons that have no peer here, on small ones and on large.
#include <nearhit/cast.hpp>
#include <nearhit/intersection.hpp>
#include <nearhit/polygon.hpp>
#include <nearhit/push.hpp>

#include "../support/large_rings.hpp"
#include "peers/peer.hpp"
#include "timing.hpp"

namespace nearhit::bench {
namespace {

template <class Call>
void add_small(std::string_view name, Call call) {
  benchmark::RegisterBenchmark(
      benchmark_name("small polygons", Mix::uniform, name).c_str(), [=](benchmark::State& state) {
        const auto whole = [](const Scene& s) { return std::tuple(s); };
        time_each(state, prepared(scenes(Work::polygons, Mix::uniform), whole), call);
      });
}

/// `rings` makes the two rings, outside the timing.
template <class Rings, class Call>
void add_large(std::string_view name, Rings rings, Call call) {
  benchmark::RegisterBenchmark(benchmark_name("large polygons", Mix::uniform, name).c_str(),
                               [=](benchmark::State& state) {
                                 const auto [outer, inner] = rings();
                                 while (state.KeepRunning())
                                   benchmark::DoNotOptimize(call(Polygon{inner}, outer));
                               })
      ->Repetitions(3);
}

const bool kRegistered = [] {
  add_small("`intersection`",
            [](const Scene& s) { return intersection(Polygon{s.a}, Polygon{s.b}).point.x; });
  add_small("`distance`", [](const Scene& s) { return distance(Polygon{s.a}, Polygon{s.b}); });
  add_small("`shape_cast`",
            [](const Scene& s) { return shape_cast(Polygon{s.a}, s.move, Polygon{s.b}).t; });
  add_small("`push`", [](const Scene& s) { return push(Polygon{s.a}, Polygon{s.b}).move.x; });

  const auto coasts = [] { return std::pair{coast(100000, 1), coast(100000, 0.9999)}; };
  const auto discs = [] { return std::pair{disc({0, 0}, 10), disc({3, 4}, 4.999)}; };
  const auto concentric = [] { return std::pair{disc({0, 0}, 10), disc({0, 0}, 5)}; };
  const auto touches = [](const Polygon& a, const Ring& b) { return collides(a, Polyline{b}); };
  add_large("`collides` of a coast and a ray that misses it", coasts,
            [](const Polygon& a, const Ring&) {
              return collides(Ray{{9, 0}, {-1, 1}}, a);
            });
  add_large("`collides` of two circles that come close in one place", discs, touches);
  add_large("`collides` of two coasts that run side by side", coasts, touches);
  add_large("`distance` of those coasts", coasts,
            [](const Polygon& a, const Ring& b) { return distance(a, Polyline{b}); });
  add_large("`shape_cast` of those coasts", coasts, [](const Polygon& a, const Ring& b) {
    return shape_cast(a, {1, 0}, Polyline{b}).t;
  });
  add_large("`push` of one circle out of another", discs,
            [](const Polygon& a, const Ring& b) { return push(a, Polygon{b}).move.x; });
  add_large("`within` of concentric circles that are just over r apart", concentric,
            [](const Polygon& a, const Ring& b) { return within(a, Polyline{b}, 4.999999); });
  return true;
}();

}  // namespace
}  // namespace nearhit::bench

// When a changing index allocates, how much it keeps, and what it does when it can get no more.
#include <gtest/gtest.h>

#include <nearhit/nearhit.hpp>
#include <random>
#include <utility>

#include "heap.hpp"
#include "snapshot.hpp"
#include "support/large_rings.hpp"

namespace nearhit {
namespace {

/// Shapes of each sort that an index may store differently.
class Shapes {
 public:
  std::uint32_t below(std::uint32_t n) { return engine_() % n; }
  Point spot() { return {0.25 * below(400), 0.25 * below(400)}; }

  /// It lasts until the next.
  ShapeRef next() {
    const Point p = spot();
    switch (below(16)) {
      case 0: return Line{p, spot()};
      case 1: return Segment{{p.x - 900, p.y - 900}, {p.x + 900, p.y + 900}};
      case 2: return Circle{{p.x + 1e9, p.y}, 1};
      case 3:
      case 4:
      case 5:
        ring_ = coast(below(2) == 0 ? 5 : 80, 2);
        for (Point& q : ring_) q = {q.x + p.x, q.y + p.y};
        return Polygon{ring_};
      default: return Box{p, {p.x + 2, p.y + 1}};
    }
  }

 private:
  std::mt19937 engine_;
  std::vector<Point> ring_;
};

std::size_t allocations_in(const auto& work) {
  const std::size_t before = heap.allocations;
  work();
  return heap.allocations - before;
}

/// Refuses the first allocation, then the second, and so on until the change is made. The index may
/// keep what it got before the failure, and so ask for less next time: each try has a new one.
int fail_each_allocation(const auto& build, const auto& change) {
  Index wanted = build();
  const std::vector<double> before = snapshot(wanted);
  change(wanted);
  const std::vector<double> after = snapshot(wanted);
  for (int failures = 0;; ++failures) {
    Index index = build();
    heap.failing = heap.allocations + failures + 1;
    try {
      change(index);
    } catch (const std::bad_alloc&) {
      EXPECT_EQ(snapshot(index), before);
      change(index);
    }
    const bool has_failed = heap.allocations >= std::exchange(heap.failing, 0);
    EXPECT_EQ(snapshot(index), after);
    if (!has_failed || testing::Test::HasFailure()) return failures;
  }
}

TEST(IndexMemory, AFailedAllocationLeavesTheIndexAsItWas) {
  // It grows, is shaken and is emptied.
  const auto make_change = [](Index& index, int turn, const ShapeRef& shape) {
    const std::uint32_t number = turn * 7 % 50;
    if (turn < 40) return (void)index.insert(shape);
    if (turn < 100) return turn % 8 == 0 ? index.set_layers(number, 2) : index.set(number, shape);
    index.erase(number);
  };
  Shapes source;
  Index pool;  // which keeps their points
  for (int i = 0; i < 150; ++i) pool.insert(source.next());
  std::vector<ShapeRef> shapes;
  for (const std::uint32_t number : pool.numbers()) shapes.push_back(pool[number]);

  int failures = 0;
  for (int turn = 0; turn < 150; ++turn) {
    SCOPED_TRACE(turn);
    const auto build = [&] {
      Index index(std::span<const ShapeRef>(shapes).last(10));
      for (int i = 0; i < turn; ++i) make_change(index, i, shapes[i]);
      return index;
    };
    const auto change = [&](Index& index) { make_change(index, turn, shapes[turn]); };
    failures += fail_each_allocation(build, change);
    if (turn % 25 > 1) continue;
    const Index shared = build();
    failures += fail_each_allocation([&] { return Index(shared); }, change);
  }
  EXPECT_GT(failures, 50);
}

TEST(IndexMemory, FollowsTheLiveShapes) {
  Shapes shapes;
  const std::size_t start = heap.live_bytes;
  Index index;
  for (int i = 0; i < 200; ++i) index.insert(shapes.next());
  const std::size_t fresh = heap.live_bytes - start;

  std::size_t most = 0;
  for (int i = 0; i < 20'000; ++i) {
    index.erase(shapes.below(200));
    index.insert(shapes.next());
    index.set(shapes.below(200), shapes.next());
    most = std::max(most, heap.live_bytes - start);
  }
  EXPECT_LT(most, 4 * fresh);

  for (int i = 0; i < 20'000; ++i) index.insert(shapes.next());
  for (std::uint32_t i = 0; i < 20'000; ++i) index.erase(200 + i * 7 % 20'000);
  EXPECT_LT(heap.live_bytes - start, 8 * fresh);
}

TEST(IndexMemory, CallbackQueriesAndBodiesDoNotAllocate) {
  Shapes shapes;
  Index index{Outline{{{-9, -9}, {109, 109}}}, Box{{50, 50}, {51, 51}}};
  for (int i = 0; i < 100; ++i) index.insert(shapes.next(), 1 + shapes.below(2));
  const std::vector<Point> ring{{0, 0}, {2, 0}, {3, 1}, {2, 2}, {0, 2}};
  const std::array skip{3U, 5U};
  std::size_t found = 0;
  const auto count = [&](auto...) { ++found; };
  EXPECT_EQ(allocations_in([&] { index.pairs_within(1, {1, skip}, count); }), 0U);
  for (const ShapeRef& shape :
       std::vector<ShapeRef>{Circle{{}, 1}, Capsule{{}, {0, 1}, 1}, Box{{}, {1, 2}},
                             Triangle{{}, {1, 1}, {-1, 1}}, Polygon{ring}}) {
    SCOPED_TRACE(shape_info(shape.kind).name);
    EXPECT_EQ(allocations_in([&] { index.within(shape, 50, {1, skip}, count); }), 0U);
    const auto roam = [&] {
      for (std::uint32_t i = 0; i < 200; ++i) {
        Body body{shape, shapes.spot(), {shapes.below(41) - 20.0, shapes.below(41) - 20.0}};
        index.step(body, {i % 2 == 0 ? Response::slide : Response::bounce, 20, {}, i & 2U}, count);
      }
    };
    EXPECT_EQ(allocations_in(roam), 0U);
  }
  EXPECT_GT(found, 1000U);
}

TEST(IndexMemory, NoSingleCallAllocatesOnALargePolygon) {
  std::vector<Point> ring;
  for (int x = -50; x <= 50; ++x) ring.push_back({1.0 * x, 1.0 * x * x});
  const Polygon bowl{ring};
  const Circle ball{{0, -1}, 2};
  const auto ask = [&] {
    EXPECT_EQ(push(ball, bowl).status, HitStatus::hit);
    EXPECT_EQ(shape_cast(bowl, {0, -9}, Point{0, -5}).status, HitStatus::hit);
    EXPECT_TRUE(contact(ball, bowl) && bump_back(ball, Polyline{ring}));
    EXPECT_EQ(sweep(Circle{{0, -9}, 1}, {0, 0}, bowl).status, SweepStatus::hit);
    EXPECT_EQ(separation(ball, bowl), -1);
    EXPECT_EQ(clip(Line{{0, 5}, {1, 5}}, bowl).status, HitStatus::hit);
  };
  EXPECT_EQ(allocations_in(ask), 0U);
}

TEST(IndexMemory, OverlapsOfSmallShapesDoNotAllocate) {
  const std::vector<Point> ring = coast(32, 2);
  std::vector<Point> moved = ring;
  for (Point& p : moved) p.x += 0.25;
  const auto crate = rotated_box({0, 0}, {2, 1}, 0.3);
  const auto ask = [&] {
    EXPECT_TRUE(covers(Polygon{ring}, Polygon{ring}));
    EXPECT_FALSE(covers(Polygon{ring}, Circle{{0, 0}, 9}));
    EXPECT_GT(overlap_area(Polygon{ring}, Polygon{moved}), 0);
    EXPECT_GT(overlap_area(Polygon{crate}, Box{{0, 0}, {3, 3}}), 0);
    EXPECT_EQ(manifold(Polygon{crate}, Circle{crate[0], 1}).count, 1U);
  };
  EXPECT_EQ(allocations_in(ask), 0U);
}

TEST(IndexMemory, AWarmLoopOfSetDoesNotAllocate) {
  const std::vector<Point> ring = coast(6, 1);
  const std::array<ShapeRef, 3> kinds{Box{{}, {1, 2}}, Capsule{{}, {0, 1}, 1}, Polygon{ring}};
  Shapes shapes;
  std::vector<Point> centres(300);
  Index index{Box{{-9, -9}, {109, -8}}};
  for (Point& centre : centres) centre = shapes.spot();
  for (std::uint32_t i = 0; i < centres.size(); ++i) index.insert(kinds[i % 3]);
  const auto play = [&] {
    for (int frame = 0; frame < 200; ++frame) {
      for (std::uint32_t i = 0; i < centres.size(); ++i) {
        const double angle = 0.1 * frame + i;
        index.set(i + 1, kinds[i % 3],
                  Point{centres[i].x + 20 * std::cos(angle), centres[i].y + 20 * std::sin(angle)});
      }
    }
  };
  play();
  EXPECT_EQ(allocations_in(play), 0U);
}

}  // namespace
}  // namespace nearhit

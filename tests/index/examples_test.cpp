#include <gtest/gtest.h>
#include <malloc.h>

#include <algorithm>
#include <cmath>
#include <nearhit/index.hpp>
#include <nearhit/join.hpp>
#include <numbers>
#include <random>
#include <thread>

#include "support/modes.hpp"

namespace nearhit {
namespace {

using Numbers = std::vector<std::uint32_t>;
constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

/// Every other vertex is at the inner radius.
std::vector<Point> star(std::size_t count, double inner, double outer) {
  std::vector<Point> points(count);
  for (std::size_t i = 0; i < count; ++i) {
    const double angle = 2 * std::numbers::pi * static_cast<double>(i) / static_cast<double>(count);
    const double radius = i % 2 == 0 ? outer : inner;
    points[i] = {radius * std::cos(angle), radius * std::sin(angle)};
  }
  return points;
}

TEST(Index, ASubnormalFloatDistanceCountsInEveryMode) {
  const Indexf index{ShapeReff(Pointf{0, 0})};
  const Pointf near{0x1p-140F, 0};
  const volatile float stored = 0x1p-140F;  // so that the compiler does not widen it
  for (const auto mode : kit::all_modes()) {
    EXPECT_TRUE(kit::in_mode(mode, [&] { return index.any_within(near, stored); }));
    EXPECT_EQ(kit::in_mode(mode, [&] { return index.within(near, stored); }), Numbers{0});
  }
}

TEST(Index, AnEmptyOneFindsNothing) {
  const Index index;
  EXPECT_EQ(index.size(), 0U);
  EXPECT_EQ(index.within(Point{0, 0}, 1), Numbers{});
  EXPECT_FALSE(index.nearest(Point{0, 0}));
  EXPECT_EQ(index.ray_cast({{0, 0}, {1, 0}}).status, HitStatus::miss);
  EXPECT_EQ(index.shape_cast(Point{0, 0}, {1, 2}).stop.y, 2);
  EXPECT_EQ(index.step({{{0, 0}, 1}, {3, 0}}).mover.circle.center.x, 3);
}

TEST(Index, RefusesTheFirstInvalidShape) {
  const std::vector<Point> corners{{0, 0}, {1, 0}, {0, 1}};
  const Numbers short_of_the_end{2};
  const std::vector<std::pair<ShapeRef, std::string>> cases{
      {Circle{{0, 0}, -1}, "circle: it has a negative radius"},
      {Box{{1, 1}, {0, 0}}, "box: it is inverted: the order is xmin, ymin, xmax, ymax"},
      {Ray{{0, 0}, {kNan, 0}}, "ray: it holds NaN or an infinity"},
      {Polyline{}, "polyline: it has no points"},
      {Polygon{corners, short_of_the_end},
       "polygon: it has ring ends that do not rise to its count of points"}};
  for (const auto& [shape, why] : cases) {
    const kit::ModeGuard guard({FE_UPWARD, true});
    try {
      const Index index{Point{0, 0}, shape, Point{kNan, 0}};
      ADD_FAILURE() << why;
    } catch (const InvalidShape& invalid) {
      EXPECT_EQ(invalid.index, 1U);
      EXPECT_EQ(invalid.what(), "shapes[1] is an invalid " + why);
    }
    EXPECT_EQ(std::fegetround(), FE_UPWARD);
  }
}

TEST(Index, AnswersInvalidQueriesAsTheSingleCallsDo) {
  const Index index{Box{{0, 0}, {1, 1}}};
  EXPECT_EQ(index.within(Point{kNan, 0}, 1), Numbers{});
  EXPECT_EQ(index.within(Point{0, 0}, -1), Numbers{});
  EXPECT_FALSE(index.any_within(index, kNan));
  EXPECT_FALSE(index.nearest(Polygon{}));
  EXPECT_EQ(index.ray_cast({{0, 0}, {kNan, 0}}).status, HitStatus::invalid);
  EXPECT_EQ(index.ray_cast({{0, 0}, {1, 0}}, -1).status, HitStatus::invalid);
  EXPECT_EQ(index.shape_cast(ShapeRef(Ray{}), {1, 0}).status, HitStatus::invalid);
  EXPECT_EQ(index.step({{{5, 5}, -1}, {0, 0}}).status, StepStatus::invalid);
}

TEST(Index, RaysAndLinesAreObstacles) {
  const Index world{Line{{0, 0}, {4, 3}}, Ray{{-40, 0}, {0, 1e-300}}};
  EXPECT_EQ(world.ray_cast({{8, 10}, {0, -2}}).t, 2);
  EXPECT_NEAR(world.bump_back({{-3, 4}, 10})->circle.center.y, 8, 1e-12);
  // Down the slope, and under the ray's origin.
  const IndexStep slid = world.step({{{-3, 4}, 1}, {0, -1000}}, {Response::slide});
  ASSERT_EQ(slid.touches.size(), 1U);
  EXPECT_NEAR(slid.touches[0].normal.y, 0.8, 1e-15);
  EXPECT_NEAR(slid.mover.circle.center.x, -3 - 995 * 0.6 * 0.8, 1e-9);
  const IndexStep bounced = world.step({{{-3, 1e9}, 1}, {-40, 0}});
  EXPECT_EQ(bounced.touches.at(0).shape, 1U);
  EXPECT_NEAR(bounced.mover.circle.center.x, -35, 1e-5);
}

TEST(Index, KeepsItsOwnCopyOfThePoints) {
  for (const std::size_t count : {8, 800}) {
    std::vector<Point> corners = star(count, 1, 1);
    const Index index{Polygon{corners}};
    std::ranges::fill(corners, Point{9, 9});
    EXPECT_EQ(index.within(Point{0, 0}, 0), Numbers{0});
  }
}

TEST(Index, ExactTiesGoToTheLowestNumber) {
  // Each of these is sqrt(2) from the origin.
  std::vector<ShapeRef> near{Point{1, 1}, Segment{{-9, 7}, {13, -15}}, Box{{-7, 1}, {-1, 3}},
                             Line{{2, 0}, {5, 3}}};
  // Each of these is first met at t = 5 - sqrt(2).
  std::vector<ShapeRef> hit{Capsule{{2, -3}, {9, 4}, 1}, Circle{{5, 0.5}, 1.5},
                            Capsule{{-2, 7}, {8, -3}, 1}};
  for (int turn = 0; turn < 4; ++turn) {
    std::rotate(near.begin(), near.begin() + 1, near.end());
    std::rotate(hit.begin(), hit.begin() + 1, hit.end());
    EXPECT_EQ(Index(near).nearest(Point{0, 0})->shape, 0U);
    EXPECT_EQ(Index(hit).ray_cast({{0, 0}, {1, 0}}).shape, 0U);
    EXPECT_EQ(Index(hit).shape_cast(Point{0, 0}, {7, 0}).shape, 0U);
  }
}

TEST(Index, OrdersWhatRoundingCannot) {
  for (const double tiny : {0x1p-60, 0x1p-1074}) {
    const Index index{Segment{{tiny, -1}, {tiny, 1}}, Segment{{0, -1}, {0, 1}},
                      Circle{{1, tiny}, 1}};
    EXPECT_EQ(index.nearest(Point{-3, 0})->shape, 1U);
    EXPECT_EQ(index.ray_cast({{-3, 0}, {1, 0}}).shape, 1U);
    EXPECT_EQ(index.shape_cast(Circle{{-3, 0}, 1}, {7, 0}).shape, 1U);
    EXPECT_EQ(index.shape_cast(Box{{-4, -0.5}, {-3, 0}}, {7, 0}).shape, 1U);
    EXPECT_EQ(index.ray_cast({{-3, 0}, {1, 0}}, 3).shape, 1U);
    EXPECT_EQ(index.ray_cast({{-3, 0.5}, {1, 0}}, std::nextafter(3, 0)).status, HitStatus::miss);
    const Index just_past{Segment{{tiny, -1}, {tiny, 1}}};
    EXPECT_EQ(just_past.ray_cast({{-3, 0}, {1, 0}}, 3).status, HitStatus::miss);
  }
}

TEST(Index, AStepTellsGroundFromWall) {
  const std::vector<Point> wall{{10, 0}, {12, 0}, {12, 9}, {10, 9}};
  const Index world{Polygon{wall}, Box{{-9, -1}, {12, 0}}};
  const IndexStep moved = world.step({{{0, 2}, 1}, {20, -4}}, {Response::slide});
  ASSERT_EQ(moved.touches.size(), 2U);
  EXPECT_EQ(moved.touches[0].shape, 1U);
  EXPECT_EQ(moved.touches[0].normal.y, 1);
  EXPECT_NEAR(moved.touches[0].center.x, 5, 1e-12);
  EXPECT_EQ(moved.touches[1].shape, 0U);
  EXPECT_EQ(moved.touches[1].normal.x, -1);
  EXPECT_NEAR(moved.mover.circle.center.x, 9, 1e-12);
}

TEST(Index, BumpsOutOfAPolygonAndIntoItsHole) {
  for (const std::size_t count : {12, 1200}) {
    std::vector<Point> rings = star(count, 100, 100);
    for (const Point p : star(count, 20, 20)) rings.push_back(p);
    const Numbers ends{static_cast<std::uint32_t>(count), static_cast<std::uint32_t>(2 * count)};
    const Index world{Polygon{rings, ends}};
    for (const auto [from, to] : {Point{19.5, 19}, Point{25, 19}, Point{90, 101}}) {
      const auto bump = world.bump_back({{from, 0.1}, 1});
      ASSERT_TRUE(bump);
      EXPECT_NEAR(bump->circle.center.x, to, 1);
      ASSERT_EQ(bump->touches.size(), 1U);
      EXPECT_GT(bump->touches[0].normal.x * (to - from), 0);
    }
  }
}

TEST(Index, BumpsOutOfABlockOfTriangles) {
  std::vector<Triangle> tiles;
  for (int i = 0; i < 25; ++i) {
    const Point p{static_cast<double>(i % 5), std::floor(i / 5.0)};
    tiles.push_back({p, {p.x + 1, p.y}, {p.x + 1, p.y + 1}});
    tiles.push_back({p, {p.x, p.y + 1}, {p.x + 1, p.y + 1}});
  }
  const auto bump = Index(tiles).bump_back({{2, 3}, 0.25});
  ASSERT_TRUE(bump);
  EXPECT_NEAR(distance(bump->circle.center, Point{2, 3}), 2.25, 0.01);
}

TEST(Index, LargeShapesEqualTheSingleCalls) {
  std::mt19937 random(1);
  const auto real = [&] { return std::uniform_real_distribution(-120.0, 120.0)(random); };
  for (const double inner : {99.0, 5.0}) {
    const std::vector<Point> corners = star(5001, inner, 100);
    const Polygon polygon{corners};
    const Index index{polygon};
    std::vector<Point> points(300);
    for (Point& p : points) p = {real(), real()};
    std::vector<Location> places(points.size());
    bulk::locate(points, polygon, places);
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Point p = points[i];
      EXPECT_EQ(places[i], locate(p, polygon));
      EXPECT_EQ(index.any_within(p, 0), collides(p, polygon));
      EXPECT_NEAR(index.nearest(p)->distance, distance(p, polygon), 1e-12);
      const Ray ray{p, {real(), real()}};
      EXPECT_EQ(index.ray_cast(ray).status, ray_cast(ray, polygon).status);
      EXPECT_NEAR(index.ray_cast(ray).t, ray_cast(ray, polygon).t, 1e-12);
      std::vector<Point> other = star(700, 9, 10);
      for (Point& q : other) q = {q.x + p.x, q.y + p.y};
      EXPECT_EQ(index.any_within(Polyline{other}, 2), within(Polyline{other}, polygon, 2));
    }
  }
}

TEST(Index, ThreadsShareOne) {
  const std::vector<Point> corners = star(2000, 50, 100);
  const Index index{Polygon{corners}, Box{{200, -5}, {201, 5}}};
  std::array<int, 3> hits{};
  {
    std::vector<std::jthread> threads;
    threads.reserve(hits.size());
    for (int& count : hits) {
      threads.emplace_back([&] {
        for (int y = -50; y <= 50; ++y) count += index.ray_cast({{300, 1.0 * y}, {-1, 0}}).shape;
      });
    }
  }
  EXPECT_EQ(hits, (std::array{11, 11, 11}));
}

TEST(Index, TakesAtMost40BytesAVertex) {
  const auto in_use = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
  constexpr std::size_t kCount = 100'000;
  std::vector<Point> far = star(kCount, 100, 100);
  far[7] = {1e300, 1e300};
  Numbers triangles;
  for (std::uint32_t end = 4; end <= kCount; end += 3) triangles.push_back(end);
  const std::vector<Point> round = star(kCount, 100, 100);
  const std::vector<Point> spiky = star(kCount, 1, 100);
  for (const Polygon& polygon : {Polygon{round}, {spiky}, {far}, {round, triangles}}) {
    const std::size_t before = in_use();
    const Index index{polygon};
    if (in_use() == before) GTEST_SKIP() << "malloc is not the C library's";
    EXPECT_LE(in_use() - before, 40 * kCount);
  }
}

}  // namespace
}  // namespace nearhit

// The checks must be able to fail: each is shown a right answer, and wrong ones.
#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <nearhit/shapes/polygon.hpp>
#include <nearhit/shapes/ray.hpp>

#include "motion/checks.hpp"
#include "textbook/general.hpp"
#include "textbook/motion.hpp"

namespace nearhit::oracle {
namespace {

constexpr Allowance kAllowed{0x1p-10, 0x1p-52, 1000};
constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr Segment kWall{{5, -10}, {5, 10}};
constexpr Circle kFar{{0, 0}, 1};
constexpr Circle kOverlapping{{4.5, 0}, 1};

TEST(CheckDistance, AllowsTheSlackAndNoMore) {
  for (const double way : {-1, 1}) {
    const double edge = 4 + way * kAllowed.slack;
    EXPECT_EQ(check_distance(kFar, kWall, edge, kAllowed), "");
    EXPECT_NE(check_distance(kFar, kWall, std::nextafter(edge, 9 * way), kAllowed), "");
  }
  EXPECT_NE(check_distance(kOverlapping, kWall, 1e-300, kAllowed), "");
  EXPECT_NE(check_distance(Circle{{4 - 1e-9, 0}, 1}, kWall, 0, kAllowed), "");
  EXPECT_NE(check_distance(kFar, kWall, kInfinity, kAllowed), "");
  EXPECT_NE(check_distance(kFar, kWall, std::nan(""), kAllowed), "");
  EXPECT_EQ(check_distance(Point{-999, 0}, kWall, kInfinity, kAllowed), "");
}

TEST(CheckClosestPoints, WantsPointsOfTheShapesThatAreClosest) {
  EXPECT_EQ(check_closest_points(kFar, kWall, {{1, 0}, {5, 0}}, kAllowed), "");
  EXPECT_NE(check_closest_points(kFar, kWall, {{1.01, 0}, {5, 0}}, kAllowed), "");
  EXPECT_NE(check_closest_points(kFar, kWall, {{0.99, 0}, {5, 0}}, kAllowed), "");
  EXPECT_NE(check_closest_points(kFar, kWall, {{1, 0}, {5, 1}}, kAllowed), "");
  EXPECT_NE(check_closest_points(kOverlapping, kWall, {{5, 0}, {5, 1e-9}}, kAllowed), "");
}

TEST(CheckContact, WantsTheShortestWayToATouch) {
  const auto check = [](Point normal, double depth) {
    return check_contact(kOverlapping, kWall, Contact{normal, depth}, kAllowed);
  };
  EXPECT_EQ(check({-1, 0}, 0.5), "");
  EXPECT_EQ(check({1, 0}, 1.5), "there is a shorter way out");
  EXPECT_EQ(check({-1, 0}, kInfinity), "there is a shorter way out");
  EXPECT_EQ(check({-1, 0}, 0.49), "the move does not end in a touch");
  EXPECT_EQ(check({-2, 0}, 0.25), "the normal is not a finite unit vector");
  EXPECT_EQ(check_contact({{4, 0}, 1}, kWall, Contact{{1, 0}, 0}, kAllowed),
            "the normal does not lead away");
  EXPECT_NE(check_contact(kOverlapping, kWall, {}, kAllowed), "");
  EXPECT_NE(check_contact(kFar, kWall, Contact{{-1, 0}, 0}, kAllowed), "");
}

TEST(CheckContact, WantsANormalThatLeadsAwayFromAnOutline) {
  const Outline room{{{0, 0}, {4, 4}}};
  EXPECT_EQ(check_contact({{1, 2}, 1}, room, Contact{{1, 0}, 0}, kAllowed), "");
  EXPECT_NE(check_contact({{1, 2}, 1}, room, Contact{{-1, 0}, 0}, kAllowed), "");
  EXPECT_NE(check_contact({{-1, 2}, 1}, room, Contact{{1, 0}, 0}, kAllowed), "");
}

TEST(CheckBumpBack, AllowsTwiceTheSlackAndNoMore) {
  const auto check = [](double x) {
    return check_bump_back(kOverlapping, kWall, Circle{{x, 0}, 1}, kAllowed);
  };
  const double edge = 4 - 2 * kAllowed.slack;
  EXPECT_EQ(check(edge + kAllowed.slack / 100), "");
  EXPECT_EQ(check(edge), "there is a shorter way out");
  EXPECT_EQ(check(4), "it still collides");
  EXPECT_NE(check_bump_back(kOverlapping, kWall, {}, kAllowed), "");
  EXPECT_NE(check_bump_back(kFar, kWall, Circle{{1e-9, 0}, 1}, kAllowed), "");
}

TEST(CheckBumpBack, KnowsBothSidesOfAnOutline) {
  const Circle circle{{0.5, 2}, 1};
  const Circle outside{{-1.0001, 2}, 1};
  EXPECT_NE(check_bump_back(circle, Outline{{{0, 0}, {4, 4}}}, outside, kAllowed), "");
  EXPECT_EQ(check_bump_back(circle, Outline{{{0, 0}, {2, 4}}}, outside, kAllowed), "");
}

TEST(CheckBumpBack, OnlyAConvexObstacleNeedsTheShortestWayOut) {
  const Allowance allowed{1e-14, 0x1p-52, std::numeric_limits<double>::max()};
  const Circle circle{{0.5, 6}, 1};
  const Circle far{{-9, 6}, 1};
  const Triangle triangle{{0, 0}, {9, 6}, {0, 12}};
  const std::array<Point, 8> walls{
      {{0, 0}, {12, 0}, {12, 12}, {0, 12}, {2, 2}, {10, 2}, {10, 10}, {2, 10}}};
  const std::array<std::uint32_t, 2> ends{4, 8};
  const Polygon room{walls, ends};
  EXPECT_EQ(check_bump_back(circle, triangle, Circle{{-1 - 1e-15, 6}, 1}, allowed), "");
  EXPECT_EQ(check_bump_back(circle, triangle, far, allowed), "there is a shorter way out");
  EXPECT_EQ(check_bump_back(circle, room, far, allowed), "");
  EXPECT_EQ(check_bump_back(circle, room, Circle{{-1, 6}, 1}, allowed), "it still collides");
  EXPECT_EQ(check_bump_back(circle, room, {}, allowed), "no answer, though one fits");
  EXPECT_EQ(check_contact(circle, room, Contact{{1, 0}, 2.5}, allowed), "");
  EXPECT_NE(check_contact(circle, room, Contact{{1, 0}, 2}, allowed), "");
}

TEST(CheckClosestPoints, TakesRays) {
  const Allowance allowed{1e-14, 0x1p-52, std::numeric_limits<double>::max()};
  const Ray a{{0, 0}, {1, 0}};
  const Ray b{{5, 2}, {1, 1}};
  EXPECT_EQ(check_closest_points(a, b, {{5, 0}, {5, 2}}, allowed), "");
  EXPECT_EQ(check_closest_points(a, b, {{0, 0}, {5, 2}}, allowed),
            "the points are not the closest");
}

TEST(CheckSweep, WantsAClearStopOnThePath) {
  const auto check = [](const Sweep& sweep) {
    return check_sweep(kFar, {10, 0}, kWall, sweep, kAllowed);
  };
  EXPECT_EQ(check({true, false, {3.9999, 0}, 0.4, {-1, 0}}), "");
  EXPECT_EQ(check({false, false, {10, 0}, 1, {}}), "it passed through");
  EXPECT_EQ(check({false, true, {0, 0}, 0, {}}), "wrong about the start");
  EXPECT_EQ(check({true, false, {6.0001, 0}, 0.6, {1, 0}}),
            "the path to the position is not clear");
  EXPECT_EQ(check({true, false, {3.99, 0}, 0.399, {-1, 0}}), "it stopped too far from touching");
  EXPECT_EQ(check({true, false, {3.9999, 1}, 0.4, {-1, 0}}), "it left the path");
}

TEST(CheckPath, CatchesTheTextbookStepJumpingAWall) {
  Circle circle = kFar;
  Point velocity{10, 0};
  const std::array<ShapeRef, 1> obstacles{kWall};
  textbook::step(circle, velocity, std::array{std::variant<Segment>{kWall}});
  const std::array legs{Segment{kFar.center, circle.center}};
  EXPECT_EQ(check_path(kFar, legs, circle.center, obstacles), "a leg is not clear");
  EXPECT_EQ(check_path(kFar, {}, circle.center, obstacles), "the legs do not lead to the end");
  EXPECT_EQ(check_path(kOverlapping, {}, kOverlapping.center, obstacles),
            "it overlaps an obstacle");
}

TEST(TheTextbook, IsRightAwayFromTheHardCases) {
  const Capsule capsule{{7, 3}, {12, 9}, 0.5};
  const Box box{{-3, -2}, {1, 1.5}};
  const auto a = textbook::body_of<double>(capsule);
  const auto b = textbook::body_of<double>(box);
  EXPECT_EQ(check_distance(capsule, box, distance(a, b), kAllowed), "");
  EXPECT_EQ(check_closest_points(box, capsule, closest_points(b, a), kAllowed), "");
}

}  // namespace
}  // namespace nearhit::oracle

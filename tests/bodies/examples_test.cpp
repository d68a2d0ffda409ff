#include <gtest/gtest.h>

#include <cmath>
#include <nearhit/index.hpp>

namespace nearhit {
namespace {

constexpr Box kCrate{{0, 0}, {1, 1}};
constexpr Box kFloor{{-9, -1}, {9, 0}};

template <class T>
std::array<T, 4> state(const BasicBody<T>& body) {
  return {body.position.x, body.position.y, body.velocity.x, body.velocity.y};
}
using State = std::array<double, 4>;

/// Where a slide ends.
Body slid(const Index& world, Body body) {
  EXPECT_EQ(world.step(body, {Response::slide}), StepStatus::moved);
  return body;
}

TEST(Body, ClimbsARampWhoseFootItsCornerMeetsExactly) {
  for (const double side : {-1.0, 1.0}) {
    const Index world{kFloor, Triangle{{0, 0}, {8 * side, 0}, {8 * side, 2}}};
    const Body body = slid(world, {Box{{-1, 0}, {1, 2}}, {-1.25 * side, 0}, {side, -1.0 / 64}});
    EXPECT_NEAR(body.velocity.y, 4.0 / 17, 1e-12) << side;
  }
}

TEST(Body, SlidesIntoAGapOfItsOwnWidthFromBetweenCorners) {
  const auto tile = [](double x, double y) { return Box{{x, y}, {x + 1, y + 1}}; };
  const Triangle wedge{{0, 0}, {1, 0}, {0.5, 1}};
  const Index right{tile(-1, -1), tile(1, -1), tile(1, 0)};
  EXPECT_EQ(state(slid(right, {wedge, {0, 0}, {0.25, -0.125}})), (State{0, -0.125, 0, -0.125}));
  const Index left{tile(-1, -1), tile(-1, 0), tile(0, 1), tile(1, -1)};
  EXPECT_EQ(state(slid(left, {wedge, {0, 0}, {-0.25, -0.125}})), (State{0, -0.125, 0, -0.125}));
}

TEST(Body, ThatGrazesASlopeLandsOnItsTopAndNotBesideItsFoot) {
  const Index world{Segment{{1e-294, 0}, {2, -2}}};
  EXPECT_NEAR(slid(world, {Box{{-1, -1e-214}, {1, 1}}, {0, 1}, {6, -6}}).position.y, 0, 1e-14);
}

TEST(Body, IsPushedOffASlopeIntoAnExactFit) {
  const Box tile{{0, 0}, {16, 16}};
  const Box wall{{16, 0}, {32, 16}};
  const Index beside{Triangle{{-16, 0}, {0, 0}, {-16, 16}}, Box{{0, -16}, {16, 0}},
                     Triangle{{16, 16}, {16, 32}, {0, 32}}, wall};
  EXPECT_EQ(state(slid(beside, {tile, {-1.73, 0}, {}})), State{});
  const Index below{Triangle{{0, -16}, {16, -16}, {0, 0}}, Triangle{{0, 16}, {16, 32}, {0, 32}},
                    wall};
  const Point place = slid(below, {tile, {0, -1.2}, {}}).position;
  EXPECT_LE(std::hypot(place.x, place.y + 1.2), 1.2);
}

TEST(Body, StepsOntoATileThatRoundingMadeHigherButNotOntoAKerb) {
  const auto walked = [](double top) {
    const Index world{Box{{-9, -1}, {2, 0.3}}, Box{{2, -1}, {9, top}}};
    return slid(world, {kCrate, {0.5, 0.3}, {1, -0.25}}).position;
  };
  ASSERT_GT(0.1 * 3, 0.3);
  EXPECT_EQ(walked(0.1 * 3).x, 1.5);
  EXPECT_GE(walked(0.1 * 3).y, 0.1 * 3);
  EXPECT_EQ(walked(0.3 + 1e-9).x, 1);
}

TEST(Body, IsNotPushedDownThroughAOneWayFloor) {
  Index world{Triangle{{-2, 0}, {-0.55, 0}, {-0.45, 3}}};
  world.insert(Segment{{-9, 0}, {9, 0}}, 2);
  Body body{Box{{-0.5, 0}, {0.5, 1}}, {-0.1, 0}, {0, -0.5}};
  EXPECT_EQ(world.step(body, {.response = Response::slide, .one_way = 2}), StepStatus::moved);
  EXPECT_GT(body.position.x, -0.02);
  EXPECT_EQ(body.position.y, 0);
}

TEST(Body, ATipThatGrazesIntoASeamSlidesOn) {
  const Index world{Triangle{{6.1, 0}, {8.1, -0.2}, {6.1, -1.2}}, Box{{4, -32}, {6.1, 0}}};
  const Triangle tip{{1.3, 0}, {-1.3, 0}, {0, -1.6}};
  EXPECT_GT(slid(world, {tip, {1.7999999999999998, 7}, {17.2, -21.6}}).position.x, 18);
}

TEST(Body, AnInvalidOneIsLeftAsItWas) {
  const std::vector<Point> dart{{0, 0}, {4, 0}, {1, 1}, {0, 4}};
  const std::vector<Point> pentagram{{0, 3}, {2, -3}, {-3, 1}, {3, 1}, {-2, -3}};
  const std::vector<Point> flat{{0, 0}, {1, 1}, {2, 2}, {3, 3}};
  const std::vector<Point> two{{0, 0}, {1, 0}, {0, 1}, {5, 0}, {6, 0}, {5, 1}};
  const std::vector<std::uint32_t> ends{3, 6};
  const std::vector<ShapeRef> shapes{Point{},
                                     Segment{{0, 0}, {1, 1}},
                                     Circle{{}, 0},
                                     Circle{{}, -1},
                                     Circle{{NAN, 0}, 1},
                                     Capsule{{0, 0}, {1, 1}, 0},
                                     Box{{0, 0}, {1, 0}},
                                     Box{{1, 1}, {0, 0}},
                                     Outline{kCrate},
                                     Triangle{{0, 0}, {1, 1}, {2, 2}},
                                     Polyline{dart},
                                     Polygon{},
                                     Polygon{dart},
                                     Polygon{pentagram},
                                     Polygon{flat},
                                     Polygon{two, ends},
                                     Ray{{0, 0}, {1, 0}},
                                     Line{{0, 0}, {1, 0}}};
  std::vector<Body> all{{kCrate, {INFINITY, 5}, {0, -9}}, {kCrate, {0, 5}, {0, -INFINITY}}};
  for (const ShapeRef& shape : shapes) all.push_back({shape, {0, 5}, {0, -9}});

  const Index world{kFloor};
  for (const Body& given : all) {
    SCOPED_TRACE(&given - all.data());
    Body body = given;
    EXPECT_NE(why_invalid(body), nullptr);
    EXPECT_EQ(world.step(body, {}, [](Touch) { ADD_FAILURE(); }), StepStatus::invalid);
    EXPECT_EQ(state(body), state(given));
  }
}

TEST(Body, NeedsAnUp) {
  for (const Point up : {Point{0, 0}, Point{NAN, 1}}) {
    Body body{kCrate, {0, 5}, {0, -9}};
    EXPECT_EQ(why_invalid(body), nullptr);
    EXPECT_EQ(Index{kFloor}.step(body, {.one_way = 1, .up = up}), StepStatus::invalid);
    EXPECT_EQ(state(body), (State{0, 5, 0, -9}));
  }
}

TEST(Body, IsUnchangedIfTheCallbackThrows) {
  for (const double y : {5.0, -0.25}) {
    Body body{kCrate, {0, y}, {1, -9}};
    EXPECT_THROW(Index{kFloor}.step(body, {}, [](Touch) { throw std::runtime_error("ouch"); }),
                 std::runtime_error);
    EXPECT_EQ(state(body), (State{0, y, 1, -9}));
  }
}

TEST(Body, GoesOnAmongTheShapesThatItsCallbackErases) {
  const std::vector<Point> roof{{-9, 3}, {9, 3}, {0, 9}};
  Index world{kFloor, Polygon{roof}};
  Body body{kCrate, {0, 1}, {0, -6}};
  std::vector<std::uint32_t> touched;
  world.step(body, {}, [&](Touch touch) {
    touched.push_back(touch.shape);
    if (world.contains(touch.shape)) world.erase(touch.shape);
  });
  EXPECT_EQ(touched, (std::vector<std::uint32_t>{0, 1, 0}));
  EXPECT_NEAR(body.position.y, 1, 1e-14);
  EXPECT_EQ(world.size(), 0U);
}

TEST(Body, SeesOnlyWhatPassesTheFilter) {
  Index world{kFloor};
  const std::array self{world.insert(Box{{0, 5}, {1, 6}})};
  world.insert(Box{{-9, 2}, {9, 3}}, 2);
  Body body{kCrate, {0, 5}, {0, -9}};
  EXPECT_EQ(world.step(body, {.response = Response::slide, .filter = {1, self}}),
            StepStatus::moved);
  EXPECT_EQ(state(body), (State{0, 0, 0, 0}));
}

TEST(Body, JumpsThroughAOneWayLayerButNotThroughAnother) {
  Index world{Segment{{-9, 8}, {9, 8}}};
  world.insert(Segment{{-9, 3}, {9, 3}}, 2);
  Body body{kCrate, {0, 0}, {0, 20}};
  const StepRules rules{.response = Response::slide, .one_way = 2};
  world.step(body, rules);
  EXPECT_EQ(body.position.y, 7);
  body.velocity = {0, -20};
  world.step(body, rules);
  EXPECT_EQ(body.position.y, 3);
}

TEST(Body, OfFloatsLandsOnTheFirstFloatAboveAFloorOfDoubles) {
  const double top = 1 + 0x1p-40;
  Bodyf body{Boxf{{0, 0}, {1, 1}}, {0, 5}, {0, -9}};
  EXPECT_EQ((Index{Box{{-9, 0}, {9, top}}}.step(body, {Response::slide})), StepStatus::moved);
  EXPECT_EQ(body.position.y, 1 + 0x1p-23F);
}

TEST(Body, MeetsASlopeThatLiesBeforeAnEnormousFloor) {
  const Segment slope{{-18, 5}, {9, -1}};
  const Body start{Capsule{{6, -8}, {9, -1}, 2.5}, {14.5, 31.5}, {-55, -37}};
  Body alone = start;
  Index{slope}.step(alone, {});
  for (const double far : {-1e20, -1e100, -1.6886544640398159e+192}) {
    Body body = start;
    Index{slope, Box{{far, -9}, {0, 0}}}.step(body, {});
    EXPECT_NEAR(body.position.x, alone.position.x, 1e-9) << far;
    EXPECT_NEAR(body.position.y, alone.position.y, 1e-9) << far;
  }
}

TEST(Body, ReachesAWallOnAMoveWhoseEndsAreTooFarApartToSubtract) {
  Body body{Triangle{{1e308, -1e308}, {-5e307, -9e307}, {-5e307, -8e307}},
            {1.720888400159498e+307, 1.6e308},
            {-1.7976931348623157e+308, -1e308}};
  std::vector<double> places;
  Index{Outline{{{-1.6e308, -9e307}, {-5e307, 1e308}}}}.step(
      body, {}, [&](Touch touch) { places.push_back(touch.center.x); });
  EXPECT_EQ(places, std::vector{0.0});
}

TEST(Body, OfDoublesLandsFlushOnAFloorOfFloats) {
  Body body{Box{{0, -0x1p-40}, {1, 1}}, {0.1, 5}, {0, -9}};
  EXPECT_EQ((Indexf{Boxf{{-9, 0}, {9, 1}}}.step(body, {Response::slide})), StepStatus::moved);
  EXPECT_EQ(state(body), (State{0.1, 1 + 0x1p-40, 0, 0}));
}

}  // namespace
}  // namespace nearhit

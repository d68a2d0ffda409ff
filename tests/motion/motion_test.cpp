// What users expect beyond the promises: the right answers in plain scenes, and the edges of the
// interface.
#include <nearhit/motion.hpp>
#include <numbers>

#include "motion/ground.hpp"
#include "motion/room.hpp"
#include "support/cases.hpp"
#include "support/precision.hpp"

namespace nearhit::kit {
namespace {

constexpr double kMost = std::numeric_limits<double>::max();
constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr StepRules kSlide{Response::slide};

testing::AssertionResult is_near(Point p, Point q, double tolerance = 1e-12) {
  if (std::hypot(p.x - q.x, p.y - q.y) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "it is " << describe(Shape{Kind::point, {p}});
}

Mover after(int steps, Mover mover, const std::vector<Obstacle>& obstacles, StepRules rules = {}) {
  while (steps-- > 0) mover = step(mover, obstacles, rules).mover;
  return mover;
}

TEST(Distance, HoldsAtBothEndsOfTheRange) {
  EXPECT_EQ(distance(Point{0, 0}, Point{3, 4}), 5);
  EXPECT_EQ(distance(Point{0, 0}, Point{0x3p1020, 0x4p1020}), 0x5p1020);
  EXPECT_EQ(distance(Point{0, 0}, Point{0x3p-1074, 0x4p-1074}), 0x5p-1074);
  EXPECT_EQ(distance(Circle{{-kMost, 0}, kMost}, Point{kMost, 0}), kMost);
  EXPECT_EQ(distance(Point{-kMost, 0}, Point{kMost, 0}), kInfinity);
  EXPECT_GT(distance(Circle{{0, 0}, 0.1}, Circle{{0.30000000000000004, 0}, 0.2}), 0);
  EXPECT_GT(distance(Pointf{0x1p-149F, 0}, Segmentf{{0, 0}, {1, 1e-10F}}), 0);
}

TEST(Motion, SaysWhenInputIsInvalid) {
  const Circle circle{{0, 0}, 1};
  const auto expect_refused = [&](const auto& bad) {
    EXPECT_TRUE(std::isnan(distance(circle, bad)));
    EXPECT_FALSE(closest_points(bad, circle));
    EXPECT_FALSE(contact(circle, bad));
    EXPECT_FALSE(bump_back(circle, bad));
    EXPECT_EQ(sweep(circle, {1, 1}, bad).status, SweepStatus::invalid);
    EXPECT_EQ(step({circle, {1, 1}}, std::vector<Obstacle>{bad}).status, StepStatus::invalid);
  };
  for (const double bad : {std::nan(""), kInfinity, -kInfinity}) {
    expect_refused(Point{9, bad});
    expect_refused(Segment{{bad, 9}, {9, 9}});
    expect_refused(Capsule{{9, 9}, {9, 8}, bad});
    expect_refused(Circle{{9, 9}, bad});
    expect_refused(Box{{9, 9}, {bad, 10}});
    expect_refused(Outline{{{bad, 9}, {10, 10}}});
    EXPECT_FALSE(bump_back(Circle{{0.5, 0}, bad}, circle));
    EXPECT_TRUE(std::isnan(distance(Circle{{3, 0}, bad}, Box{{0, 0}, {1, 1}})));
    EXPECT_FALSE(bump_back(Circle{{bad, 0}, 1}, Box{{0, 0}, {1, 1}}));
    EXPECT_EQ(sweep(circle, {bad, 0}, Point{9, 9}).status, SweepStatus::invalid);
    EXPECT_EQ(step({circle, {0, bad}}, {}).status, StepStatus::invalid);
  }
  expect_refused(Circle{{9, 9}, -1});
  expect_refused(Circle{{9, 9}, -5e-324});
  expect_refused(Box{{5e-324, 9}, {0, 10}});
  expect_refused(Box{{9, 9}, {8, 10}});
}

TEST(Motion, SaysWhenTheResultIsPastTheLargestNumber) {
  const Circle circle{{kMost, 0}, kMost};
  EXPECT_EQ(contact(circle, circle).value().depth, kInfinity);
  EXPECT_FALSE(bump_back(circle, Point{kMost / 2, 0}));
  const Step far = step(Mover{{{kMost / 2, 0}, 1}, {kMost, 0}}, {});
  EXPECT_EQ(far.status, StepStatus::out_of_range);
  EXPECT_TRUE(is_valid(far.mover.circle));
}

TEST(Motion, GivesTheSameBitsInEveryMode) {
  for (const Case& c : seeded_cases(6)) {
    const auto answers = [&](Mode mode) {
      return std::visit(
          [&](const auto& shape) {
            const Circle circle{first(c.a), c.a.radius};
            const std::array<Obstacle, 1> obstacles{shape};
            return std::bit_cast<std::array<std::uint64_t, 7>>(in_mode(mode, [&] {
              const Point bumped = bump_back(circle, shape).value_or(circle).center;
              const Point stepped = step({circle, last(c.a)}, obstacles).mover.circle.center;
              return std::array{distance(circle, shape),
                                closest_points(circle, shape)->on_b.x,
                                bumped.x,
                                bumped.y,
                                sweep(circle, last(c.a), shape).position.y,
                                stepped.x,
                                stepped.y};
            }));
          },
          typed(c.b));
    };
    for (const Mode mode : all_modes())
      ASSERT_EQ(answers(mode), answers({})) << describe(c) << describe(mode);
  }
}

TEST(Motion, LeavesTheCallersModeAsItWas) {
  const ModeGuard guard({FE_UPWARD, true});
  EXPECT_EQ(distance(Point{0, 0}, Point{3, 4}), 5);
  const volatile double tiny = 0x1p-1000;
  EXPECT_GT(1 + tiny, 1);
  EXPECT_EQ(std::bit_cast<std::uint64_t>(tiny * 0x1p-40), 0);
}

TEST(Motion, KeepsItsDigitsBesideAHugeWall) {
  for (const Obstacle& floor :
       {Obstacle{Segment{{-1e300, 0}, {1e300, 0}}}, Obstacle{Box{{-kMost, -kMost}, {kMost, 0}}}}) {
    EXPECT_TRUE(is_near(bump_back(Circle{{3, 0.5}, 1}, {&floor, 1}).value().center, {3, 1}));
    EXPECT_TRUE(is_near(after(1, {{{0, 3}, 1}, {4, -4}}, {floor}).circle.center, {4, 3}));
  }
}

TEST(Sweep, StopsAtTheFirstTouch) {
  const Sweep hit = sweep(Circle{{0, 0}, 1}, {10, 0}, Segment{{5, -1}, {5, 1}});
  EXPECT_EQ(hit.status, SweepStatus::hit);
  EXPECT_TRUE(is_near(hit.position, {4, 0}));
  EXPECT_TRUE(is_near(hit.normal, {-1, 0}, 0));
  EXPECT_NEAR(hit.fraction, 0.4, 1e-14);
  EXPECT_TRUE(is_near(sweep(Circle{{0, 0}, 1}, {1e300, 0}, Circle{{6, 3}, 4}).position, {2, 0}));
}

TEST(Sweep, IsNotHeldUpByTheSideThatItStartsBeside) {
  const Circle hugging{{std::nextafter(1.0, 2), 5}, 1};
  EXPECT_TRUE(is_near(sweep(hugging, {20, 5}, Outline{{{0, 0}, {10, 10}}}).position, {9, 5}));
}

TEST(Step, FliesFreeByExactlyItsVelocity) {
  EXPECT_TRUE(
      is_near(after(1, {{{0.1, 0.2}, 1}, {0.7, 1e-300}}, {}).circle.center, {0.1 + 0.7, 0.2}, 0));
}

TEST(Step, ShowsEachLegOfItsBounces) {
  const std::vector<Obstacle> room{Outline{{{0, 0}, {10, 10}}}};
  const Mover mover{{{5, 5}, 1}, {14, 0}};
  std::array<Segment, 2> legs{};
  const Step result = step(mover, room, {}, legs);
  EXPECT_EQ(result.status, StepStatus::moved);
  EXPECT_EQ(result.hits, 2);
  EXPECT_EQ(result.legs, 3);
  EXPECT_TRUE(is_near(legs[1].a, {9, 5}) && is_near(legs[1].b, {1, 5}));
  EXPECT_TRUE(is_near(result.mover.circle.center, {3, 5}));
  EXPECT_TRUE(is_near(result.mover.velocity, {14, 0}, 0));

  const Step capped = step(mover, room, {Response::bounce, 0});
  EXPECT_EQ(capped.status, StepStatus::capped);
  EXPECT_TRUE(is_near(capped.mover.circle.center, {9, 5}));
  EXPECT_TRUE(is_near(capped.mover.velocity, {-14, 0}, 0));
}

TEST(Step, ComesBackFromASquareCorner) {
  const Mover mover = after(1, {{{5, 5}, 1}, {6, 6}}, {Outline{{{0, 0}, {10, 10}}}});
  EXPECT_TRUE(is_near(mover.circle.center, {7, 7}));
  EXPECT_TRUE(is_near(mover.velocity, {-6, -6}));
}

TEST(Step, StaysInItsRoomAtAnySpeed) {
  const Box room{{0, 0}, {10, 10}};
  for (const double speed : {1e4, 1e30, 1e300, kMost}) {
    const Step result = step({{{5, 5}, 1}, {speed, speed / std::numbers::pi}},
                             std::vector<Obstacle>{Outline{room}});
    EXPECT_EQ(result.status, StepStatus::capped);
    EXPECT_GT(result.legs, 900);
    EXPECT_TRUE(collides(result.mover.circle.center, room));
  }
}

TEST(Step, LeavesAWedgeOfAnySharpness) {
  for (const double half : {10.0, 1.0, 1e-2, 1e-4, 1e-7}) {
    for (const double side : {0.0, 0.3 * half}) {
      for (const double radius : {0.0, 0.1 * half}) {
        const std::vector<Obstacle> wedge{Segment{{0, half}, {100, 0}},
                                          Segment{{0, -half}, {100, 0}}};
        EXPECT_LT(after(12, {{{0, side}, radius}, {50, 0}}, wedge).circle.center.x, 0)
            << half << ' ' << side << ' ' << radius;
      }
    }
  }
}

TEST(Step, SlidesAlongASlopeAndItsSeams) {
  for (const double radius : {0.0, 0.5}) {
    std::vector<Obstacle> slope;
    slope.reserve(100);
    for (int i = 0; i < 100; ++i)
      slope.emplace_back(Segment{{0.8 * i, 0.6 * i}, {0.8 * (i + 1), 0.6 * (i + 1)}});
    const Mover mover = after(100, {{{0, 2}, radius}, {1, 0}}, slope, kSlide);
    EXPECT_TRUE(is_near(mover.velocity, {0.64, 0.48}, 1e-6)) << radius;
    EXPECT_NEAR(0.8 * mover.circle.center.x + 0.6 * mover.circle.center.y, 1.2 + 80, 1e-4)
        << radius;
  }
}

TEST(Step, SlidesToRestInACornerAndStaysThere) {
  const std::vector<Obstacle> wedge{Segment{{0, 3}, {10, 0}}, Segment{{0, -4}, {10, 0}}};
  const Mover resting = after(9, {{{0, 1}, 1}, {2, 0}}, wedge, kSlide);
  EXPECT_TRUE(is_near(resting.velocity, {0, 0}, 0));
  EXPECT_LT(std::max(distance(resting.circle, std::get<Segment>(wedge[0])),
                     distance(resting.circle, std::get<Segment>(wedge[1]))),
            1e-12);

  const std::vector<Obstacle> floor{Box{{-9, -9}, {9, 0}}};
  const Mover landed = after(1, {{{0, 1.5}, 1}, {0, -3}}, floor, kSlide);
  EXPECT_TRUE(is_near(after(1, {landed.circle, {0, -1}}, floor, kSlide).circle.center,
                      landed.circle.center, 0));
}

TEST(Step, SlidesToRestInAShallowHollow) {
  const std::vector<Obstacle> hollow{Segment{{-10, 5}, {0, 0}}, Segment{{0, 0}, {10, 5}}};
  Mover mover{{{-3, 4}, 1}, {}};
  for (int i = 0; i < 20; ++i) mover = after(1, {mover.circle, {0, -1}}, hollow, kSlide);
  EXPECT_TRUE(is_near(mover.circle.center, {0, std::sqrt(1.25)}));
}

TEST(Step, SlidesAcrossGentleGroundWithoutAStall) {
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    Choices choices(mix(seed));
    ASSERT_EQ(walk_over_ground(choices).fault, "") << seed;
  }
}

TEST(Step, FeelsNoSeamInEitherOrder) {
  for (std::vector<Obstacle> floor :
       {std::vector<Obstacle>{Segment{{1, 0}, {5, 0}}, Segment{{-5, 0}, {1, 0}}},
        std::vector<Obstacle>{Box{{1, -1}, {5, 0}}, Box{{-5, -1}, {1, 0}}}}) {
    for (int order = 0; order < 2; ++order, std::swap(floor[0], floor[1])) {
      EXPECT_TRUE(is_near(after(1, {{{0, 1}, 0}, {2, -2}}, floor).velocity, {2, 2}));
      EXPECT_TRUE(is_near(after(1, {{{0, 1}, 0}, {2, -2}}, floor, kSlide).velocity, {2, 0}));
    }
  }
}

TEST(Step, KeepsItsPaceOverTilesUnderGravityInFloats) {
  for (const float radius : {0.0F, 0.5F}) {
    std::vector<Obstaclef> tiles;
    for (int i = 1200; i >= 1000; --i)
      tiles.emplace_back(Boxf::from_top_left(999, static_cast<float>(i), 1, 1));
    Moverf mover{{{1000.5F, 1000.6F}, radius}, {0.137F, 0}};
    for (int i = 0; i < 1000; ++i)
      mover = step({mover.circle, {mover.velocity.x, -0.1F}}, tiles, kSlide).mover;
    EXPECT_EQ(mover.velocity.x, 0.137F) << radius;
  }
}

TEST(Step, GoesOnAlongACorridorAtTheCap) {
  for (int degrees = 0; degrees < 360; ++degrees) {
    const Point along{std::cos(degrees / 57.3), std::sin(degrees / 57.3)};
    const auto at = [&](double x, double y) {
      return Point{1e4, 1e4} + x * along + y * perpendicular(along);
    };
    const std::vector<Obstacle> walls{Segment{at(-9, 0), at(9, 0)}, Segment{at(-9, 3), at(9, 3)}};
    const Point v =
        after(1, {{at(0, 1.5), 1}, at(1, 6) - at(0, 0)}, walls, {Response::bounce, 4}).velocity;
    ASSERT_NEAR(v.x * along.x + v.y * along.y, 1, 1e-6) << degrees;
  }
}

TEST(Step, NeverOverlapsEscapesOrStallsInARoomWithAWedge) {
  Choices choices(1);
  for (int room = 0; room < 60; ++room) ASSERT_EQ(run_in_a_room(choices, 60).fault, "");
}

TEST(BumpBackFromMany, FindsTheRoomThatThereIs) {
  const std::vector<Obstacle> wedge{Segment{{0, 5}, {100, 0}}, Segment{{0, -5}, {100, 0}}};
  EXPECT_TRUE(is_near(bump_back(Circle{{95, 0}, 1}, wedge).value().center,
                      {100 - std::sqrt(401.0), 0}, 1e-6));

  const std::vector<Obstacle> tiles{Box{{0, 0}, {10, 30}}, Box{{10, 0}, {20, 30}},
                                    Box{{20, 0}, {30, 30}}};
  EXPECT_TRUE(is_near(bump_back(Circle{{11, 26}, 1}, tiles).value().center, {11, 31}, 1e-6));

  // The shortest way out of the crate is through the wall.
  const std::vector<Obstacle> crate{Box{{0, 4}, {4, 8}}, Outline{{{0, 0}, {20, 20}}}};
  EXPECT_GT(bump_back(Circle{{1, 6}, 0.5}, crate).value().center.x, 0);
  const std::vector<Obstacle> solid_wall{crate[0], Box{{-0.2, -20}, {0, 20}}};
  EXPECT_GT(bump_back(Circle{{1, 6}, 0.5}, solid_wall).value().center.x, 0);

  const std::vector<Obstacle> ring{Outline{{{0, 0}, {30, 30}}}, Box{{3, 3}, {15, 27}},
                                   Box{{15, 3}, {27, 27}}};
  EXPECT_NEAR(distance(bump_back(Circle{{15, 15}, 1}, ring).value().center, Point{15, 15}), 13,
              1e-6);
}

TEST(BumpBackFromMany, LeavesANarrowCorridorByItsEnd) {
  for (const double top : {2.3, 2.31}) {
    const std::vector<Obstacle> corridor{Segment{{0, 0}, {15, 1.3}}, Segment{{0, 1}, {15, top}}};
    EXPECT_LT(
        distance(bump_back(Circle{{7.5, 1.15}, 1}, corridor).value().center, Point{7.5, 1.15}), 9);
  }
}

TEST(BumpBackFromMany, DoesNotLeaveARoomThatIsTooSmall) {
  const Mover mover{{{2, 2}, 3}, {1, 0}};
  const Step result = step(mover, std::vector<Obstacle>{Outline{{{0, 0}, {4, 4}}}});
  EXPECT_EQ(result.status, StepStatus::no_room);
  EXPECT_TRUE(is_near(result.mover.circle.center, mover.circle.center, 0));
}

TEST(Sweep, TakesNoNormalFromACornerThatAnotherEdgeCovers) {
  const auto normal = [](Circle circle, Point to, Point low, Point high) {
    return sweep(circle, to, Outline{{low, high}}).normal;
  };
  EXPECT_TRUE(is_near(normal({{0, -2}, 0}, {-12, -11}, {-4, -5}, {-4, 1}), {1, 0}, 0));
  EXPECT_TRUE(is_near(
      normal({{1, 3}, 3.9999999999999987}, {2, 3.0000000000000373}, {-6, 7}, {2, 15}), {0, -1}, 0));
  EXPECT_TRUE(is_near(
      normal({{-0.6207808358678677, -1.1337189556788658}, 0},
             {3.4525976044834836, 6.891714869459858}, {2.9999999999999916, 1.0000000000000042},
             {6.999999999999991, 6.000000000000004}),
      {-1, 0}, 0));
  const Circlef grazing{{-0.99999994F, 2.3841858e-07F}, 1};
  EXPECT_EQ(sweep(grazing, Pointf{-2, 0}, Outlinef{{{-2, -3}, {0, -1}}}).normal.x, 0);
  const std::array<Obstacle, 2> post_and_wall{Point{-4, -5}, Segment{{-4, -5}, {-4, 1}}};
  EXPECT_TRUE(is_near(sweep(Circle{{0, -2}, 0}, Point{-12, -11}, post_and_wall).normal, {1, 0}, 0));
}

}  // namespace
}  // namespace nearhit::kit

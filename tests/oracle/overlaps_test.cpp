#include "oracle/overlaps.hpp"

#include "oracle/covering.hpp"
#include "oracle/residuals.hpp"
#include "samples.hpp"

namespace nearhit::oracle {
namespace {

const std::string kHoled = "polygon 0 0 12 0 12 12 0 12 | 4 4 4 8 8 8 8 4";
const std::string kDented = "polygon 0 0 8 0 8 8 4 3 0 8";

TEST(Covering, KnownPairs) {
  for (const auto& [a, b, standing] : std::vector<std::tuple<std::string, std::string, Overlap>>{
           {"box 0 0 4 4", "circle 2 2 1", Overlap::overlapping},
           {"box 0 0 4 4", "circle 2 2 2", Overlap::touching},
           {"box 0 0 4 4", "circle 2 2 2.0000000000000004", Overlap::apart},
           {"circle 0 0 5", "box -3 -4 3 4", Overlap::touching},
           {"capsule 0 0 9 0 2", "capsule 0 1 9 -1 1", Overlap::touching},
           {kDented, "segment 0 8 8 8", Overlap::apart},
           {kDented, "segment 1 3 7 3", Overlap::touching},
           {kDented, kDented, Overlap::touching},
           {kHoled, "box 4 4 8 8", Overlap::apart},
           {kHoled, "outline 4 4 8 8", Overlap::touching},
           {kHoled, "box 2 2 10 10", Overlap::apart},
           {kHoled, "outline 2 2 10 10", Overlap::overlapping},
       }) {
    EXPECT_EQ(covering(pair(a, b)), standing) << a << ", " << b;
  }
}

TEST(Covering, TheMarginIsTheReachOrTheClearance) {
  EXPECT_EQ(covering_margin(pair("box 0 0 4 4", "segment 1 1 7 8")), 5);
  EXPECT_EQ(covering_margin(pair("box 0 0 9 9", "circle 4 3 1")), -2);
  EXPECT_FALSE(covering_margin_exceeds(pair("box 0 0 4 4", "point 7 8"), 5, 0));
  EXPECT_TRUE(covering_margin_exceeds(pair("box 0 0 4 4", "point 7 8"), 4, 0.5));
  const double into_the_hole = covering_margin(pair(kHoled, "box 2 2 10 10"));
  EXPECT_TRUE(into_the_hole > 0 && into_the_hole <= 2) << into_the_hole;
}

// The margin decides between `rounding` and `wrong`, so it must never be too large.
TEST(Covering, TheReachIsNeverOverThatOfAFinePolyline) {
  for_all(1500, [](Random& random) {
    const Sample a = random.shape(Kind::polygon);
    const Sample b = random.shape(Kind::segment);
    RC_LOG() << a << ", " << b;
    constexpr int kSteps = 64;
    const Point from = b.points[0];
    const Point step{(b.points[1].x - from.x) / kSteps, (b.points[1].y - from.y) / kSteps};
    double reach = 0;
    for (int i = 0; i <= kSteps; ++i) {
      const Sample p{Kind::point, {{from.x + i * step.x, from.y + i * step.y}}};
      reach = std::max(reach, distance(Pair(p, a)));
    }
    const double margin = covering_margin(Pair(a, b));
    RC_ASSERT(margin <= reach + std::hypot(step.x, step.y) / 2 + 1e-9);
    RC_ASSERT(margin > 0 || reach < 1e-9);
  });
}

TEST(Separation, IsTheGapOrMinusTheDepth) {
  EXPECT_EQ(separation(pair("circle 7 8 1", "box 0 0 4 4")), 4);
  EXPECT_EQ(separation(pair("box 3 3.5 6 6", "box 0 0 4 4")), -0.5);
  EXPECT_EQ(separation(pair("point 6 5", kHoled)), 1);
  EXPECT_EQ(separation(pair("point 6 3", kHoled)), -1);
  EXPECT_EQ(separation_less(pair("point 6 3", kHoled), 1), -2);
}

TEST(ManifoldError, MeasuresEachPartOfAnAnswer) {
  const Pair crate = pair("box 3 3.5 6 6", "box 0 0 4 4");
  const auto error = [&](Point normal, const std::vector<ContactPoint>& points) {
    const ManifoldError e = manifold_error(crate, normal, points);
    return std::array{e.depth, e.normal, e.point};
  };
  using Errors = std::array<double, 3>;
  // On either surface or between them, and with a normal of any length.
  for (const double y : {3.5, 3.75, 4.0}) EXPECT_EQ(error({0, 9}, {{{3, y}, 0.5}}), Errors{});
  EXPECT_EQ(error({0, 1}, {{{3, 3.75}, 0.5}, {{4, 3.75}, 0.5}}), Errors{});
  EXPECT_EQ(error({0, 1}, {{{3, 3.75}, 0.25}})[0], 0.25);
  EXPECT_GE(error({0, -1}, {{{3, 3.75}, 0.5}})[1], 0.5);
  EXPECT_GE(error({1, 0}, {{{3, 3.75}, 0.5}})[1], 0.5);
  EXPECT_NEAR(error({0, 1}, {{{3, 3.75}, 0.5}, {{6, 3.75}, 0.5}})[2], 2, 1e-9);
}

TEST(ClipError, TellsAnEndThatStraysFromAPartThatIsLost) {
  const Pair through = pair("segment -2 2 9 2", "box 0 0 4 4");
  const auto [from, to] = clip(through).value();
  EXPECT_EQ((std::array{from.x, from.y, to.x, to.y}), (std::array<double, 4>{0, 2, 4, 2}));
  const ClipError reversed = clip_error(through, to, from);
  EXPECT_EQ(reversed.astray + reversed.lost + reversed.tail, 0);
  EXPECT_EQ(clip_error(through, from, {7, 2}).astray, 3);
  const ClipError halved = clip_error(through, from, {2, 2});
  EXPECT_TRUE(halved.astray == 0 && halved.tail == 2 && halved.lost >= 0.5) << halved.lost;
  const ClipError along = clip_error(pair("segment -2 4 9 4", "box 0 0 4 4"), {0, 4}, {1, 4});
  EXPECT_TRUE(along.lost == 0 && along.tail == 3);
  EXPECT_FALSE(clip(pair("ray 5 2 1 0", "box 0 0 4 4")));
}

TEST(OverlapArea, KnownPairs) {
  EXPECT_EQ(overlap_area(pair(kHoled, kHoled)), 128);
  EXPECT_EQ(overlap_area(pair(kHoled, "box 4 4 8 8")), 0);
  EXPECT_EQ(overlap_area(pair("box 2 2 10 10", kHoled)), 48);
  EXPECT_EQ(overlap_area(pair(kDented, "triangle 0 0 8 0 0 8")), 268.0 / 9);
  const double error = area_less(pair("box 0 0 4 4", "box 2 0 9 9"), 4);
  EXPECT_TRUE(error <= 0.25 && error > 0.25 - 1e-9) << error;  // never overstated
}

TEST(OverlapArea, TheHalvesOfABoxShareItOut) {
  for_all(1500, [](Random& random) {
    const Sample shape = random.shape(Kind::polygon);
    const Sample box = random.shape(Kind::box);
    const auto [low, high] = std::pair(box.points[0], box.points[1]);
    const Sample under{Kind::triangle, {low, {high.x, low.y}, high}};
    const Sample over{Kind::triangle, {low, {low.x, high.y}, high}};
    RC_LOG() << shape << ", " << box;
    const double whole = overlap_area(Pair(shape, box));
    const double halves = overlap_area(Pair(under, shape)) + overlap_area(Pair(shape, over));
    RC_ASSERT(std::abs(whole - halves) <= 1e-14 * whole);
  });
}

}  // namespace
}  // namespace nearhit::oracle

// What each stage decides and what it leaves. A stage that left everything would still give right
// answers, so only these tests would notice.
#include <nearhit/polygon.hpp>

#include "collide/small_shapes.hpp"
#include "convex/sum.hpp"
#include "distance/quick_cast.hpp"
#include "distance/quick_witness.hpp"
#include "exact/fixed.hpp"
#include "filter/pixels.hpp"
#include "support/cases.hpp"

namespace nearhit::detail::simd {
namespace {

using detail::operator+;
using detail::operator-;
using detail::operator*;

constexpr double kTiny = std::numeric_limits<double>::denorm_min();
constexpr double kNotANumber = std::numeric_limits<double>::quiet_NaN();

template <class... Numbers>
std::optional<bool> by_filter(const Numbers&... numbers) {
  const auto quick = triage(to_lanes(numbers)...);
  return first(quick.decided) ? std::optional(first(quick.hit)) : std::nullopt;
}

TEST(Stages, OrientationsDecideWhatTheGapCannot) {
  const Segment s{{0, 0}, {1000, 0}};
  const Segment short_of_it{{500, 1e-8}, {500, 9}};
  EXPECT_EQ(by_filter(s, short_of_it, 0.0), std::nullopt);
  EXPECT_EQ(by_filter(s, short_of_it), false);
  EXPECT_EQ(by_filter(s, short_of_it.a), false);
  EXPECT_EQ(by_filter(s, Segment{{500, -1e-8}, {500, 9}}), true);
  EXPECT_EQ(by_filter(s, Segment{{500, 0}, {500, 9}}), std::nullopt);
  EXPECT_EQ(by_filter(s, Point{2000, 0}), std::nullopt);
}

TEST(Stages, TheFilterTakesAFlatBoxButNoInvertedOne) {
  for (const kit::Mode mode : kit::all_modes()) {
    const auto ask = [&](Box box) {
      return kit::in_mode(mode, [&] { return by_filter(Circle{{0, 1}, 2}, box); });
    };
    EXPECT_EQ(ask({{1, 0}, {1, 5}}), true);
    EXPECT_EQ(ask({{2 * kTiny, 0}, {kTiny, 5}}), std::nullopt);
    EXPECT_EQ(ask({{0, kTiny}, {5, -kTiny}}), std::nullopt);
  }
}

TEST(Stages, TheGridHas25BitsInEveryMode) {
  for (const kit::Mode mode : kit::all_modes()) {
    const auto fits = [&](double x, double y) {
      return kit::in_mode(mode, [&] {
        return all(on_grid(std::array{both_axes({x, 0}), both_axes({-0.0, y})}));
      });
    };
    EXPECT_TRUE(fits(0, 0) && fits(0x1p25 - 1, -1) && fits(0.125, -1000) &&
                fits(0x3p-300, 0x1p-310));
    EXPECT_FALSE(fits(0x1p25, 1) || fits(-1, -0x1p25) || fits(0.1, 1) || fits(1, kTiny) ||
                 fits(-kTiny, 0));
    EXPECT_FALSE(fits(0x1p-600, 0) || fits(0x1p600, 0));  // whose squares are no doubles
  }
}

TEST(Stages, PixelsAreValidInputIn256ths) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  const Box box{{-3, 0.5}, {0x1p60, 0.5}};
  EXPECT_TRUE(looks_like_pixels(Point{131071, -0.25}));
  EXPECT_FALSE(looks_like_pixels(Point{1, 0.1F}));
  EXPECT_TRUE(in_pixels(Circle{{0x1p-8, 1e9}, 0x1p17 - 2}, box, 1.0));
  for (const kit::Mode mode : kit::all_modes()) {
    const auto takes = [&](const Circle& circle, const Box& other, double r = 0) {
      return kit::in_mode(mode, [&] { return in_pixels(circle, other, r); });
    };
    EXPECT_FALSE(takes({{1, 1}, 0x1p17 - 1}, box, 1) || takes({{1, 0x1p-9}, 1}, box));
    EXPECT_FALSE(takes({{1, kTiny}, 1}, box) || takes({{1, 1}, kTiny}, box));
    EXPECT_FALSE(takes({{1, 1}, -1}, box, 2) || takes({{1, 1}, 1}, box, kNotANumber));
    EXPECT_FALSE(takes({{1, 1}, 1}, {{0, 0}, {kInfinity, 1}}) ||
                 takes({{1, 1}, 1}, {{0, 1}, {1, 0}}));
  }
}

TEST(Stages, FixedPointHas61BitsInEveryMode) {
  for (const kit::Mode mode : kit::all_modes()) {
    const auto cut = [&](double largest, double x) {
      return kit::in_mode(mode, [&] {
        const FixedUnit unit(both_axes({0, largest}), both_axes({x, -0.0}));
        return std::pair{unit(x).value, unit.is_exact()};
      });
    };
    using Cut = std::pair<std::int64_t, bool>;
    EXPECT_EQ(cut(0x1p60, -3), Cut(-3, true));
    EXPECT_EQ(cut(0x1p60, 0x1p52 + 1), Cut((1LL << 52) + 1, true));
    EXPECT_EQ(cut(0x1p60, 0x1p52 - 0.5), Cut((1LL << 52) - 1, false));
    EXPECT_EQ(cut(-0x1p61, -3), Cut(-1, false));
    EXPECT_EQ(cut(0x1p1023, 0x1p963), Cut(1, true));
    EXPECT_EQ(cut(0x1p1023, 0x1p-1000), Cut(0, false));
    EXPECT_EQ(cut(0, kTiny), Cut(0, false));
  }
}

/// In units of 2^-60, each cut loses 0.99, and all in the direction that hides the truth.
TEST(Stages, TheSlackCoversAllThatIsCut) {
  const double most = 0x1.fap-61;
  const Capsule far_end{{most, most}, {-1, -1}, most};
  EXPECT_TRUE(within(Circle{{0x3p-60, 0x3p-60}, most}, far_end, most));
  EXPECT_FALSE(within(Circle{{0x3p-60 + most, 0x3p-60 + most}, 0x5p-60},
                      Segment{{-most, -most}, {-1, -1}}, 0x2p-60));
}

TEST(Stages, OnlyThePartsInDoubtArePassedOn) {
  const auto parts = [](const Segment& s, const Segment& t, double r) {
    return parts_in_doubt(to_lanes(s), to_lanes(t), to_lanes(r));
  };
  const Segment floor{{0, 0}, {10, 0}};
  EXPECT_EQ(parts(floor, {{5, 1}, {5, 9}}, 1), 1U);
  EXPECT_EQ(parts({{5, 1}, {5, 9}}, floor, 1), 2U);
  EXPECT_EQ(parts(floor, {{5, 9}, {5, 1}}, 1), 4U);
  EXPECT_EQ(parts({{5, 9}, {5, 1}}, floor, 1), 8U);
  EXPECT_EQ(parts(floor, {{5, 0}, {5, 9}}, 0), 17U);
}

auto view_of(const std::vector<Point>& points, double scale = 1) {
  return SmallView{points.size(), true, true, [=](std::size_t i) { return scale * points[i]; }};
}
SmallShape ring_of(const std::vector<Point>& points, double scale = 1) {
  return SmallShape(view_of(points, scale));
}

TEST(Stages, TheSideMatricesLeaveOnlyEdgesThatTouch) {
  for (const double k : {1.0, 0x1p-900, 0x1p900}) {
    const SmallShape square = ring_of({{0, 0}, {4, 0}, {4, 4}, {0, 4}}, k);
    const auto pairs = [&](const std::vector<Point>& other) {
      const EdgePairs found =
          edge_pairs(square, ring_of(other, k), bounds_of({{0, 0}, {9 * k, 9 * k}}));
      return std::pair{found.crossing, found.open};
    };
    // Edges 0 and 7 of the triangle against edge 1 of the square.
    constexpr std::uint64_t kBoth = 1ULL << 1U | 1ULL << 57U;
    constexpr std::uint64_t kNone = 0;
    EXPECT_EQ(pairs({{3, 2}, {9, 1}, {9, 3}}), std::pair(kBoth, kBoth));
    EXPECT_EQ(pairs({{4, 2}, {9, 1}, {9, 3}}), std::pair(kNone, kBoth));
    EXPECT_EQ(pairs({{4.01, 2}, {9, 1}, {9, 3}}), std::pair(kNone, kNone));
  }
}

TEST(Stages, TheProbeLeavesOnlyEdgesAtATie) {
  const SmallShape square = ring_of({{0, 0}, {4, 0}, {4, 4}, {0, 4}});
  EXPECT_EQ(ring_sides(seen_from({1, 1}, square.vertices)).sure, square.edges);
  EXPECT_EQ(ring_sides(seen_from({1, 1}, square.vertices)).to_right, 2U);
  EXPECT_EQ(ring_sides(seen_from({4, 9}, square.vertices)).sure, square.edges & ~2U);
  EXPECT_EQ(ring_gaps(seen_from({7, 2}, square.vertices), 3).sure, 0xFFU & ~2U);
  EXPECT_EQ(ring_gaps(seen_from({7, 2}, square.vertices), 3.01).within, 2U);
  EXPECT_TRUE(ring_gaps(seen_from({1, 1}, square.vertices), 0.5).encloses);
  // On the line of an edge, which ring_sides would leave in doubt.
  EXPECT_EQ(ring_gaps(seen_from({-2, 4}, square.vertices), 1).sure, 0xFFU);
  EXPECT_FALSE(ring_gaps(seen_from({-2, 4}, square.vertices), 1).encloses);
}

TEST(Stages, SmallShapesAnswerAllButExtremeInput) {
  const std::vector<Point> wedge{{0, 0}, {8, 0}, {0, 8}};
  EXPECT_EQ(locate_in(ring_of(wedge), {1, 1}), -1);
  EXPECT_EQ(locate_in(ring_of(wedge), {4, 4}), 0);
  EXPECT_EQ(locate_in(ring_of(wedge), {9, 0}), 1);
  EXPECT_EQ(near({4, -1}, ring_of(wedge), {1, 0, 0}), true);
  EXPECT_EQ(meet(view_of(wedge), view_of({{1, 1}, {2, 1}, {1, 2}})), true);
  EXPECT_EQ(near({1, 1}, ring_of(wedge, 0x1p600), {1, 0, 0}), std::nullopt);
  EXPECT_EQ(meet(view_of(wedge), view_of({{1, 1}, {kNotANumber, 1}, {1, 2}})), std::nullopt);
}

TEST(Stages, AScanTestsOnlyTheBlocksThatItCannotSkip) {
  std::vector<Point> stairs(1 + 32 * 100);
  for (std::size_t i = 0; i < stairs.size(); ++i) stairs[i] = {0, static_cast<double>(i)};
  const CrossingCount count{{-1, 100.5}};
  int tested = 0;
  EXPECT_FALSE(Edges(BasicShapeRef(Polyline{stairs}))
                   .any([&](const Bounds& box) { return count.ignores(box); },
                        [&](const Segment&) { return ++tested < 0; }));
  EXPECT_EQ(tested, 32);
}

TEST(Stages, TheQuickCastAndWitnessLeaveTies) {
  const Ray ray{{0, 0}, {2, 0}};
  EXPECT_EQ(quick_cast(ray, Segment{{3, -1}, {3, 1}}).value().t, 1.5);
  EXPECT_EQ(quick_cast(ray, Segment{{-3, -1}, {-3, 1}}).value().status, HitStatus::miss);
  EXPECT_EQ(quick_cast(ray, Circle{{10, 3}, 5}).value().t, 3);
  EXPECT_EQ(quick_cast(ray, Edges(BasicShapeRef(Box{{3, -1}, {5, 1}}))).value().t, 1.5);
  EXPECT_EQ(quick_cast(ray, Edges(BasicShapeRef(Box{{-3, -1}, {5, 1}}))).value().t, 0);
  EXPECT_FALSE(quick_cast(ray, Segment{{3, 0}, {3, 1}}) ||
               quick_cast(ray, Segment{{0, -1}, {0, 1}}));
  EXPECT_FALSE(quick_cast(ray, Circle{{10, 5}, 5}) || quick_cast(ray, Circle{{3, 4}, 5}));
  EXPECT_FALSE(quick_cast(ray, Edges(BasicShapeRef(Box{{3, -1}, {3, 1}}))));  // two edges at one t

  const ShapeRef floor = BasicShapeRef(Segment{{0, 0}, {8, 0}});
  EXPECT_EQ(quick_points(BasicShapeRef(Circle{{2, 4}, 1}), floor).value().points.a.y, 3);
  EXPECT_TRUE(quick_points(floor, BasicShapeRef(Circle{{2, 4}, 5})).value().collide);
  EXPECT_FALSE(quick_points(floor, BasicShapeRef(Segment{{2, 4}, {3, 5}})).value().collide);
  EXPECT_FALSE(quick_points(BasicShapeRef(Circle{{2, 4}, 4}), floor) ||
               quick_points(BasicShapeRef(Segment{{2, 4}, {3, -5}}), floor));
}

/// If it were not, a sweep would fall back on bisection.
TEST(Stages, TheClosedFormOfASweepIsWithinAFewUlps) {
  kit::Choices choices(1);
  const auto point = [&] { return Point{choices.fraction(), choices.fraction()}; };
  int hits = 0;
  for (int round = 0; round < 5000; ++round) {
    const Capsule path{point(), point(), choices.fraction() / 4};
    const Point way = polar(path.b - path.a).unit;
    Hull disc;
    set_point(disc, {0, 0}, path.radius);
    const auto check = [&](const auto& shape) {
      if (!collides(path, shape) || collides(Circle{path.a, path.radius}, shape)) return;
      Hull hull;
      set_hull(hull, BasicShapeRef(shape));
      const Point stop =
          path.a + entry_into(Sum(disc, hull, path.a), way, path.radius).distance * way;
      EXPECT_NEAR(distance(stop, shape), path.radius, 0x1p-50);
      EXPECT_NEAR(distance(Segment{path.a, stop}, shape), path.radius, 0x1p-50);
      ++hits;
    };
    check(point());
    check(Segment{point(), point()});
    check(Box::from_corners(point(), point()));
  }
  EXPECT_GT(hits, 3000);
}

}  // namespace
}  // namespace nearhit::detail::simd

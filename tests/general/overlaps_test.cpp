// covers, separation, manifold, clip and overlap_area, on cases whose answers are known.
#include <gtest/gtest.h>

#include <cmath>
#include <nearhit/nearhit.hpp>
#include <random>
#include <vector>

#include "support/modes.hpp"

namespace nearhit::overlaps {
namespace {

using Numbers = std::vector<double>;
using Ring = std::vector<Point>;

constexpr double kMost = std::numeric_limits<double>::max();
constexpr double kLeast = std::numeric_limits<double>::denorm_min();

/// It keeps the points of a polygon.
struct Rings {
  Rings(std::initializer_list<Ring> rings) {
    for (const Ring& ring : rings) {
      points.insert(points.end(), ring.begin(), ring.end());
      ends.push_back(points.size());
    }
  }
  [[nodiscard]] Polygon operator*() const { return {points, ends}; }

  Ring points;
  std::vector<std::uint32_t> ends;
};

Ring square(double low, double high) {
  return {{low, low}, {high, low}, {high, high}, {low, high}};
}
double above(double x) { return std::nextafter(x, kMost); }

template <class T>
Numbers numbers_of(const BasicClip<T>& found) {
  if (found.status != HitStatus::hit) return {};
  return {found.a.x, found.a.y, found.b.x, found.b.y};
}
template <class T>
Numbers numbers_of(const BasicManifold<T>& found) {
  if (found.status != HitStatus::hit) return {};
  Numbers numbers{found.normal.x, found.normal.y};
  for (const auto& [point, depth] : std::span(found.points).first(found.count))
    numbers.insert(numbers.end(), {point.x, point.y, depth});
  return numbers;
}

const Box kBox{{0, 0}, {4, 4}};
const Rings kFrame{square(0, 9), square(3, 6)};
const Rings kNotch{{{0, 0}, {8, 0}, {8, 8}, {4, 5}, {0, 8}}};
const Rings kBowTie{{{0, 0}, {4, 4}, {4, 0}, {0, 4}}};

TEST(Covers, ConvexShapesUpToATouch) {
  const auto holds_just = [](const ShapeRef& a, Point centre, double radius) {
    return covers(a, Circle{centre, radius}) && !covers(a, Circle{centre, above(radius)});
  };
  EXPECT_TRUE(holds_just(Circle{{0, 0}, 7}, {3, 4}, 2));
  EXPECT_TRUE(holds_just(Capsule{{0, 0}, {8, 6}, 7}, {1, 7}, 2));
  EXPECT_TRUE(holds_just(kBox, {1, 2}, 1));
  EXPECT_TRUE(holds_just(Triangle{{0, 0}, {0, 3}, {4, 0}}, {1, 1}, 1));
  EXPECT_TRUE(covers(Circlef{{0, 0}, 5}, Outline{{{-3, -4}, {3, 4}}}));
  EXPECT_FALSE(covers(Circle{{0, 0}, 5}, Box{{-3, -4}, {above(3), 4}}));
  // 1 - 2^-60 rounds to the radius.
  EXPECT_FALSE(covers(Box{{0x1p-60, -2}, {9, 2}}, Circle{{1, 0}, 1}));
  EXPECT_TRUE(covers(Box{{-kMost, -kMost}, {kMost, kMost}}, Circle{{0, 0}, kMost}));
  EXPECT_FALSE(covers(Box{{-kMost, -kMost}, {kMost, kMost}}, Circle{{kLeast, 0}, kMost}));
}

TEST(Covers, Holes) {
  EXPECT_TRUE(covers(*kFrame, *kFrame));
  EXPECT_FALSE(covers(*kFrame, Box{{1, 1}, {8, 8}}));
  EXPECT_FALSE(covers(*kFrame, Box{{3, 3}, {6, 6}}));
  EXPECT_TRUE(covers(*kFrame, Outline{{{3, 3}, {6, 6}}}));
  EXPECT_TRUE(covers(*kFrame, *Rings{square(1, 8), square(2, 7)}));
  EXPECT_FALSE(covers(*kFrame, *Rings{square(1, 8), square(above(3), 6)}));
  // No vertex is near the pentagon that a star leaves out.
  const Rings star{{{0, 10}, {6, -8}, {-10, 3}, {10, 3}, {-6, -8}}};
  EXPECT_FALSE(covers(*star, Point{0, 0}));
  EXPECT_TRUE(covers(*star, Polyline{star.points}));
}

TEST(Covers, EdgesThatPartNothing) {
  const Rings halves{{{0, 0}, {9, 0}, {9, 9}}, {{0, 0}, {3, 3}, {9, 9}, {0, 9}}};
  EXPECT_TRUE(covers(*halves, Box{{1, 2}, {8, 7}}));
  EXPECT_TRUE(covers(*halves, Circle{{3, 3}, 3}));
  const Rings spike{{{0, 0}, {4, 0}, {9, 0}, {4, 0}, {4, 4}}};
  EXPECT_TRUE(covers(*spike, Segment{{1, 0}, {9, 0}}));
  EXPECT_FALSE(covers(*spike, Circle{{6, 0}, kLeast}));
  EXPECT_TRUE(covers(*kBowTie, Segment{{0, 2}, {4, 2}}));
  EXPECT_FALSE(covers(*kBowTie, Segment{{0, 2}, {4, above(2)}}));
}

TEST(Covers, RoundShapesInAConcaveOne) {
  EXPECT_TRUE(covers(*kNotch, Capsule{{2, 3}, {6, 3}, 2}));
  EXPECT_FALSE(covers(*kNotch, Capsule{{2, 3}, {6, above(3)}, 2}));
  EXPECT_FALSE(covers(*kFrame, Circle{{4.5, 4.5}, 1}));
  EXPECT_FALSE(covers(*kFrame, Circle{{4.5, 4.5}, 4}));
}

TEST(Separation, IsAGapOrMinusADepth) {
  EXPECT_EQ(separation(Circle{{7, 8}, 2}, kBox), 3);
  EXPECT_EQ(separation(Circlef{{7, 8}, 5}, kBox), 0);
  EXPECT_EQ(separation(Box{{3, 1}, {9, 3}}, kBox), -1);
  EXPECT_EQ(separation(Point{kLeast, 1}, kBox), -kLeast);
  EXPECT_EQ(separation(Point{4, 3}, *kNotch), -2);
  EXPECT_EQ(separation(*kFrame, Point{4, 4.5}), 1);
  EXPECT_TRUE(std::isnan(separation(*kNotch, kBox)));
}

TEST(Manifold, HasTwoPointsWhereSidesLieTogether) {
  EXPECT_EQ(numbers_of(manifold(Box{{3, 3.5}, {6, 6}}, kBox)),
            (Numbers{0, 1, 3, 3.75, 0.5, 4, 3.75, 0.5}));
  EXPECT_EQ(numbers_of(manifold(Capsule{{1, 5}, {2, 5}, 1}, kBox)),
            (Numbers{0, 1, 1, 4, 0, 2, 4, 0}));
  EXPECT_EQ(numbers_of(manifold(Segment{{1, 3.75}, {3, 3.5}}, kBox)),
            (Numbers{0, 1, 3, 3.75, 0.5, 1, 3.875, 0.25}));
  EXPECT_EQ(numbers_of(manifold(Triangle{{2, 3.5}, {3, 6}, {1, 6}}, kBox)),
            (Numbers{0, 1, 2, 3.75, 0.5}));
  EXPECT_EQ(numbers_of(manifold(Circlef{{3, 0}, 2}, Circlef{{0, 0}, 2})),
            (Numbers{1, 0, 1.5, 0, 1}));
  EXPECT_EQ(manifold(Point{above(4), 4}, kBox).status, HitStatus::miss);
  EXPECT_EQ(manifold(*kNotch, kBox).status, HitStatus::not_convex);
  EXPECT_EQ(manifold(ShapeRef(Ray{}), kBox).status, HitStatus::invalid);
  EXPECT_EQ(manifold(Circle{{}, kMost}, Circle{{}, kMost}).status, HitStatus::out_of_range);
}

TEST(Manifold, KeepsBothPointsOfAStackAtAnyAngle) {
  for (double angle = 0; angle < 7; angle += 0.01) {
    const auto low = rotated_box({0, 0}, {3, 1}, angle);
    const auto high = rotated_box({-1.99 * std::sin(angle), 1.99 * std::cos(angle)}, {2, 1}, angle);
    const Manifold found = manifold(Polygon{high}, Polygon{low});
    ASSERT_EQ(found.count, 2U) << angle;
    const auto [first, second] = found.points;
    EXPECT_NEAR(second.depth, 0.01, 1e-14);
    EXPECT_NEAR(std::hypot(first.point.x - second.point.x, first.point.y - second.point.y), 4,
                1e-14);
  }
}

TEST(Clip, KeepsEndsAndRunsAlongEdges) {
  EXPECT_EQ(numbers_of(clip(Segment{{0.1, 0.7}, {9, 0.7}}, kBox)), (Numbers{0.1, 0.7, 4, 0.7}));
  EXPECT_EQ(numbers_of(clip(Segment{{9, 4}, {-9, 4}}, kBox)), (Numbers{4, 4, 0, 4}));
  EXPECT_EQ(numbers_of(clip(Line{{3, 5}, {5, 3}}, kBox)), (Numbers{4, 4, 4, 4}));
  EXPECT_EQ(numbers_of(clip(Ray{{2, 2}, {kLeast, kLeast}}, Segment{{7, 7}, {1, 1}})),
            (Numbers{2, 2, 7, 7}));
  EXPECT_EQ(numbers_of(clip(Linef{{0, 3}, {-1, 3}}, Circlef{{0, 0}, 5})), (Numbers{4, 3, -4, 3}));
  EXPECT_EQ(numbers_of(clip(Segment{{-9, 1}, {9, 1}}, Capsule{{0, 0}, {5, 0}, 1})),
            (Numbers{0, 1, 5, 1}));
  EXPECT_EQ(numbers_of(clip(Segment{{-kMost, 1}, {kMost, 1}}, kBox)), (Numbers{0, 1, 4, 1}));
  EXPECT_EQ(numbers_of(clip(Box{{4, -1}, {9, 2}}, kBox)), (Numbers{4, 0, 4, 2}));
  EXPECT_EQ(clip(Line{{3, 5}, {5, above(3)}}, kBox).status, HitStatus::miss);
  EXPECT_EQ(clip(Line{}, *kNotch).status, HitStatus::not_convex);
  EXPECT_EQ(clip(ShapeRef(kBox), Circle{}).status, HitStatus::invalid);
  EXPECT_EQ(clip(Segment{{NAN, 0}, {}}, kBox).status, HitStatus::invalid);
  EXPECT_EQ(clip(Segment{}, Circle{{}, INFINITY}).status, HitStatus::invalid);
  EXPECT_EQ(clip(Ray{{}, {1, 0}}, Circle{{kMost, 0}, kMost}).status, HitStatus::out_of_range);
}

TEST(OverlapArea, FollowsTheEvenOddRule) {
  EXPECT_EQ(overlap_area(Boxf{{1, 3}, {9, 9}}, kBox), 3);
  EXPECT_EQ(overlap_area(Triangle{{0, 0}, {6, 0}, {0, 6}}, kBox), 14);
  EXPECT_EQ(overlap_area(*kFrame, kBox), 15);
  EXPECT_EQ(overlap_area(*kFrame, Box{{3, 3}, {6, 6}}), 0);
  EXPECT_EQ(overlap_area(*kBowTie, kBox), 8);
  EXPECT_EQ(overlap_area(*Rings{square(0, 3), square(1, 4)}, kBox), 10);
}

TEST(OverlapArea, OverTheWholeRange) {
  const Triangle lower{{-kMost, -kMost}, {kMost, -kMost}, {kMost, kMost}};
  EXPECT_EQ(overlap_area(lower, kBox), 8);
  EXPECT_EQ(overlap_area(lower, lower), INFINITY);
  EXPECT_EQ(overlap_area(lower, Triangle{lower.a, lower.c, {-kMost, kMost}}), 0);
  EXPECT_EQ(overlap_area(lower, Box{{0, 0}, {0x1p-537, 0x1p-536}}), 0);  // half of the least
  EXPECT_EQ(overlap_area(lower, Box{{0, 0}, {0x1p-536, 0x1p-536}}), 2 * kLeast);
  EXPECT_EQ(overlap_area(Trianglef{{0, 0}, {1e30F, 0}, {0, 1e30F}}, Boxf{{}, {1e20F, 1e20F}}),
            INFINITY);
}

TEST(Overlaps, OfTwoLargeCombs) {
  constexpr int kTeeth = 200;
  Ring upright{{2 * kTeeth, -1}, {0, -1}};
  for (double x = 0; x < 2 * kTeeth; x += 2)
    upright.insert(upright.end(), {{x, 2 * kTeeth}, {x + 1, 2 * kTeeth}, {x + 1, 0}, {x + 2, 0}});
  // Sheared, so that no crossing is on an upright edge.
  Ring level;
  for (Point& p : upright) {
    level.push_back({p.y + 0.25 * p.x, p.x + 0.5 * p.y});
    p = {p.x + 0.25 * p.y, p.y + 0.5 * p.x};
  }
  EXPECT_DOUBLE_EQ(overlap_area(Polygon{upright}, Polygon{level}), kTeeth * kTeeth * 0.875);
  EXPECT_TRUE(covers(Polygon{upright}, Polygon{upright}));
  EXPECT_FALSE(covers(Polygon{upright}, Polygon{level}));
}

Numbers float_answers(const ShapeReff& a, const ShapeReff& b, auto widen) {
  const auto& first = widen(a);
  const auto pressed = manifold(first, b);
  const auto cut = clip(first, b);
  return {1.0 * covers(first, b),
          separation(first, b),
          overlap_area(first, b) / 16,
          1.0 * static_cast<int>(pressed.status),
          pressed.points[0].depth,
          1.0 * static_cast<int>(cut.status),
          cut.a.x,
          cut.a.y,
          cut.b.x,
          cut.b.y};
}

/// On a coarse grid, so that ties are common.
TEST(Overlaps, FloatsAgreeWithDoublesAndInEveryMode) {
  std::mt19937 engine;
  const auto draw = [&] {
    const auto number = [&] { return static_cast<float>(engine() % 9) * 0.7F; };
    const Pointf p{number(), number()};
    const Pointf q{number(), number()};
    return std::array<ShapeReff, 7>{p,
                                    Segmentf{p, q},
                                    Circlef{p, number()},
                                    Boxf::from_corners(p, q),
                                    Capsulef{p, q, number()},
                                    Trianglef{p, q, {number(), number()}},
                                    Rayf{p, q}}[engine() % 7];
  };
  const auto as_is = [](const ShapeReff& shape) { return shape; };
  for (int i = 0; i < 5000; ++i) {
    const ShapeReff a = draw();
    const ShapeReff b = draw();
    const Numbers narrow = float_answers(a, b, as_is);
    const Numbers wide = float_answers(a, b, [](const ShapeReff& s) { return detail::widened(s); });
    for (std::size_t k = 0; k < narrow.size(); ++k) {
      if (std::isnan(narrow[k]) && std::isnan(wide[k])) continue;
      ASSERT_NEAR(narrow[k], wide[k], kUlps * 0x1p-21) << i << ' ' << k;
    }
    const auto ask = [&] {
      return std::tuple{covers(a, b), std::bit_cast<std::uint32_t>(separation(a, b)),
                        std::bit_cast<std::uint32_t>(overlap_area(a, b)),
                        numbers_of(manifold(a, b)), numbers_of(clip(a, b))};
    };
    for (const kit::Mode mode : kit::all_modes()) ASSERT_EQ(kit::in_mode(mode, ask), ask()) << i;
  }
}

}  // namespace
}  // namespace nearhit::overlaps

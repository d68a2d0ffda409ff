// The typed calls, on cases whose answers are known exactly.
#include <cmath>
#include <nearhit/cast.hpp>
#include <nearhit/intersection.hpp>
#include <nearhit/locate.hpp>
#include <nearhit/motion.hpp>
#include <nearhit/push.hpp>

#include "samples.hpp"

namespace nearhit::general {
namespace {

using Xy = std::pair<double, double>;

template <class T>
Xy xy(BasicPoint<T> p) {
  return {p.x, p.y};
}

const std::array<Point, 5> kNotch{{{0, 0}, {4, 0}, {4, 4}, {2, 1}, {0, 4}}};

TEST(Examples, Words) {
  EXPECT_EQ(locate({2, 1}, Polygon{kNotch}), Location::boundary);
  EXPECT_EQ(locate({1, 1}, Polygon{kNotch}), Location::inside);
  EXPECT_EQ(locate({2, 2}, Polygon{kNotch}), Location::outside);
  EXPECT_EQ(locate({3, 4}, Circlef{{0, 0}, 5}), Location::boundary);
  EXPECT_EQ(locate({1, 1}, Outline{{{0, 0}, {2, 2}}}), Location::outside);
  EXPECT_EQ(locate({7, 7}, Ray{{0, 0}, {1, 1}}), Location::boundary);
  EXPECT_EQ(orientation({0, 0}, {1, 0}, {5, 1e-320}), Side::left);
  EXPECT_EQ(orientation(Linef{{0, 0}, {1, 0}}, {5, -1}), Side::right);
  EXPECT_EQ(orientation(Line{{1, 1}, {1, 1}}, {5, -1}), Side::on);
}

TEST(Examples, ASharedEndOrVertexComesBackExactly) {
  const Point p{0.1, 0.7};
  EXPECT_EQ(xy(intersection(Segment{{-3, 0.3}, p}, Segment{{9, 1e9}, p}).point), xy(p));
  EXPECT_EQ(xy(intersection(Segment{{0.1, 2}, p}, Segment{{0.1, 5}, p}).point), xy(p));
  EXPECT_EQ(xy(intersection(Triangle{{1, 1}, p, {1, 2}}, Ray{{0.1, -1e300}, {0, 0.3}}).point),
            xy(p));
  EXPECT_EQ(xy(intersection(Circle{{7, 8}, 5}, Polygon{kNotch}).point), Xy(4, 4));
}

TEST(Examples, ACrossingThatADoubleHoldsComesBackExactly) {
  EXPECT_EQ(xy(intersection(Segment{{-1, -2}, {2, 4}}, Segment{{-7, 3}, {14, -6}}).point),
            Xy(0, 0));
  EXPECT_EQ(xy(intersection(Line{{0, 0}, {3, 1}}, Ray{{0, 9}, {7, 0}}).point), Xy(27, 9));
}

TEST(Examples, ResultsSayWhenNoNumberIsRight) {
  const Line level{{0, 0}, {1, 0}};
  const Ray sinking{{0, 1e300}, {1, -1e-300}};
  EXPECT_EQ(intersection(sinking, level).status, HitStatus::out_of_range);
  EXPECT_FALSE(closest_points(sinking, level));
  EXPECT_EQ(distance(sinking, level), 0);
  EXPECT_EQ(ray_cast(sinking, level).status, HitStatus::out_of_range);
  EXPECT_EQ(ray_cast(Ray{{0, 0}, {1e300, 0}}, Point{1e-300, 0}).status, HitStatus::out_of_range);
  // This t has 44 bits. It is still the best that there is.
  const RayCast coarse = ray_cast(Ray{{0, -0.01}, {0, 9e307}}, Line{{0, 0}, {-0.04, 0}});
  EXPECT_EQ(coarse.status, HitStatus::out_of_range);
  EXPECT_EQ(coarse.t, 0.01 / 9e307);
  EXPECT_EQ(push(Circlef{{0, 0}, 3e38F}, Circlef{{0, 0}, 3e38F}).status, HitStatus::out_of_range);
}

TEST(Examples, OfSeveralRightPointsOneInRangeIsTaken) {
  constexpr float kMost = std::numeric_limits<float>::max();
  const Linef line{{kMost, 0}, {0, kMost}};
  // The feet of both ends are past the largest float, and so is the foot of the centre.
  EXPECT_TRUE(closest_points(Segmentf{{-kMost, kMost}, {kMost, -kMost}}, line));
  EXPECT_EQ(intersection(Circlef{{kMost, -kMost / 2}, kMost * 0.6F}, line).status, HitStatus::hit);
  EXPECT_EQ(intersection(Circlef{{kMost, -kMost / 2}, kMost * 0.4F}, line).status,
            HitStatus::out_of_range);
}

TEST(Examples, ResultsSayWhenTheInputIsInvalid) {
  const Box box{{0, 0}, {4, 4}};
  const Polygon empty{};
  EXPECT_EQ(intersection(box, empty).status, HitStatus::invalid);
  EXPECT_EQ(ray_cast(Ray{{0, 0}, {NAN, 0}}, box).status, HitStatus::invalid);
  EXPECT_EQ(ray_cast(Ray{}, empty).status, HitStatus::invalid);
  EXPECT_EQ(shape_cast(box, {INFINITY, 0}, box).status, HitStatus::invalid);
  EXPECT_EQ(shape_cast(empty, {1, 0}, box).status, HitStatus::invalid);
  EXPECT_EQ(push(box, empty).status, HitStatus::invalid);
  EXPECT_EQ(push_clear(Circle{{0, 0}, -1}, box).status, HitStatus::invalid);
  EXPECT_EQ(locate({NAN, 1}, box), Location::outside);
  EXPECT_EQ(orientation({0, 0}, {1, 0}, {0, INFINITY}), Side::on);
  EXPECT_TRUE(std::isnan(distance(box, empty)));
  EXPECT_FALSE(closest_points(box, empty) || contact(Circle{}, empty) ||
               bump_back(Circle{}, empty));
}

TEST(Examples, RayCasts) {
  const auto [status, t, normal] = ray_cast(Ray{{0, 3}, {2, 0}}, Circle{{10, 0}, 5});
  EXPECT_EQ(status, HitStatus::hit);
  EXPECT_EQ(t, 3);
  EXPECT_EQ(xy(normal), Xy(-0.8, 0.6));
  EXPECT_EQ(ray_cast(Ray{{0, 5}, {2, 0}}, Circle{{10, 0}, 5}).t, 5);
  EXPECT_EQ(xy(ray_cast(Rayf{{1, 1}, {0, 1}}, Outlinef{{{0, 0}, {4, 4}}}).normal), Xy(0, -1));
  // At a corner, it is not the normal of the edge that the ray would leave through.
  EXPECT_EQ(xy(ray_cast(Ray{{3, 5}, {1, -1}}, Box{{0, 0}, {4, 4}}).normal), Xy(0, 1));
}

TEST(Examples, ABoxThatLandsCornerOnCornerGetsTheFaceNormal) {
  const Box tile{{0, 0}, {4, 4}};
  for (const double dx : {-3, 0, 3}) {
    const ShapeCast cast = shape_cast(Box{{-dx, 6}, {4 - dx, 10}}, {2 * dx, -4}, tile);
    EXPECT_EQ(cast.t, 0.5);
    EXPECT_EQ(xy(cast.normal), Xy(0, 1));
  }
}

// The oracle does not judge a normal where vertex meets vertex, which on a small grid is common.
TEST(Examples, ACastsNormalSeparatesTwoTriangles) {
  for_all(20000, [](Random& random) {
    const auto point = [&] { return Point{random.below(5) - 2.0, random.below(5) - 2.0}; };
    const std::array a{point(), point(), point()};
    const std::array b{point(), point(), point()};
    const Point move = point();
    const auto [status, t, n, stop] = shape_cast(Polygon{a}, move, Polygon{b});
    if (status == HitStatus::miss || t == 0) return;
    RC_ASSERT(n.x * move.x + n.y * move.y < 0);
    for (const Point p : a) {
      for (const Point q : b) {
        RC_ASSERT(n.x * (p.x + t * move.x - q.x) + n.y * (p.y + t * move.y - q.y) > -1e-14);
      }
    }
  });
}

/// So near the tip, the times of the two edges agree in their first 60 bits.
TEST(Examples, ASliverIsHitOnItsFrontEdge) {
  std::array<Point, 3> sliver{{{0, 0}, {1, 0}, {1, -0x1p-20}}};
  for (int order = 0; order < 6; ++order) {
    for (const double x : {0x1p-45, 0x3p-44, 0x1p-60}) {
      const Polygon shape{sliver};
      EXPECT_EQ(ray_cast({{x, 1}, {0, -1}}, shape).normal.x, 0);
      EXPECT_LT(ray_cast({{x, -1}, {0, 1}}, shape).normal.x, -0x1p-21);
      EXPECT_EQ(shape_cast(Circle{{x, 1}, 0x1p-30}, {0, -2}, shape).normal.x, 0);
      EXPECT_GT(shape_cast(shape, {0, -2}, Circle{{x, -1}, 0x1p-30}).normal.x, 0x1p-21);
    }
    std::swap(sliver[1], sliver[order % 2 == 0 ? 0 : 2]);
  }
}

TEST(Examples, AMoveThatEndsInATouchHits) {
  const Segment wall{{-8, 6}, {8, -6}};
  const ShapeCast cast = shape_cast(Circle{{3, 11}, 5}, {0, -7}, wall);
  EXPECT_EQ(cast.status, HitStatus::hit);
  EXPECT_EQ(cast.t, 1);
  EXPECT_EQ(shape_cast(Circle{{3, 11}, 5}, {0, std::nextafter(-7.0, 0)}, wall).status,
            HitStatus::miss);
}

TEST(Examples, ARayHitsAPointThoughTheirDifferenceRounds) {
  for (int i = 1; i < 100; ++i) {
    const double x = i * 0x1p-57;
    EXPECT_EQ(ray_cast(Ray{{x, 5 * x}, {1, 5}}, Point{1, 5}).status, HitStatus::hit) << i;
  }
}

TEST(Examples, ABoxThatHasLandedSlidesOnToAWall) {
  const std::array<Pointf, 4> ground{{{-9, 0}, {5, 0}, {20, 0}, {20, 9}}};
  Boxf box{{0, 3}, {1, 4}};
  for (const Pointf move : {Pointf{0.3F, -7}, Pointf{50, 0}}) {
    const Pointf stop = shape_cast(box, move, Polylinef{ground}).stop;
    box = {{box.min.x + stop.x, box.min.y + stop.y}, {box.max.x + stop.x, box.max.y + stop.y}};
    EXPECT_FALSE(collides(box, Polylinef{ground}));
  }
  EXPECT_NEAR(box.max.x, 20, 1e-4);
  EXPECT_NEAR(box.min.y, 0, 1e-5);
}

TEST(Examples, APointIsNotRoundedThroughAWall) {
  const Segment wall{{0.3, -9.1}, {7.7, 9.2}};
  for (int i = 0; i < 1000; ++i) {
    const Point start{-0.7, 0.001 * i};
    const Point stop = shape_cast(start, {30, 0.003 * i}, wall).stop;
    EXPECT_EQ(orientation(wall.a, wall.b, {start.x + stop.x, start.y + stop.y}), Side::left);
  }
}

TEST(Examples, Pushes) {
  const Box box{{0, 0}, {4, 4}};
  EXPECT_EQ(xy(push(Triangle{{3, 2}, {9, 0}, {9, 4}}, box).move), Xy(1, 0));
  EXPECT_EQ(xy(push(box, Circle{{7, 8}, 10}).move), Xy(-3, -4));
  EXPECT_EQ(xy(push(Circle{{7, 8}, 5}, box).move), Xy(0, 0));
  EXPECT_EQ(xy(push(Circle{{7, 8}, 5}, box).normal), Xy(0.6, 0.8));
  EXPECT_GT(push_clear(Circle{{7, 8}, 5}, box).move.y, 0);
  EXPECT_EQ(push(Point{99, 99}, Polygon{kNotch}).status, HitStatus::not_convex);
  const std::array<Point, 5> star{{{0, 9}, {5, -7}, {-8, 3}, {8, 3}, {-5, -7}}};
  EXPECT_EQ(push_clear(Polygon{star}, box).status, HitStatus::not_convex);
}

TEST(Examples, ACircleInACornerIsBumpedOffBothWalls) {
  const std::array<Point, 3> corner{{{0, 100}, {0, 0}, {100, 0}}};
  const Circle circle{{0.5, 0.25}, 1};
  const Circle clear = bump_back(circle, Polyline{corner}).value();
  EXPECT_FALSE(collides(clear, Polyline{corner}));
  EXPECT_LT(distance(clear.center, Point{1, 1}), 1e-14);
  EXPECT_NEAR(contact(circle, Polyline{corner})->depth, std::hypot(0.5, 0.75), 1e-14);
  EXPECT_EQ(contact(Circlef{{2, -0.5F}, 1}, Trianglef{{0, 0}, {4, 0}, {0, 4}})->depth, 0.5F);
}

}  // namespace
}  // namespace nearhit::general

// Shapes far too large for every pair of edges to be tried.
#include <nearhit/cast.hpp>
#include <nearhit/push.hpp>

#include "samples.hpp"
#include "support/large_rings.hpp"

namespace nearhit::general {
namespace {

TEST(Large, TwoCoastsSideBySideMeetOnlyWhereOneIsMadeTo) {
  const std::vector<Point> outer = coast(100000, 1);
  std::vector<Point> inner = coast(100000, 0.9999);
  EXPECT_FALSE(within(Polyline{outer}, Polygon{inner}, 1e-7));
  EXPECT_TRUE(within(Polyline{outer}, Polygon{inner}, 1e-4));
  EXPECT_TRUE(collides(Polygon{outer}, Polygon{inner}));
  for (const std::size_t i : {0, 12499, 12500, 77777, 99999}) {
    const Point before = std::exchange(inner[i], outer[i]);
    EXPECT_TRUE(collides(Polyline{outer}, Polygon{inner})) << i;
    inner[i] = before;
  }
}

TEST(Large, TwoDiscsOfManySidesAreMeasuredLikeCircles) {
  const std::vector<Point> outer = disc({0, 0}, 10);
  const std::vector<Point> inner = disc({3, 4}, 2);
  EXPECT_NEAR(distance(Polygon{inner}, Polyline{outer}), 3, 1e-7);
  EXPECT_NEAR(shape_cast(Polygon{inner}, {-30, -40}, Polyline{outer}).t, 0.26, 1e-7);
  EXPECT_NEAR(ray_cast(Ray{{30, 40}, {-3, -4}}, Polygon{outer}).t, 8, 1e-7);
  EXPECT_NEAR(distance(push(Polygon{inner}, Polygon{outer}).move, Point{0, 0}), 7, 1e-7);
}

TEST(Large, AMillionVerticesWithAHole) {
  std::vector<Point> points = coast(500000, 1);
  for (const Point p : coast(500000, 0.25)) points.push_back(p);
  const std::array<std::uint32_t, 2> ends{500000, 1000000};
  const Polygon frame{points, ends};
  const std::vector<Point> island = coast(100000, 0.24);
  EXPECT_FALSE(collides(frame, Point{0, 0}));
  EXPECT_TRUE(collides(frame, Point{0.5, 0}));
  EXPECT_TRUE(collides(frame, Ray{{0, 0}, {1, 3}}));
  EXPECT_FALSE(collides(frame, Polygon{island}));
  EXPECT_TRUE(within(frame, Polygon{island}, 0.01));
  EXPECT_TRUE(collides(frame, frame));
}

}  // namespace
}  // namespace nearhit::general

#include <nearhit/cast.hpp>
#include <nearhit/polygon.hpp>
#include <nearhit/testing.hpp>

#include "game.hpp"

using nearhit::Box;
using nearhit::Circle;
using nearhit::testing::agrees;

TEST(BallAndWall, AtACorner) {
  EXPECT_TRUE(agrees<ball_hits_wall>(Circle{{7, 8}, 5}, Box{{0, 0}, {4, 4}}));
}

TEST(BallAndWall, OnHardCases) {
  EXPECT_TRUE(rc::check([] {
    const auto c = *nearhit::testing::hard_case<Circle, Box>(nearhit::testing::Reach::none);
    RC_ASSERT(agrees<ball_hits_wall>(c.a, c.b));
    RC_ASSERT(agrees<ball_hits_wall>(*nearhit::testing::shape<Circle>(), c.b));
  }));
}

bool in_reach(nearhit::Polygon wall, nearhit::Point p, double r) { return within(wall, p, r); }

TEST(Polygons, OwnTheirPoints) {
  EXPECT_TRUE(rc::check([] {
    const auto [wall, p, r] = *nearhit::testing::hard_case<nearhit::Polygon, nearhit::Point>(
        nearhit::testing::Reach::some, "--polygons holes");
    RC_ASSERT(agrees<in_reach>(wall, p, r, "--strict"));
    RC_ASSERT(is_valid(*nearhit::testing::shape<nearhit::Polyline>()));
  }));
}

std::optional<double> time_of_impact(Box a, Box b, nearhit::Point move) {
  const auto cast = shape_cast(a, move, b);
  return cast.status == nearhit::HitStatus::hit ? std::optional(cast.t) : std::nullopt;
}

nearhit::ShapeCast slide(Box a, nearhit::Point move, Box b) { return shape_cast(a, move, b); }

double between_centres(Circle a, Circle b) { return distance(a.center, b.center); }

TEST(Numbers, AreHeldToTheirQuery) {
  using nearhit::testing::agrees_as;
  EXPECT_FALSE((agrees_as<"distance", between_centres>(Circle{{0, 0}, 1}, Circle{{3, 4}, 1})));
  EXPECT_TRUE(rc::check([] {
    const auto [a, b, move] = *nearhit::testing::hard_sweep<Box, Box>();
    RC_ASSERT((agrees_as<"sweep", time_of_impact>(a, b, move)));
    RC_ASSERT((agrees_as<"sweep", slide>(a, b, move)));
  }));
}

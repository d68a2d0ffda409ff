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

#undef NEARHIT_NDEBUG
#undef NDEBUG

#include <csignal>

#include "calls.hpp"

namespace nearhit {
namespace {

TEST(WithoutNdebugDeathTest, InvalidInputStopsWithItsCause) {
  for (const auto& calls : {invalid_calls<double>(), invalid_calls<float>()}) {
    for (const InvalidCall& call : calls)
      EXPECT_EXIT(call.finds_nothing(), testing::KilledBySignal(SIGABRT), "nearhit::" + call.cause);
  }
}

TEST(WithoutNdebug, ACallWithAStatusReturnsIt) {
  const Circle ball{{5, 5}, 1};
  const Box inverted{{0, 10}, {10, 0}};
  EXPECT_EQ(ray_cast(Ray{}, inverted).status, HitStatus::invalid);
  EXPECT_EQ(sweep(ball, {1, 1}, inverted).status, SweepStatus::invalid);
  EXPECT_EQ(step({ball, {1, 1}}, std::vector<Obstacle>{inverted}).status, StepStatus::invalid);
  EXPECT_EQ(Index{ball}.shape_cast(inverted, {1, 1}).status, HitStatus::invalid);
}

TEST(WithoutNdebug, AnInfiniteRIsValid) {
  const Point left{-1e308, 0};
  const Point right{1e308, 0};
  EXPECT_FALSE(within(left, right, std::numeric_limits<double>::max()));
  EXPECT_TRUE(within(left, right, INFINITY));
  EXPECT_EQ(Index{left}.within(right, INFINITY).size(), 1U);
  EXPECT_TRUE(Index{left}.any_within(right, HUGE_VAL));
  EXPECT_TRUE(Index{left}.any_within(Index{right}, INFINITY));
  EXPECT_FALSE(Index().any_within(right, INFINITY));
}

}  // namespace
}  // namespace nearhit

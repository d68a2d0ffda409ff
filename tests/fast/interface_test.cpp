#include <nearhit/nearhit.hpp>

#include <thread>

#include "support/cases.hpp"
#include "support/modes.hpp"

namespace nearhit::kit {
namespace {

constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kLeast = std::numeric_limits<double>::denorm_min();

static_assert(noexcept(collides(Point{}, Box{})) && noexcept(within(Circlef{}, Outlinef{}, 1)));
static_assert(std::is_aggregate_v<Capsule> && std::is_trivially_copyable_v<Outlinef>);

TEST(Interface, ShapesAreClosedAndFilled) {
  const Box box{{0, 0}, {4, 4}};
  EXPECT_TRUE(collides(Circle{{2, 2}, 1}, box));
  EXPECT_TRUE(collides(Circle{{7, 8}, 5}, box));
  EXPECT_FALSE(collides(Circle{{2, 2}, 1}, Outline{box}));
  EXPECT_TRUE(within(Circle{{2, 2}, 1}, Outline{box}, 1));
  EXPECT_FALSE(collides(Outline{{{1, 1}, {3, 3}}}, Outline{box}));
  EXPECT_TRUE(collides(Outline{{{1, 1}, {3, 3}}}, box));
}

TEST(Interface, BoxesFromCornersAndScreens) {
  const auto corners = [](const Box& b) { return std::array{b.min.x, b.min.y, b.max.x, b.max.y}; };
  EXPECT_EQ(corners(Box::from_corners({3, -1}, {-2, 5})), (std::array{-2.0, -1.0, 3.0, 5.0}));
  EXPECT_EQ(corners(Box::from_top_left(1, 2, 30, 40)), (std::array{2.0, 1.0, 32.0, 41.0}));
  EXPECT_FALSE(is_valid(Box::from_corners({kNan, 0}, {1, 1})));
  EXPECT_FALSE(is_valid(Box::from_top_left(0, 0, -1, kNan)));
}

TEST(Interface, ANegativeSizeExtendsABoxTheOtherWay) {
  const auto corners = [](const auto& b) {
    return std::array<double, 4>{b.min.x, b.min.y, b.max.x, b.max.y};
  };
  for (const float width : {10.0F, -10.0F}) {
    for (const float height : {20.0F, -20.0F}) {
      const float top = height > 0 ? 1 : 21;
      const float left = width > 0 ? 5 : 15;
      const std::array expected{5.0, 1.0, 15.0, 21.0};
      EXPECT_EQ(corners(Box::from_top_left(top, left, width, height)), expected);
      EXPECT_EQ(corners(Boxf::from_top_left(top, left, width, height)), expected);
    }
  }
}

TEST(Interface, RIsNeverRoundedToTheShapesPrecision) {
  EXPECT_FALSE(within(Pointf{0, 0}, Pointf{0.1F, 0}, 0.1));
  EXPECT_TRUE(within(Pointf{0, 0}, Pointf{0.1F, 0}, 0.1F));
}

TEST(Interface, PrecisionsMix) {
  EXPECT_TRUE(collides(Pointf{0.5F, 0}, Segment{{0.5, -1}, {0.5, 1}}));
  EXPECT_FALSE(collides(Point{0.1, 0}, Pointf{0.1F, 0}));
  EXPECT_TRUE(within(Circle{{0, 0}, 0.1}, Pointf{0.1F, 0}, 1e-8));
}

TEST(Interface, RadiiAreSummedExactly) {
  // The rounded sum of 0.1 and 0.2 is above their true sum.
  EXPECT_FALSE(collides(Circle{{0, 0}, 0.1}, Circle{{0.1 + 0.2, 0}, 0.2}));
  EXPECT_TRUE(within(Circle{{-kLeast, 0}, 1e300}, Point{1e300, 0}, kLeast));
  EXPECT_FALSE(within(Circle{{-2 * kLeast, 0}, 1e300}, Point{1e300, 0}, kLeast));
}

TEST(Interface, NegativeZeroIsValid) {
  EXPECT_TRUE(within(Circle{{0, 0}, -0.0}, Box{{0, 0}, {-0.0, -0.0}}, -0.0));
  EXPECT_TRUE(nearhit::is_valid(-0.0));
  EXPECT_FALSE(nearhit::is_valid(-kLeast));
}

TEST(Interface, RMayBeInfiniteButARadiusMayNot) {
  EXPECT_TRUE(nearhit::is_valid(kInfinity) && nearhit::is_valid(INFINITY));
  for (const double bad : {-kInfinity, kNan, -kNan}) EXPECT_FALSE(nearhit::is_valid(bad));
  EXPECT_FALSE(nearhit::is_valid(Circle{{0, 0}, kInfinity}));
}

/// Overlapping shapes with one number spoilt, in every way that it can be.
std::vector<Case> invalid_cases() {
  std::vector<Case> cases;
  for (const Query& query : simple_queries()) {
    for (const Precision precision : {Precision::f64, Precision::f32}) {
      const Case good =
          normalized({make_shape(query.a, {0, 0}, {0, 4}, 3),
                      make_shape(query.b, {0, 0}, {5, 1}, 2), 7, query.op, precision});
      for (std::size_t i = 0; i < numbers(good).size(); ++i) {
        for (const double value :
             {kNan, -kNan, kInfinity, -kInfinity, -1.0, -format_of(precision).least}) {
          Numbers values = numbers(good);
          values[i] = value;
          const Case c = with_numbers(good, values);
          // The kit's cases have no infinite r, but the library takes one.
          if (!is_valid(c) && c.r != kInfinity) cases.push_back(c);
        }
      }
    }
  }
  return cases;
}

TEST(Interface, InvalidInputAnswersFalseInEveryMode) {
  const std::vector<Case> cases = invalid_cases();
  ASSERT_GT(cases.size(), 4000U);
  for (const Mode mode : all_modes()) {
    for (const Case& c : cases)
      ASSERT_FALSE(fast_in(mode, c)) << describe(c) << ' ' << describe(mode);
  }
  for (const Case& c : cases) {
    EXPECT_EQ(std::visit([](const auto& s) { return nearhit::is_valid(s); }, typed(c.a)),
              !why_invalid(c.a))
        << describe(c);
  }
}

TEST(Interface, AllIsWithinAnInfiniteR) {
  for (Case c : seeded_cases(100)) {
    if (!takes(c, Operand::r)) continue;
    c.r = kInfinity;
    for (const Mode mode : all_modes())
      ASSERT_TRUE(fast_in(mode, c)) << describe(c) << ' ' << describe(mode);
  }
}

TEST(Interface, AnswersDoNotDependOnTheFloatingPointMode) {
  for (const Case& c : seeded_cases(1000)) {
    const bool expected = truth(c);
    for (const Mode mode : all_modes())
      ASSERT_EQ(fast_in(mode, c), expected) << describe(c) << ' ' << describe(mode);
  }
}

TEST(Interface, ThreadsDoNotDisturbEachOther) {
  const std::vector<Case> cases = seeded_cases(300);
  const auto answers = [&] {
    std::vector<bool> all(cases.size());
    std::transform(cases.begin(), cases.end(), all.begin(), fast);
    return all;
  };
  std::array<std::vector<bool>, 4> results;
  {
    std::vector<std::jthread> threads;
    threads.reserve(results.size());
    for (auto& result : results) threads.emplace_back([&] { result = answers(); });
  }
  for (const auto& result : results) EXPECT_EQ(result, answers());
}

}  // namespace
}  // namespace nearhit::kit

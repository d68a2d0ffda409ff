#include "shrink/shrink.hpp"

#include "candidates/open.hpp"
#include "cases/complexity.hpp"
#include "support/cases.hpp"

namespace nearhit::kit {
namespace {

TEST(Shrinker, KeepsTheVerdictAddsNoDegeneracyAndReachesSmallIntegers) {
  const Candidate candidate = open({"published"});
  const Ask ask = candidate.connect();
  int shrunk = 0;
  int small = 0;
  for (const Function& function : candidate.functions) {
    Choices choices(1);
    for (int i = 0; i < 1500; ++i) {
      const auto c = generate(choices, function.subject, find_family("uniform").value_or(0));
      const auto start = c ? examine(ask, function, *c) : std::nullopt;
      if (!start || start->failure.verdict != Verdict::wrong || start->cause != Cause::general ||
          i % 3 != 0)
        continue;
      const Case end = shrink(ask, function, *start).c;
      const auto again = examine(ask, function, end);
      ASSERT_TRUE(again && again->failure.verdict == Verdict::wrong &&
                  again->answer.outcome == start->answer.outcome)
          << describe(end);
      EXPECT_FALSE(has(end, Breach::zero_length) || has(end, Breach::zero_radius) ||
                   has(end, Breach::flat_box))
          << describe(end);
      EXPECT_TRUE(exact(end).margin_exceeds(rounding_band(end))) << describe(end);
      ++shrunk;
      small += complexity(end).digits == 0 ? 1 : 0;
    }
  }
  EXPECT_GT(shrunk, 40);
  EXPECT_GE(small, 0.9 * shrunk);
}

TEST(Shrinker, SimplerMeansFewerDigitsThenSmaller) {
  const auto cost = [](const char* numbers) {
    return complexity(make_case("point-point", numbers));
  };
  EXPECT_LT(cost("0 0 1 1"), cost("0 0 1 -1"));
  EXPECT_LT(cost("20 20 20 20"), cost("0 0 0 0.5"));
  EXPECT_LT(cost("0 0 0 0.5"), cost("0 0 0 0.123"));
  EXPECT_LT(cost("0 0 0 1e20"), cost("0 0 0 1e-200"));
}

}  // namespace
}  // namespace nearhit::kit

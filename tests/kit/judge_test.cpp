#include "judge/judge.hpp"

#include <set>

#include "generate/tie_variants.hpp"
#include "judge/diagnose.hpp"
#include "support/cases.hpp"

namespace nearhit::kit {
namespace {

constexpr FpStatus kExact{false, false};
constexpr FpStatus kRounded{true, false};
constexpr std::nullopt_t kProgram = std::nullopt;

std::string_view verdict(const Case& c, Outcome reply, std::optional<FpStatus> flags,
                         const char* contract = "") {
  const auto failure = judge(c, exact(c), {reply, {}, flags}, with_flags({}, contract)).failure;
  return failure ? name(failure->verdict) : "allowed";
}

TEST(Judge, GivesTheFirstVerdictThatFits) {
  const Case deep = make_case("circle-box", "2 2 1  0 0 4 4");
  EXPECT_EQ(verdict(deep, Outcome::hit, kRounded), "allowed");
  EXPECT_EQ(verdict(deep, Outcome::crash, kProgram), "crash");
  EXPECT_EQ(verdict(deep, Outcome::hang, kProgram, "--tolerance 100"), "hang");
  EXPECT_EQ(verdict(scaled(deep, 600), Outcome::miss, FpStatus{true, true}), "range");
  EXPECT_EQ(verdict(deep, Outcome::miss, kExact), "wrong");
  const Case tangent = make_case("point-circle", "3 4  0 0 5");
  EXPECT_EQ(verdict(tangent, Outcome::miss, kRounded), "rounding");
}

TEST(Judge, TheProcessorsFlagsAccuseOnlyIntegers) {
  EXPECT_EQ(verdict(make_case("point-circle", "3 4  0 0 5"), Outcome::miss, kExact), "rounding");
  const Case whole = make_case("point-circle", "3 4  0 0 5", Precision::i32);
  EXPECT_EQ(verdict(whole, Outcome::miss, kExact), "edge");
  EXPECT_EQ(verdict(whole, Outcome::miss, kRounded), "rounding");
  const Case huge = scaled(make_case("circle-box", "2 2 1  0 0 4 4"), 600);
  EXPECT_EQ(verdict(huge, Outcome::miss, kExact), "range");
}

TEST(Judge, ASkinForgivesOnlyHitsAndARelativeToleranceGrowsWithTheScene) {
  const Case apart = make_case("point-circle", "1.25 0  0 0 1");
  const Case inside = make_case("point-circle", "0.75 0  0 0 1");
  EXPECT_EQ(verdict(apart, Outcome::hit, kRounded, "--skin 0.25"), "allowed");
  EXPECT_EQ(verdict(apart, Outcome::hit, kRounded, "--skin 0.2"), "wrong");
  EXPECT_EQ(verdict(inside, Outcome::miss, kRounded, "--skin 0.5"), "wrong");
  for (const int exponent : {-10, 10}) {
    EXPECT_EQ(
        verdict(scaled(inside, exponent), Outcome::miss, kRounded, "--relative-tolerance 0.125"),
        "allowed");
    EXPECT_EQ(
        verdict(scaled(inside, exponent), Outcome::miss, kRounded, "--relative-tolerance 0.12"),
        "wrong");
  }
}

TEST(Judge, RangeTakesBothAFlagAndExtremeInput) {
  for (const Precision precision : {Precision::f64, Precision::f32}) {
    const Case deep = make_case("circle-box", "2 2 1  0 0 4 4", precision);
    for (const int exponent : {-20, 0, 18})
      EXPECT_EQ(verdict(scaled(deep, exponent), Outcome::miss, FpStatus{true, true}), "wrong");
    const int far = precision == Precision::f64 ? 600 : 70;
    for (const int exponent : {-far, far}) {
      EXPECT_EQ(verdict(scaled(deep, exponent), Outcome::miss, FpStatus{true, true}), "range");
      EXPECT_EQ(verdict(scaled(deep, exponent), Outcome::miss, kRounded), "wrong");
    }
  }
}

TEST(Judge, TheBandFollowsPrecisionAndExtent) {
  EXPECT_EQ(verdict(make_case("point-circle", "1.001 0  0 0 1"), Outcome::hit, kRounded), "wrong");
  EXPECT_EQ(
      verdict(make_case("point-circle", "1.001 0  0 0 1", Precision::f32), Outcome::hit, kRounded),
      "rounding");
  EXPECT_EQ(verdict(make_case("point-circle", "1.001 1e6  0 1e6 1"), Outcome::hit, kRounded),
            "wrong");
  EXPECT_EQ(verdict(make_case("point-circle", "1.001 1e11  0 1e11 1"), Outcome::hit, kRounded),
            "rounding");
}

TEST(Judge, OneAnswerOfAProgramProvesNoEdge) {
  EXPECT_EQ(verdict(make_case("point-circle", "4 0  0 0 4"), Outcome::miss, kProgram), "rounding");
  EXPECT_EQ(verdict(make_case("point-circle", "0 1e200  0 0 1e199"), Outcome::hit, kProgram),
            "range");
}

TEST(Judge, VariantsOfATieTouchInOtherProportions) {
  for (const auto& [query, text] : {std::pair{"circle-box", "7 8 5  0 0 4 4"},
                                    {"circle-circle", "0 0 11  12 5 2"},
                                    {"segment-point", "4 12 -3 -9  0 0"},
                                    {"point-box", "0 0  0 0 8 1"}}) {
    const Case tie = make_case(query, text);
    std::set<double> ratios;
    for (const Case& c : tie_variants(tie)) {
      EXPECT_EQ(exact(c).margin(), 0) << describe(c);
      const Point across = last(c.b) - first(c.a);
      const Point back = last(c.b) - last(c.a);
      ratios.insert(is_segment(c.a.kind) ? across.x / back.x
                                         : (first(c.b) - first(c.a) + across).x /
                                               (first(c.b) - first(c.a) + across).y);
    }
    EXPECT_GE(ratios.size(), 6U) << query;
  }
}

TEST(Judge, FollowsTheTouchingConvention) {
  const Case touch = make_case("point-box", "0 1  0 0 4 4", Precision::i32);
  EXPECT_EQ(verdict(touch, Outcome::miss, kExact, "--touching miss"), "allowed");
  EXPECT_EQ(verdict(touch, Outcome::hit, kExact, "--touching miss"), "edge");
  EXPECT_EQ(verdict(touch, Outcome::miss, kExact, "--touching either"), "allowed");
  EXPECT_EQ(verdict(touch, Outcome::hit, kExact, "--touching either"), "allowed");
  EXPECT_EQ(
      verdict(make_case("point-box", "1 1  0 0 4 4"), Outcome::miss, kExact, "--touching miss"),
      "wrong");
}

TEST(Judge, AShapeWedgedInAnOutlineMayCountAsOverlapping) {
  for (const Outcome reply : {Outcome::hit, Outcome::miss}) {
    EXPECT_EQ(verdict(make_case("circle-outline", "5 5 5  0 0 10 20", Precision::i32), reply,
                      kExact, "--touching miss"),
              "allowed");
  }
  EXPECT_EQ(verdict(make_case("circle-outline", "5 5 5  0 0 20 20", Precision::i32), Outcome::hit,
                    kExact, "--touching miss"),
            "edge");
}

TEST(Judge, RoundingMayGoBeyondATolerance) {
  EXPECT_EQ(
      verdict(make_case("point-circle", "1.5 0  0 0 1"), Outcome::hit, kRounded, "--tolerance 0.5"),
      "allowed");
  EXPECT_EQ(verdict(make_case("point-circle", "1.5000000001 0  0 0 1"), Outcome::hit, kRounded,
                    "--tolerance 0.5"),
            "rounding");
  EXPECT_EQ(verdict(make_case("point-circle", "1.51 0  0 0 1"), Outcome::hit, kRounded,
                    "--tolerance 0.5"),
            "wrong");
}

/// For each of 200 flat boxes of integers inside a larger box, the cause of a false miss.
std::set<Cause> causes_on_flat_boxes(bool (*misses)(const Case&)) {
  const Function function{"", make_subject(parse_query("box-box"), Precision::i32, "")};
  const Ask ask = [&](const Function& /*only*/, std::span<const Case> cases,
                      CallOptions /*plain*/) {
    std::vector<Answer> answers(cases.size(), {Outcome::hit});
    for (std::size_t i = 0; i < cases.size(); ++i) {
      if (misses(cases[i])) answers[i].outcome = Outcome::miss;
    }
    return answers;
  };
  std::set<Cause> causes;
  for (int i = 0; i < 200; ++i) {
    const Case c = moved(make_case("box-box", "-9 -9 9 9  0 0 0 0", Precision::i32), {1.0 * i, 1});
    if (const auto failure = examine(ask, function, c)) causes.insert(failure->cause);
  }
  return causes;
}

TEST(Diagnosis, RoundingAJitterToIntegersChangesNoCause) {
  EXPECT_EQ(causes_on_flat_boxes(breaks<Breach::flat_box>), std::set{Cause::special});
  EXPECT_EQ(causes_on_flat_boxes([](const Case& /*any*/) { return true; }),
            std::set{Cause::general});
}

TEST(Judge, TheContractSaysWhatFailsARun) {
  EXPECT_FALSE(fails_run(Verdict::rounding, {}) ||
               fails_run(Verdict::range, with_flags({}, "--range 1e300 --strict")));
  EXPECT_TRUE(fails_run(Verdict::rounding, with_flags({}, "--strict")) &&
              fails_run(Verdict::range, kEverything));
}

}  // namespace
}  // namespace nearhit::kit

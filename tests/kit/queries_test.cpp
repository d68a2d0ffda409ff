// The table of operations: each row's answers as text, and its judge.
#include <set>

#include "candidates/open.hpp"
#include "explain/explanation.hpp"
#include "judge/diagnose.hpp"
#include "queries/answer_text.hpp"
#include "support/cases.hpp"
#include "system/errors.hpp"

namespace nearhit::kit {
namespace {

static_assert(kAllowedUlps == kUlps);

/// "wrong squared", or "allowed".
std::string judged(const char* query, const char* numbers, const char* line,
                   const char* contract = "") {
  const Case c = make_case(query, numbers);
  const auto answer = parse_answer(*c.op, line);
  if (!answer) return "malformed";
  const auto found = judge(c, *answer, with_flags({}, contract));
  if (!found) return "allowed";
  return std::string(name(found->failure.verdict)) + ' ' +
         std::string(name(found->failure.mistake));
}

TEST(Operations, EveryTruthReadsBackAndPassesTheStrictJudge) {
  for (const Query& query : all_queries()) {
    for (std::uint64_t i = 0; i < 6; ++i) {
      const Case c = generate(3, i, {query, Precision::f64, kEverything}).c;
      const oracle::Pair pair = exact(c);
      const Answer truth = true_answer(*c.op, pair);
      const auto read = parse_answer(*c.op, answer_line(*c.op, truth));
      ASSERT_TRUE(read && same_answer(*read, truth)) << name(query) << ' ' << describe(c);
      ASSERT_FALSE(judge(c, pair, truth, kEverything).failure) << name(query) << ' ' << describe(c);
    }
  }
}

TEST(Operations, ADistanceIsJudgedByItsDifference) {
  const auto said = [](const char* line, const char* contract = "") {
    return judged("point-segment-distance", "1 3  0 0 4 0", line, contract);
  };
  EXPECT_EQ(said("3"), "allowed");
  EXPECT_EQ(said("3.000000000000001"), "allowed");
  EXPECT_EQ(said("3.00000001"), "rounding value");
  EXPECT_EQ(said("3.001"), "wrong value");
  EXPECT_EQ(said("3.001", "--tolerance 0.01"), "allowed");
  EXPECT_EQ(said("9"), "wrong squared");
  EXPECT_EQ(said("-3"), "wrong flipped");
  EXPECT_EQ(said(" SKIP "), "allowed");
  for (const char* line : {"NaN", "nan", "-nan", "Infinity", "inf", "1e999"})
    EXPECT_EQ(said(line), "wrong not-finite") << line;
  for (const char* line : {"", "none", "3 4", "true", "3m"})
    EXPECT_EQ(said(line), "malformed") << line;
}

TEST(Operations, ADistanceThatNoDoubleHoldsIsNotJudged) {
  EXPECT_EQ(judged("point-point-distance", "-1e308 0 1e308 0", "inf", "--range full"), "allowed");
}

TEST(Operations, TheBuiltInCandidatesAnswerEveryQueryInBothPrecisions) {
  for (const char* built_in : {"fast", "textbook"}) {
    std::set<std::pair<std::string, Precision>> answered;
    for (const Function& f : load({built_in}).functions)
      answered.emplace(name(f.subject.query), f.subject.precision);
    EXPECT_EQ(answered.size(), 2 * (all_queries().size() + scene_queries().size())) << built_in;
  }
}

TEST(Operations, AnyRightAnswerPassesAndAFamiliarMistakeIsNamed) {
  struct Row {
    const char *query, *numbers, *answer, *verdict;
  };
  constexpr const char* kParallel = "0 0 4 0  1 3 9 3";
  constexpr const char* kAtCircle = "0 0 2 0  10 0 4";
  constexpr const char* kAtWall = "0 0 1 1  3 -5 4 5  8 0";
  for (const Row& row : std::initializer_list<Row>{
           {"segment-segment-closest", kParallel, "1 0 1 3", "allowed"},
           {"segment-segment-closest", kParallel, "3.5 0 3.5 3", "allowed"},
           {"segment-segment-closest", kParallel, "0 0 1 3", "wrong value"},
           {"segment-segment-closest", kParallel, "2 3 2 0", "wrong swapped"},
           {"segment-segment-closest", kParallel, "0 0 0 0", "wrong zeros"},
           {"segment-segment-intersection", kParallel, "none", "allowed"},
           {"segment-segment-intersection", kParallel, "1 0", "wrong hit"},
           {"box-box-intersection", "0 0 4 4  2 2 6 6", "3 2.5", "allowed"},
           {"box-box-intersection", "0 0 4 4  2 2 6 6", "1 1", "wrong value"},
           {"box-box-intersection", "0 0 4 4  2 2 6 6", "None", "wrong miss"},
           {"box-box-push", "0 0 4 4  3 3 9 9", "-1 0", "allowed"},
           {"box-box-push", "0 0 4 4  3 3 9 9", "0 -1", "allowed"},
           {"box-box-push", "0 0 4 4  3 3 9 9", "1 0", "wrong flipped"},
           {"box-box-push", "0 0 4 4  3 3 9 9", "9 0", "wrong too-long"},
           {"box-box-push", "0 0 4 4  4 0 9 9", "0 0", "allowed"},
           {"ray-circle-cast", kAtCircle, "3", "allowed"},
           {"ray-circle-cast", kAtCircle, "3 -7 0", "allowed"},
           {"ray-circle-cast", kAtCircle, "7", "wrong far-root"},
           {"ray-circle-cast", kAtCircle, "6", "wrong length"},
           {"ray-circle-cast", kAtCircle, "4", "wrong late"},
           {"ray-circle-cast", kAtCircle, "0", "wrong early"},
           {"ray-circle-cast", kAtCircle, "-3", "wrong negative-time"},
           {"ray-circle-cast", kAtCircle, "3 1 0", "wrong flipped-normal"},
           {"ray-circle-cast", kAtCircle, "3 0 1", "wrong normal"},
           {"ray-circle-cast", kAtCircle, "3 1", "malformed"},
           // A grazing ray: t is far off, and the point is right.
           {"ray-circle-cast", "0 4 1 0  10 0 4", "9.9999", "rounding value"},
           // Past an exact touch, it is a tie that copies must settle.
           {"ray-circle-cast", "0 4 1 0  10 0 4", "10.0001", "rounding passed-touch"},
           {"ray-polygon-cast", "0 0 1 0  1 5 2 0 4 2 6 -1 7 3 1 3", "5.333333333333333",
            "rounding passed-touch"},
           {"ray-circle-cast", "6 0 2 0  10 0 4", "-1e-10", "wrong negative-time"},
           // At a corner, the normal is in its cone or faces the move.
           {"ray-box-cast", "0 0 1 1  2 2 4 4", "2 -1 0", "allowed"},
           {"ray-box-cast", "0 0 1 1  2 2 4 4", "2 -2 1", "allowed"},
           {"ray-box-cast", "0 0 1 1  2 2 4 4", "2 1 0", "wrong flipped-normal"},
           {"ray-box-cast", "0 0 1 1  2 2 4 4", "2 0 0", "wrong normal"},
           {"ray-box-cast", "2 2 1 1  2 2 4 4", "0 0 0", "allowed"},
           {"box-box-sweep", kAtWall, "0.25 -1 0", "allowed"},
           {"box-box-sweep", kAtWall, "0.5", "wrong far-root"},
           {"box-box-sweep", kAtWall, "none", "wrong miss"},
           {"point-box-locate", "1 1  0 0 4 4", "INSIDE", "allowed"},
           {"point-box-locate", "1 1  0 0 4 4", "boundary", "wrong value"},
           {"point-box-locate", "0 1  0 0 4 4", "inside", "rounding value"},
           {"point-box-locate", "0 1  0 0 4 4", "1", "malformed"},
           {"line-point-side", "0 0 4 0  1 1", "left", "allowed"},
           {"line-point-side", "0 0 4 0  1 1", "right", "wrong value"},
       }) {
    EXPECT_EQ(judged(row.query, row.numbers, row.answer), row.verdict)
        << row.query << ' ' << row.answer;
  }
}

TEST(Operations, NanIsNoWordAtAnyScale) {
  const auto verdict = [](const char* query, const char* numbers) {
    const Case c = make_case(query, numbers);
    const auto failure = judge(c, exact(c), {Outcome::hit, {std::nan("")}}, kEverything).failure;
    return failure ? name(failure->verdict) : "allowed";
  };
  EXPECT_EQ(verdict("line-point-side", "0 0 1 1  -1 1"), "wrong");
  EXPECT_EQ(verdict("line-point-side", "0 0 1e200 1e200  -1e200 1e200"), "range");
  EXPECT_EQ(verdict("point-circle-locate", "0 0  0 0 1e200"), "range");
}

TEST(Explanation, AnOverlapIsGivenAsADepthWithoutR) {
  const auto truth = [](const char* query, const char* numbers) {
    const Case c = make_case(query, numbers);
    return the_truth(c, exact(c));
  };
  EXPECT_EQ(truth("box-box", "0 0 4 4  3 0 9 4"), "the boxes overlap to a depth of 1");
  EXPECT_EQ(truth("box-box-within", "0 0 4 4  3 0 9 4  5"), "the boxes overlap to a depth of 1");
  EXPECT_EQ(truth("circle-point", "0 0 5  3 0"),
            "the point is inside the circle, 2 from its boundary");
}

TEST(Operations, AStartOnTheBoundaryExcusesNothing) {
  EXPECT_EQ(judged("ray-circle-cast", "6 0 2 0  10 0 4", "4"), "wrong far-root");
  EXPECT_EQ(judged("ray-circle-cast", "6 0 2 0  10 0 4", "none"), "wrong miss");
}

TEST(Operations, AStartInsideMayBeAMiss) {
  const auto said = [](const char* origin, const char* line, const std::string& more = "") {
    return judged("ray-box-cast", (origin + std::string(" 1 0  0 0 4 4")).c_str(), line,
                  ("--start-inside miss " + more).c_str());
  };
  EXPECT_EQ(said("1 2", "none"), "allowed");
  EXPECT_EQ(said("1 2", "0"), "wrong hit");
  EXPECT_EQ(said("0 2", "none"), "allowed");
  EXPECT_EQ(said("0 2", "0"), "allowed");
  EXPECT_EQ(said("0 2", "none", "--touching miss"), "rounding miss");
  EXPECT_EQ(said("-1e-15 2", "none"), "rounding miss");
  EXPECT_EQ(said("-0.01 2", "none"), "wrong miss");
  EXPECT_EQ(said("-0.01 2", "none", "--skin 0.01"), "allowed");
}

TEST(Operations, ASkinOnlyMakesTheShapesLarger) {
  struct Row {
    const char *query, *numbers, *larger, *smaller;
  };
  for (const Row& row : std::initializer_list<Row>{
           {"point-box-distance", "-1 2  0 0 4 4", "0.9", "1.1"},
           {"point-box-closest", "-1 2  0 0 4 4", "-1 2 -0.1 2", "-1 2 0.1 2"},
           {"point-box-push", "1 2  0 0 4 4", "-1.1 0", "-0.9 0"},
           {"ray-box-cast", "-1 2 1 0  0 0 4 4", "0.9 -1 0", "1.1 -1 0"},
           {"point-box-locate", "0.1 2  0 0 4 4", "boundary", "outside"},
           {"line-point-side", "0 0 4 0  1 0.1", "on", "right"},
       }) {
    EXPECT_EQ(judged(row.query, row.numbers, row.larger, "--skin 0.125"), "allowed") << row.query;
    EXPECT_TRUE(judged(row.query, row.numbers, row.smaller, "--skin 0.125").starts_with("wrong"))
        << row.query;
  }
}

TEST(Operations, LinesThatAreParallelWithinRoundingMayCountAsEither) {
  constexpr const char* kLines = "0 0 4 0  0 3 4 3.0000000000000004";
  EXPECT_EQ(judged("line-line-distance", kLines, "0"), "allowed");
  EXPECT_EQ(judged("line-line-distance", kLines, "3"), "allowed");
  EXPECT_EQ(judged("line-line-closest", kLines, "0 0 0 3"), "allowed");
  EXPECT_EQ(judged("line-line-distance", kLines, "2"), "wrong value");
  EXPECT_EQ(judged("line-line-distance", kLines, "3", "--strict"), "wrong value");
}

TEST(Operations, OnlyHitOrMissIsJudgedWhereNoTimeCanBeHeld) {
  constexpr const char* kFarAway = "0 0 1e-300 0  1e300 0 1e299";
  EXPECT_EQ(judged("ray-circle-cast", kFarAway, "inf", "--range full"), "allowed");
  EXPECT_EQ(judged("ray-circle-cast", kFarAway, "none", "--range full"), "range miss");
}

TEST(Queries, ASlipIsMendedButNoShapeBecomesAnother) {
  const auto advice = [](const char* text) -> std::string {
    try {
      return name(parse_query(text));
    } catch (const InputError& error) {
      const std::string message = error.what();
      const std::size_t start = message.find(". ") + 2;
      return message.substr(start, message.find("'nearhit list'") - start);
    }
  };
  EXPECT_EQ(advice("rya-box"), "Did you mean 'ray-box'? ");
  EXPECT_EQ(advice("Circle_Rect"), "Did you mean 'circle-box'? ");
  EXPECT_EQ(advice("point-poligon-distanse"), "Did you mean 'point-polygon-distance'? ");
  EXPECT_EQ(advice("box-ray-cast"), "Did you mean 'ray-box-cast'? ");
  EXPECT_EQ(advice("ray-box-push"), "The suffix -push takes bounded convex shapes. ");
  for (const char* unknown :
       {"arc-box", "obb-box", "ellipse-circle", "poly-point", "quad-ray", "box"})
    EXPECT_EQ(advice(unknown), "") << unknown;
}

}  // namespace
}  // namespace nearhit::kit

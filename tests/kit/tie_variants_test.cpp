#include "generate/tie_variants.hpp"

#include <set>

#include "kit/samples.hpp"

namespace nearhit::kit {
namespace {

/// How many values the ratio has among the variants that keep the contract.
std::size_t proportions(const Case& tie, const char* flags, double (*ratio)(const Case&)) {
  std::set<double> seen;
  for (const Case& c : tie_variants(tie)) {
    EXPECT_EQ(exact(c).margin(), 0) << describe(c);
    if (covers(with_flags({}, flags), c)) seen.insert(ratio(c));
  }
  return seen.size();
}

TEST(TieVariants, TouchAnEdgeAtOtherShares) {
  const auto share = [](const Case& c) {
    return (first(c.b).x - first(c.a).x) / (c.a.vertices[1].x - first(c.a).x);
  };
  EXPECT_GE(proportions(make_case("triangle-point", "0 0 9 3 2 7  3 1"), "--winding ccw", share),
            6U);
  EXPECT_GE(proportions(make_case("polyline-point", "3 0 0 9 3 2 7  3 1"), "", share), 6U);
  EXPECT_GE(
      proportions(make_case("polygon-point",
                            "1 12 0 0 9 3 12 2 11 6 15 9 10 8 9 14 7 9 2 13 3 8 -4 7 -1 4  3 1"),
                  "", share),
      6U);
  EXPECT_GE(proportions(make_case("line-point-side", "0 0 9 3  3 1"), "", share), 6U);
  EXPECT_GE(proportions(make_case("polygon-point", "1 4 0 0 9 3 8 6 -1 3  3 1"),
                        "--polygons rectangle", share),
            6U);
}

TEST(TieVariants, GrazeAtOtherTimesAndAngles) {
  const Case ray = make_case("ray-circle-cast", "0 0 4 3  5 10 5");
  EXPECT_GE(
      proportions(ray, "",
                  [](const Case& c) { return oracle::cast(exact(c)).value_or(oracle::Hit{}).t; }),
      6U);
  EXPECT_GE(proportions(ray, "", [](const Case& c) { return last(c.a).x / last(c.a).y; }), 6U);
  EXPECT_GE(
      proportions(make_case("box-box-sweep", "0 0 2 2  5 2 7 4  9 0"), "",
                  [](const Case& c) { return oracle::sweep(exact(c)).value_or(oracle::Hit{}).t; }),
      6U);
}

TEST(TieVariants, KeepAVertexOnAVertexAndAStartOnTheBoundary) {
  for (const Case& c : tie_variants(make_case("triangle-point", "0 0 9 3 2 7  9 3")))
    EXPECT_TRUE(same(c.a.vertices[1], first(c.b))) << describe(c);
  for (const Case& c : tie_variants(make_case("ray-box", "4 1 2 1  0 0 4 4")))
    EXPECT_EQ(first(c.a).x, last(c.b).x) << describe(c);
}

TEST(TieVariants, NearlyEverySmallTieHasAHandful) {
  int ties = 0;
  int served = 0;
  for (const Subject& subject :
       some_subjects(Precision::f64, "--polygons holes --winding ccw", 7)) {
    int left = 2;
    for (const Case& tie : first_cases(subject, 100)) {
      if (!every_number(tie, whole) || magnitude(tie) > 20 || margin(tie, exact(tie)) != 0)
        continue;
      if (left-- == 0) break;
      const std::vector<Case> variants = tie_variants(tie);
      for (const Case& c : variants)
        ASSERT_TRUE(every_number(c, whole) && margin(c, exact(c)) == 0) << describe(c);
      ++ties;
      served +=
          std::ranges::count_if(variants, [&](const Case& c) { return covers(subject, c); }) >= 5
              ? 1
              : 0;
    }
  }
  EXPECT_GT(ties, 100);
  EXPECT_GE(served, 0.97 * ties);
}

}  // namespace
}  // namespace nearhit::kit

// Each contract must hold exactly of what is generated, and leave the cases their variety.
#include <set>

#include "kit/keeps.hpp"
#include "system/errors.hpp"

namespace nearhit::kit {
namespace {

TEST(Contracts, HoldExactly) {
  for (const char* flags : keeps::kContracts) {
    for (const Precision precision : {Precision::f64, Precision::f32, Precision::i32}) {
      for (const Subject& subject : some_subjects(precision, flags, 11)) {
        for (const Case& c : first_cases(subject, 25))
          ASSERT_EQ(keeps::fault(subject, c), "")
              << flags << ' ' << name(precision) << ' ' << describe(c);
      }
    }
  }
}

TEST(Contracts, AQueryThatNeedsConvexShapesGetsThem) {
  Subject subject{parse_query("polygon-polygon-push"), Precision::f32,
                  with_flags({}, "--polygons any")};
  const std::vector<Case> cases = first_cases(subject, 500);
  subject.contract.polygons = PolygonClass::convex;
  for (const Case& c : cases) ASSERT_EQ(keeps::fault(subject, c), "") << describe(c);
}

TEST(Contracts, OfPolygonsStarveNoFamily) {
  Choices choices(1);
  for (const std::string_view polygons : kPolygonClassNames) {
    for (const Precision precision : {Precision::f64, Precision::f32, Precision::i32}) {
      const Subject s = make_subject(parse_query("polygon-polygon"), precision,
                                     "--winding cw --polygons " + std::string(polygons));
      const Draw d{choices, s.query,     precision, range_of(s.contract, precision),
                   1,       s.generator, s.contract};
      for (std::size_t id = 0; id < families().size(); ++id) {
        if (!suits(families()[id], d)) continue;
        int made = 0;
        for (int i = 0; i < 60; ++i)
          made += generate(choices, s, static_cast<FamilyId>(id)) ? 1 : 0;
        EXPECT_GE(made, 15) << families()[id].name << ' ' << polygons << ' ' << name(precision);
      }
    }
  }
}

TEST(Contracts, RectanglesAreMostlyRotatedAndOftenHaveManyDigits) {
  const std::vector<Case> cases = first_cases("polygon-point", "--polygons rectangle");
  const auto side = [](const Case& c) { return c.a.vertices[1] - c.a.vertices[0]; };
  const auto rotated = [&](const Case& c) { return side(c).x != 0 && side(c).y != 0; };
  EXPECT_GT(share_of(cases, rotated), 0.6);
  EXPECT_GT(share_of(cases,
                     [&](const Case& c) {
                       return rotated(c) &&
                              !whole(std::ldexp(side(c).x, 30 - std::ilogb(side(c).x)));
                     }),
            0.15);
}

TEST(Contracts, EachClassOfPolygonIsCommonWhereItIsTheMost) {
  for (std::size_t i = 0; i < kPolygonClassNames.size(); ++i) {
    const auto cases =
        first_cases("polygon-circle", "--polygons " + std::string(kPolygonClassNames[i]), 4000);
    EXPECT_GT(share_of(cases,
                       [&](const Case& c) {
                         return facts_of(c.a).least == static_cast<PolygonClass>(i);
                       }),
              0.2)
        << kPolygonClassNames[i];
  }
}

TEST(Contracts, AnyCountOfVerticesIsMadeButMostAreSmall) {
  for (const auto& [query, fewest] : {std::pair{"polygon-point", 3U}, {"polyline-point", 1U}}) {
    std::set<std::size_t> counts;
    for (const Case& c : first_cases(query, "--max-vertices 20", 4000))
      counts.insert(c.a.vertices.size());
    EXPECT_EQ(counts.size(), 21 - fewest) << query;
  }
  for (const char* polygons : {"convex", "holes"}) {
    const auto cases = first_cases("polygon-point",
                                   std::string("--max-vertices 1000 --polygons ") + polygons, 1000);
    EXPECT_GT(share_of(cases, [](const Case& c) { return c.a.vertices.size() > 900; }), 0);
    EXPECT_GT(share_of(cases, [](const Case& c) { return c.a.vertices.size() <= 12; }), 0.75);
  }
}

TEST(Contracts, OneThatNothingKeepsIsRefused) {
  Subject subject{parse_query("polygon-point"), Precision::f64, with_flags({}, "--max-vertices 2")};
  EXPECT_THROW(generate(1, 0, subject), InputError);
  // Every float is out of this range but zero, so no segment has a length.
  subject = {parse_query("segment-point"), Precision::f32, with_flags({}, "--skip zero-length")};
  subject.contract.range = 1e-60;
  EXPECT_THROW(generate(1, 0, subject), InputError);
}

}  // namespace
}  // namespace nearhit::kit

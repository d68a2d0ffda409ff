// The families of generator 4 must make what their names say, in the shares that the manual gives.
#include <set>

#include "cases/band.hpp"
#include "kit/samples.hpp"

namespace nearhit::kit {
namespace {

std::vector<Case> family_cases(std::string_view family, std::string_view query,
                               std::string_view flags = "") {
  const Subject subject = make_subject(parse_query(query), Precision::f64, flags);
  Choices choices(1);
  std::vector<Case> cases;
  for (int i = 0; i < 1000; ++i) {
    if (auto c = generate(choices, subject, find_family(family).value_or(0))) cases.push_back(*c);
  }
  EXPECT_GT(cases.size(), 800U) << family;
  return cases;
}

TEST(WiderFamilies, OneCaseInTwentyGoesBeyondADefaultLimit) {
  for (const char* query : {"polygon-point", "polyline-circle-distance", "polygon-box-sweep"}) {
    const auto cases = first_cases(query, "", 6000);
    EXPECT_NEAR(share_of(cases, [](const Case& c) { return c.a.vertices.size() > 12; }), 0.05, 0.02)
        << query;
  }
  for (const char* query : {"box-box", "polygon-point", "ray-circle-cast"}) {
    const auto cases = first_cases(query, "", 6000);
    EXPECT_NEAR(share_of(cases, [](const Case& c) { return magnitude(c) > 0x1p20; }), 0.05, 0.02)
        << query;
    EXPECT_GT(share_of(cases, [](const Case& c) { return magnitude(c) > 0x1p31; }), 0) << query;
  }
}

TEST(WiderFamilies, AWideContactIsLargeAndNear) {
  const auto is_large_and_near = [](const Case& c) {
    return magnitude(c) > 0x1p20 && !exact(c).margin_exceeds(0.01 * magnitude(c));
  };
  EXPECT_GT(share_of(family_cases("wide-contact", "circle-segment"), is_large_and_near), 0.7);
}

TEST(WiderFamilies, CountsOfVerticesPassEachPowerOfTwo) {
  std::set<std::size_t> counts;
  for (const Case& c : family_cases("many-vertices", "polygon-point"))
    counts.insert(c.a.vertices.size());
  for (const std::size_t count : {16, 17, 32, 33, 64, 65, 129, 257, 300})
    EXPECT_TRUE(counts.contains(count)) << count;
}

TEST(WiderFamilies, HolesAreLargeConcaveOrMany) {
  const auto cases =
      family_cases("large-hole", "polygon-point", "--polygons holes --max-vertices 100");
  const auto hole = [](const Case& c) { return from_rings(Kind::polygon, {rings(c.a)[1]}); };
  EXPECT_GT(share_of(cases, [&](const Case& c) { return hole(c).vertices.size() > 16; }), 0.05);
  EXPECT_GT(
      share_of(cases,
               [&](const Case& c) { return facts_of(hole(c)).least == PolygonClass::simple; }),
      0.2);
  EXPECT_GT(share_of(cases, [](const Case& c) { return c.a.ring_ends.size() > 5; }), 0.02);
}

TEST(WiderFamilies, AZigzagIsConcaveAndARegularPolygonHasEqualSides) {
  for (const Case& c : family_cases("zigzag", "polygon-point"))
    ASSERT_EQ(facts_of(c.a).least, PolygonClass::simple) << describe(c);
  const auto has_equal_sides = [](const Case& c) {
    const auto edges = plane::edges(c.a);
    return std::ranges::all_of(edges, [&](plane::Edge edge) {
      return std::abs(plane::length(along(edge)) / plane::length(along(edges[0])) - 1) < 1e-14;
    });
  };
  EXPECT_GT(share_of(family_cases("regular", "polygon-point"), has_equal_sides), 0.6);
}

TEST(WiderFamilies, ARestingShapeMovesInAlongAndAway) {
  for (const char* query :
       {"box-box-sweep", "circle-segment-sweep", "ray-box-cast", "ray-circle-cast"}) {
    const auto cases = family_cases("resting", query);
    EXPECT_GT(share_of(cases, [](const Case& c) { return oracle::start_clearance(exact(c)) == 0; }),
              0.95)
        << query;
    EXPECT_GT(share_of(cases, [](const Case& c) { return exact(c).margin() < 0; }), 0.15) << query;
    EXPECT_GT(share_of(cases, [](const Case& c) { return exact(c).margin() == 0; }), 0.4) << query;
  }
}

TEST(WiderFamilies, SizesLieAboutPowersOfTwoAndPositionsOnAScreen) {
  std::set<double> widths;
  for (const Case& c : family_cases("power-of-two", "box-box"))
    widths.insert({direction(c.a).x, direction(c.b).y});
  for (const double width : {255, 256, 257, 65536}) EXPECT_TRUE(widths.contains(width)) << width;
  const auto on_screen = [](const Case& c) {
    return every_number(c, [](double v) { return v > 0 && v < 2500 && whole(v); }) &&
           magnitude(c) > 200;
  };
  EXPECT_GT(share_of(family_cases("screen", "box-box"), on_screen), 0.5);
}

TEST(WiderFamilies, HalfOfTheCasesDwarfATolerance) {
  for (const char* flags : {"--tolerance 2", "--skin 2"})
    EXPECT_GT(share_of(first_cases("circle-box", flags),
                       [](const Case& c) { return scene_extent(c) > 1000; }),
              0.5);
}

}  // namespace
}  // namespace nearhit::kit

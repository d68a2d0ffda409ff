#include <gtest/gtest.h>

#include <limits>
#include <nearhit/index.hpp>
#include <nearhit/join.hpp>

#include "../../fast/bulk/src/neighbours/by_edges.hpp"
#include "support/modes.hpp"

namespace nearhit {
namespace {

using Numbers = std::vector<std::uint32_t>;
using Pairs = std::vector<bulk::Pair>;
constexpr double kNotANumber = std::numeric_limits<double>::quiet_NaN();

TEST(Join, FeaturesAreTheUnionOfTheirParts) {
  const std::vector<ShapeRef> parts{Point{0, 0}, Point{9, 9}, Box{{8, 8}, {10, 10}},
                                    Circle{{0, 1}, 1}, Point{9, 9}};
  const Numbers ends{2, 2, 4, 5, 5};
  const bulk::Features features{parts, ends};
  EXPECT_EQ(bulk::pairs_within(features, 0), (Pairs{{0, 2}, {0, 3}, {2, 3}}));
  EXPECT_EQ(bulk::groups_within(features, 0), (Numbers{0, 1, 0, 0, 2}));
  const std::vector<ShapeRef> origin{Point{0, 0}};
  EXPECT_EQ(bulk::join(features, origin, 0), (Pairs{{0, 0}, {2, 0}}));
  EXPECT_EQ(bulk::join(origin, features, 0, 0, 2), (Pairs{{0, 0}, {0, 2}}));
  EXPECT_THROW(bulk::join(origin, features, 0, 0, 1), std::length_error);
}

TEST(Join, TheNearestComeInOrderAndTiesGoToTheLowest) {
  const std::vector<ShapeRef> stops{Point{0, 5}, Point{3, 4}, Point{9, 9}, Box{{-2, -1}, {-1, 1}}};
  const Numbers ends{1, 3, 3, 4};
  const std::vector<Pointf> homes{{0, 0}, {9, 9}};
  const auto [pairs, distances] = bulk::join_nearest(homes, bulk::Features{stops, ends}, 2);
  EXPECT_EQ(pairs, (Pairs{{0, 3}, {0, 0}, {1, 1}, {1, 0}}));
  EXPECT_EQ(distances, (std::vector<double>{1, 5, 0, std::hypot(9, 4)}));
  EXPECT_EQ(bulk::join_nearest(homes, stops, 9, 5).pairs, (Pairs{{0, 3}, {0, 0}, {0, 1}, {1, 2}}));
  EXPECT_THROW(bulk::join_nearest(homes, stops, 9, 5, 0, 3), std::length_error);
  EXPECT_EQ(bulk::join_nearest(homes, stops, 9, 5, 0, 4).pairs.size(), 4U);
  EXPECT_THROW(bulk::join_nearest(homes, stops, 1, -1), bulk::InvalidInput);
}

TEST(Join, ARangeOfShapesIsLocatedInAsTheirUnion) {
  const std::vector<Point> left{{0, 0}, {1, 0}, {1, 2}, {0, 2}};
  const std::vector<Point> right{{1, 0}, {2, 0}, {2, 2}, {1, 2}};
  const std::vector<Point> points{{1, 1}, {1, 2}, {3, 1}};
  std::vector<Location> places(3);
  bulk::locate(points, std::array{Polygon{left}, Polygon{right}}, places);
  EXPECT_EQ(places, (std::vector{Location::inside, Location::boundary, Location::outside}));
}

TEST(Join, ByEdgesARayOfNoDirectionIsAPoint) {
  const std::vector<Point> corners{{0, 0}, {4, 0}, {0, 4}};
  const std::vector<ShapeRef> shapes{Polygon{corners}, Ray{{1, 1}, {0, 0}}, Line{{1, 2}, {1, 2}}};
  EXPECT_EQ(detail::pairs_by_edges(shapes, nullptr, 0, SIZE_MAX), (Pairs{{0, 1}, {0, 2}}));
}

TEST(Join, StopsSoonAfterTheLimit) {
  const std::vector<ShapeRef> pile(200'000, Circle{{0, 0}, 1});
  EXPECT_THROW(bulk::join(pile, pile, 0, 0, 1000), std::length_error);
  EXPECT_THROW(bulk::pairs_within(pile, 0, 0, 1000), std::length_error);
  EXPECT_EQ(bulk::groups_within(pile, 0), Numbers(pile.size(), 0));
}

TEST(Join, NamesWhatIsInvalid) {
  const auto message = [](const auto& call) -> std::string {
    try {
      call();
    } catch (const bulk::InvalidInput& invalid) {
      return std::to_string(invalid.index) + " " + invalid.what();
    }
    return "no error";
  };
  const std::vector<ShapeRef> good{Point{0, 0}, Point{1, 1}};
  const std::vector<ShapeRef> bad{Point{0, 0}, Point{kNotANumber, 1}};
  EXPECT_EQ(message([&] { bulk::join(good, bad, 0); }),
            "1 b[1] is an invalid point: it holds NaN or an infinity");
  EXPECT_TRUE(message([&] { bulk::join(good, good, -1); }).starts_with("0 r is invalid"));
  for (const Numbers& ends : {Numbers{0, 1}, {1, 3}, {2, 1, 2}})
    EXPECT_TRUE(message([&] { bulk::groups_within({good, ends}, 0); }).starts_with("1 ends[1]"));
  const std::vector<Point> points{{0, 0}, {kNotANumber, 0}, {0, kNotANumber}};
  std::vector<Location> places(3);
  const Polygon dot{std::span(points).first(1)};
  EXPECT_TRUE(message([&] { bulk::locate(points, dot, places); }).starts_with("1 points[1]"));
  EXPECT_TRUE(
      message([&] { bulk::locate(points, {points}, places); }).starts_with("0 the polygon"));
  EXPECT_EQ(message([&] { bulk::locate(points, dot, {}); }), "0 there are 3 points but 0 places");
}

/// The threads must leave the caller's mode too, or subnormal shapes would seem to touch.
TEST(Join, ThreadsRunInTheDefaultMode) {
  std::vector<ShapeRef> dust;
  dust.reserve(20'000);
  for (int i = 0; i < 20'000; ++i) dust.emplace_back(Box{{i * 0x4p-1074, 0}, {i * 0x4p-1074, 1}});
  for (const unsigned threads : {0, 2}) {
    const auto pairs = kit::in_mode({FE_DOWNWARD, true}, [&] {
      return bulk::pairs_within(dust, 0x4p-1074, threads, dust.size());
    });
    EXPECT_EQ(pairs.size(), dust.size() - 1);
  }
}

template <class T>
void expect_a_subnormal_float_distance_to_count() {
  constexpr T kGap = 0x1p-140F;
  const std::vector<BasicSegment<T>> segments{{{0, 0}, {0, 1}}, {{kGap, 0}, {kGap, 1}}};
  const std::vector<BasicShapeRef<T>> shapes(segments.begin(), segments.end());
  const Numbers ends{1, 2};
  const BasicIndex<T> index(segments);
  const volatile float r = 0x1p-140F;  // so that the compiler does not widen it
  for (const auto mode : kit::all_modes()) {
    const auto in_mode = [&](const auto& call) { return kit::in_mode(mode, call); };
    EXPECT_EQ(in_mode([&] { return bulk::pairs_within(segments, r); }), (Pairs{{0, 1}}));
    EXPECT_EQ(in_mode([&] { return bulk::groups_within(segments, r); }), (Numbers{0, 0}));
    EXPECT_EQ(in_mode([&] { return index.within(segments[0], r); }), (Numbers{0, 1}));
    EXPECT_EQ(in_mode([&] { return bulk::pairs_within(shapes, r); }), (Pairs{{0, 1}}));
    EXPECT_EQ(in_mode([&] { return bulk::groups_within({shapes, ends}, r); }), (Numbers{0, 0}));
    EXPECT_EQ(in_mode([&] { return bulk::join(shapes, shapes, r); }).size(), 4U);
  }
}

TEST(Join, ASubnormalFloatDistanceCountsInEveryMode) {
  expect_a_subnormal_float_distance_to_count<float>();
  expect_a_subnormal_float_distance_to_count<double>();
}

}  // namespace
}  // namespace nearhit

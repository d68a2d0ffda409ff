#include <gtest/gtest.h>

#include <cmath>

#include "snapshot.hpp"

namespace nearhit {
namespace {

TEST(ChangingIndex, RefusesAnInvalidShapeAndStaysAsItWas) {
  Index index{Point{0, 0}, Circle{{1, 0}, 1}, Point{2, 0}};
  index.erase(0);
  const std::vector<double> before = snapshot(index);
  const auto blamed = [&](const auto& change) -> std::optional<std::size_t> {
    try {
      change();
    } catch (const InvalidShape& error) {
      EXPECT_EQ(snapshot(index), before);
      return error.index;
    }
    return std::nullopt;
  };
  const std::vector<Point> corners{{0, 0}, {1, 0}, {0, 1}};
  const std::vector<std::uint32_t> short_of_the_end{2};
  for (const ShapeRef& bad :
       std::vector<ShapeRef>{Circle{{0, 0}, -1}, Box{{1, 1}, {0, 0}}, Ray{{0, 0}, {NAN, 0}},
                             Polyline{}, Polygon{corners, short_of_the_end}}) {
    EXPECT_EQ(blamed([&] { index.insert(bad); }), kNoShape);
    EXPECT_EQ(blamed([&] { index.set(1, bad); }), 1U);
    EXPECT_EQ(blamed([&] { index.set(2, bad, Point{1, 1}); }), 2U);
  }
  EXPECT_EQ(blamed([&] { index.set(1, Polygon{corners}, Point{NAN, 0}); }), 1U);
  EXPECT_EQ(blamed([&] { index.set(1, Point{1e308, 0}, Point{1e308, 0}); }), 1U);
  // The sum would round this one to a valid box.
  EXPECT_EQ(blamed([&] { index.set(1, Box{{1, 1}, {0, 0}}, Point{1e30, 1e30}); }), 1U);
}

TEST(ChangingIndex, RefusesANumberThatIsNotInUse) {
  Index index{Point{0, 0}, Point{1, 0}, Point{2, 0}};
  index.erase(1);
  const std::vector<double> before = snapshot(index);
  for (const std::uint32_t number : {1U, 3U, kNoShape}) {
    EXPECT_FALSE(index.contains(number));
    EXPECT_THROW((void)index[number], std::out_of_range);
    EXPECT_THROW((void)index.layers(number), std::out_of_range);
    EXPECT_THROW(index.set(number, Point{}), std::out_of_range);
    EXPECT_THROW(index.set_layers(number, 2), std::out_of_range);
    EXPECT_THROW(index.erase(number), std::out_of_range);
    EXPECT_EQ(snapshot(index), before);
  }
}

TEST(ChangingIndex, ACopyDoesNotSeeLaterChanges) {
  const std::vector<Point> corners{{0, 0}, {1, 0}, {0, 1}};
  const std::vector<std::function<void(Index&)>> changes{
      [](Index& index) {
        index.insert(Point{0, 0});
      },
      [](Index& index) {
        index.set(0, index[0], Point{5, 5});
      },
      [](Index& index) {
        index.set(1, index[1], Point{5, 5});
      },
      [](Index& index) { index.set_layers(1, 2); }, [](Index& index) { index.erase(0); }};
  for (const auto& change : changes) {
    Index index{Polygon{corners}};
    index.insert(Polyline{corners});
    const std::vector<double> before = snapshot(index);
    const Index copy = index;
    change(index);
    EXPECT_NE(snapshot(index), before);
    EXPECT_EQ(snapshot(copy), before);
  }
}

TEST(ChangingIndex, AQueryGoesOnAmongTheShapesThatItsCallbackErases) {
  Index index;
  for (int i = 0; i < 100; ++i) index.insert(Circle{{1.0 * i, 0}, 0.5});
  Index other = index;
  int pairs = 0;
  other.pairs_within(0, {}, [&](std::uint32_t i, std::uint32_t) { other.erase(i), ++pairs; });
  EXPECT_EQ(pairs, 99);
  index.within(Point{}, INFINITY, {}, [&](std::uint32_t i) { index.erase(99 - i); });
  EXPECT_EQ(index.size(), 0U);
}

}  // namespace
}  // namespace nearhit

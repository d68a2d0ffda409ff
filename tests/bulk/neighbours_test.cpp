#include <oneapi/tbb/task_group.h>

#include "bench/layouts.hpp"
#include "bulk/neighbours_check.hpp"
#include "support/cases.hpp"

namespace nearhit::kit {
namespace {

/// `fast` stands in for the oracle where the sets are too large for it.
std::vector<bulk::Pair> brute_force(const std::vector<Segment>& segments, double r) {
  std::vector<bulk::Pair> pairs;
  for (std::uint32_t i = 0; i < segments.size(); ++i) {
    for (std::uint32_t j = i + 1; j < segments.size(); ++j) {
      if (within(segments[i], segments[j], r)) pairs.push_back({i, j});
    }
  }
  return pairs;
}

TEST(Neighbours, EqualBruteForceWithTheOracle) {
  expect_property(
      [] {
        const auto word = rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>());
        const auto tape = *rc::gen::container<std::vector<std::uint64_t>>(24, word);
        Choices choices(*word, tape);
        RC_ASSERT(first_difference(draw_set(choices, 70), *rc::gen::elementOf(all_modes())) ==
                  std::string());
      },
      300);
}

TEST(Neighbours, DeepTreesLoseNoPairInAnyMode) {
  Choices choices(1);
  for (std::size_t round = 0; round < 400; ++round) {
    const SegmentSet set = draw_set(choices, 250);
    const auto pairs = brute_force(set.segments, set.r);
    const ModeGuard guard(all_modes()[round % all_modes().size()]);
    ASSERT_EQ(bulk::pairs_within(set.segments, set.r), pairs) << round;
    ASSERT_EQ(bulk::groups_within(set.segments, set.r), groups_of(set.segments.size(), pairs))
        << round;
  }
}

TEST(Neighbours, PairsThatTieExactlySurvivePruningAtEveryScale) {
  // Parallel segments along (4, 3), each exactly 5 from the next.
  for (const int exponent : {0, -1074, -1040, -1000, -500, 500, 1000}) {
    for (const double offset : {0.0, 0x1p20 + 1}) {
      std::vector<Segment> segments;
      segments.reserve(200);
      const auto at = [&](double x, double y) {
        return Point{std::ldexp(x + offset, exponent), std::ldexp(y, exponent)};
      };
      for (int i = 0; i < 200; ++i)
        segments.push_back({at(-3 * i, 4 * i), at(4000 - 3 * i, 3000 + 4 * i)});
      const double r = std::ldexp(5, exponent);
      EXPECT_EQ(bulk::pairs_within(segments, r).size(), 199U) << exponent;
      EXPECT_EQ(bulk::pairs_within(segments, std::nextafter(r, 0)).size(), 0U) << exponent;
    }
  }
}

TEST(Neighbours, EveryLayoutIsRightOnAnyNumberOfThreads) {
  for (const std::string_view name : bench::kLayouts) {
    const bool dense = name == "duplicates" || name == "star" || name == "hatch-and-dust";
    const auto [segments, r] = bench::make_layout(name, dense ? 1000 : 5000);
    const auto pairs = brute_force(segments, r);
    const auto many = bench::make_layout(name, 30000).segments;
    for (const unsigned threads : {1U, 2U, 0U}) {
      EXPECT_EQ(bulk::pairs_within(segments, r, threads), pairs) << name;
      EXPECT_EQ(bulk::groups_within(segments, r, threads), groups_of(segments.size(), pairs))
          << name;
    }
    EXPECT_EQ(bulk::groups_within(many, r, 1), bulk::groups_within(many, r, 2)) << name;
  }
}

TEST(Neighbours, ACancelledCallerStillGetsWholeAnswers) {
  const auto segments = bench::make_layout("diagonals-30", 50000).segments;
  std::vector<std::uint8_t> hits(segments.size());
  std::size_t pairs = 0;
  tbb::task_group group;
  group.run_and_wait([&] {
    group.cancel();
    pairs = bulk::pairs_within(segments, 3).size();
    bulk::collides(segments, segments, hits);
  });
  EXPECT_EQ(pairs, 49999U);
  EXPECT_EQ(std::ranges::count(hits, 1), 50000);
}

TEST(Neighbours, TakesFloatsAndNothing) {
  const std::vector<Segmentf> floats{{{0, 0}, {1, 0}}, {{9, 9}, {9, 9}}, {{0, 0.1F}, {0, 1}}};
  EXPECT_EQ(bulk::groups_within(floats, 0.1F), (std::vector<std::uint32_t>{0, 1, 0}));
  EXPECT_TRUE(bulk::pairs_within(floats, 0.1).empty());
  EXPECT_EQ(Index(floats).within(Circlef{{9, 8}, 1}, 0), std::vector<std::uint32_t>{1});
  const std::vector<Segment> none;
  EXPECT_TRUE(bulk::groups_within(none, 1).empty() && bulk::pairs_within(none, 1).empty() &&
              Index(none).within(Point{}, 1).empty());
}

TEST(Neighbours, AllAreWithinAnInfiniteR) {
  for (const double scale : {1e-310, 1.0, 5e305}) {
    std::vector<Segment> segments(300);
    for (int i = 0; i < 300; ++i)
      segments[i] = {{(i - 150) * scale, (i % 7) * scale}, {(i - 140) * scale, (i % 97) * scale}};
    EXPECT_EQ(bulk::pairs_within(segments, INFINITY).size(), 300U * 299 / 2);
    EXPECT_EQ(bulk::groups_within(segments, INFINITY), std::vector<std::uint32_t>(300));
    EXPECT_EQ(Index(segments).within(Point{-1e308, 1e308}, INFINITY).size(), 300U);
  }
}

TEST(Neighbours, RefusesInvalidInputAndTooManyPairs) {
  std::vector<Segment> segments(10000);
  EXPECT_THROW(bulk::pairs_within(segments, 0, 0, 5000), std::length_error);
  EXPECT_THROW(bulk::pairs_within(std::span(segments).first(3), 0, 0, 2), std::length_error);
  EXPECT_EQ(bulk::pairs_within(std::span(segments).first(3), 0, 0, 3).size(), 3U);
  EXPECT_THROW(bulk::groups_within(segments, -1), bulk::InvalidInput);
  segments[9000].a.x = segments[4321].b.y = NAN;
  try {
    bulk::groups_within(segments, 1);
    ADD_FAILURE() << "NaN was accepted";
  } catch (const bulk::InvalidInput& error) {
    EXPECT_EQ(error.index, 4321U);
  }
}

}  // namespace
}  // namespace nearhit::kit

#include <hwy/targets.h>

#include <nearhit/bulk.hpp>
#include <nearhit/polygon.hpp>

#include "support/cases.hpp"

namespace nearhit::kit {
namespace {

using Hits = std::vector<std::uint8_t>;

/// The cases' first shapes, second shapes or distances, packed as a caller would hold them.
struct Packed {
  std::vector<double> doubles;
  std::vector<float> floats;
};

/// Below the typed interface, which would need an instance for each of 144 queries.
detail::Operand pack(std::span<const Case> cases, int part, bool many, Packed& store) {
  const Case& first = cases.front();
  for (const Case& c : cases) {
    for (const double value : part == 2 ? Numbers{c.r} : numbers(part == 0 ? c.a : c.b)) {
      store.doubles.push_back(value);
      store.floats.push_back(static_cast<float>(value));
    }
  }
  const bool floats = first.precision == Precision::f32;
  const auto kind = part == 2 ? std::nullopt : std::optional((part == 0 ? first.a : first.b).kind);
  return {floats ? static_cast<const void*>(store.floats.data()) : store.doubles.data(),
          many ? cases.size() : 1,
          many,
          kind,
          static_cast<unsigned>(store.doubles.size() / cases.size()),
          floats};
}

/// `single` is the part of which only the first value is given, or -1.
void expect_batch_equals_single_tests(std::vector<Case> cases, int single, Mode mode = {}) {
  Hits expected;
  for (Case& c : cases) {
    if (single == 0) c.a = cases[0].a;
    if (single == 1) c.b = cases[0].b;
    if (single == 2) c.r = cases[0].r;
    expected.push_back(fast(c) ? 1 : 0);
  }
  std::array<Packed, 3> stores;
  const auto a = pack(cases, 0, single != 0, stores[0]);
  const auto b = pack(cases, 1, single != 1, stores[1]);
  const auto r = pack(cases, 2, single != 2, stores[2]);
  Hits hits(cases.size() + 1, 7);
  {
    const ModeGuard guard(mode);
    detail::run_batch(a, b, r, std::span(hits).first(cases.size()), 1);
  }
  expected.push_back(7);  // nothing is written past the end
  const std::size_t at = std::ranges::mismatch(hits, expected).in1 - hits.begin();
  ASSERT_EQ(at, hits.size()) << describe(cases[std::min(at, cases.size() - 1)]) << " of "
                             << cases.size() << ", " << describe(mode);
}

struct EachTarget : testing::TestWithParam<std::int64_t> {
  void SetUp() override { hwy::SetSupportedTargetsForTest(GetParam()); }
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }
};

TEST_P(EachTarget, BatchesEqualSingleTestsOnEveryFamilyAndTail) {
  Choices choices(1);
  for (const Query& query : simple_queries()) {
    for (const Precision precision : {Precision::f64, Precision::f32}) {
      std::vector<Case> cases;
      for (std::size_t id = 0; id < 20 * families().size(); ++id) {
        const auto family = static_cast<FamilyId>(id % families().size());
        if (!families()[family].applies(query)) continue;
        if (const auto c = generate(choices, {query, precision, kEverything}, family))
          cases.push_back(*c);
      }
      for (const Mode mode : all_modes()) expect_batch_equals_single_tests(cases, -1, mode);
      for (const int single : {0, 1, 2}) expect_batch_equals_single_tests(cases, single);
      for (int size = 1; size <= 17; ++size)
        expect_batch_equals_single_tests({cases.end() - size, cases.end()}, -1);
    }
  }
}

TEST_P(EachTarget, AnInfiniteRIsValidInAnyLane) {
  const std::vector<Point> points(19, Point{9, 9});
  for (std::size_t index = 0; index < points.size(); ++index) {
    std::vector<float> distances(points.size(), 1);
    distances[index] = INFINITY;
    Hits expected(points.size());
    expected[index] = 1;
    Hits hits(points.size());
    bulk::within(points, Box{{0, 0}, {4, 4}}, distances, hits);
    EXPECT_EQ(hits, expected);
    bulk::within(points, Triangle{}, distances, hits);
    EXPECT_EQ(hits, expected);
    bulk::within(points, Segment{}, INFINITY, hits);
    EXPECT_EQ(hits, Hits(points.size(), 1));
  }
}

template <class Call>
std::pair<std::size_t, std::string> refusal(Call call) {
  try {
    call();
  } catch (const bulk::InvalidInput& error) {
    return {error.index, std::string(error.what()).substr(0, std::string(error.what()).find(' '))};
  }
  return {};
}

TEST_P(EachTarget, TheFirstInvalidInputIsNamedInAnyLane) {
  for (std::size_t index = 0; index < 19; ++index) {
    std::vector<Circle> circles(19, Circle{{1, 1}, 1});
    std::vector<Boxf> boxes(19, Boxf{{0, 0}, {4, 4}});
    std::vector<double> distances(19, 5);
    Hits hits(19);
    const auto call = [&] { bulk::within(circles, boxes, distances, hits); };
    const auto named = [&](const char* operand) {
      return std::pair(index, operand + ('[' + std::to_string(index) + ']'));
    };
    distances.back() = distances[index] = -5e-324;
    EXPECT_EQ(refusal(call), named("r"));
    boxes[index].min.x = 5;
    EXPECT_EQ(refusal(call), named("b"));
    circles[index].center.y = NAN;
    EXPECT_EQ(refusal(call), named("a"));
  }
}

std::vector<std::int64_t> runnable_targets() {
  std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  std::erase(targets, HWY_SSSE3);  // which the library leaves out
  return targets;
}

INSTANTIATE_TEST_SUITE_P(Batch, EachTarget, testing::ValuesIn(runnable_targets()),
                         [](const auto& target) { return hwy::TargetName(target.param); });

TEST(Batch, TakesOneValueOrManyOnEitherSide) {
  const std::array points{Point{0, 0}, Point{3, 4}, Point{9, 9}};
  Hits hits(3);
  bulk::collides(Circlef{{0, 0}, 5}, points, hits);
  EXPECT_EQ(hits, (Hits{1, 1, 0}));
  bulk::within(std::span(points), Point{9, 8}, 1, hits);
  EXPECT_EQ(hits, (Hits{0, 0, 1}));
  bulk::within(points, Point{0, 0}, std::vector{0.0F, 4.0F, 13.0F}, hits);
  EXPECT_EQ(hits, (Hits{1, 0, 1}));
  EXPECT_EQ(refusal([&] { bulk::collides(points, std::vector<Box>(2), hits); }),
            std::pair(std::size_t{2}, std::string("b")));
  EXPECT_EQ(refusal([&] { bulk::within(std::vector<Box>(), Point{}, -1, {}); }),
            std::pair(std::size_t{0}, std::string("r")));
}

TEST(Batch, ThreadsChangeNothing) {
  std::vector<Point> points(200001);
  Hits expected;
  for (std::size_t i = 0; i < points.size(); ++i) {
    points[i] = {static_cast<double>(i % 7), static_cast<double>(i % 11)};
    expected.push_back(collides(points[i], Circle{{0, 0}, 5}) ? 1 : 0);
  }
  for (const unsigned threads : {0U, 1U, 2U, 64U}) {
    Hits hits(points.size(), 7);
    bulk::collides(points, Circle{{0, 0}, 5}, hits, threads);
    EXPECT_EQ(hits, expected);
    std::vector<Point> spoilt = points;
    spoilt[190000].x = spoilt[90001].x = INFINITY;
    EXPECT_EQ(refusal([&] { bulk::collides(spoilt, Point{}, hits, threads); }).first, 90001U);
  }
}

}  // namespace
}  // namespace nearhit::kit

#include "support/cases.hpp"

namespace nearhit::kit {
namespace {

constexpr int kTries = 300;

Case mapped(Case c, Point (*map)(Point)) {
  for (Shape* shape : {&c.a, &c.b}) {
    for (Point& p : shape->vertices) p = map(p);
    // Not normalized(), which would turn -0 into 0.
    const Box box = Box::from_corners(first(*shape), last(*shape));
    if (is_box(shape->kind)) shape->vertices = {box.min, box.max};
  }
  return c;
}

void expect_unchanged_by(const Query& query, const std::function<Case(const Case&)>& change) {
  expect_property(
      [&] {
        const Case c = *any_case(query);
        RC_ASSERT(fast(c) == fast(change(c)));
      },
      kTries);
}

TEST_P(EveryQuery, AgreesWithTheOracle) {
  expect_property(
      [] {
        const Case c = *any_case(GetParam());
        RC_ASSERT(fast(c) == truth(c));
      },
      5 * kTries);
}

TEST_P(EveryQuery, IgnoresArgumentOrder) {
  expect_unchanged_by(GetParam(), [](const Case& c) { return swapped(c); });
}

TEST_P(EveryQuery, IgnoresSegmentDirection) {
  expect_unchanged_by(GetParam(), [](const Case& c) { return reversed(c); });
  expect_unchanged_by(GetParam(), [](Case c) {
    c.a = reversed(c).a;
    return c;
  });
}

TEST_P(EveryQuery, IgnoresReflection) {
  expect_unchanged_by(GetParam(), [](const Case& c) {
    return mapped(c, [](Point p) { return Point{-p.x, p.y}; });
  });
  expect_unchanged_by(GetParam(), [](const Case& c) {
    return mapped(c, [](Point p) { return Point{p.y, p.x}; });
  });
}

TEST_P(EveryQuery, IgnoresScalingByPowersOfTwo) {
  expect_unchanged_by(GetParam(), [](const Case& c) {
    // Halving the exponent ends at a scaling that is exact.
    for (int exponent = *rc::gen::resize(100, rc::gen::inRange(-1100, 1100));; exponent /= 2) {
      if (const auto result = scaled_exactly(c, exponent)) return *result;
    }
  });
}

TEST_P(EveryQuery, AHitStaysAHitAsRGrows) {
  expect_property(
      [] {
        const Case c = *any_case(GetParam());
        Case wider = c;
        wider.op = collision(true);
        const double more =
            *rc::gen::element(c.r, nudged(c.precision, c.r, 1), c.r + magnitude(c) / 8, 2 * c.r);
        wider.r = std::min(round_to(c.precision, more), format_of(c.precision).most);
        RC_ASSERT((fast(wider) || !fast(c)));
        RC_ASSERT((wider.r > c.r || fast(wider) == fast(c)));
      },
      kTries);
}

INSTANTIATE_TEST_SUITE_P(Fast, EveryQuery, testing::ValuesIn(simple_queries()), query_test_name);

}  // namespace
}  // namespace nearhit::kit

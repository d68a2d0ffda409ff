#include <boost/multiprecision/cpp_int.hpp>

#include "support/cases.hpp"
#include "textbook/methods.hpp"

namespace nearhit::kit {
namespace {

using Rational = boost::multiprecision::number<boost::multiprecision::cpp_rational_backend,
                                               boost::multiprecision::et_off>;

BasicPoint<Rational> exact(const Point& p) { return {Rational(p.x), Rational(p.y)}; }
BasicSegment<Rational> exact(const Segment& s) { return {exact(s.a), exact(s.b)}; }
BasicCircle<Rational> exact(const Circle& c) { return {exact(c.center), Rational(c.radius)}; }
BasicBox<Rational> exact(const Box& b) { return {exact(b.min), exact(b.max)}; }
BasicCapsule<Rational> exact(const Capsule& k) {
  return {exact(k.a), exact(k.b), Rational(k.radius)};
}
BasicOutline<Rational> exact(const Outline& o) { return {exact(o.box)}; }

template <class S>
auto exact(const Shape& shape) {
  return exact(std::get<S>(typed(shape)));
}

struct Oracle : EveryQuery {};

TEST_P(Oracle, AgreesWithTheTextbookOverRationals) {
  expect_property(
      [] {
        const Case c = *any_case(GetParam());
        const auto second_opinion = [&](const auto& a, const auto& b) {
          return textbook::within(exact(a), exact(b), Rational(c.r));
        };
        RC_ASSERT(truth(c) == std::visit(second_opinion, typed(c.a), typed(c.b)));
        RC_ASSERT(truth(c) == (margin(c).sign() <= 0));
      },
      150);
}

TEST_P(Oracle, NoMoveUnderASixthOfTheMarginChangesTheAnswer) {
  expect_property(
      [] {
        Case c = *any_case(GetParam(), {});
        c.precision = Precision::f64;
        // A seventh, and no hair's breadth, so that rounding the sums stays within the sixth.
        const double size = std::abs(margin(c).value()) / 7;
        Case other = map_numbers(c, [&](double v) {
          return v + (size > magnitude(c) * 1e-12 ? size : 0) * *rc::gen::element(-1, 1);
        });
        for (double* reach : reaches(other)) *reach = std::max(*reach, 0.0);
        RC_ASSERT(truth(c) == truth(other));
      },
      100);
}

INSTANTIATE_TEST_SUITE_P(All, Oracle, testing::ValuesIn(all_queries()), query_test_name);

TEST(Textbook, TheOtherMethodsAreExactOverRationals) {
  expect_property(
      [] {
        const Case on = *any_case(parse_query("point-segment"));
        RC_ASSERT(truth(on) ==
                  textbook::point_on_segment(exact<Point>(on.a), exact<Segment>(on.b)));
        const Case box = *any_case(parse_query("circle-box"));
        RC_ASSERT(truth(box) == textbook::four_edges(exact<Circle>(box.a), exact<Box>(box.b)));
        const Case two = *any_case(parse_query("segment-segment-within"));
        RC_ASSERT(truth(two) == textbook::rotated_frame(exact<Segment>(two.a),
                                                        exact<Segment>(two.b), Rational(two.r)));
      },
      1000);
}

TEST(Margin, IsTheGapOrMinusTheDepth) {
  EXPECT_EQ(margin(make_case("segment-segment-within", "0 0 10 0  -4 4 5 4  5")).value(), -1);
  EXPECT_EQ(margin(make_case("circle-box", "7 8 1  0 0 4 4")).value(), 4);
  EXPECT_EQ(margin(make_case("circle-box", "1 2 3  0 0 4 4")).value(), -4);
  EXPECT_EQ(margin(make_case("circle-outline", "2 2 0.5  0 0 4 4")).value(), 1.5);
  EXPECT_EQ(margin(make_case("segment-segment", "-5 0 5 0  0 -2 0 9")).value(), -2);
  EXPECT_EQ(margin(make_case("point-point", "0 0 1 1")).value(), std::sqrt(2.0));
}

TEST(Margin, IsZeroExactlyWhenTheShapesTouch) {
  EXPECT_EQ(margin(make_case("point-segment", "1 1  0 0 3 3")).sign(), 0);
  EXPECT_EQ(margin(make_case("segment-segment", "0 0 4 2  2 1 6 3")).sign(), 0);
  EXPECT_EQ(margin(make_case("segment-segment", "0 0 4 2  0 2 4 0")).sign(), -1);
  EXPECT_EQ(margin(make_case("point-outline", "0 1  0 0 4 4")).sign(), 0);
  EXPECT_EQ(margin(make_case("box-box", "1 0 1 4  0 1 4 1")).sign(), -1);
}

TEST(Margin, ComparesExactlyAndNeverRoundsToZero) {
  const oracle::Margin s = margin(make_case("point-circle", "0 0  3 4 4"));
  EXPECT_FALSE(s.exceeds(1));
  EXPECT_TRUE(s.exceeds(0.5, std::nextafter(0.5, 0)));
  EXPECT_GT(margin(make_case("point-circle", "1 1e-300  0 0 1")).value(), 0);
  EXPECT_TRUE(std::isfinite(margin(make_case("point-point", "1e308 1e308 -1e308 -1e308")).value()));
}

TEST(Closest, GivesBothPoints) {
  const oracle::Closest c = oracle::closest(Segment{{0, 0}, {10, 0}}, Circle{{3, 4}, 1});
  EXPECT_TRUE(same(c.on_a, {3, 0}) && same(c.on_b, {3, 4}) && same(c.direction, {0, 1}));
  EXPECT_EQ(c.length, 4);
  EXPECT_FALSE(c.cores_meet);
}

TEST(OracleInput, InvalidInputThrows) {
  EXPECT_THROW(oracle::within(Point{NAN, 0}, Point{}, 0), std::invalid_argument);
  EXPECT_THROW(oracle::within(Point{}, Point{}, INFINITY), std::invalid_argument);
  EXPECT_THROW(oracle::within(Circle{{}, -1}, Point{}, 5), std::invalid_argument);
  EXPECT_THROW(oracle::within(Point{}, Box{{1, 0}, {0, 0}}, 0), std::invalid_argument);
}

}  // namespace
}  // namespace nearhit::kit

#include <boost/multiprecision/cpp_int.hpp>

#include "oracle/residuals.hpp"
#include "samples.hpp"
#include "textbook/methods.hpp"

namespace nearhit::oracle {
namespace {

using Rational = boost::multiprecision::number<boost::multiprecision::cpp_rational_backend,
                                               boost::multiprecision::et_off>;

BasicPoint<Rational> exact(const Point& p) { return {Rational(p.x), Rational(p.y)}; }
BasicSegment<Rational> segment(const Sample& s) { return {exact(s.points[0]), exact(s.points[1])}; }
BasicBox<Rational> box(const Sample& s) { return {exact(s.points[0]), exact(s.points[1])}; }
BasicCircle<Rational> circle(const Sample& s) { return {exact(s.points[0]), Rational(s.radius)}; }

template <class F>
bool with_rationals(const Sample& s, const F& f) {
  switch (s.kind) {
    case Kind::point: return f(exact(s.points[0]));
    case Kind::segment: return f(segment(s));
    case Kind::circle: return f(circle(s));
    case Kind::box: return f(box(s));
    case Kind::capsule:
      return f(BasicCapsule<Rational>{exact(s.points[0]), exact(s.points[1]), Rational(s.radius)});
    case Kind::outline: return f(BasicOutline<Rational>{box(s)});
    default: throw std::logic_error("not a simple shape");
  }
}

Sample simple_shape(Random& random) {
  return random.shape(static_cast<Kind>(random.below(static_cast<int>(Kind::outline) + 1)));
}

/// A ray or a line is made far longer than any crossing on the grid is distant.
std::vector<BasicSegment<Rational>> edges(const Sample& s) {
  const std::vector<Point>& p = s.points;
  if (s.is_unbounded()) {
    const auto o = exact(p[0]);
    const auto from = exact(s.kind == Kind::ray ? Point{} : p[0]);
    const auto at = [&](double t) -> BasicPoint<Rational> {
      return {o.x + Rational(t) * (Rational(p[1].x) - from.x),
              o.y + Rational(t) * (Rational(p[1].y) - from.y)};
    };
    return {{at(s.kind == Kind::ray ? 0 : -0x1p160), at(0x1p160)}};
  }
  if (s.kind == Kind::box || s.kind == Kind::outline) {
    return edges({Kind::polygon, {p[0], {p[1].x, p[0].y}, p[1], {p[0].x, p[1].y}}});
  }
  const bool closed = s.kind == Kind::polygon || s.kind == Kind::triangle;
  std::vector<BasicSegment<Rational>> all;
  for (std::size_t i = 0, start = 0; i < p.size(); ++i) {
    const bool last = i + 1 == p.size() || std::ranges::count(s.ring_ends, i + 1) > 0;
    if (!last || closed || i == 0) all.push_back({exact(p[i]), exact(p[last ? start : i + 1])});
    if (last) start = i + 1;
  }
  return all;
}

/// By the edges straight above the point.
bool is_inside(const BasicPoint<Rational>& p, const Sample& s) {
  if (s.kind != Kind::box && s.kind != Kind::triangle && s.kind != Kind::polygon) return false;
  const auto is_above = [&](const BasicSegment<Rational>& e) {
    return (e.a.x < p.x) != (e.b.x < p.x) &&
           e.a.y + (p.x - e.a.x) * (e.b.y - e.a.y) / (e.b.x - e.a.x) > p.y;
  };
  return std::ranges::count_if(edges(s), is_above) % 2 == 1;
}

bool within_by_brute_force(const Sample& a, const Sample& b, double r) {
  const Rational reach = Rational(r) + Rational(a.radius) + Rational(b.radius);
  for (const auto& e : edges(a)) {
    for (const auto& f : edges(b)) {
      if (textbook::within(e, f, reach)) return true;
    }
  }
  return std::ranges::any_of(edges(a), [&](const auto& e) { return is_inside(e.a, b); }) ||
         std::ranges::any_of(edges(b), [&](const auto& f) { return is_inside(f.a, a); });
}

/// Moves each number by `size`, and turns a ray or a line by `angle`, each in either direction.
Sample perturbed(Sample s, double size, double angle, Random& random) {
  const auto signed_as_drawn = [&](double v) { return random.below(2) == 0 ? v : -v; };
  const auto moved = [&](Point p) -> Point {
    return {p.x + signed_as_drawn(size), p.y + signed_as_drawn(size)};
  };
  if (s.is_unbounded()) {
    const Point from = s.kind == Kind::ray ? Point{} : s.points[0];
    const Point u{s.points[1].x - from.x, s.points[1].y - from.y};
    const double turn = signed_as_drawn(angle);
    s.points[0] = moved(s.points[0]);
    const Point to = s.kind == Kind::ray ? Point{} : s.points[0];
    s.points[1] = {to.x + u.x - turn * u.y, to.y + u.y + turn * u.x};
    return s;
  }
  for (Point& p : s.points) p = moved(p);
  if (shape_info(s.kind).round) s.radius = std::max(0.0, s.radius + signed_as_drawn(size));
  sort_corners(s);
  return s;
}

TEST(Oracle, AgreesWithTheTextbookOverRationals) {
  for_all(6000, [](Random& random) {
    const Sample a = simple_shape(random);
    const Sample b = simple_shape(random);
    const double r = random.length();
    RC_LOG() << a << ", " << b << ", " << r;
    const Pair truth(a, b, r);
    RC_ASSERT(truth.within() == with_rationals(a, [&](const auto& p) {
                return with_rationals(
                    b, [&](const auto& q) { return textbook::within(p, q, Rational(r)); });
              }));
    RC_ASSERT(truth.within() == (truth.margin() <= 0));
  });
}

TEST(Oracle, AgreesWithBruteForceOnAllPairs) {
  for_all(4000, [](Random& random) {
    const Sample a = random.shape();
    const Sample b = random.shape();
    const double r = random.below(2) * random.length();
    RC_LOG() << a << ", " << b << ", " << r;
    RC_ASSERT(Pair(a, b, r).within() == within_by_brute_force(a, b, r));
  });
}

/// Here the intervals overflow and underflow.
TEST(Oracle, AgreesWithBruteForceWhenEachNumberHasItsOwnScale) {
  for_all(150, [](Random& random) {
    const std::array exponents{-1070, -540, 0, 500, 1010};
    const auto wild = [&](double v) { return std::ldexp(v, exponents[random.below(5)]); };
    std::array shapes{random.shape(), random.shape()};
    for (Sample& s : shapes) {
      if (s.is_unbounded()) s.kind = Kind::segment;
      for (Point& p : s.points) p = {wild(p.x), wild(p.y)};
      s.radius = wild(s.radius);
      sort_corners(s);
    }
    const double r = wild(random.length());
    RC_LOG() << shapes[0] << ", " << shapes[1] << ", " << r;
    const Pair p(shapes[0], shapes[1], r);
    RC_ASSERT(p.within() == within_by_brute_force(shapes[0], shapes[1], r));
    RC_ASSERT(p.within() == (p.margin() <= 0));
  });
}

TEST(Oracle, NoMoveUnderASixthOfTheMarginChangesTheAnswer) {
  for_all(20000, [](Random& random) {
    const Sample a = random.shape();
    const Sample b = random.shape();
    const double r = random.below(2) * random.length();
    RC_LOG() << a << ", " << b << ", " << r;
    const Pair before(a, b, r);
    const double margin = std::abs(before.margin());
    if (margin < 1e-9) return;  // the test's own rounding would be too much
    const double size = margin / 6.001;
    const double angle = margin / (32 * std::max({largest(a), largest(b), r}));
    for (int i = 0; i < 4; ++i) {
      const Pair after(perturbed(a, size, angle, random), perturbed(b, size, angle, random),
                       std::max(0.0, r + (before.within() ? -size : size)));
      RC_ASSERT(before.within() == after.within());
    }
  });
}

TEST(Oracle, ItsAnswersAgreeWithEachOtherInAnyOrderAndAtAnyScale) {
  for_all(8000, [](Random& random) {
    const Sample a = random.shape();
    const Sample b = random.shape();
    const double r = random.below(2) * random.length();
    const int exponent = random.below(1800) - 900;
    RC_LOG() << a << ", " << b << ", " << r << ", " << exponent;
    const Pair p(a, b, r);
    const double margin = p.margin();
    RC_ASSERT((margin > 0) == (p.overlap() == Overlap::apart));
    RC_ASSERT((margin < 0) == (p.overlap() == Overlap::overlapping));
    const Pair swapped(b, a, r);
    RC_ASSERT(swapped.overlap() == p.overlap());
    const Pair other(scaled(a, exponent), scaled(b, exponent), std::ldexp(r, exponent));
    RC_ASSERT(other.overlap() == p.overlap());
    if (std::abs(margin) < 1e-9) return;
    const double size = std::ldexp(std::abs(margin), exponent);
    RC_ASSERT(Pair(a, b, r).margin_exceeds(std::abs(margin) * 0.999));
    RC_ASSERT(!Pair(a, b, r).margin_exceeds(std::abs(margin) * 1.001));
    RC_ASSERT(other.margin_exceeds(size * 0.1));
  });
}

TEST(Oracle, ABoxEqualsItsPolygonAndASegmentItsPolyline) {
  for_all(3000, [](Random& random) {
    const Sample box = random.shape(Kind::box);
    const Point p = box.points[0];
    const Point q = box.points[1];
    const Sample other = random.shape();
    RC_LOG() << box << ", " << other;
    const Pair ring(Sample{Kind::polygon, {q, q, {q.x, p.y}, p, {p.x, q.y}, q}}, other);
    const Pair chain(Sample{Kind::polyline, {p, q, p}}, other);
    RC_ASSERT(std::abs(ring.margin() - Pair(box, other).margin()) < 1e-9);
    RC_ASSERT(ring.overlap() == Pair(box, other).overlap());
    RC_ASSERT(chain.overlap() == Pair(Sample{Kind::segment, {p, q}}, other).overlap());
  });
}

/// On the grid, some short step parts any shapes that touch, and none parts those that overlap.
TEST(Overlap, AgreesWithShortStepsInManyDirections) {
  for_all(1500, [](Random& random) {
    Sample a = random.shape(random.below(2) == 0 ? Kind::polygon : Kind::polyline);
    Sample b = random.shape(random.below(2) == 0 ? Kind::polygon : Kind::polyline);
    for (Point& p : a.points) p = {random.below(3) + 0.0, random.below(3) + 0.0};
    for (Point& p : b.points) p = {random.below(3) + 1.0, random.below(3) + 1.0};
    RC_LOG() << a << ", " << b;
    bool parted = false;
    for (int i = 0; i < 36 && !parted; ++i) {
      Sample moved = a;
      const double x = std::round(64 * std::cos(0.05 + i * 0.1745)) * 0x1p-20;
      const double y = std::round(64 * std::sin(0.05 + i * 0.1745)) * 0x1p-20;
      for (Point& p : moved.points) p = {p.x + x, p.y + y};
      parted = !Pair(moved, b).within();
    }
    RC_ASSERT(parted == (Pair(a, b).overlap() <= Overlap::touching));
  });
}

TEST(Textbook, TheOtherMethodsAreExactOverRationals) {
  for_all(1000, [](Random& random) {
    const Sample p = random.shape(Kind::point);
    const Sample s = random.shape(Kind::segment);
    const Sample t = random.shape(Kind::segment);
    const Sample c = random.shape(Kind::circle);
    const Sample b = random.shape(Kind::box);
    const double r = random.length();
    RC_ASSERT(Pair(p, s).within() == textbook::point_on_segment(exact(p.points[0]), segment(s)));
    RC_ASSERT(Pair(c, b).within() == textbook::four_edges(circle(c), box(b)));
    RC_ASSERT(Pair(s, t, r).within() ==
              textbook::rotated_frame(segment(s), segment(t), Rational(r)));
  });
}

TEST(Margin, IsTheGapOrMinusTheDepth) {
  EXPECT_EQ(pair("segment 0 0 10 0", "segment -4 4 5 4", 5).margin(), -1);
  EXPECT_EQ(pair("circle 7 8 1", "box 0 0 4 4").margin(), 4);
  EXPECT_EQ(pair("circle 1 2 3", "box 0 0 4 4").margin(), -4);
  EXPECT_EQ(pair("circle 2 2 0.5", "outline 0 0 4 4").margin(), 1.5);
  EXPECT_EQ(pair("segment -5 0 5 0", "segment 0 -2 0 9").margin(), -2);
  EXPECT_EQ(pair("point 0 0", "point 1 1").margin(), std::sqrt(2.0));
}

TEST(Overlap, TellsTouchingFromOverlapping) {
  EXPECT_EQ(pair("point 1 2", "segment 0 0 3 3").overlap(), Overlap::apart);
  EXPECT_EQ(pair("point 1 1", "segment 0 0 3 3").overlap(), Overlap::touching);
  EXPECT_EQ(pair("segment 0 0 4 2", "segment 2 1 6 3").overlap(), Overlap::touching);
  EXPECT_EQ(pair("segment 0 0 4 2", "segment 0 2 4 0").overlap(), Overlap::overlapping);
  EXPECT_EQ(pair("point 0 1", "outline 0 0 4 4").overlap(), Overlap::touching);
  EXPECT_EQ(pair("box 1 0 1 4", "box 0 1 4 1").overlap(), Overlap::overlapping);
  EXPECT_EQ(pair("circle 2 5 2", "outline 0 0 4 9").overlap(), Overlap::undecided);
}

TEST(Overlap, ARingOfOnePointInsideAPolygonIsNoWayOut) {
  EXPECT_EQ(pair("polygon 1 1 | 0 0 3 0 0 3", "point 1 1").overlap(), Overlap::undecided);
  EXPECT_EQ(pair("polygon 5 5 | 0 0 3 0 0 3", "point 5 5").overlap(), Overlap::touching);
}

TEST(Overlap, AKeyInItsSlotIsUndecided) {
  const std::string slot = "polygon 0 0 6 0 6 4 4 4 4 2 2 2 2 4 0 4";
  EXPECT_EQ(pair(slot, "box 2 2 4 9").overlap(), Overlap::undecided);
  EXPECT_EQ(pair(slot, "circle 3 3 1").overlap(), Overlap::undecided);
  EXPECT_EQ(pair(slot, "box 2 2 3 9").overlap(), Overlap::touching);
  EXPECT_EQ(pair(slot, "circle 2.5 2.5 0.5").overlap(), Overlap::touching);
  EXPECT_EQ(pair(slot, slot).overlap(), Overlap::overlapping);
  EXPECT_EQ(pair("polyline -1 -1 0 0 2 1", "polyline -1 1 0 0 1 -2").overlap(), Overlap::undecided);
}

TEST(Margin, IsExactForConvexShapesAndALowerBoundForOthers) {
  const std::string frame = "polygon 0 0 12 0 12 12 0 12 | 4 4 8 4 8 8 4 8";
  EXPECT_EQ(pair("polygon 0 -5 5 0 0 5 -5 0", "triangle 3 0 9 -1 9 1").margin(), -std::sqrt(2.0));
  EXPECT_EQ(pair(frame, "point 5 6").margin(), 1);
  EXPECT_EQ(pair(frame, "circle 1 6 3").margin(), -4);
  EXPECT_EQ(pair(frame, frame).margin(), -2);
  EXPECT_EQ(pair(frame, "segment 0 6 4 6").margin(), -2);
  EXPECT_EQ(pair("polyline -3 0 3 0 3 9", "polyline 0 -2 0 5 -9 5").margin(), -2);
  EXPECT_LT(pair(frame, "point 1e-300 6").margin(), 0);
  // The middle of a pentagram is outside.
  EXPECT_GT(pair("polygon 0 10 6 -8 -10 3 10 3 -6 -8", "point 0 0").margin(), 0);
}

TEST(Margin, OfRaysAndLines) {
  EXPECT_EQ(pair("ray 0 0 1e-300 0", "box 5 -1 9 3").margin(), -1);
  EXPECT_EQ(pair("ray 0 0 -1e300 0", "box 5 -1 9 3").margin(), 5);
  EXPECT_EQ(pair("line 0 0 -1 0", "circle 1e9 3 1").margin(), 2);
  EXPECT_EQ(pair("line 0 0 0 0", "point 3 4").margin(), 5);
  EXPECT_EQ(pair("line 0 0 4 0", "line 0 0 0 4").margin(), -4);
  EXPECT_EQ(pair("ray 0 0 1 0", "ray 9 3 -1 0").margin(), 3);
  EXPECT_EQ(pair("line 0 0 1 0", "line 0 1 1 1", 3).margin(), -2);
}

TEST(Margin, IsSmallBetweenNearlyParallelLines) {
  EXPECT_DOUBLE_EQ(pair("ray 0 0 1 0", "ray 0 8 1 -1e-300").margin(), -8e-300);
  EXPECT_DOUBLE_EQ(pair("ray 0 0 1 0", "ray 0 8 1 1e-300").margin(), 8e-300);
  EXPECT_TRUE(pair("ray 0 0 1 0", "ray 0 1e300 1e300 -1e-300").within());
  EXPECT_EQ(pair("line 0 0 1 0", "line 0 8 1 8").margin(), 5e-324);
  EXPECT_EQ(pair("line 0 0 1 0", "line 5 0 8 0").overlap(), Overlap::touching);
}

TEST(Margin, ComparesExactlyAndNeverRoundsToZero) {
  const Pair s = pair("point 0 0", "circle 3 4 4");
  EXPECT_FALSE(s.margin_exceeds(1));
  EXPECT_TRUE(s.margin_exceeds(0.5, std::nextafter(0.5, 0)));
  EXPECT_GT(pair("point 1 1e-300", "circle 0 0 1").margin(), 0);
  EXPECT_TRUE(std::isfinite(pair("point 1e308 1e308", "point -1e308 -1e308").margin()));
}

TEST(Closest, GivesBothPoints) {
  const Closest c = pair("segment 0 0 10 0", "circle 3 4 1").closest();
  EXPECT_EQ((std::array{c.on_a.x, c.on_a.y, c.on_b.x, c.on_b.y, c.direction.x, c.direction.y}),
            (std::array<double, 6>{3, 0, 3, 4, 0, 1}));
  EXPECT_EQ(c.length, 4);
  EXPECT_FALSE(c.cores_meet);
}

TEST(Closest, NeverTakesTheCutEndOfARay) {
  const Closest c = pair("ray 0 0 1 0", "ray 5 2 1 0").closest();
  EXPECT_EQ((std::array{c.on_a.x, c.on_a.y, c.on_b.x, c.on_b.y}),
            (std::array<double, 4>{5, 0, 5, 2}));
}

TEST(Distance, IgnoresRAndDoesNotCancel) {
  EXPECT_EQ(distance(pair("point 0 0", "circle 3 4 1", 9)), 4);
  EXPECT_EQ(distance(pair("point 0 0", "circle 3 4 6")), 0);
  EXPECT_EQ(distance(pair("point 1e308 0", "point -1e308 0")), INFINITY);
  EXPECT_EQ(distance_error(pair("point 0 0", "circle 3 4 1"), 4), 0);
  EXPECT_EQ(distance_error(pair("point 0 0", "circle 3 4 1"), -4), 8);
  EXPECT_EQ(distance_error(pair("point 0 0", "circle 3 4 6"), -1), 1);
  EXPECT_DOUBLE_EQ(distance_error(pair("point 0 0", "point 1 1e-100"), 1), 5e-201);
}

TEST(OracleInput, InvalidInputThrows) {
  EXPECT_THROW(Pair(Point{NAN, 0}, Point{}), std::invalid_argument);
  EXPECT_THROW(pair("point 0 0", "point 0 0", INFINITY), std::invalid_argument);
  EXPECT_THROW(pair("circle 0 0 -1", "point 0 0", 5), std::invalid_argument);
  EXPECT_THROW(pair("point 0 0", "box 1 0 0 0"), std::invalid_argument);
  EXPECT_THROW(pair("point 0 0", "polyline"), std::invalid_argument);
  EXPECT_THROW(pair("point 0 0", "polygon 0 0 | | 1 1"), std::invalid_argument);
  EXPECT_THROW(Pair(shape("point 0 0"), Sample{Kind::polygon, {{}, {}}, 0, {3}}),
               std::invalid_argument);
  EXPECT_THROW(Pair(shape("point 0 0"), Sample{Kind::polygon, {{}, {}}, 0, {1}}),
               std::invalid_argument);
  EXPECT_THROW(Pair(shape("point 0 0"), Sample{Kind::ray, {{}, {NAN, 0}}}), std::invalid_argument);
}

}  // namespace
}  // namespace nearhit::oracle

#include <cmath>
#include <nearhit/bulk.hpp>
#include <numbers>

#include "oracle/residuals.hpp"
#include "samples.hpp"

namespace nearhit::general {
namespace {

constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kLeast = std::numeric_limits<double>::denorm_min();

static_assert(noexcept(collides(Polygon{}, Rayf{})) && noexcept(within(Line{}, Triangle{}, 1.0F)));

/// In a random mode, and for floats also with either shape or both in doubles.
bool ask_within(Random& random, const Sample& a, const Sample& b, double r) {
  RC_LOG() << a << b << "r " << r << '\n';
  const auto ask = [&]<class A, class B>(const Owned<A>& p, const Owned<B>& q) {
    const BasicShapeRef<A> first = p;
    const BasicShapeRef<B> second = q;
    return kit::in_mode(random.mode(), [&] { return detail::general_within(first, second, r); });
  };
  switch (random.floats() ? random.below(4) : 0) {
    case 0: return ask(a, b);
    case 1: return ask(narrowed(a), b);
    case 2: return ask(a, narrowed(b));
    default: return ask(narrowed(a), narrowed(b));
  }
}

/// Zero, any length, or within two values of the distance.
double some_r(Random& random, const Sample& a, const Sample& b) {
  const int choice = random.below(3);
  if (choice == 0) return 0;
  return choice == 1 ? random.length() : std::abs(random.nudged(oracle::distance({a, b})));
}

/// `change` gives another form of the same set of points.
void expect_same_set(Kind kind, const std::function<Sample(Random&, Sample)>& change) {
  for_all(1500, [&](Random& random) {
    const Sample a = random.shape(kind);
    const Sample b = random.shape();
    const double r = some_r(random, a, b);
    RC_ASSERT(ask_within(random, a, b, r) == ask_within(random, change(random, a), b, r));
  });
}

std::span<Point> some_ring(Random& random, Sample& s) {
  if (s.ring_ends.empty()) return s.points;
  const int ring = random.below(static_cast<int>(s.ring_ends.size()));
  return std::span(s.points)
      .first(s.ring_ends[ring])
      .subspan(ring == 0 ? 0 : s.ring_ends[ring - 1]);
}

TEST(Within, AgreesWithTheOracle) {
  for_all(30000, [](Random& random) {
    const Sample a = random.shape();
    const Sample b = random.shape();
    const double r = some_r(random, a, b);
    const bool truth = oracle::Pair(a, b, r).within();
    RC_ASSERT(ask_within(random, a, b, r) == truth);
    RC_ASSERT(ask_within(random, b, a, r) == truth);
  });
}

TEST(Within, ABoxIsItsPolygon) {
  for_all(3000, [](Random& random) {
    const Sample a = random.shape(Kind::box);
    const Sample b = random.shape(Kind::capsule);
    const double r = some_r(random, a, b);
    const auto [low, high] = shape_as<Box>(a);
    const auto capsule = shape_as<Capsule>(b);
    const std::array<Point, 5> corners{{low, {high.x, low.y}, high, {low.x, high.y}, low}};
    RC_ASSERT(within(Polygon{corners}, capsule, r) == within(Box{low, high}, capsule, r));
    RC_ASSERT(within(Polyline{corners}, capsule, r) == within(Outline{{low, high}}, capsule, r));
  });
  expect_same_set(Kind::box, [](Random&, const Sample& s) {
    const auto [low, high] = shape_as<Box>(s);
    return Sample{Kind::polygon, {low, {low.x, high.y}, high, {high.x, low.y}}};
  });
}

TEST(Within, ASegmentIsItsPolylineAndATriangleItsPolygon) {
  expect_same_set(Kind::segment, [](Random&, const Sample& s) {
    return Sample{Kind::polyline, s.points};
  });
  expect_same_set(Kind::triangle, [](Random&, const Sample& s) {
    return Sample{Kind::polygon, s.points};
  });
}

TEST(Within, ReversingARingAChainOrALineChangesNothing) {
  for (const Kind kind : {Kind::polygon, Kind::polyline, Kind::line}) {
    expect_same_set(kind, [](Random& random, Sample s) {
      const std::span ring = some_ring(random, s);
      std::reverse(ring.begin(), ring.end());
      return s;
    });
  }
}

TEST(Within, RotatingARingChangesNothing) {
  expect_same_set(Kind::polygon, [](Random& random, Sample s) {
    const std::span ring = some_ring(random, s);
    std::rotate(ring.begin(), ring.begin() + random.below(static_cast<int>(ring.size())),
                ring.end());
    return s;
  });
}

TEST(Within, RepeatingAVertexChangesNothing) {
  for (const Kind kind : {Kind::polygon, Kind::polyline}) {
    expect_same_set(kind, [](Random& random, Sample s) {
      const std::uint32_t i = random.below(static_cast<int>(s.points.size()));
      s.points.insert(s.points.begin() + i, Point(s.points[i]));
      for (std::uint32_t& end : s.ring_ends) end += end > i ? 1 : 0;
      return s;
    });
  }
}

TEST(Within, ASpoiltNumberAnswersFalse) {
  for_all(5000, [](Random& random) {
    Sample a = random.shape();
    const Sample b = random.shape();
    const double bad = std::array{kNan, kInfinity, -kInfinity}[random.below(3)];
    RC_ASSERT(ask_within(random, a, b, bad) == (bad == kInfinity));
    RC_ASSERT(!ask_within(random, a, b, -kLeast));
    const auto valid = [&] {
      const kit::Mode mode = random.mode();
      return in_precision(
          random,
          [&](const auto& v) { return kit::in_mode(mode, [&] { return nearhit::is_valid(v); }); },
          a);
    };
    RC_ASSERT(valid());
    Point& p = a.points[random.below(static_cast<int>(a.points.size()))];
    (random.below(2) == 0 ? p.x : p.y) = bad;
    if (shape_info(a.kind).round && random.below(2) == 0) {
      p = {0, 0};
      a.radius = random.floats() ? -0x1p-149 : -kLeast;
    }
    RC_ASSERT(!valid());
    RC_ASSERT(!ask_within(random, a, b, 1e308));
    RC_ASSERT(!ask_within(random, b, a, 1e308));
    RC_ASSERT(!ask_within(random, a, b, kInfinity));
  });
}

TEST(Within, RingEndsMustRiseToTheLastPoint) {
  const std::vector<Point> points(4, Point{1, 1});
  using Ends = std::vector<std::uint32_t>;
  for (const Ends& ends : {Ends{}, Ends{4}, Ends{1, 4}, Ends{1, 2, 3, 4}}) {
    EXPECT_TRUE(is_valid(Polygon{points, ends}) && collides(Polygon{points, ends}, points[0]));
  }
  for (const Ends& ends : {Ends{3}, Ends{5}, Ends{0, 4}, Ends{2, 2, 4}, Ends{9, 4}, Ends{4, 4}}) {
    EXPECT_FALSE(is_valid(Polygon{points, ends}) || collides(Polygon{points, ends}, points[0]));
  }
  EXPECT_FALSE(is_valid(Polygon{}) || is_valid(Polylinef{}) || within(Polyline{}, Line{}, 9));
  EXPECT_FALSE(collides(Box{{1, 0}, {0, 1}}, Line{{0, 0}, {1, 1}}));
}

TEST(Within, HolesAndCrossingsFollowTheEvenOddRule) {
  const std::vector<Point> points{{0, 0}, {9, 0}, {9, 9}, {0, 9}, {2, 2}, {7, 2}, {7, 7}, {2, 7}};
  const std::vector<std::uint32_t> ends{4, 8};
  const Polygon frame{points, ends};
  EXPECT_TRUE(collides(frame, Pointf{1, 1}));
  EXPECT_FALSE(collides(frame, Trianglef{{3, 3}, {6, 3}, {4, 6}}));
  EXPECT_TRUE(within(frame, Trianglef{{3, 3}, {6, 3}, {4, 6}}, 1));
  EXPECT_TRUE(collides(frame, Box{{1, 1}, {8, 8}}));  // holds the hole, and meets no edge
  const std::vector<Pointf> star{{0, 9}, {5, -7}, {-8, 3}, {8, 3}, {-5, -7}};
  EXPECT_FALSE(collides(Polygonf{star}, Point{0, 0}));
  EXPECT_TRUE(collides(Polygonf{star}, Point{0, 5}));
}

TEST(Within, RaysAndLinesHaveNoEnd) {
  EXPECT_TRUE(collides(Ray{{0, 0}, {kLeast, kLeast}}, Point{1e308, 1e308}));
  EXPECT_FALSE(collides(Ray{{0, 0}, {1, 1}}, Point{-1, -1}));
  EXPECT_TRUE(collides(Line{{0, 0}, {1, 1}}, Point{-1, -1}));
  EXPECT_TRUE(collides(Ray{{0, 1}, {1e308, -kLeast}}, Ray{{0, 0}, {1, 0}}));
  EXPECT_FALSE(collides(Ray{{0, 1}, {1e308, kLeast}}, Ray{{0, 0}, {1, 0}}));
  EXPECT_TRUE(within(Line{{0, 0}, {3, 4}}, Linef{{-4, 3}, {2, 11}}, 5));
  EXPECT_FALSE(within(Line{{0, 0}, {3, 4}}, Linef{{-4, 3}, {2, 11}}, std::nextafter(5.0, 0.0)));
  EXPECT_FALSE(within(Ray{{0, 0}, {0, 0}}, Line{{3, 4}, {3, 4}}, 4.9));
}

TEST(Within, ATieSurvivesSquaresThatUnderflow) {
  for (int i = 1; i < 100; ++i) {
    const double k = i * 0x1p-541;
    EXPECT_TRUE(within(Triangle{}, Point{3 * k, 4 * k}, 5 * k)) << i;
  }
}

TEST(RotatedBox, HasItsCornersInOrder) {
  const auto upright = rotated_box({10, 20}, {3, -1}, 0);
  const auto turned = rotated_box(Pointf{10, 20}, {3, 1}, std::numbers::pi / 2);
  const std::array<Point, 4> offsets{{{-3, -1}, {3, -1}, {3, 1}, {-3, 1}}};
  for (std::size_t i = 0; i < 4; ++i) {
    EXPECT_TRUE(collides(upright[i], Point{10 + offsets[i].x, 20 + offsets[i].y}));
    EXPECT_TRUE(collides(turned[i], Point{10 - offsets[i].y, 20 + offsets[i].x}));
  }
  const auto slanted = rotated_box({0.1, 0.2}, {3, 1}, 0.7);
  for (const kit::Mode mode : kit::all_modes()) {
    const auto again = kit::in_mode(mode, [] { return rotated_box({0.1, 0.2}, {3, 1}, 0.7); });
    for (std::size_t i = 0; i < 4; ++i) EXPECT_TRUE(collides(again[i], slanted[i]));
  }
  EXPECT_FALSE(is_valid(Polygon{rotated_box({0, 0}, {1, 1}, kNan)}));
}

template <class A, class B>
void expect_batch_equals_single_tests() {
  std::vector<A> a;
  std::vector<B> b;
  std::vector<double> r;
  std::vector<std::uint8_t> expected;
  for (std::uint64_t seed = 0; a.size() < 600; ++seed) {
    Random random(seed);
    if (!random.floats()) continue;
    a.push_back(shape_as<A>(random.shape(kKindOf<A>)));
    b.push_back(shape_as<B>(narrowed(random.shape(kKindOf<B>))));
    r.push_back(random.length());
    expected.push_back(within(a.back(), b.back(), r.back()) ? 1 : 0);
  }
  std::vector<std::uint8_t> hits(a.size());
  for (const kit::Mode mode : kit::all_modes()) {
    const kit::ModeGuard guard(mode);
    bulk::within(a, b, r, hits);
    EXPECT_EQ(hits, expected);
  }
  bulk::collides(a[0], b, hits);
  for (std::size_t i = 0; i < b.size(); ++i) EXPECT_EQ(hits[i] == 1, collides(a[0], b[i]));

  ShapeReff spoilt = BasicShapeRef(b[300]);
  spoilt.fixed[0].y = NAN;
  b[300] = shape_as<B>(spoilt);
  try {
    bulk::collides(a, b, hits);
    ADD_FAILURE() << "it took NaN";
  } catch (const bulk::InvalidInput& error) {
    EXPECT_EQ(error.index, 300U);
  }
}

TEST(Batches, TakeTrianglesRaysAndLines) {
  expect_batch_equals_single_tests<Triangle, Trianglef>();
  expect_batch_equals_single_tests<Ray, Capsulef>();
  expect_batch_equals_single_tests<Box, Linef>();
}

}  // namespace
}  // namespace nearhit::general

// The quick paths against the oracle, on the sizes at which they begin and end.
#include <cmath>
#include <nearhit/cast.hpp>
#include <nearhit/locate.hpp>

#include "oracle/residuals.hpp"
#include "samples.hpp"

namespace nearhit::general {
namespace {

Sample chain_of(Random& random, int count) {
  Sample s{random.below(4) == 0 ? Kind::polyline : Kind::polygon, {}};
  while (std::ssize(s.points) < count) s.points.push_back(random.point());
  return s;
}

/// Moves a vertex to a rounded point of some edge of the other shape.
void rest_on(Random& random, Sample& s, const Sample& other) {
  const int i = random.below(static_cast<int>(other.points.size()));
  const Point a = other.points[i];
  const Point b = other.points[(i + 1) % other.points.size()];
  const double t = random.below(11) / 10.0;
  s.points[random.below(static_cast<int>(s.points.size()))] = {
      random.nudged(a.x * (1 - t) + b.x * t), random.nudged(a.y * (1 - t) + b.y * t)};
}

bool collide_in_some_mode(Random& random, const Sample& a, const Sample& b) {
  const kit::Mode mode = random.mode();
  const auto ask = [&](const auto& p, const auto& q) {
    return kit::in_mode(mode, [&] { return detail::general_within(p, q, 0); });
  };
  return in_precision(random, ask, a, b);
}

TEST(QuickPaths, AProbeSurvivesTheUnderflowAndOverflowOfFloats) {
  for (const int from : {-80, -155, 55, 120}) {
    for (int exponent = from; exponent < from + 15; ++exponent) {
      for (int i = 1; i < 40; ++i) {
        const double k = std::ldexp(i, exponent);
        const Triangle wedge{{-6 * k, -8 * k}, {9 * k, 12 * k}, {9 * k, 0}};
        const Point centre{-4 * k, 3 * k};
        ASSERT_TRUE(collides(Circle{centre, 5 * k}, wedge)) << k;
        ASSERT_FALSE(collides(Circle{centre, std::nextafter(5 * k, 0)}, wedge)) << k;
      }
    }
  }
}

/// The edge's rise underflows as a float, and so do both products of its side.
TEST(QuickPaths, AProbeCountsAnEdgeThatIsAlmostLevel) {
  for (const double rise : {1e-30, 1e-44, 1e-300, 5e-324}) {
    for (const double up : {rise, -rise}) {
      for (const double way : {1, -1}) {
        const std::array<Point, 5> ring{
            {{2 * way, up}, {3 * way, -up}, {3 * way, -9}, {way, -9}, {way, 9 * up / rise}}};
        const Sample sample{Kind::polygon, {ring.begin(), ring.end()}};
        for (const double x : {-5, 0, 5}) {
          EXPECT_EQ(collides(Circle{{x, 0}, 0.25}, Polygon{ring}),
                    oracle::Pair(Sample{Kind::circle, {{x, 0}}, 0.25}, sample).within());
        }
      }
    }
  }
}

/// A circle at a corner or a side of a box, a few units from a tie, in units on both sides of the
/// least, and at distances on both sides of the greatest.
TEST(QuickPaths, PixelsAgreeWithTheOracle) {
  for_all(20000, [](Random& random) {
    const double unit = std::ldexp(1.0, random.below(24) - 20);
    const double n = random.below(1 << random.below(16));
    // (2n + 1)^2 + (2n^2 + 2n)^2 is a square, and (2n)^2 + (2n^2)^2 is one less than a square.
    const double odd = random.below(2);
    const Point gap{(2 * n + odd) * unit, (2 * n * n + 2 * n * odd) * unit};
    const double reach = gap.y + random.below(3) * unit;
    const Point centre{std::ldexp(random.below(9) - 4, random.below(50) - 10), 0};
    const auto maybe_nudged = [&](double x) {
      return random.below(8) == 0 ? std::nextafter(x, random.below(2) - 0.5) : x;
    };
    const double way = 2 * random.below(2) - 1;
    const Point corner{maybe_nudged(centre.x + way * gap.x), maybe_nudged(way * gap.y)};
    const Box box = Box::from_corners(corner, {corner.x + random.below(9) - 4, corner.y + way});
    const double r = std::min(reach, random.below(3) * unit);
    const Circle circle{centre, std::abs(maybe_nudged(reach - r))};
    const Sample a{Kind::circle, {centre}, circle.radius};
    const Sample b{Kind::box, {box.min, box.max}};
    RC_LOG() << a << b << r;
    const bool said = kit::in_mode(random.mode(), [&] { return within(circle, box, r); });
    RC_ASSERT(said == oracle::Pair(a, b, r).within());
  });
}

TEST(QuickPaths, SmallShapesMeetAtEveryScale) {
  for (int exponent = -1070; exponent < 1020; ++exponent) {
    const double k = std::ldexp(1.0, exponent);
    const Triangle wedge{{0, 0}, {7 * k, k}, {k, 7 * k}};
    ASSERT_TRUE(collides(wedge, Triangle{{3 * k, 3 * k}, {7 * k, 6 * k}, {6 * k, 7 * k}})) << k;
    ASSERT_FALSE(collides(wedge, Triangle{{5 * k, 4 * k}, {7 * k, 6 * k}, {6 * k, 7 * k}})) << k;
  }
}

TEST(QuickPaths, SmallShapesAgreeWithTheOracle) {
  for_all(10000, [](Random& random) {
    Sample a = chain_of(random, 1 + random.below(random.below(2) == 0 ? 3 : 9));
    const Sample b =
        random.below(2) == 0 ? random.convex_polygon() : chain_of(random, 1 + random.below(9));
    if (random.below(2) == 0) rest_on(random, a, b);
    RC_LOG() << a << b;
    const bool truth = oracle::Pair(a, b).within();
    RC_ASSERT(collide_in_some_mode(random, a, b) == truth);
    RC_ASSERT(collide_in_some_mode(random, b, a) == truth);
  });
}

TEST(QuickPaths, AProbeAgreesWithTheOracle) {
  for_all(10000, [](Random& random) {
    const Sample ring =
        random.below(2) == 0 ? random.convex_polygon() : chain_of(random, 1 + random.below(9));
    Sample probe{Kind::point, {random.point()}};
    if (random.below(2) == 0) {
      rest_on(random, probe, ring);
    } else {
      probe = {Kind::circle, probe.points,
               std::abs(random.nudged(oracle::distance({probe, ring})))};
    }
    RC_LOG() << probe << ring;
    RC_ASSERT(collide_in_some_mode(random, probe, ring) == oracle::Pair(probe, ring).within());
  });
}

/// Sorted by y, so that most blocks are skipped.
TEST(QuickPaths, AScanAgreesWithTheOracle) {
  for_all(2000, [](Random& random) {
    Sample ring = chain_of(random, 31 + random.below(45));
    std::sort(ring.points.begin(), ring.points.end(), [](Point p, Point q) { return p.y < q.y; });
    const auto count = static_cast<std::uint32_t>(ring.points.size());
    if (ring.kind == Kind::polygon && random.below(2) == 0)
      ring.ring_ends = {1U + random.below(14), count};
    Sample probe = random.shape(random.below(3) == 0 ? Kind::circle : Kind::point);
    if (random.below(2) == 0) rest_on(random, probe, ring);
    RC_LOG() << probe << ring;
    RC_ASSERT(collide_in_some_mode(random, probe, ring) == oracle::Pair(probe, ring).within());
  });
}

TEST(QuickPaths, NoSpoiltVertexIsOverlooked) {
  for (const std::size_t count : {3, 8, 9, 33, 34, 100}) {
    std::vector<Point> ring(count);
    for (std::size_t i = 0; i < count; ++i)
      ring[i] = {std::cos(6.28 * i / count), std::sin(6.28 * i / count)};
    const std::vector<Point> valid = ring;
    const auto answers = [&] {
      const Polygon polygon{ring};
      return std::array{collides(Point{0, 0}, polygon),
                        collides(valid[1], polygon),
                        collides(polygon, Circle{{0, 0}, 2}),
                        collides(polygon, Polygon{valid}),
                        locate({0, 0}, polygon) == Location::inside,
                        ray_cast({{9, 0.1}, {-1, 0}}, polygon).status != HitStatus::invalid};
    };
    EXPECT_EQ(answers(), (std::array{true, true, true, true, true, true}));
    for (std::size_t i = 0; i < 2 * count; ++i) {
      for (const double bad : {std::nan(""), HUGE_VAL, -HUGE_VAL}) {
        (i % 2 == 0 ? ring[i / 2].x : ring[i / 2].y) = bad;
        EXPECT_EQ(answers(), (std::array<bool, 6>{})) << count << ' ' << i << ' ' << bad;
        ring = valid;
      }
    }
  }
}

/// Also where the plain formula loses digits: from close to the shape, and grazing it.
TEST(QuickPaths, ARayCastGivesTheTrueTimeRounded) {
  std::mt19937_64 engine(1);
  const auto real = [&] { return std::uniform_real_distribution(-1.0, 1.0)(engine); };
  int hits = 0;
  for (int round = 0; round < 3000; ++round) {
    const Point p{real(), real()};
    const Point q{real(), real()};
    const double near = std::ldexp(real(), -round % 40);
    const auto check = [&](const Ray& ray, const auto& shape) {
      const auto truth = oracle::cast({BasicShapeRef(ray), BasicShapeRef(shape)});
      const RayCast cast = ray_cast(ray, shape);
      ASSERT_EQ(cast.status == HitStatus::hit, truth.has_value()) << round;
      if (!truth) return;
      ++hits;
      // Only a time within 2^-58 of halfway between two doubles may go to the other one.
      EXPECT_LE(std::abs(cast.t - truth->t), truth->t * (round % 40 < 20 ? 0 : 0x1p-52)) << round;
      EXPECT_LE(std::hypot(cast.normal.x - truth->normal.x, cast.normal.y - truth->normal.y),
                0x1p-50)
          << round;
    };
    const Ray close{{(p.x + q.x) / 2 + near, (p.y + q.y) / 2}, {real(), real()}};
    check(close, Segment{p, q});
    check(close, Triangle{p, q, {real(), real()}});
    check(close, Circle{p, std::hypot(p.x - q.x, p.y - q.y) / 2});
    check({{p.x - 3, p.y + 0.3 + near}, {0.7, 0}}, Circle{p, 0.3});
  }
  EXPECT_GT(hits, 5000);
}

}  // namespace
}  // namespace nearhit::general

#include "oracle/residuals.hpp"

#include "oracle/rings.hpp"
#include "samples.hpp"

namespace nearhit::oracle {
namespace {

const std::string kRoom = "polygon 0 0 12 0 12 12 0 12 | 2 2 10 2 10 10 2 10";

std::array<double, 2> xy(Point p) { return {p.x, p.y}; }
std::array<double, 2> xy(double x, double y) { return {x, y}; }
double size_of(Point p) { return std::max(std::abs(p.x), std::abs(p.y)); }
double ulp(double size) {
  return std::max(std::ldexp(1.0, std::max(std::ilogb(size), -1074) - 52), 5e-324);
}

Pair moving(const std::string& a, const std::string& b, Point move) {
  return {shape(a), shape(b), move};
}

/// Two shapes and a move, anywhere from the subnormals to the largest doubles.
struct Scene {
  Sample a, b;
  Point move;

  [[nodiscard]] double size() const { return std::max({largest(a), largest(b), size_of(move)}); }
  [[nodiscard]] double band() const { return 8 * 0x1p-26 * size() + 8 * 5e-324; }
};

Scene at_any_scale(Sample a, Sample b, Point move, Random& random) {
  const int top =
      1023 - std::ilogb(1 + std::max({largest(a), largest(b), size_of(move),
                                      size_of(a.points.back()), size_of(b.points.back())}));
  const auto exponent = [&] {
    return std::array{0, 0, top, -1074 + random.below(60),
                      top - random.below(2080)}[random.below(5)];
  };
  const int common = exponent();
  const bool mixed = random.below(5) == 0;
  const int of_move = mixed ? exponent() : common;
  Scene scene{scaled(std::move(a), common),
              scaled(std::move(b), mixed ? exponent() : common),
              {std::ldexp(move.x, of_move), std::ldexp(move.y, of_move)}};
  RC_LOG() << scene.a << ", " << scene.b << ", " << scene.move.x << ' ' << scene.move.y;
  return scene;
}

Sample bounded_shape(Random& random) {
  const Sample s = random.shape();
  return s.is_unbounded() ? random.shape(Kind::polygon) : s;
}

bool is_pushable(const Sample& s) {
  if (s.kind == Kind::polygon) return ring_facts(s).least <= PolygonClass::convex;
  return s.kind != Kind::outline && s.kind != Kind::polyline;
}

TEST(Truths, DistancesAndPointsErrByAFewUlps) {
  for_all(6000, [](Random& random) {
    const Scene s = at_any_scale(random.shape(), random.shape(), {}, random);
    const Pair p(s.a, s.b);
    const bool unbounded = s.a.is_unbounded() && s.b.is_unbounded();
    if (std::isfinite(distance(p))) RC_ASSERT(distance_error(p, distance(p)) <= 2 * ulp(s.size()));
    RC_ASSERT((distance(p) == 0) == p.within());
    RC_ASSERT(intersection(p).has_value() == p.within());
    const auto [on_a, on_b] = closest_points(p);
    const double answer = std::max(size_of(on_a), size_of(on_b));
    if (std::isinf(answer)) {
      RC_ASSERT(unbounded || s.size() > 1e307);
      return;
    }
    const double allowed = 4 * ulp(unbounded ? std::max(s.size(), answer) : s.size());
    RC_ASSERT(closest_error(p, on_a, on_b) <= allowed);
    if (p.within()) RC_ASSERT(intersection_error(p, *intersection(p)) <= allowed);
  });
}

TEST(Truths, APushErrsByAFewUlps) {
  for_all(6000, [](Random& random) {
    const Scene s = at_any_scale(bounded_shape(random), bounded_shape(random), {}, random);
    if (!is_pushable(s.a) || !is_pushable(s.b)) return;
    const Pair p(s.a, s.b);
    const std::optional<Point> move = push(p);
    RC_ASSERT(move.has_value() == p.within());
    if (!move) return;
    if (std::isinf(size_of(*move))) {
      RC_ASSERT(s.size() > 1e307);
      return;
    }
    RC_ASSERT(push_error(p, *move) <= 4 * ulp(s.size()));
    if (p.overlap() == Overlap::touching) RC_ASSERT(size_of(*move) == 0);
  });
}

TEST(Truths, ACastErrsByAFewUlps) {
  for_all(8000, [](Random& random) {
    const Scene s = at_any_scale(random.shape(Kind::ray), random.shape(), {}, random);
    const Pair p(s.a, s.b);
    const std::optional<Hit> hit = cast(p);
    RC_ASSERT(hit.has_value() == p.within());
    if (!hit) return;
    if (start_clearance(p) <= 0) RC_ASSERT(hit->t == 0 && cast_error(p, 0) == 0);
    if (!std::isnormal(hit->t)) return;
    const double way = hit->t * size_of(s.a.points[1]);
    const double allowed = 6 * ulp(s.b.is_unbounded() ? std::max(s.size(), way) : s.size());
    RC_ASSERT(cast_error(p, hit->t) <= allowed);
    RC_ASSERT(normal_error(p, hit->t, hit->normal, {s.band()}) <= allowed);
  });
}

TEST(Truths, ASweepErrsByAFewUlps) {
  for_all(5000, [](Random& random) {
    const Scene s =
        at_any_scale(bounded_shape(random), bounded_shape(random), random.point(), random);
    const Pair p(s.a, s.b, s.move);
    const std::optional<Hit> hit = sweep(p);
    RC_ASSERT(hit.has_value() == p.within());
    if (!hit) return;
    RC_ASSERT(hit->t >= 0 && hit->t <= 1);
    RC_ASSERT((start_clearance(p) <= 0) == Pair(s.a, s.b).within());
    RC_ASSERT(sweep_error(p, hit->t) <= 4 * ulp(s.size()));
    RC_ASSERT(normal_error(p, hit->t, hit->normal, {s.band()}) <= 6 * ulp(s.size()));
  });
}

Sample shifted(Sample s, Point by) {
  for (Point& p : s.points) p = {p.x + by.x, p.y + by.y};
  return s;
}

/// The distance changes no faster than the shape moves, so snapshots bound it from both sides.
TEST(Sweep, AgreesWithSnapshotsAlongTheWay) {
  for_all(1500, [](Random& random) {
    const Sample a = bounded_shape(random);
    const Sample b = bounded_shape(random);
    const Point move = random.point();
    RC_LOG() << a << ", " << b << ", " << move.x << ' ' << move.y;
    const Pair p(a, b, move);
    const double first = sweep(p).value_or(Hit{2, {}}).t;
    double least = HUGE_VAL;
    for (int i = 0; i <= 16; ++i) {
      const double t = i / 16.0;
      const double margin = Pair(shifted(a, {t * move.x, t * move.y}), b).margin();
      least = std::min(least, margin);
      if (t < first) RC_ASSERT(margin > -1e-9);
    }
    RC_ASSERT(std::max(p.margin(), 0.0) <= std::max(least, 0.0) + 1e-9);
    RC_ASSERT(least <= std::max(p.margin(), 0.0) + std::hypot(move.x, move.y) / 32 + 1e-9);
    RC_ASSERT(Pair(b, a, Point{-move.x, -move.y}).within() == p.within());
  });
}

TEST(Sweep, NoMoveUnderASeventhOfTheMarginChangesTheAnswer) {
  for_all(4000, [](Random& random) {
    std::array shapes{bounded_shape(random), bounded_shape(random)};
    const Point move = random.point();
    RC_LOG() << shapes[0] << ", " << shapes[1] << ", " << move.x << ' ' << move.y;
    const Pair before(shapes[0], shapes[1], move);
    RC_ASSERT((before.margin() < 0) == (before.overlap() == Overlap::overlapping));
    const double size = std::abs(before.margin()) / 7;
    if (size < 1e-9) return;
    const auto nudged = [&](double v) { return v + (random.below(2) == 0 ? size : -size); };
    for (Sample& s : shapes) {
      for (Point& p : s.points) p = {nudged(p.x), nudged(p.y)};
      if (shape_info(s.kind).round) s.radius = std::max(0.0, nudged(s.radius));
      sort_corners(s);
    }
    const Pair after(shapes[0], shapes[1], Point{nudged(move.x), nudged(move.y)});
    RC_ASSERT(after.within() == before.within());
  });
}

TEST(Sweep, ConcernsTheWholePath) {
  EXPECT_EQ(moving("circle 0 3 1", "point 5 0", {10, 0}).margin(), 2);
  EXPECT_EQ(moving("box 0 0 2 2", "box 5 1 6 9", {10, 0}).margin(), -1);
  EXPECT_EQ(moving("box 0 0 2 2", "box 5 2 6 9", {10, 0}).overlap(), Overlap::touching);
  EXPECT_EQ(moving("polyline 4 4 6 4 4 6", kRoom, {1, 1}).margin(), 2);
  EXPECT_EQ(moving("polyline 4 4 6 4 4 6", kRoom, {4, 1}).overlap(), Overlap::touching);
  // The small one is met by no vertex, and is clear at both ends.
  EXPECT_TRUE(moving("polyline 0 -9 1 0 0 9", "polyline 5 3 6 4 5 5", {20, 0}).within());
  EXPECT_EQ(distance(moving("circle 0 0 1", "point 5 0", {10, 0})), 4);
}

TEST(Residuals, OfClosestPointsAndIntersections) {
  const Pair p = pair("circle 0 0 1", "box 4 -1 6 9");
  EXPECT_EQ(xy(closest_points(p).first), xy(1, 0));
  EXPECT_EQ(xy(closest_points(p).second), xy(4, 0));
  EXPECT_EQ(closest_error(p, {1, 0}, {4, 0}), 0);
  EXPECT_EQ(closest_error(p, {4, 0}, {1, 0}), 3);  // swapped
  EXPECT_EQ(closest_error(p, {0, 0}, {4, 0}), 1);  // the radius forgotten
  EXPECT_EQ(closest_error(p, {1, 0}, {4, 4}), 2);  // on both, but not the closest
  EXPECT_DOUBLE_EQ(closest_error(p, {1, 0}, {4, 6e-100}), 6e-200);
  EXPECT_EQ(distance_error(p, 9), 6);  // squared
  EXPECT_EQ(intersection_error(p, {2, 0}), 2);
  EXPECT_EQ(xy(*intersection(pair("segment 0.1 0.2 0.7 0.3", "segment 9 9 0.7 0.3"))),
            xy(0.7, 0.3));
  EXPECT_EQ(xy(*intersection(pair("circle 0 0 1", "circle 4 0 3"))), xy(1, 0));
  EXPECT_EQ(intersection_error(pair("line 0 0 1 0", "line 0 1 1 1"), {1e300, 0}), 1);
  EXPECT_EQ(intersection(pair("line 0 0 1 0", "ray 0 1e300 1e300 -1"))->x, INFINITY);
}

TEST(Residuals, OfAPush) {
  const Pair p = pair("circle 1 5 2", "box 0 0 10 12");
  EXPECT_EQ(xy(*push(p)), xy(-3, 0));
  EXPECT_EQ(push_error(p, {-3, 0}), 0);
  EXPECT_EQ(push_error(p, {3, 0}), 6);   // flipped
  EXPECT_EQ(push_error(p, {-1, 0}), 2);  // short
  EXPECT_EQ(push_error(p, {0, -7}), 4);  // out, but by a longer way
  EXPECT_EQ(push_error(pair("circle 0 0 1", "circle 0 0 4"), {3, -4}), 0);
  EXPECT_EQ(push_error(pair("point 0 0", "point 0 2"), {0, 0}), 2);
  EXPECT_EQ(push_error(pair("point 0 0", "point 0 2"), {0, 2}), 2);
  EXPECT_THROW(push(pair("point 0 0", kRoom)), std::invalid_argument);
}

TEST(Residuals, OfACast) {
  const Pair p = pair("ray 0 0 2 0", "circle 5 0 2");
  EXPECT_EQ(cast(p)->t, 1.5);
  EXPECT_EQ(xy(cast(p)->normal), xy(-1, 0));
  EXPECT_EQ(cast_error(p, 1.5), 0);
  EXPECT_EQ(cast_error(p, 1), 1);    // early
  EXPECT_EQ(cast_error(p, 2), 1);    // late
  EXPECT_EQ(cast_error(p, 3.5), 2);  // the far root
  EXPECT_EQ(cast_error(p, 1e308), std::numeric_limits<double>::max());
  const Pair inside = pair("ray 5 0 1 0", "circle 5 0 2");
  EXPECT_EQ(start_clearance(inside), -2);
  EXPECT_EQ(cast_error(inside, -2), 2);
  EXPECT_EQ(cast_error(inside, 0.25), 0.25);
  EXPECT_EQ(cast_error(pair("ray 0 3 1 0", "circle 5 0 2"), 5), 1);  // a miss
  EXPECT_EQ(cast(pair("ray 5 6 1 0", kRoom))->t, 5);
  EXPECT_EQ(cast_error(pair("ray 5 6 1 0", kRoom), 7), 2);  // the far side of the wall
  EXPECT_EQ(cast(pair("ray 0 0 1e-300 0", "point 1e300 0"))->t, INFINITY);
}

TEST(Residuals, AGrazingCastMayBeFarFromTheTrueTime) {
  EXPECT_LT(cast_error(pair("ray 0 2 1 0", "circle 5 0 2"), 5 + 1e-8), 1e-16);
  EXPECT_LT(cast_error(pair("ray 0 1e-20 1 -1e-20", "segment -9 0 9 0"), 8), 1e-19);
}

TEST(Residuals, OfASweep) {
  const Pair p = moving("box 0 0 2 2", "box 6 0 9 2", {8, 1});
  EXPECT_EQ(sweep(p)->t, 0.5);
  EXPECT_EQ(sweep_error(p, 0.5), 0);
  EXPECT_EQ(sweep_error(p, 0.25), 2);
  EXPECT_EQ(sweep_error(p, 0.625), 1);
  EXPECT_EQ(start_clearance(p), 4);
  EXPECT_EQ(sweep_error(moving("point 0 0", "point 6 0", {4, 0}), 1.5), 2);
  EXPECT_EQ(xy(sweep(moving("box 0 -4 2 -2", "box 6 0 9 2", {8, 8}))->normal), xy(-1, 0));
  EXPECT_EQ(sweep(moving("circle 6 6 1", kRoom, {0, -6}))->t, 0.5);
  EXPECT_THROW(moving("point 0 0", "line 0 0 1 1", {1, 0}), std::invalid_argument);
  EXPECT_THROW(sweep(pair("ray 0 0 1 0", "point 1 0")), std::invalid_argument);
}

TEST(Residuals, OfANormal) {
  const auto error = [](const Pair& p, double t, Point n) { return normal_error(p, t, n, {1e-6}); };
  const Pair box = pair("ray 0 1 1 0", "box 4 0 7 3");
  EXPECT_EQ(error(box, 4, {-1e-300, 0}), 0);
  EXPECT_EQ(error(box, 4, {1, 0}), 3);  // flipped
  EXPECT_EQ(error(box, 4, {0, 5}), 2);  // another side's
  EXPECT_EQ(error(box, 4, {0, 0}), 28);
  EXPECT_EQ(error(pair("ray 0 0 1 0", "circle 5 0 2"), 3, {1, 0}), 4);
  for (const std::string thin :
       {"segment 4 0 4 3", "line 4 0 4 3", "outline 4 0 7 3", "outline -9 0 4 3"}) {
    EXPECT_EQ(error(pair("ray 0 1 1 0", thin), 4, {-1, 0}), 0) << thin;
    EXPECT_EQ(error(pair("ray 0 1 1 0", thin), 4, {1, 0}), 4) << thin;
    EXPECT_EQ(error(pair("ray 0 1 1 0", thin), 4, {0, 1}), 2) << thin;
  }
  const Pair in_room = moving("box 5 5 7 6", kRoom, {6, 0});
  EXPECT_EQ(error(in_room, 0.5, {-1, 0}), 0);
  EXPECT_EQ(error(in_room, 0.5, {1, 0}), 2);
  const Pair at_corner = moving("circle -9 -12 5", kRoom, {12, 16});
  EXPECT_LT(error(at_corner, 0.5, {-3, -4}), 1e-15);
  EXPECT_EQ(error(at_corner, 0.5, {-1, 0}), 2);  // a side's normal, at a corner
}

TEST(Residuals, ANormalIsNotJudgedWhereItIsAmbiguous) {
  const Point wrong{1, 1};
  EXPECT_EQ(normal_error(pair("ray 5 1 1 0", "box 4 0 7 3"), 0, wrong, {1e-6}), 0);
  EXPECT_EQ(normal_error(pair("ray 3.5 1.5 1 0", "box 4 -9 7 9"), 0.5, wrong, {0.5}), 0);
  // At a corner it need only face the move.
  EXPECT_EQ(normal_error(pair("ray 0 1e-6 1 0", "box 4 0 7 3"), 4, {-1, 1}, {1e-6}), 0);
  EXPECT_GT(normal_error(pair("ray 0 1e-6 1 0", "box 4 0 7 3"), 4, wrong, {1e-6}), 2);
  EXPECT_EQ(normal_error(pair("ray 0 0 1 0", "polyline 3 -1 5 1 5 -1 3 1"), 4, wrong, {1e-6}), 0);
}

TEST(Words, LocateAndSide) {
  EXPECT_EQ(locate(pair("point 1 5", kRoom)), 1);
  EXPECT_EQ(locate(pair("point 2 5", kRoom)), 0);
  EXPECT_EQ(locate(pair("point 5 2.5", kRoom)), -1);
  EXPECT_EQ(boundary_distance(pair("point 0.25 5", kRoom)), 0.25);
  EXPECT_EQ(locate(pair("point 3 4", "circle 0 0 5")), 0);
  EXPECT_EQ(locate(pair("point 3 0", "capsule 0 0 9 0 2")), 1);
  EXPECT_EQ(locate(pair("point 3 3", "capsule 0 0 9 0 2")), -1);
  EXPECT_EQ(boundary_distance(pair("point 3 0.5", "capsule 0 0 9 0 2")), 1.5);
  EXPECT_EQ(locate(pair("point 1 0", "box 0 0 4 0")), 0);
  EXPECT_EQ(side(pair("line 0 0 1 0", "point 9 1e-300")), 1);
  EXPECT_EQ(side(pair("line 1 0 0 0", "point 9 1e-300")), -1);
  EXPECT_EQ(side(pair("line 0 0 1 1", "point -7 -7")), 0);
  EXPECT_EQ(side(pair("line 1 1 1 1", "point 0 5")), 0);
}

}  // namespace
}  // namespace nearhit::oracle

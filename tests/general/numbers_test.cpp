// The calls that answer with numbers or words, against the oracle's residuals.
#include <cmath>
#include <nearhit/cast.hpp>
#include <nearhit/intersection.hpp>
#include <nearhit/locate.hpp>
#include <nearhit/motion.hpp>
#include <nearhit/push.hpp>

#include "motion/checks.hpp"
#include "oracle/residuals.hpp"
#include "oracle/rings.hpp"
#include "samples.hpp"

namespace nearhit::general {
namespace {

using oracle::Pair;

/// The last thing to check of a case.
#define ASSERT_LAST(condition) \
  do {                         \
    RC_ASSERT(condition);      \
    return;                    \
  } while (false)

constexpr int kTries = 4000;

/// Any call's result, in doubles.
struct Result {
  HitStatus status = HitStatus::hit;
  double t = 0;
  Point first{}, second{};
};

template <class T>
Point wide(BasicPoint<T> p) {
  return detail::widened(p);
}
template <class T>
Result result(HitStatus status, T t, BasicPoint<T> first = {}, BasicPoint<T> second = {}) {
  return {status, wide<T>({t, t}).x, wide(first), wide(second)};
}

auto bits(const Result& r) {
  const std::array numbers{r.t, r.first.x, r.first.y, r.second.x, r.second.y};
  return std::pair{r.status, std::bit_cast<std::array<std::uint64_t, 5>>(numbers)};
}

/// Asks in the default mode and in another, where the bits must be the same.
template <class Call, class... Samples>
Result ask(Random& random, Call call, const Samples&... samples) {
  (RC_LOG() << ... << samples);
  const kit::Mode mode = random.mode();
  const auto twice = [&](const auto&... views) {
    const Result r = call(views...);
    RC_LOG() << "said " << static_cast<int>(r.status) << ' ' << r.t << ' '
             << Sample{Kind::polyline, {r.first, r.second}};
    RC_ASSERT((bits(r) == bits(kit::in_mode(mode, [&] { return call(views...); }))));
    return r;
  };
  return in_precision(random, twice, samples...);
}

Sample at(Point p) { return {Kind::point, {p}}; }

template <class... Samples>
double ulp(const Random& random, const Samples&... samples) {
  double most = 0;
  for (const Sample* s : {&samples...}) {
    most = std::max(most, s->radius);
    for (const Point p : std::span(s->points).first(s->kind == Kind::ray ? 1 : s->points.size())) {
      most = std::max({most, std::abs(p.x), std::abs(p.y)});
    }
  }
  const int exponent = most > 0 ? std::ilogb(most) : -2000;
  return std::ldexp(
      1, random.floats() ? std::max(exponent - 23, -149) : std::max(exponent - 52, -1074));
}

bool both_unbounded(const Sample& a, const Sample& b) {
  return !is_bounded(a.kind) && !is_bounded(b.kind);
}

/// Whether a coordinate of p is the largest number or more.
bool reaches_the_end(const Random& random, Point p) {
  return std::max(std::abs(p.x), std::abs(p.y)) >= random.rounded(INFINITY);
}

/// Each coordinate is rounded once, and may overflow.
Sample moved(const Random& random, Sample s, Point move) {
  const auto add = [&](double x, double dx) -> double {
    const volatile float narrow =
        random.floats() ? static_cast<float>(x) + static_cast<float>(dx) : 0;
    return random.floats() ? narrow : x + dx;
  };
  for (Point& p : s.points) p = {add(p.x, move.x), add(p.y, move.y)};
  return s;
}

bool is_valid(const Sample& s) { return nearhit::is_valid(ShapeRef(s)); }

bool is_unit(const Random& random, Point v) {
  return std::abs(std::hypot(v.x, v.y) - 1) <= (random.floats() ? 0x1p-22 : 0x1p-51);
}

/// Holds errors to a bound in ulps, and reports the worst.
class Errors {
 public:
  explicit Errors(const char* name, int bound = kUlps) : name_(name), bound_(bound) {}
  ~Errors() { testing::Test::RecordProperty(name_, std::to_string(worst_)); }

  void add(double error, double unit) {
    RC_LOG() << name_ << " errs by " << error / unit << " ulps\n";
    RC_ASSERT(error <= bound_ * unit);
    worst_ = std::max(worst_, error / unit);
  }

 private:
  const char* name_;
  int bound_;
  double worst_ = 0;
};

Sample bounded_shape(Random& random) {
  for (;;) {
    if (random.below(6) == 0) return random.convex_polygon();
    if (Sample s = random.shape(); is_bounded(s.kind)) return s;
  }
}

Sample convex_shape(Random& random) {
  for (;;) {
    Sample s = random.shape();
    if (s.kind == Kind::polygon || s.kind == Kind::polyline) return random.convex_polygon();
    if (may_be_convex(s.kind)) return s;
  }
}

/// A radius that makes `b` graze `a`, or nearly.
void perhaps_graze(Random& random, const Sample& a, Sample& b) {
  if (!shape_info(b.kind).round || random.below(2) == 0) return;
  b.radius = 0;
  b.radius = std::abs(random.nudged(oracle::distance({a, b})));
}

TEST(Numbers, Distance) {
  Errors errors("distance");
  for_all(kTries, [&](Random& random) {
    const Sample a = random.shape();
    Sample b = random.shape();
    perhaps_graze(random, a, b);
    const auto call = [](const auto& p, const auto& q) {
      return result({}, detail::general_distance(p, q));
    };
    const double d = ask(random, call, a, b).t;
    const Pair pair(a, b);
    RC_ASSERT((d == 0) == pair.within());
    if (std::isinf(d)) ASSERT_LAST(!Pair(a, b, random.rounded(INFINITY)).within());
    errors.add(oracle::distance_error(pair, d), ulp(random, a, b));
  });
}

TEST(Numbers, ClosestPointsAndIntersection) {
  Errors closest("closest_points");
  Errors common("intersection");
  for_all(kTries, [&](Random& random) {
    const Sample a = random.shape();
    Sample b = random.shape();
    perhaps_graze(random, a, b);
    const auto ask_closest = []<class T>(const BasicShapeRef<T>& p, const auto& q) {
      const auto points = nearhit::closest_points(p, q);
      if (!points) return Result{HitStatus::out_of_range};
      return result<T>(HitStatus::hit, 0, points->on_a, points->on_b);
    };
    const auto ask_common = []<class T>(const BasicShapeRef<T>& p, const auto& q) {
      const auto [status, point] = nearhit::intersection(p, q);
      return result<T>(status, 0, point, point);
    };
    const Result points = ask(random, ask_closest, a, b);
    const Result point = ask(random, ask_common, a, b);
    const Pair pair(a, b);
    RC_ASSERT((pair.within() ? bits(point) == bits(points) : point.status == HitStatus::miss));
    if (points.status == HitStatus::out_of_range) {
      RC_ASSERT(!is_bounded(a.kind) || !is_bounded(b.kind));
      const auto [on_a, on_b] = oracle::closest_points(pair);
      ASSERT_LAST((reaches_the_end(random, on_a) || reaches_the_end(random, on_b)));
    }
    const Sample answer{Kind::segment, {points.first, points.second}};
    const double unit = both_unbounded(a, b) ? ulp(random, a, b, answer) : ulp(random, a, b);
    closest.add(oracle::closest_error(pair, points.first, points.second), unit);
    if (pair.within()) common.add(oracle::intersection_error(pair, point.first), unit);
  });
}

TEST(Numbers, RayCast) {
  Errors times("t");
  Errors normals("normal");
  for_all(kTries, [&](Random& random) {
    Sample b = random.below(6) == 0 ? random.convex_polygon() : random.shape();
    const Sample ray = random.shape(Kind::ray);
    perhaps_graze(random, random.below(4) == 0 ? at(ray.points[0]) : ray, b);
    const auto call = [](const auto& p, const auto& q) {
      const auto [status, t, normal] = nearhit::ray_cast(p, q);
      return result(status, t, normal);
    };
    const auto [status, t, normal, unused] = ask(random, call, ray, b);
    const Pair pair(ray, b);
    RC_ASSERT((status != HitStatus::miss) == pair.within());
    if (status == HitStatus::miss) return;
    if (Pair(at(ray.points[0]), b).within()) {
      ASSERT_LAST((status == HitStatus::hit && t == 0 && normal.x == 0 && normal.y == 0));
    }
    if (status == HitStatus::out_of_range) {
      const double truth = oracle::cast(pair)->t;
      ASSERT_LAST(
          (truth >= random.rounded(INFINITY) || truth < (random.floats() ? 0x1p-126 : 0x1p-1022)));
    }
    double unit = ulp(random, ray, b);
    if (!is_bounded(b.kind)) {
      const auto [o, d] = shape_as<Ray>(ray);
      const Point hit{std::fma(t, d.x, o.x), std::fma(t, d.y, o.y)};
      if (!nearhit::is_valid(hit)) return;  // no double holds the scale of its error
      unit = ulp(random, ray, b, at(hit));
    }
    times.add(oracle::cast_error(pair, t), unit);
    RC_ASSERT(is_unit(random, normal));
    normals.add(oracle::normal_error(pair, t, normal, {kUlps * unit}), unit);
  });
}

TEST(Numbers, ShapeCast) {
  Errors times("t");
  Errors normals("normal");
  Errors gaps("gap_at_the_stop");
  for_all(kTries, [&](Random& random) {
    const Sample a = bounded_shape(random);
    Sample b = bounded_shape(random);
    const Point start = a.points[random.below(static_cast<int>(a.points.size()))];
    const Point move = random.vector(start);
    const Sample end = moved(random, a, move);
    if (is_valid(end)) {
      const Sample way{Kind::capsule, {start, moved(random, at(start), move).points[0]}, a.radius};
      perhaps_graze(random, std::array{a, end, way, way}[random.below(4)], b);
    }
    const auto call = [](const auto& p, const auto& by, const auto& q) {
      const auto [status, t, normal, stop] = nearhit::shape_cast(p, by.fixed[0], q);
      return result(status, t, normal, stop);
    };
    const auto [status, t, normal, stop] = ask(random, call, a, at(move), b);
    const Pair pair(a, b, move);
    RC_ASSERT((status != HitStatus::miss) == pair.within());
    if (Pair(a, b).within()) {
      ASSERT_LAST((status == HitStatus::hit && t == 0 && stop.x == 0 && stop.y == 0));
    }
    const double unit = ulp(random, a, b, at(move));
    if (status != HitStatus::miss) {
      times.add(oracle::sweep_error(pair, t), unit);
      RC_ASSERT(is_unit(random, normal));
      normals.add(oracle::normal_error(pair, t, normal, {kUlps * unit}), unit);
    }
    if (status == HitStatus::out_of_range) ASSERT_LAST(!is_valid(end));
    if (status == HitStatus::miss && (!is_valid(end) || !Pair(end, b).within())) {
      ASSERT_LAST((t == 1 && stop.x == move.x && stop.y == move.y));
    }
    const Pair stopped(moved(random, a, stop), b);
    RC_ASSERT(!stopped.within());
    RC_ASSERT(distance(stop, Segment{{0, 0}, move}) <= kUlps * unit);
    gaps.add(oracle::distance(stopped), unit);
  });
}

const auto kPush = []<class T>(const BasicShapeRef<T>& p, const auto& q) {
  const auto [status, move, normal] = nearhit::push(p, q);
  return result<T>(status, 0, move, normal);
};

TEST(Numbers, Push) {
  Errors touching("push");
  Errors clearing("push_clear", 2 * kUlps);
  for_all(kTries, [&](Random& random) {
    const Sample a = convex_shape(random);
    Sample b = convex_shape(random);
    perhaps_graze(random, a, b);
    const auto ask_clear = []<class T>(const BasicShapeRef<T>& p, const auto& q) {
      const auto [status, move, normal] = nearhit::push_clear(p, q);
      return result<T>(status, 0, move, normal);
    };
    const auto [status, unused, move, normal] = ask(random, kPush, a, b);
    const Result clear = ask(random, ask_clear, a, b);
    const Pair pair(a, b);
    if (!pair.within()) ASSERT_LAST((status == HitStatus::miss && clear.status == status));
    if (status == HitStatus::out_of_range) {
      ASSERT_LAST((clear.status == status && -pair.margin() >= random.rounded(INFINITY)));
    }
    RC_ASSERT((status == HitStatus::hit && is_unit(random, normal)));
    if (pair.overlap() == oracle::Overlap::touching) RC_ASSERT((move.x == 0 && move.y == 0));
    const double unit = ulp(random, a, b);
    touching.add(oracle::push_error(pair, move), unit);
    if (clear.status == HitStatus::out_of_range) {
      const double more = 2 * kUlps * unit;
      const Point further{move.x + more * normal.x, move.y + more * normal.y};
      ASSERT_LAST(!is_valid(moved(random, a, further)));
    }
    RC_ASSERT((clear.status == HitStatus::hit && !Pair(moved(random, a, clear.first), b).within()));
    clearing.add(oracle::push_error(pair, clear.first), unit);
  });
}

TEST(Numbers, PushRefusesExactlyThePolygonsThatAreNotConvex) {
  for_all(kTries, [&](Random& random) {
    const Sample a = random.shape(Kind::polygon);
    const Sample b = random.shape(Kind::circle);
    const oracle::RingFacts facts = oracle::ring_facts(a);
    const bool convex =
        a.ring_ends.size() <= 1 && (facts.least <= oracle::PolygonClass::convex || facts.zero_area);
    RC_ASSERT((ask(random, kPush, a, b).status != HitStatus::not_convex) == convex);
    RC_ASSERT((ask(random, kPush, b, a).status != HitStatus::not_convex) == convex);
  });
}

TEST(Numbers, ContactAndBumpBack) {
  for_all(kTries, [&](Random& random) {
    const Kind kind = std::array{Kind::triangle, Kind::polyline, Kind::polygon}[random.below(3)];
    const Sample b = random.below(4) == 0 ? random.convex_polygon() : random.shape(kind);
    Sample a = random.shape(Kind::circle);
    perhaps_graze(random, b, a);
    const auto ask_contact = []<class T>(const BasicShapeRef<T>& p, const auto& q) {
      const auto touch = nearhit::contact(shape_as<BasicCircle<T>>(p), q);
      return touch ? result(HitStatus::hit, touch->depth, touch->normal) : Result{HitStatus::miss};
    };
    const auto ask_bump = []<class T>(const BasicShapeRef<T>& p, const auto& q) {
      const auto place = nearhit::bump_back(shape_as<BasicCircle<T>>(p), q);
      return place ? result(HitStatus::hit, place->radius, place->center) : Result{HitStatus::miss};
    };
    const Result touch = ask(random, ask_contact, a, b);
    const Result bump = ask(random, ask_bump, a, b);
    const auto circle = shape_as<Circle>(a);
    const oracle::Allowance allowed{kUlps * ulp(random, a, b), random.floats() ? 0x1p-23 : 0x1p-52,
                                    random.rounded(INFINITY)};
    std::optional<oracle::Contact> contact;
    if (touch.status == HitStatus::hit) contact = {touch.first, touch.t};
    std::optional<Circle> place;
    if (bump.status == HitStatus::hit) place = {bump.first, bump.t};
    RC_ASSERT(std::string(oracle::check_contact(circle, b, contact, allowed)) == std::string());
    RC_ASSERT(std::string(oracle::check_bump_back(circle, b, place, allowed)) == std::string());
  });
}

TEST(Words, LocateAndOrientation) {
  for_all(4 * kTries, [&](Random& random) {
    const auto kinds =
        std::array{Kind::circle, Kind::box, Kind::capsule, Kind::triangle, Kind::polygon};
    Sample shape = random.shape(kinds[random.below(kinds.size())]);
    const Sample line = random.shape(Kind::line);
    const Sample point = random.shape(Kind::point);
    perhaps_graze(random, point, shape);
    const auto call = [](const auto& p, const auto& s, const auto& l) {
      return Result{{},
                    0,
                    {static_cast<double>(nearhit::locate(p, s)),
                     static_cast<double>(nearhit::orientation(l, p))}};
    };
    const Point words = ask(random, call, point, shape, line).first;
    RC_ASSERT(words.x == 1 - oracle::locate({point, shape}));
    RC_ASSERT(words.y == 1 - oracle::side({line, point}));
  });
}

}  // namespace
}  // namespace nearhit::general

// Every call, on every kind, gives the same bits however its shapes are passed.
#include <gtest/gtest.h>

#include <cmath>
#include <list>
#include <nearhit/join.hpp>
#include <nearhit/nearhit.hpp>
#include <random>

#include "support/modes.hpp"

namespace nearhit::one_way {
namespace {

using Words = std::vector<std::uint64_t>;

/// An answer's members, each as the bits of a double.
template <class A>
void add(Words& words, const A& answer) {
  if constexpr (std::same_as<A, std::uint64_t>) {
    words.push_back(answer);
  } else if constexpr (std::is_arithmetic_v<A> || std::is_enum_v<A>) {
    words.push_back(std::bit_cast<std::uint64_t>(static_cast<double>(answer)));
  } else if constexpr (requires { answer.has_value(); }) {
    if (answer) add(words, *answer);
  } else if constexpr (requires { answer.begin(); }) {
    for (const auto& item : answer) add(words, item);
  } else {
#define MEMBER(name) \
  if constexpr (requires { answer.name; }) add(words, answer.name)
    MEMBER(x);
    MEMBER(y);
    MEMBER(center);
    MEMBER(radius);
    MEMBER(status);
    MEMBER(on_a);
    MEMBER(on_b);
    MEMBER(point);
    MEMBER(move);
    MEMBER(normal);
    MEMBER(t);
    MEMBER(stop);
    MEMBER(depth);
    MEMBER(position);
    MEMBER(fraction);
    MEMBER(mover);
    MEMBER(circle);
    MEMBER(velocity);
    MEMBER(hits);
    MEMBER(legs);
    MEMBER(shape);
    MEMBER(distance);
#undef MEMBER
  }
}

template <class... Answers>
Words words_of(const Answers&... answers) {
  Words words;
  (add(words, answers), ...);
  return words;
}

/// A shape of each kind, in floats and as the same numbers in doubles.
struct Shapes {
  explicit Shapes(std::mt19937& random, float scale) {
    for (std::size_t i = 0; i < narrow.size(); ++i) {
      narrow[i] = {static_cast<float>(random() % 90) * scale,
                   static_cast<float>(random() % 90) * scale};
      wide[i] = {narrow[i].x, narrow[i].y};
    }
    const Boxf box = Boxf::from_corners(narrow[0], narrow[1]);
    narrow[0] = box.min, narrow[1] = box.max;
    wide[0] = {box.min.x, box.min.y}, wide[1] = {box.max.x, box.max.y};
    const float radius = static_cast<float>(random() % 20) * scale;
    for (const ShapeInfo& info : kShapeInfos) {
      const std::size_t listed = info.points == 0 ? 3 + random() % 3 : 0;
      floats.push_back({info.kind,
                        {narrow[0], narrow[1], narrow[2]},
                        info.round ? radius : 0,
                        std::span(narrow).first(listed)});
      doubles.push_back({info.kind,
                         {wide[0], wide[1], wide[2]},
                         floats.back().radius,
                         std::span(wide).first(listed)});
    }
  }
  Shapes(const Shapes&) = delete;
  Shapes& operator=(const Shapes&) = delete;

  template <class S>
  [[nodiscard]] S get() const {
    const auto row = static_cast<std::size_t>(kKindOf<S>);
    if constexpr (std::same_as<NumberOf<S>, float>) {
      return shape_as<S>(floats[row]);
    } else {
      return shape_as<S>(doubles[row]);
    }
  }

  std::array<Pointf, 5> narrow{};
  std::array<Point, 5> wide{};
  std::vector<ShapeReff> floats;
  std::vector<ShapeRef> doubles;
};

/// Calls check(first, second) on random shapes, of which some hold subnormal floats.
template <class Check>
void for_shapes(int rounds, const Check& check) {
  std::mt19937 random(1);
  for (int round = 0; round < rounds && !testing::Test::HasFailure(); ++round) {
    const float scale = round % 4 == 3 ? 0x1p-145F : 0.1F;
    const Shapes first(random, scale);
    const Shapes second(random, scale);
    check(first, second);
  }
}

template <class Call>
Words flushing(const Call& call) {
  return kit::in_mode({FE_UPWARD, true}, call);
}

/// Only the calls that have tuned code for typed shapes. The others start by making ShapeRefs.
template <class A, class B>
Words tuned_calls(const A& a, const B& b) {
  return words_of(collides(a, b), within(a, b, 0.7), distance(a, b));
}

template <class A, class B, class P>
Words pair_calls(const A& a, const B& b, const P& move) {
  return words_of(tuned_calls(a, b), closest_points(a, b), intersection(a, b), push(a, b),
                  push_clear(a, b), shape_cast(a, move, b));
}

TEST(OneWay, EachPairOfKinds) {
  for_shapes(12, [](const Shapes& first, const Shapes& second) {
    for (std::size_t i = 0; i < kShapeInfos.size(); ++i) {
      for (std::size_t j = 0; j < kShapeInfos.size(); ++j) {
        const ShapeRef a = first.doubles[i];
        const ShapeRef b = second.doubles[j];
        const ShapeReff af = first.floats[i];
        const ShapeReff bf = second.floats[j];
        SCOPED_TRACE(std::string(kShapeInfos[i].name) + '-' + kShapeInfos[j].name);
        a.visit([&](const auto& typed) {
          b.visit(
              [&](const auto& other) { EXPECT_EQ(tuned_calls(typed, other), tuned_calls(a, b)); });
        });
        const Words expected = pair_calls(a, b, first.wide[4]);
        EXPECT_EQ(flushing([&] { return pair_calls(af, b, first.narrow[4]); }), expected);
        EXPECT_EQ(flushing([&] { return pair_calls(a, bf, first.wide[4]); }), expected);
        EXPECT_EQ(collides(af, bf), collides(a, b));
        EXPECT_EQ(push(a, b).status == HitStatus::invalid,
                  !may_be_convex(a.kind) || !may_be_convex(b.kind));
        EXPECT_EQ(shape_cast(a, {1, 1}, b).status == HitStatus::invalid,
                  !is_bounded(a.kind) || !is_bounded(b.kind));
      }
    }
  });
}

/// The calls whose first argument is of one kind.
template <class C, class P, class R, class M, class S>
Words calls_on(const C& circle, const P& point, const R& ray, const M& mover, const S& shape) {
  return words_of(is_valid(shape), locate(point, shape), ray_cast(ray, shape),
                  ray_cast(ray, shape, 0.5), contact(circle, shape), bump_back(circle, shape),
                  sweep(circle, point, shape), step(mover, shape, {Response::slide, 5}));
}

TEST(OneWay, EachKindAgainstACircleAPointAndARay) {
  for_shapes(24, [](const Shapes& first, const Shapes& second) {
    const auto circle = first.get<Circle>();
    const auto ray = first.get<Ray>();
    const Point to = first.wide[3];
    const Mover mover{circle, to};
    const Moverf moverf{first.get<Circlef>(), first.narrow[3]};
    for (std::size_t i = 0; i < kShapeInfos.size(); ++i) {
      SCOPED_TRACE(kShapeInfos[i].name);
      const ShapeRef shape = second.doubles[i];
      const Line line = second.get<Line>();
      EXPECT_EQ(orientation(ShapeReff(second.get<Linef>()), to), orientation(line, to));
      EXPECT_EQ(orientation(ShapeRef(line.a), line.b, moverf.velocity),
                orientation(line, {to.x, to.y}));
      const Words expected = calls_on(ShapeRef(circle), Obstacle(to), ShapeRef(ray), mover, shape);
      shape.visit(
          [&](const auto& typed) { EXPECT_EQ(calls_on(circle, to, ray, mover, typed), expected); });
      EXPECT_EQ(flushing([&] { return calls_on(circle, to, ray, mover, second.floats[i]); }),
                expected);
      EXPECT_EQ(flushing([&] {
                  return calls_on(ShapeReff(moverf.circle), moverf.velocity, first.get<Rayf>(),
                                  moverf, shape);
                }),
                expected);
    }
  });
}

template <class S>
Words set_calls(const Mover& mover, const S& set) {
  return words_of(contact(mover.circle, set), bump_back(mover.circle, set),
                  sweep(mover.circle, mover.velocity, set),
                  step(mover, set, {Response::bounce, 5}));
}

TEST(OneWay, EachFormOfASet) {
  for_shapes(24, [](const Shapes& first, const Shapes& second) {
    const Mover mover{first.get<Circle>(), first.wide[3]};
    const auto [circle, to] = mover;
    const Box a = first.get<Box>();
    const Box b = second.get<Box>();
    const Words expected = set_calls(mover, std::vector<Obstacle>{a, b});
    EXPECT_EQ(set_calls(mover, std::list{a, b}), expected);
    EXPECT_EQ(set_calls(mover, std::array<ShapeRef, 2>{a, b}), expected);
    EXPECT_EQ(set_calls(mover, std::vector<Obstaclef>{first.get<Boxf>(), second.get<Boxf>()}),
              expected);
    EXPECT_EQ(words_of(contact(circle, {a, b}), bump_back(circle, {a, b}),
                       sweep(circle, to, {a, b}), step(mover, {a, b}, {Response::bounce, 5})),
              expected);

    EXPECT_EQ(set_calls(mover, second.floats), set_calls(mover, second.doubles));
    const IndexStep indexed = Index(second.doubles).step(mover);
    const Step listed = step(mover, second.doubles);
    EXPECT_EQ(words_of(listed.status, listed.mover), words_of(indexed.status, indexed.mover));
  });
}

TEST(OneWay, ASweepStopsClearAndNearlyTouching) {
  int hits = 0;
  for_shapes(400, [&](const Shapes& first, const Shapes& second) {
    const auto circle = first.get<Circle>();
    for (std::size_t i = 0; i + 1 < kShapeInfos.size(); ++i) {
      for (const std::size_t count : {1, 2}) {
        const std::span shapes =
            std::span(second.doubles).last(kShapeInfos.size() - i - 2 + count).first(count);
        const Index index(shapes);
        const Sweep swept = sweep(circle, first.wide[3], shapes);
        const auto path_to = [&](Point end) { return Capsule{circle.center, end, circle.radius}; };
        ASSERT_EQ(swept.status == SweepStatus::overlapping_start, index.any_within(circle, 0));
        ASSERT_EQ(swept.status != SweepStatus::miss, index.any_within(path_to(first.wide[3]), 0));
        if (swept.status != SweepStatus::hit) continue;
        ++hits;
        const double ulp = std::max(first.wide[1].x, second.wide[1].x) < 1e-30 ? 0x1p-191 : 0x1p-49;
        ASSERT_FALSE(index.any_within(path_to(swept.position), 0));
        ASSERT_TRUE(index.any_within(Circle{swept.position, circle.radius}, kUlps * ulp));
      }
    }
  });
  EXPECT_GT(hits, 500);
}

template <class I, class S>
Words index_calls(const I& index, const S& shape, Point move) {
  return words_of(index.within(shape, 1), index.any_within(shape, 0), index.nearest(shape),
                  index.shape_cast(shape, move), index.ray_cast(shape).status);
}

TEST(OneWay, AnIndexAndTheBulkCalls) {
  for_shapes(8, [](const Shapes& first, const Shapes& second) {
    const Index index(second.doubles);
    const Indexf indexf(second.floats);
    std::vector<bulk::Pair> pairs;
    for (std::uint32_t i = 0; i < kShapeInfos.size(); ++i) {
      const ShapeRef shape = first.doubles[i];
      const Words expected = index_calls(index, shape, first.wide[3]);
      EXPECT_EQ(index_calls(indexf, shape, first.wide[3]), expected);
      EXPECT_EQ(index_calls(Index(second.floats), first.floats[i], first.wide[3]), expected);
      EXPECT_EQ(index.ray_cast(shape).status == HitStatus::invalid, shape.kind != ShapeKind::ray);

      std::vector<std::uint8_t> hits(kShapeInfos.size());
      bulk::within(shape, second.floats, 1, hits);
      for (std::uint32_t j = 0; j < hits.size(); ++j) {
        EXPECT_EQ(hits[j] == 1, within(shape, second.doubles[j], 1));
        if (hits[j] == 1) pairs.push_back({i, j});
      }
      std::vector<Location> places(second.wide.size());
      bulk::locate(second.wide, first.floats[i], places);
      bulk::collides(second.wide, shape, std::span(hits).first(places.size()));
      for (std::size_t j = 0; j < places.size(); ++j) {
        EXPECT_EQ(places[j], locate(second.wide[j], shape));
        EXPECT_EQ(hits[j] == 1, places[j] != Location::outside);
      }
    }
    EXPECT_EQ(bulk::join(first.floats, bulk::Features(second.doubles), 1), pairs);
    const std::vector<ShapeRef> points(first.wide.begin(), first.wide.end());
    EXPECT_EQ(bulk::pairs_within(first.narrow, 3), bulk::pairs_within(points, 3));
    EXPECT_EQ(bulk::groups_within(first.wide, 3), bulk::groups_within(points, 3));
  });
}

TEST(OneWay, MaxTIsExactAsOnAnIndex) {
  for_shapes(100, [](const Shapes& first, const Shapes& second) {
    for (const ShapeReff& shape : second.floats) {
      const auto ray = first.get<Rayf>();
      const float t = ray_cast(ray, shape).t;
      for (const float max_t :
           {t, std::nextafter(t, -1.0F), std::nextafter(t, 1e9F), NAN, INFINITY})
        ASSERT_EQ(ray_cast(ray, shape, max_t).status, Indexf{shape}.ray_cast(ray, max_t).status);
    }
  });
  const Ray ray{{0, 0}, {10, 0}};
  EXPECT_EQ(ray_cast(ray, Point{1, 0}, 0.1).status, HitStatus::hit);   // 0.1 is over a tenth
  EXPECT_EQ(ray_cast(ray, Point{3, 0}, 0.3).status, HitStatus::miss);  // and 0.3 under three
}

TEST(OneWay, AnArgumentOfTheWrongKindIsInvalid) {
  const ShapeRef box = Box{{0, 0}, {1, 1}};
  EXPECT_EQ(ray_cast(box, box).status, HitStatus::invalid);
  EXPECT_EQ(sweep(box, {1, 1}, box).status, SweepStatus::invalid);
  EXPECT_EQ(sweep(Circle{}, box, box).status, SweepStatus::invalid);
  EXPECT_EQ(shape_cast(box, box, box).status, HitStatus::invalid);
  EXPECT_EQ(step({{}, {1, 1}}, {box, Polyline{}}).status, StepStatus::invalid);
  EXPECT_STREQ(why_invalid(Polyline{}), "has no points");
  EXPECT_EQ(why_invalid(box), nullptr);
}

// Braces and types of the user's own take the precision of the shape beside them.
struct Ball : Circlef {};
static_assert(std::same_as<decltype(contact({{0, 0}, 1}, Boxf{})), std::optional<Contactf>>);
static_assert(std::same_as<decltype(bump_back(Ball{}, Trianglef{})), std::optional<Circlef>>);
static_assert(std::same_as<decltype(sweep(Circlef{}, {1, 1}, {Boxf{}, Linef{}})), Sweepf>);
static_assert(std::same_as<decltype(step({{}, {1, 1}}, std::span<const Obstaclef>())), Stepf>);
static_assert(std::same_as<decltype(step(Mover{}, {std::declval<Obstacle*>(), 2})), Step>);
static_assert(std::same_as<decltype(ray_cast({{0, 0}, {1, 1}}, Boxf{})), RayCastf>);
static_assert(std::same_as<decltype(distance(Pointf{}, Box{})), double>);
static_assert(noexcept(step(Mover{}, std::declval<std::vector<Obstacle>>())));

}  // namespace
}  // namespace nearhit::one_way

// Structured bindings hold each result to its members and their order.
#include <cmath>
#include <cstdio>
#include <nearhit/cast.hpp>
#include <nearhit/hit_status.hpp>
#include <nearhit/index.hpp>
#include <nearhit/intersection.hpp>
#include <nearhit/join.hpp>
#include <nearhit/locate.hpp>
#include <nearhit/polygon.hpp>
#include <nearhit/push.hpp>
#include <nearhit/ray.hpp>
#include <nearhit/shape_ref.hpp>
#include <nearhit/shapes/answers.hpp>
#include <nearhit/shapes/polygon.hpp>
#include <nearhit/shapes/ray.hpp>
#include <type_traits>
#include <vector>

#define EXPECT(...) std::puts((__VA_ARGS__) ? "right" : "WRONG: " #__VA_ARGS__)

namespace {

using namespace nearhit;
using Numbers = std::vector<std::uint32_t>;
using Pairs = std::vector<bulk::Pair>;

template <template <class> class Basic, class Doubles, class Floats>
constexpr bool kNames =
    std::is_same_v<Basic<double>, Doubles>&& std::is_same_v<Basic<float>, Floats>;

static_assert(kNames<BasicTriangle, Triangle, Trianglef>);
static_assert(kNames<BasicPolyline, Polyline, Polylinef>);
static_assert(kNames<BasicPolygon, Polygon, Polygonf>);
static_assert(kNames<BasicRay, Ray, Rayf>);
static_assert(kNames<BasicLine, Line, Linef>);
static_assert(kNames<BasicIntersection, Intersection, Intersectionf>);
static_assert(kNames<BasicPush, Push, Pushf>);
static_assert(kNames<BasicRayCast, RayCast, RayCastf>);
static_assert(kNames<BasicShapeCast, ShapeCast, ShapeCastf>);
static_assert(kNames<BasicShapeRef, ShapeRef, ShapeReff>);
static_assert(kNames<BasicIndex, Index, Indexf>);
static_assert(kNames<BasicNearest, Nearest, Nearestf>);
static_assert(kNames<BasicRayHit, RayHit, RayHitf>);
static_assert(kNames<BasicShapeHit, ShapeHit, ShapeHitf>);
static_assert(kNames<BasicTouch, Touch, Touchf>);
static_assert(kNames<BasicBump, Bump, Bumpf>);
static_assert(kNames<BasicIndexStep, IndexStep, IndexStepf>);
static_assert(kNames<bulk::BasicFeatures, bulk::Features, bulk::Featuresf>);

/// Each call, in one precision.
template <class T>
struct Program {
  using P = BasicPoint<T>;

  // No number here is over 32.
  static bool close(double value, double truth) {
    return std::abs(value - truth) <= 2 * kUlps * 32 * std::numeric_limits<T>::epsilon();
  }
  static bool at(P p, double x, double y) { return close(p.x, x) && close(p.y, y); }

  const std::vector<P> rings{{0, 0}, {8, 0}, {8, 8}, {0, 8}, {2, 2}, {2, 6}, {6, 6}, {6, 2}};
  const Numbers ends{4, 8};
  const BasicPolygon<T> frame{.points = rings, .ring_ends = ends};
  const BasicPolygon<T> square{std::span(rings).first(4)};
  const BasicPolyline<T> chain{.points = std::span(rings).first(3)};
  const BasicTriangle<T> ramp{.a = {12, 0}, .b = {16, 0}, .c = {12, 4}};
  const BasicRay<T> ray{.origin = {-6, 1}, .direction = {2, 0}};
  const BasicLine<T> floor{.a = {0, -3}, .b = {1, -3}};
  const BasicBox<T> crate{{-4, 1}, {-2, 3}};

  void yes_or_no() const {
    EXPECT(collides(frame, P{2, 4}) && !collides(frame, P{4, 4}) && collides(square, P{4, 4}));
    EXPECT(within(ramp, chain, 4) && !within(ramp, chain, 3.99));
    EXPECT(collides(ray, ramp) && !collides(ray, floor) && within(floor, ray, 4.0F));
    EXPECT(collides(frame, Point{1, 1}) && collides(Pointf{1, 1}, frame));
    EXPECT(is_valid(frame) && is_valid(ray) && !is_valid(BasicPolyline<T>{}));
    const std::array<P, 4> corners = rotated_box<T>({4, 4}, {3, 1}, std::acos(0.0));
    EXPECT(collides(BasicPolygon<T>{corners}, P{4, 6.5}) &&
           !collides(BasicPolygon<T>{corners}, P{6.5, 4}));
  }

  void words() const {
    EXPECT(locate(P{1, 1}, frame) == Location::inside);
    EXPECT(locate(P{2, 4}, frame) == Location::boundary);
    EXPECT(locate(P{4, 4}, frame) == Location::outside);
    EXPECT(orientation(floor, P{9, 0}) == Side::left && orientation(floor, P{9, -3}) == Side::on);
    EXPECT(orientation(floor.b, floor.a, P{9, 0}) == Side::right);
  }

  void numbers() const {
    EXPECT(close(distance(frame, P{4, 4}), 2) && at(closest_points(ramp, P{16, 4})->on_a, 14, 2));
    const auto [crossed, point] = intersection(ray, chain);
    EXPECT(crossed == HitStatus::hit && at(point, 8, 1));
    EXPECT(intersection(ray, floor).status == HitStatus::miss);
    EXPECT(intersection(ray, BasicPolygon<T>{}).status == HitStatus::invalid);

    const BasicCircle<T> ball{{8, 4}, 1};
    const auto [pushed, move, normal] = push(ball, square);
    EXPECT(pushed == HitStatus::hit && at(move, 1, 0) && at(normal, 1, 0));
    EXPECT(!collides(BasicCircle<T>{{8 + push_clear(ball, square).move.x, 4}, 1}, square));
    EXPECT(push(ball, frame).status == HitStatus::not_convex);
    EXPECT(close(contact(ball, square)->depth, 1) && !collides(*bump_back(ball, frame), frame));
  }

  void casts() const {
    const auto [status, t, normal] = ray_cast(ray, frame);
    EXPECT(status == HitStatus::hit && close(t, 3) && at(normal, -1, 0));
    const BasicRay<T> crawl{{-32, 1}, {std::numeric_limits<T>::min(), 0}};
    EXPECT(ray_cast(crawl, frame).status == HitStatus::out_of_range);
    const auto [moved, fraction, facing, stop] = shape_cast(crate, {8, 0}, frame);
    EXPECT(moved == HitStatus::hit && close(fraction, 0.25) && at(facing, -1, 0));
    EXPECT(at(stop, 2, 0) && stop.x < 2);
  }

  void index() const {
    const BasicIndex<T> world{ramp, frame, floor};
    EXPECT(world.size() == 3 && world.within(P{10, 0}, 2) == Numbers{0, 1});
    EXPECT(world.any_within(crate, 2.0F) && !world.any_within(BasicIndex<T>{crate}, 1.5));
    const auto [number, gap] = world.nearest(P{4, 4}).value();
    EXPECT(number == 1 && close(gap, 2));
    const auto [shot, target, t, normal] = world.ray_cast(ray);
    EXPECT(shot == HitStatus::hit && target == 1 && close(t, 3) && at(normal, -1, 0));
    EXPECT(world.ray_cast(ray, 2).shape == kNoShape);
    const auto [fell, ground, fraction, up, stop] = world.shape_cast(crate, {0, -8});
    EXPECT(fell == HitStatus::hit && ground == 2 && close(fraction, 0.5) && at(up, 0, 1) &&
           at(stop, 0, -4));

    const auto [circle, started_on] = world.bump_back({{8.5, 4}, 1}).value();
    EXPECT(at(circle.center, 9, 4) && started_on.at(0).shape == 1);
    std::vector<BasicSegment<T>> path(4);
    const auto [status, mover, hits, legs, touches] =
        world.step({{{-4, 4}, 1}, {6, 0}}, {Response::bounce, 3}, path);
    EXPECT(status == StepStatus::moved && at(mover.circle.center, -4, 4) && hits == 1 && legs == 2);
    const auto [wall, away, center] = touches.at(0);
    EXPECT(wall == 1 && at(away, -1, 0) && at(center, -1, 4) && at(path[0].b, -1, 4));

    std::size_t refused = 0;
    try {
      const BasicIndex<T> bad(std::vector<BasicPolyline<T>>{chain, {}});
    } catch (const InvalidShape& invalid) {
      refused = invalid.index;
    }
    EXPECT(refused == 1);
  }

  void joins() const {
    const std::vector<BasicShapeRef<T>> shapes{frame, ramp, P{4, 4}, P{20, 0}};
    EXPECT(shapes[1].visit([](const auto& shape) { return collides(shape, P{16, 0}); }));
    EXPECT(bulk::pairs_within(shapes, 2) == Pairs{{0, 2}});
    const Numbers past{1, 2, 4};
    const bulk::BasicFeatures<T> features{shapes, past};
    EXPECT(features.size() == 3 && features.parts.size() == 4 && features.ends.size() == 3);
    EXPECT(bulk::groups_within(features, 2, 1) == Numbers{0, 1, 0});
    const std::vector<BasicShapeRef<T>> beams{floor, ray};
    EXPECT(bulk::join(beams, features, 1.0F, 1, 10) == Pairs{{1, 0}, {1, 1}, {1, 2}});

    const std::vector<P> points{{1, 1}, {2, 4}, {4, 4}};
    std::vector<Location> found(3);
    bulk::locate(points, frame, found);
    EXPECT(found == std::vector{Location::inside, Location::boundary, Location::outside});
    std::vector<std::uint8_t> hits(3);
    bulk::collides(ray, points, hits);
    EXPECT(hits == std::vector<std::uint8_t>{1, 0, 0});
  }

  void run() const {
    yes_or_no();
    words();
    numbers();
    casts();
    index();
    joins();
  }
};

}  // namespace

int main() {
  Program<double>().run();
  Program<float>().run();
  const std::vector<Obstacle> obstacles{Point{0, 0}, Circle{{5, 0}, 1}};
  EXPECT(Index(obstacles).nearest(ShapeRef(obstacles[1]))->shape == 1);
}

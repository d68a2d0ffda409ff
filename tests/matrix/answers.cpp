// For each line of input, prints the yes or no, and a digest of the bits of every result that
// rounds. A line is f32 or f64, two shapes, and r. A shape is its name, its count of ring ends and
// those, its count of points and those, and its radius. All is in hex, and a number is its bits. No
// arithmetic is done here, because this file is compiled with the flags under test.
#include <algorithm>
#include <array>
#include <cstdio>
#include <iostream>
#include <nearhit/nearhit.hpp>
#include <string>
#include <vector>

#include "support/modes.hpp"

#ifdef WITH_BULK
#include <nearhit/bulk.hpp>
#include <nearhit/join.hpp>
#endif

namespace nearhit {
namespace {

struct Answer {
  bool hit = false;
  std::uint64_t digest = 0;
  bool consistent = true;
  bool operator==(const Answer&) const = default;
};

template <class T>
using Bits = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;

std::uint64_t read_word() {
  std::uint64_t word = 0;
  std::cin >> std::hex >> word;
  return word;
}

template <class T>
T read_number() {
  return std::bit_cast<T>(static_cast<Bits<T>>(read_word()));
}

template <class T>
struct Storage {
  std::vector<BasicPoint<T>> points;
  std::vector<std::uint32_t> ring_ends;
};

template <class T>
BasicShapeRef<T> read_shape(Storage<T>& storage) {
  std::string name;
  std::cin >> name;
  const auto& row = *std::find_if(kShapeInfos.begin(), kShapeInfos.end(),
                                  [&](const auto& kind) { return name == kind.name; });
  storage.ring_ends.resize(read_word());
  for (std::uint32_t& end : storage.ring_ends) end = read_word();
  storage.points.resize(read_word());
  for (BasicPoint<T>& p : storage.points) p = {read_number<T>(), read_number<T>()};
  BasicShapeRef<T> shape{row.kind, {}, read_number<T>(), storage.points, storage.ring_ends};
  std::copy_n(storage.points.begin(), row.points, shape.fixed.begin());
  return shape;
}

template <class... Values>
void absorb(Answer& answer, const Values&... values) {
  const auto bytes = [&](const auto& value) {
    for (const unsigned char byte : std::bit_cast<std::array<unsigned char, sizeof value>>(value)) {
      answer.digest = (answer.digest ^ byte) * 0x100000001B3U;
    }
  };
  (bytes(values), ...);
}

template <class T, class S>
void absorb_motion(Answer& answer, const BasicCapsule<T>& path, const S& shape) {
  const BasicCircle<T> circle{path.a, path.radius};
  const auto swept = sweep(circle, path.b, shape);
  absorb(answer, contact(circle, shape).value_or(BasicContact<T>{}),
         bump_back(circle, shape).value_or(circle), swept.status, swept.position, swept.fraction,
         swept.normal);
  const std::array<detail::ObstacleOf<T>, 1> obstacles{shape};
  for (const Response response : {Response::bounce, Response::slide}) {
    const auto stepped = step(BasicMover<T>{circle, path.b}, obstacles, {response, 20});
    absorb(answer, stepped.status, stepped.mover, stepped.hits);
  }
  // A body, against the shape and a copy of it in the tree that changes.
  BasicIndex<T> world{shape};
  world.set(world.insert(shape), shape);
  BasicBody<T> body{BasicCapsule<T>{{0, 0}, {0, path.radius}, path.radius}, path.a, path.b};
  const StepStatus status = world.step(body, {Response::slide, 20});
  absorb(answer, status, body.position, body.velocity);
}

template <class T>
using View = BasicShapeRef<T>;

template <class A, class B, class T = typename A::Number>
Answer tuned_answer(const View<T>& first, const View<T>& second, T r) {
  const auto a = shape_as<A>(first);
  const auto b = shape_as<B>(second);
  Answer answer{within(a, b, r)};
  absorb(answer, collides(a, b), distance(a, b), *closest_points(a, b));
  if constexpr (std::same_as<A, BasicCapsule<T>>) absorb_motion(answer, a, b);
  if constexpr (std::same_as<A, BasicSegment<T>>) absorb_motion<T>(answer, {a.a, a.b, 0}, b);
  if constexpr (std::same_as<A, BasicCircle<T>>)
    absorb_motion<T>(answer, {a.center, {}, a.radius}, b);
#ifdef WITH_BULK
  std::array<A, 9> firsts;
  std::array<std::uint8_t, 9> hits{};
  firsts.fill(a);
  bulk::within(firsts, b, r, hits, 1);
  for (const std::uint8_t hit : hits) answer.consistent &= (hit == 1) == answer.hit;
  if constexpr (std::same_as<A, B> && std::same_as<A, BasicSegment<T>>) {
    answer.consistent &= bulk::pairs_within(std::array{a, b}, r, 1).empty() != answer.hit;
  }
#endif
  return answer;
}

/// The first shape's points stand in for a point, a circle, a ray, a line and a move.
template <class T>
void absorb_numbers(Answer& answer, const View<T>& a, const View<T>& b, T r) {
  const BasicPoint<T> p = a.points().front();
  const BasicPoint<T> q = a.points().back();
  const auto point = intersection(a, b);
  const auto ray = ray_cast(BasicRay<T>{p, q}, b);
  const auto cast = shape_cast(a, b.points().back(), b);
  absorb(answer, distance(a, b), detail::general_distance(a, b),
         closest_points(a, b).value_or(BasicClosestPoints<T>{}), point.status, point.point,
         ray.status, ray.t, ray.normal, cast.status, cast.t, cast.normal, cast.stop, locate(p, b),
         orientation(p, q, b.points().front()));
  for (const auto& pushed : {push(a, b), push_clear(a, b)}) {
    absorb(answer, pushed.status, pushed.move, pushed.normal);
  }
  const auto pressed = manifold(a, b);
  absorb(answer, pressed.status, pressed.normal, pressed.count, pressed.points);
  // Without NDEBUG, these stop at a kind that they do not take.
  const auto is_area = [](ShapeKind kind) { return has_inside(kind) && !shape_info(kind).round; };
  if (has_inside(a.kind) && is_bounded(b.kind)) absorb(answer, covers(a, b));
  if (may_be_convex(a.kind) && may_be_convex(b.kind)) absorb(answer, separation(a, b));
  if (is_area(a.kind) && is_area(b.kind)) absorb(answer, overlap_area(a, b));
  for (const auto& cut : {clip(a, b), clip(BasicSegment<T>{p, q}, b), clip(BasicRay<T>{p, q}, b)}) {
    absorb(answer, cut.status, cut.a, cut.b);
  }
  const BasicCircle<T> circle{p, r};
  absorb(answer, contact(circle, b).value_or(BasicContact<T>{}),
         bump_back(circle, b).value_or(circle));
  const auto swept = sweep(circle, q, b);
  absorb(answer, swept.status, swept.position, swept.fraction, swept.normal);
}

/// Every pair takes the general path, and a pair of simple shapes its tuned code too.
template <class T>
Answer answer_once(const View<T>& a, const View<T>& b, T r) {
  const bool hit = detail::general_within(a, b, detail::AsDouble(r).value);
  Answer answer{hit};
#define NEARHIT_TUNED(A, B)                         \
  if (a.kind == kKindOf<A> && b.kind == kKindOf<B>) \
    answer = tuned_answer<Basic##A<T>, Basic##B<T>>(a, b, r);
  NEARHIT_SIMPLE_PAIRS(NEARHIT_TUNED)
  answer.consistent &= answer.hit == hit;
  absorb(answer, detail::general_within(a, b, 0.0));
  absorb_numbers(answer, a, b, r);
  return answer;
}

template <class T>
void answer_line() {
  std::array<Storage<T>, 2> storage;
  const View<T> a = read_shape(storage[0]);
  const View<T> b = read_shape(storage[1]);
  const T r = read_number<T>();
  const auto ask = [&](kit::Mode mode) {
    return kit::in_mode(mode, [&] { return answer_once(a, b, r); });
  };
  const Answer first = ask({});
  bool steady = first.consistent;
  for (const kit::Mode mode : kit::all_modes()) steady &= ask(mode) == first;
  std::printf("%s %llx\n", !steady ? "unsteady" : (first.hit ? "true" : "false"),
              static_cast<unsigned long long>(first.digest));
}

}  // namespace
}  // namespace nearhit

int main() {
  for (std::string precision; std::cin >> precision;) {
    precision == "f32" ? nearhit::answer_line<float>() : nearhit::answer_line<double>();
  }
}

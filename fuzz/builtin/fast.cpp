// The built-in candidate `fast`: every query, in both orders and both precisions.
//
// The kit asks only valid cases, so each is also put to the library with one part spoilt. The
// library promises to answer false then, under NEARHIT_NDEBUG, and an exception here counts as a
// crash.
#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <nearhit/cast.hpp>
#include <nearhit/detail/wrap.hpp>
#include <nearhit/intersection.hpp>
#include <nearhit/locate.hpp>
#include <nearhit/push.hpp>
#include <stdexcept>

#include "by_view.hpp"

namespace nearhit {
namespace {

constexpr const char* kContract = "--range full --strict";
constexpr const char* kAnyPolygon = "--range full --strict --polygons any";

template <class S>
using NumbersOf = std::array<typename S::Number, kNumberCount<S>>;

/// A choice that the shape's own numbers make.
template <class S>
unsigned digest(const S& shape) {
  unsigned hash = 0;
  for (const unsigned char byte : std::bit_cast<std::array<unsigned char, sizeof shape>>(shape))
    hash = hash * 31 + byte;
  return hash ^ (hash >> 16U);
}

template <class S>
S spoilt(S shape, unsigned choice) {
  using Limits = std::numeric_limits<typename S::Number>;
  if constexpr (requires { shape.box; }) return {spoilt(shape.box, choice)};
  if constexpr (requires { shape.radius; }) {
    S inside_out = shape;
    inside_out.radius = -Limits::denorm_min();
    if (choice % 4 == 0) return inside_out;
  }
  if constexpr (requires { shape.min; }) {
    if (choice % 4 == 0 && shape.min.x < shape.max.x)
      return {{shape.max.x, shape.min.y}, {shape.min.x, shape.max.y}};
    if (choice % 4 == 1 && shape.min.y < shape.max.y)
      return {{shape.min.x, shape.max.y}, {shape.max.x, shape.min.y}};
  }
  auto numbers = std::bit_cast<NumbersOf<S>>(shape);
  numbers[choice / 4 % numbers.size()] = choice % 2 == 0 ? Limits::infinity() : Limits::quiet_NaN();
  return std::bit_cast<S>(numbers);
}

void expect_false(bool answer) {
  if (answer) throw std::logic_error("answered true on an invalid copy of this case");
}

template <class A, class B>
bool meet(const A& a, const B& b) {
  const unsigned choice = digest(a) + digest(b);
  expect_false(choice % 2 == 0 ? collides(spoilt(a, choice / 2), b)
                               : collides(a, spoilt(b, choice / 2)));
  return collides(a, b);
}

template <class A, class B>
bool near(const A& a, const B& b, typename A::Number r) {
  using Limits = std::numeric_limits<typename A::Number>;
  expect_false(within(a, b, digest(a) % 2 == 0 ? -r - Limits::denorm_min() : Limits::quiet_NaN()));
  if (!within(a, b, Limits::infinity())) throw std::logic_error("not within an infinite r");
  return within(a, b, r);
}

#define NEARHIT_WRAP(A, B)                                    \
  detail::wrap<meet<A, B>>("nearhit::collides", kContract),   \
      detail::wrap<near<A, B>>("nearhit::within", kContract), \
      detail::wrap<distance<A, B>, "distance">("nearhit::distance", kContract),
#define NEARHIT_WRAP_BOTH(A, B) NEARHIT_WRAP(A, B) NEARHIT_WRAP(A##f, B##f)

/// One point is spoilt, or the rings are.
template <class T>
void expect_false_when_spoilt(builtin::Input<T> in) {
  const unsigned choice = digest(in.a.points().back()) + digest(in.b.points().back());
  BasicShapeRef<T>& shape = choice % 2 == 0 ? in.a : in.b;
  std::vector<BasicPoint<T>> points(shape.borrowed.begin(), shape.borrowed.end());
  const std::array<std::uint32_t, 1> too_far{static_cast<std::uint32_t>(points.size() + 1)};
  shape.borrowed = points;
  if (shape.kind == ShapeKind::polygon && choice / 2 % 4 == 0) {
    shape.ring_ends = too_far;
  } else {
    BasicPoint<T>* first = points.empty() ? shape.fixed.data() : points.data();
    BasicPoint<T>& p = first[choice / 8 % shape.points().size()];
    p = spoilt(p, choice / 128);
  }
  expect_false(detail::within(in.a, in.b, in.r));
}

/// "Out of range" becomes infinity, which the judge accepts only if no right answer can be held.
template <class T>
std::optional<BasicPoint<T>> point_of(HitStatus status, BasicPoint<T> p) {
  if (status == HitStatus::not_convex || status == HitStatus::invalid)
    throw std::logic_error("refused a valid case");
  if (status == HitStatus::out_of_range) p.x = std::numeric_limits<T>::infinity();
  return status == HitStatus::miss ? std::nullopt : std::optional(p);
}

template <class Cast>
auto time_of(const Cast& cast) {
  return point_of(cast.status, cast.normal) ? std::optional(std::pair(cast.t, cast.normal))
                                            : std::nullopt;
}

/// The library promises that the shapes are apart after `move`. No query asks that, so this does.
template <class T>
void expect_clear(builtin::Input<T> in, BasicPoint<T> move) {
  std::vector<BasicPoint<T>> points(in.a.points().begin(), in.a.points().end());
  for (BasicPoint<T>& p : points) p = {p.x + move.x, p.y + move.y};
  in.a.borrowed = points;
  std::copy_n(points.begin(), shape_info(in.a.kind).points, in.a.fixed.begin());
  if (detail::within(in.a, in.b, 0)) throw std::logic_error("the move that should clear does not");
}

void add_numbers(builtin::Entries& entries) {
  using namespace builtin;
  add_queries(entries, "nearhit::distance", "-distance", kAnyPolygon, not_both_simple,
              [](const auto& in) { return detail::distance(in.a, in.b); });
  add_queries(entries, "nearhit::closest_points", "-closest", kAnyPolygon, any_shapes,
              []<class T>(const Input<T>& in) {
                constexpr T kFar = std::numeric_limits<T>::infinity();
                return detail::closest_points(in.a, in.b)
                    .value_or(BasicClosestPoints<T>{{kFar, kFar}, {kFar, kFar}});
              });
  add_queries(entries, "nearhit::intersection", "-intersection", kAnyPolygon, any_shapes,
              [](const auto& in) {
                const auto [status, point] = detail::intersection(in.a, in.b);
                return point_of(status, point);
              });
  add_queries(entries, "nearhit::push", "-push", kContract, both_convex, [](const auto& in) {
    if (const auto clear = detail::push_clear(in.a, in.b); clear.status == HitStatus::hit)
      expect_clear(in, clear.move);
    const auto push = detail::push(in.a, in.b);
    return point_of(push.status, push.move);
  });
  add_queries(entries, "nearhit::ray_cast", "-cast", kAnyPolygon, ray_first, [](const auto& in) {
    const auto cast = detail::ray_cast(in.a, in.b);
    if (cast.status == HitStatus::out_of_range && std::isnormal(cast.t))
      throw std::logic_error("called an ordinary time out of range");
    return time_of(cast);
  });
  add_queries(entries, "nearhit::shape_cast", "-sweep", kAnyPolygon, both_bounded,
              [](const auto& in) {
                const auto cast = detail::shape_cast(in.a, in.move, in.b);
                if (cast.status != HitStatus::out_of_range && !detail::within(in.a, in.b, 0))
                  expect_clear(in, cast.stop);
                return time_of(cast);
              });
  add_queries(entries, "nearhit::locate", "-locate", kAnyPolygon, point_in_area,
              [](const auto& in) { return detail::locate(in.a, in.b); });
  add_queries(entries, "nearhit::orientation", "-side", kContract, line_and_point,
              [](const auto& in) { return detail::orientation(in.a, in.b); });
}

builtin::Entries all_entries() {
  using namespace builtin;
  Entries entries{{NEARHIT_SIMPLE_PAIRS(NEARHIT_WRAP_BOTH)}};
  const auto general = [](const auto& in) {
    expect_false_when_spoilt(in);
    return detail::within(in.a, in.b, in.r);
  };
  add_queries(entries, "nearhit::collides", "", kAnyPolygon, not_both_simple, general);
  add_queries(entries, "nearhit::within", "-within", kAnyPolygon, not_both_simple, general);
  add_numbers(entries);
  return entries;
}

}  // namespace
}  // namespace nearhit

const nearhit_function* nearhit_function_at(uint32_t index) {
  static const nearhit::builtin::Entries entries = nearhit::all_entries();
  return index < entries.functions.size() ? &entries.functions[index].head : nullptr;
}

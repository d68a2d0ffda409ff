// The built-in candidate `fast`: every query, in both orders and both precisions.
//
// The kit asks only valid cases, so each is also put to the library with one part spoilt. The
// library promises to answer false then, under NEARHIT_NDEBUG, and an exception here counts as a
// crash.
#include <algorithm>
#include <cmath>
#include <limits>
#include <nearhit/nearhit.hpp>
#include <stdexcept>

#include "by_view.hpp"

namespace nearhit {
namespace {

constexpr const char* kContract = "--range full --strict";
constexpr const char* kAnyPolygon = "--range full --strict --polygons any";

/// A choice that the shape's own numbers make.
template <class T>
unsigned digest(const BasicShapeRef<T>& shape) {
  unsigned hash = 0;
  for (const std::byte byte : std::as_bytes(shape.points()))
    hash = hash * 31 + static_cast<unsigned>(byte);
  return hash ^ (hash >> 16U);
}

/// With its radius, its corners, its rings or one number spoilt. Its points go into `points`.
template <class T>
BasicShapeRef<T> spoilt(BasicShapeRef<T> shape, unsigned choice,
                        std::vector<BasicPoint<T>>& points) {
  using Limits = std::numeric_limits<T>;
  static constexpr std::array kTooFar{UINT32_MAX};
  points.assign(shape.borrowed.begin(), shape.borrowed.end());
  shape.borrowed = points;
  const T bad = choice / 2 % 2 == 0 ? Limits::infinity() : Limits::quiet_NaN();
  const auto axis = choice / 4 % 2 == 0 ? &BasicPoint<T>::x : &BasicPoint<T>::y;
  const bool own_way = choice % 2 == 0;
  const bool is_box = shape.kind == ShapeKind::box || shape.kind == ShapeKind::outline;
  if (own_way && shape_info(shape.kind).round) {
    shape.radius = choice / 8 % 2 == 0 ? -Limits::denorm_min() : bad;
  } else if (own_way && is_box && shape.fixed[0].*axis < shape.fixed[1].*axis) {
    std::swap(shape.fixed[0].*axis, shape.fixed[1].*axis);
  } else if (own_way && shape.kind == ShapeKind::polygon) {
    shape.ring_ends = kTooFar;
  } else {
    BasicPoint<T>* first = points.empty() ? shape.fixed.data() : points.data();
    BasicPoint<T>& p = first[choice / 8 % shape.points().size()];
    p.*axis = bad;
  }
  return shape;
}

/// Typed, since `collides` of two simple shapes has code that `within` does not reach.
template <class T>
bool typed_collides(const BasicShapeRef<T>& a, const BasicShapeRef<T>& b) {
  return a.visit([&](const auto& first) {
    return b.visit([&](const auto& second) { return collides(first, second); });
  });
}

/// The answer of `test`, which must be false once either shape is spoilt.
template <class T, class Test>
bool checked(const builtin::Input<T>& in, Test test) {
  const unsigned choice = digest(in.a) + digest(in.b);
  std::vector<BasicPoint<T>> points;
  if (choice % 2 == 0 ? test(spoilt(in.a, choice / 2, points), in.b)
                      : test(in.a, spoilt(in.b, choice / 2, points)))
    throw std::logic_error("answered true on an invalid copy of this case");
  return test(in.a, in.b);
}

template <class T>
bool checked_within(const builtin::Input<T>& in) {
  using Limits = std::numeric_limits<T>;
  if (within(in.a, in.b,
             digest(in.a) % 2 == 0 ? -in.r - Limits::denorm_min() : Limits::quiet_NaN()))
    throw std::logic_error("answered true for an invalid r");
  if (!within(in.a, in.b, Limits::infinity())) throw std::logic_error("not within an infinite r");
  return checked(in, [&](const auto& a, const auto& b) { return within(a, b, in.r); });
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
  if (collides(in.a, in.b)) throw std::logic_error("the move that should clear does not");
}

void add_numbers(builtin::Entries& entries) {
  using namespace builtin;
  add_queries(entries, "nearhit::closest_points", "-closest", kAnyPolygon, any_shapes,
              []<class T>(const Input<T>& in) {
                constexpr T kFar = std::numeric_limits<T>::infinity();
                return closest_points(in.a, in.b)
                    .value_or(BasicClosestPoints<T>{{kFar, kFar}, {kFar, kFar}});
              });
  add_queries(entries, "nearhit::intersection", "-intersection", kAnyPolygon, any_shapes,
              [](const auto& in) {
                const auto [status, point] = intersection(in.a, in.b);
                return point_of(status, point);
              });
  add_queries(entries, "nearhit::push", "-push", kContract, both_convex, [](const auto& in) {
    if (const auto clear = push_clear(in.a, in.b); clear.status == HitStatus::hit)
      expect_clear(in, clear.move);
    const auto pushed = push(in.a, in.b);
    return point_of(pushed.status, pushed.move);
  });
  add_queries(entries, "nearhit::ray_cast", "-cast", kAnyPolygon, ray_first, [](const auto& in) {
    const auto cast = ray_cast(in.a, in.b);
    if (cast.status == HitStatus::out_of_range && std::isnormal(cast.t))
      throw std::logic_error("called an ordinary time out of range");
    return time_of(cast);
  });
  add_queries(entries, "nearhit::shape_cast", "-sweep", kAnyPolygon, both_bounded,
              [](const auto& in) {
                const auto cast = shape_cast(in.a, in.move, in.b);
                if (cast.status != HitStatus::out_of_range && !collides(in.a, in.b))
                  expect_clear(in, cast.stop);
                return time_of(cast);
              });
  add_queries(entries, "nearhit::locate", "-locate", kAnyPolygon, point_in_area,
              [](const auto& in) { return locate(in.a, in.b); });
  add_queries(entries, "nearhit::orientation", "-side", kContract, line_and_point,
              [](const auto& in) { return orientation(in.a, in.b); });
}

builtin::Entries all_entries() {
  using namespace builtin;
  Entries entries;
  const auto add_basics = [&](const char* contract, bool (*pairs)(Kind, Kind)) {
    add_queries(entries, "nearhit::collides", "", contract, pairs,
                []<class T>(const Input<T>& in) { return checked(in, typed_collides<T>); });
    add_queries(entries, "nearhit::within", "-within", contract, pairs,
                [](const auto& in) { return checked_within(in); });
    add_queries(entries, "nearhit::distance", "-distance", contract, pairs,
                [](const auto& in) { return distance(in.a, in.b); });
  };
  add_basics(kContract, [](Kind a, Kind b) { return !not_both_simple(a, b); });
  add_basics(kAnyPolygon, not_both_simple);
  add_numbers(entries);
  return entries;
}

}  // namespace
}  // namespace nearhit

const nearhit_function* nearhit_function_at(uint32_t index) {
  static const nearhit::builtin::Entries entries = nearhit::all_entries();
  return index < entries.functions.size() ? &entries.functions[index].head : nullptr;
}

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
#include "fast_scenes.hpp"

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

/// Likewise, and the code for a ShapeRef must agree.
template <class T>
bool typed_covers(const BasicShapeRef<T>& a, const BasicShapeRef<T>& b) {
  const bool answer = covers(a, b);
  a.visit([&]<class A>(const A& first) {
    b.visit([&]<class B>(const B& second) {
      if constexpr (has_inside(kKindOf<A>) && detail::Tuned<A, B>) {
        if (covers(first, second) != answer) throw std::logic_error("the typed call differs");
      }
    });
  });
  return answer;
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
              [](const auto& in) { return closest_points(in.a, in.b); });
  add_queries(entries, "nearhit::intersection", "-intersection", kAnyPolygon, any_shapes,
              [](const auto& in) { return intersection(in.a, in.b); });
  add_queries(entries, "nearhit::push", "-push", kContract, both_convex, [](const auto& in) {
    if (const auto clear = push_clear(in.a, in.b); clear.status == HitStatus::hit)
      expect_clear(in, clear.move);
    return push(in.a, in.b);
  });
  add_queries(entries, "nearhit::ray_cast", "-cast", kAnyPolygon, ray_first, [](const auto& in) {
    const auto cast = ray_cast(in.a, in.b);
    if (cast.status == HitStatus::out_of_range && std::isnormal(cast.t))
      throw std::logic_error("called an ordinary time out of range");
    return cast;
  });
  add_queries(entries, "nearhit::shape_cast", "-sweep", kAnyPolygon, both_bounded,
              [](const auto& in) {
                auto cast = shape_cast(in.a, in.move, in.b);
                // Only the stop can be out of range, and the query does not ask for it.
                if (cast.status == HitStatus::out_of_range) {
                  cast.status = HitStatus::hit;
                } else if (!collides(in.a, in.b)) {
                  expect_clear(in, cast.stop);
                }
                return cast;
              });
  add_queries(entries, "nearhit::locate", "-locate", kAnyPolygon, point_in_area,
              [](const auto& in) { return locate(in.a, in.b); });
  add_queries(entries, "nearhit::orientation", "-side", kContract, line_and_point,
              [](const auto& in) { return orientation(in.a, in.b); });
}

void add_overlaps(builtin::Entries& entries) {
  using namespace builtin;
  add_queries(entries, "nearhit::covers", "-covers", kAnyPolygon, area_first,
              []<class T>(const Input<T>& in) { return checked(in, typed_covers<T>); });
  add_queries(entries, "nearhit::separation", "-separation", kAnyPolygon, both_convex,
              [](const auto& in) {
                const auto gap = separation(in.a, in.b);
                if ((gap <= 0) != collides(in.a, in.b))
                  throw std::logic_error("the sign is not exact");
                return gap;
              });
  add_queries(entries, "nearhit::manifold", "-manifold", kContract, both_convex,
              [](const auto& in) { return manifold(in.a, in.b); });
  add_queries(entries, "nearhit::clip", "-clip", kContract, can_be_clipped,
              [](const auto& in) { return clip(in.a, in.b); });
  add_queries(entries, "nearhit::overlap_area", "-area", kAnyPolygon, two_areas,
              [](const auto& in) {
                const auto area = overlap_area(in.a, in.b);
                if (area < 0 || (area != 0 && !collides(in.a, in.b)))
                  throw std::logic_error("an area that cannot be");
                return area;
              });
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
  add_overlaps(entries);
  add_fast_scenes<double>(entries.functions, kContract);
  add_fast_scenes<float>(entries.functions, kContract);
  return entries;
}

}  // namespace
}  // namespace nearhit

const nearhit_function* nearhit_function_at(uint32_t index) {
  static const nearhit::builtin::Entries entries = nearhit::all_entries();
  return index < entries.functions.size() ? &entries.functions[index].head : nullptr;
}

// Distances: the filter's own estimate where it decides, and a search of the edges otherwise.
#include <nearhit/distance.hpp>

#include "../collide/general.hpp"
#include "../numeric/mode.hpp"
#include "../numeric/vectors.hpp"
#include "quick_witness.hpp"
#include "witness.hpp"

namespace nearhit::detail {
namespace {

double measure_apart(const Edges& a, const Edges& b) {
  using Limits = std::numeric_limits<double>;
  const double gap = std::max(gap_between(a, b), Limits::denorm_min());
  return !is_finite(gap) && within(a, b, Limits::max()) ? Limits::max() : gap;
}

/// One function for each kind, and not for each pair, copies the shapes.
template <class S>
NEARHIT_NOINLINE ShapeRef as_ref(const S& shape) {
  return shape;
}

template <class A, class B>
NEARHIT_NOINLINE double measure_carefully(const A& a, const B& b) {
  if constexpr (kSmallBuild) return general_distance(as_ref(a), as_ref(b));
  if (!is_valid(a) || !is_valid(b)) return std::numeric_limits<double>::quiet_NaN();
  return collides(a, b) ? 0 : measure_apart(Edges(BasicShapeRef(a)), Edges(BasicShapeRef(b)));
}

/// The commonest pair, for which the general filter would take most of the time. Near a tie the gap
/// is good to 3U times the reach, and the reach is exact.
inline double measure(const Circle& circle, const Box& box) {
  using namespace simd;
  const Double2 before = both_axes(box.min) - both_axes(circle.center);
  const Double2 after = both_axes(circle.center) - both_axes(box.max);
  const Double2 out = max(max(before, after), Double2(0.0));
  const Double2 radius(circle.radius);
  const Double2 gap = sqrt(dot(out, out)) - radius;
  const Mask valid = not_negative(min(both_axes(box.max) - both_axes(box.min), radius));
  const Mask in_range = Double2(0x1p200) > abs(before) + abs(after);
  if (!all(both(both(valid, in_range), abs(gap) > radius * Double2(0x1p-48) + Double2(0x1p-190))))
      [[unlikely]] {
    return measure_carefully(circle, box);
  }
  return max(gap, Double2(0.0)).lanes[0];
}

/// On a decided miss the gap is over 2^-23 of the root of `size`, so an error of the foot along
/// its segment is of second order. That leaves 1.5U each for w, d, t * d and `rest`, 2.9U for the
/// squares, 2U for the root, and 3U for the radii: under 14U.
template <class A, class B>
double measure(const A& a, const B& b) {
  if constexpr (kInOrder<A, B>) {
    using namespace simd;
    const Estimate<Double2> guess = estimate(core(to_lanes(a)), core(to_lanes(b)));
    const Double2 reach = to_lanes(radius_of(a) + radius_of(b));
    const Triage<Double2> quick = compare(guess, reach);
    const Mask valid =
        validity_mask(to_lanes(a), validity_mask(to_lanes(b), guess.size > Double2(kLeastSize)));
    if (!first(both(quick.decided, valid))) [[unlikely]] {
      return measure_carefully(a, b);
    }
    return max(sqrt(max(guess.gap, Double2(0.0))) - reach, Double2(0.0)).lanes[0];
  } else {
    return measure(b, a);
  }
}

template <class T>
NEARHIT_NOINLINE std::optional<BasicClosestPoints<T>> search_closest_points(
    const BasicShapeRef<T>& a, const BasicShapeRef<T>& b) {
  if (!is_valid(a) || !is_valid(b)) return std::nullopt;
  const Edges first(a);
  const Edges second(b);
  Segment points{};
  if (within(first, second, 0)) {
    points.a = points.b = common_point(first, second);
  } else {
    points = witness_points(first, second);
  }
  const BasicSegment<T> result{narrow<T>(points.a), narrow<T>(points.b)};
  if (!is_valid(result)) return std::nullopt;
  return {{result.a, result.b}};
}

}  // namespace

template <class A, class B>
NEARHIT_NOINLINE NEARHIT_FLATTEN typename A::Number tuned_distance(const A& a,
                                                                   const B& b) noexcept {
  if (!in_default_mode()) return again_in_default_mode(tuned_distance<A, B>, a, b);
  return narrow_distance<typename A::Number>(measure(widened(a), widened(b)));
}

template <class T>
T general_distance(const BasicShapeRef<T>& a, const BasicShapeRef<T>& b) noexcept {
  if (!in_default_mode()) return again_in_default_mode(general_distance<T>, a, b);
  if (!is_valid(a) || !is_valid(b)) return std::numeric_limits<T>::quiet_NaN();
  const Edges first(a);
  const Edges second(b);
  return within(first, second, 0) ? 0 : narrow_distance<T>(measure_apart(first, second));
}

template <class T>
T distance(const BasicShapeRef<T>& a, const BasicShapeRef<T>& b) noexcept {
  if (!is_simple(a.kind) || !is_simple(b.kind)) return general_distance(a, b);
  return visit_simple(a, [&](const auto& first) {
    return visit_simple(b, [&](const auto& second) { return tuned_distance(first, second); });
  });
}

template <class T>
NEARHIT_FLATTEN std::optional<BasicClosestPoints<T>> closest_points(
    const BasicShapeRef<T>& a, const BasicShapeRef<T>& b) noexcept {
  if (!in_default_mode()) return again_in_default_mode(closest_points<T>, a, b);
  const auto quick = simd::quick_points(a, b);
  if (!quick) return search_closest_points(a, b);
  return {{narrow<T>(quick->points.a), narrow<T>(quick->points.b)}};
}

NEARHIT_INSTANTIATE(general_distance);
NEARHIT_INSTANTIATE(distance);
NEARHIT_INSTANTIATE(closest_points);

#define NEARHIT_DISTANCE(A, B) template A::Number tuned_distance(const A&, const B&) noexcept;
#define NEARHIT_BOTH_PRECISIONS(A, B) NEARHIT_DISTANCE(A, B) NEARHIT_DISTANCE(A##f, B##f)
NEARHIT_SIMPLE_PAIRS(NEARHIT_BOTH_PRECISIONS)

}  // namespace nearhit::detail

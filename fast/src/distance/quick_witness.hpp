// The witness points of two simple shapes by the plain formula, where the filter decides the pair.
// A point is one Double2 here, with x and y in its lanes. It needs the default floating-point mode.
#pragma once

#include <optional>

#include "quick_separation.hpp"

namespace nearhit::detail::simd {

/// Above this size, the filter's padding and its underflow are far below an ulp.
inline constexpr double kLeastSize = 0x1p-600;

/// The closest points of two cores.
struct QuickWitness {
  Double2 on_a, on_b;
  Double2 size;  // as in an Estimate
  Mask valid;    // in both lanes, unless a box is invalid, or a segment may touch the other core
};

inline Double2 squared_length(const QuickWitness& w) {
  return dot(w.on_b - w.on_a, w.on_b - w.on_a);
}

inline QuickWitness quick_witness(const Point& p, const Box& box) {
  const Double2 low = both_axes(box.min);
  const Double2 high = both_axes(box.max);
  const Double2 at = both_axes(p);
  return {at, min(max(at, low), high), dot(at - low, at - low) + dot(high - at, high - at),
          high >= low};
}

/// The foot is within 3.6U of the segment. With a gap of over 2^-20 of the root of `size`, its
/// error along the segment lengthens the gap by a term of second order.
inline QuickWitness quick_witness(const Point& p, const Segment& s) {
  const auto [t, rest, size] = quick_foot(p, s);
  const Double2 a = both_axes(s.a);
  const Double2 b = both_axes(s.b);
  const Double2 foot = select(Double2(1.0) > t, a + t * (b - a), b);
  return {both_axes(p), foot, size, dot(rest, rest) > size * Double2(0x1p-40)};
}

inline QuickWitness reversed(const QuickWitness& w) { return {w.on_b, w.on_a, w.size, w.valid}; }

inline QuickWitness nearer(const QuickWitness& v, const QuickWitness& w) {
  const Mask second = squared_length(v) > squared_length(w);
  return {select(second, w.on_a, v.on_a), select(second, w.on_b, v.on_b), v.size + w.size,
          both(v.valid, w.valid)};
}

/// Segments that surely miss are closest at an end of one of them.
inline std::optional<QuickWitness> quick_witness(const Segment& s, const Segment& t) {
  const Triage<Double2> cross = meet(to_lanes(s), to_lanes(t));
  if (!first(both(cross.decided, ~cross.hit))) return std::nullopt;
  return nearer(nearer(quick_witness(s.a, t), quick_witness(s.b, t)),
                reversed(nearer(quick_witness(t.a, s), quick_witness(t.b, s))));
}

/// The points on the two shapes, which are one point if they collide.
struct QuickPoints {
  Segment points;
  bool collide;
};

/// Both witness points are within 3.6U of their cores, so their distance is good to 8U, and a step
/// of a radius from one of them lands within 8U of its shape. Whether the shapes collide is left to
/// the exact test wherever those errors could matter.
inline std::optional<QuickPoints> on_shapes(const QuickWitness& cores, double radius_a,
                                            double radius_b) {
  const Double2 radii(Doubles{radius_a, radius_b});
  const Double2 reach = radii + swapped(radii);
  const Double2 way = cores.on_b - cores.on_a;
  const Double2 length = sqrt(dot(way, way));
  const Double2 size = cores.size + reach * reach + dot(cores.on_a, cores.on_a);
  const Mask decided = (length - reach) * (length - reach) > size * Double2(0x1p-90);
  const Mask in_range = both(cores.size > Double2(kLeastSize), Double2(kLargestSize) > size);
  if (!all(both(both(cores.valid, not_negative(radii)), both(decided, in_range))))
    return std::nullopt;

  // A common point is the middle of the overlap, but a shape with no radius gives its own point.
  const Mask collide = reach > length;
  const Double2 half_depth = select(both(collide, min(radii, swapped(radii)) > Double2(0.0)),
                                    (reach - length) * Double2(0.5), Double2(0.0));
  const Double2 steps =
      min(max(radii - half_depth, Double2(0.0)) / (length + Double2(0x1p-500)), Double2(1.0));
  const Double2 on_a = cores.on_a + Double2(steps.lanes[0]) * way;
  const Double2 on_b = cores.on_b - second(steps) * way;
  const Double2 common = select(second(radii) > Double2(0.0), on_a, on_b);
  const Double2 p = select(collide, common, on_a);
  const Double2 q = select(collide, common, on_b);
  return {{{{p.lanes[0], p.lanes[1]}, {q.lanes[0], q.lanes[1]}}, first(collide)}};
}

/// Nothing for other pairs, for near ties, and for input that is extreme or invalid.
template <class T>
std::optional<QuickPoints> quick_points(const BasicShapeRef<T>& a, const BasicShapeRef<T>& b) {
  const auto is_point = [](const auto& v) {
    return v.kind == Kind::point || v.kind == Kind::circle;
  };
  const auto is_segment = [](const auto& v) {
    return v.kind == Kind::segment || v.kind == Kind::capsule;
  };
  const auto ends = [](const auto& v) { return Segment{widened(v.fixed[0]), widened(v.fixed[1])}; };
  const auto from_point = [&](const Point& p, const auto& v) -> std::optional<QuickWitness> {
    if (is_segment(v)) return quick_witness(p, ends(v));
    if (is_point(v)) return quick_witness(p, Box{ends(v).a, ends(v).a});
    if (v.kind == Kind::box) return quick_witness(p, Box{ends(v).a, ends(v).b});
    return std::nullopt;
  };
  std::optional<QuickWitness> cores;
  if (is_point(a)) {
    cores = from_point(ends(a).a, b);
  } else if (is_point(b)) {
    cores = from_point(ends(b).a, a);
    if (cores) cores = reversed(*cores);
  } else if (is_segment(a) && is_segment(b)) {
    cores = quick_witness(ends(a), ends(b));
  }
  return cores ? on_shapes(*cores, a.radius, b.radius) : std::nullopt;
}

}  // namespace nearhit::detail::simd

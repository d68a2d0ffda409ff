// The ray cast's filter: it finds the edge or the circle that is hit by the plain formulas, and
// then works out t in Twofold numbers. It needs the default floating-point mode.
//
// It answers only if every value whose sign it takes exceeds kClearShare of the terms that it is
// the difference of. Such a value is good to 2^-22 in doubles, and to 2^-70 in Twofold numbers. NaN
// and infinity are never clear, and the range keeps far from underflow and overflow.
#pragma once

#include <limits>
#include <nearhit/cast.hpp>
#include <optional>

#include "../numeric/vectors.hpp"
#include "../shapes/edges.hpp"
#include "twofold.hpp"

namespace nearhit::detail::simd {

inline constexpr double kClearShare = 0x1p-28;

inline Mask is_clear(Double2 value, Double2 terms) {
  return both(abs(value) > terms * Double2(kClearShare) + Double2(0x1p-400),
              Double2(0x1p900) > terms);
}

/// A hit whose t even a float holds. `normal` may have any ordinary length.
inline std::optional<RayCast> hit_at(Double2 t, Double2 normal) {
  const Double2 squared = dot(normal, normal);
  const Double2 both_sizes = pack(t, squared);
  if (!all(both(both_sizes > Double2(Doubles{0x1p-100, 0x1p-900}),
                Double2(Doubles{0x1p100, 0x1p900}) > both_sizes))) {
    return std::nullopt;
  }
  const Double2 unit = normal / sqrt(squared) + Double2(0.0);
  return RayCast{HitStatus::hit, t.lanes[0], {unit.lanes[0], unit.lanes[1]}};
}

/// An edge against the ray's line.
struct Passage {
  bool clear;
  bool ahead;  // whether it crosses the line ahead of the origin
  Double2 t;   // of that crossing, good to 2^-20
};

/// With v and w from the origin to the ends, the edge crosses the line if cross(d, v) and
/// cross(d, w) differ in sign, and does so at t = cross(v, e) / cross(d, e), where e = w - v.
inline Passage passage(const Ray& ray, const Segment& s) {
  const Double2 x = Double2(Doubles{s.a.x, s.b.x}) - Double2(ray.origin.x);
  const Double2 y = Double2(Doubles{s.a.y, s.b.y}) - Double2(ray.origin.y);
  const Double2 left = Double2(ray.direction.x) * y;
  const Double2 right = Double2(ray.direction.y) * x;
  const Double2 sides = left - right;
  const Double2 terms = x * swapped(y);
  const Double2 area = terms - swapped(terms);
  const Mask crosses = bits(sides) ^ bits(swapped(sides));
  const Mask area_clear = is_clear(area, abs(terms) + swapped(abs(terms)));
  const Double2 closing = swapped(sides) - sides;
  return {all(both(is_clear(sides, abs(left) + abs(right)), area_clear | ~crosses)),
          first(both(crosses, ~(bits(area) ^ bits(closing)))), area / closing};
}

/// Of an edge whose passage is clear and ahead. The two cross products are in the lanes.
inline std::optional<RayCast> hit_on(const Ray& ray, const Segment& s) {
  const Twofold v = exact_difference(both_axes(s.a), both_axes(ray.origin));
  const Twofold e = exact_difference(both_axes(s.b), both_axes(s.a));
  const Twofold d{both_axes(ray.direction)};
  const Twofold left = pack(v, d) * pack(swapped(e), swapped(e));
  const Twofold right = pack(swapped(v), swapped(d)) * pack(e, e);
  const Twofold crosses = left - right;
  if (!all(is_clear(crosses.high, abs(left.high) + abs(right.high)))) return std::nullopt;
  const Double2 across = swapped(e.high) * Double2(Doubles{-1, 1});
  return hit_at(rounded_quotient(crosses, swapped(crosses)),
                across * with_sign(Double2(1.0), second(crosses.high)));
}

inline std::optional<RayCast> quick_cast(const Ray& ray, const Segment& s) {
  const Passage way = passage(ray, s);
  if (!way.clear) return std::nullopt;
  return way.ahead ? hit_on(ray, s) : RayCast{HitStatus::miss, 0, {}};
}

/// The shape must be bounded, and have no radius. The origin is inside it if an odd number of edges
/// is ahead.
inline std::optional<RayCast> quick_cast(const Ray& ray, const Edges& edges) {
  constexpr double kNever = std::numeric_limits<double>::infinity();
  double least = kNever, next = kNever;
  Segment nearest{};
  bool odd = false;
  const bool unclear = edges.any([&](const Segment& s) {
    const Passage way = passage(ray, s);
    if (way.ahead) {
      const double t = way.t.lanes[0];
      next = std::min(next, std::max(t, least));
      if (t < least) nearest = s;
      least = std::min(least, t);
      odd = !odd;
    }
    return !way.clear || (way.ahead && !(way.t.lanes[0] < kNever));
  });
  if (unclear) return std::nullopt;
  if (odd && edges.filled()) return RayCast{HitStatus::hit, 0, {}};
  if (least == kNever) return RayCast{HitStatus::miss, 0, {}};
  return next > least * (1 + 0x1p-18) ? hit_on(ray, nearest) : std::nullopt;
}

/// With w from the origin to the centre, t is the smaller root of |w - td|^2 = r^2, in the form
/// that does not cancel. `excess` is |w|^2 - r^2, and the discriminant (w.d)^2 - |d|^2 excess must
/// be clear.
inline std::optional<RayCast> hit_on_disc(const Twofold& w, Double2 d, const Twofold& excess) {
  const Twofold way{d};
  const auto dots = [](const Twofold& u, const Twofold& v) {
    return pack(u, v) + pack(swapped(u), swapped(v));
  };
  const Twofold factors = dots(w * way, exact_product(d, d));  // w.d and d.d
  const Twofold terms = factors * pack(factors, excess);
  const Twofold root = sqrt(terms - swapped(terms));
  // |d|^2 times the vector from the centre to the hit, along d and across it.
  const Twofold turns = way * swapped(w);
  const Double2 across = (turns - swapped(turns)).high;
  return hit_at(rounded_quotient(excess, factors + root),
                across * swapped(d) - Double2(root.high.lanes[0]) * d);
}

/// T is the precision of the answer. A float needs no Twofold numbers while both differences are
/// good to 2^-30.
template <class T = double>
std::optional<RayCast> quick_cast(const Ray& ray, const Circle& circle) {
  const Double2 d = both_axes(ray.direction);
  const Double2 r(circle.radius);
  const Twofold w = exact_difference(both_axes(circle.center), both_axes(ray.origin));
  const Double2 size = dot(w.high, w.high) + r * r;
  const Double2 outside = dot(w.high, w.high) - r * r;
  const Double2 along = dot(w.high, d);
  const Double2 spare = along * along - dot(d, d) * outside;
  const Mask ordinary = both(min(size, dot(d, d)) > Double2(0x1p-200), r >= Double2(0.0));
  if (!all(both(ordinary, is_clear(pack(outside, spare), pack(size, size * dot(d, d))))))
    return std::nullopt;
  // Outside, `along` squared exceeds a positive `spare`, and so is clear too.
  if (!first(min(min(outside, along), spare) > Double2(0.0))) {
    return RayCast{outside.lanes[0] < 0 ? HitStatus::hit : HitStatus::miss, 0, {}};
  }
  if (sizeof(T) == 4 &&
      all(pack(outside, spare) > pack(size, size * dot(d, d)) * Double2(0x1p-20))) {
    const Double2 t = outside / (along + sqrt(spare));
    const Double2 turns = d * swapped(w.high);
    return hit_at(t, (turns - swapped(turns)) * swapped(d) - sqrt(spare) * d);
  }
  return hit_on_disc(w, d, dot(w, w) - exact_product(r, r));
}

}  // namespace nearhit::detail::simd

// Each predicate tries fixed point, and then dyadic numbers. Ties of degree 2 on the grid seldom
// get here, so only the one of degree 4 tries the grid first.
#include "predicates.hpp"

#include "../filter/one_query.hpp"
#include "dyadic.hpp"
#include "fixed.hpp"
#include "polynomials.hpp"

namespace nearhit::detail {
namespace {

using simd::both_axes;
using simd::Double2;
using simd::Doubles;
using simd::to_lanes;

/// Cutting the numbers to whole units moves each of two cores by under the root of 2, and so their
/// distance by under 3. It moves the reach by under 3 too.
constexpr Fixed<1> kSlack{6};

Vector<Fixed<1>> in_units(const FixedUnit& unit, const Point& p) { return {unit(p.x), unit(p.y)}; }
Vector<Dyadic<1>> dyadic(const Point& p) { return {Dyadic<1>(p.x), Dyadic<1>(p.y)}; }

/// Out of line, so that only this stage pays for its stack frame.
template <class... Points>
[[gnu::noinline]] bool near_in_dyadics(const Reach& reach, const Points&... points) {
  NEARHIT_ENTER(dyadic);
  return is_near(Dyadic<1>(reach.first) + Dyadic<1>(reach.second) + Dyadic<1>(reach.r),
                 dyadic(points)...);
}

/// Numbers that do not fit still decide what holds for any reach within the slack.
template <class... Points>
[[gnu::noinline]] bool near_with_slack(FixedUnit unit, Fixed<1> cut, const Reach& reach,
                                       const Points&... points) {
  if (!is_near(cut + kSlack, in_units(unit, points)...)) return false;
  if (cut.value >= kSlack.value && is_near(cut - kSlack, in_units(unit, points)...)) return true;
  return near_in_dyadics(reach, points...);
}

template <class... Points>
[[gnu::noinline]] NEARHIT_FLATTEN bool near_exactly(const Reach& reach, const Points&... points) {
  NEARHIT_ENTER(fixed);
  const FixedUnit unit(to_lanes(reach.first), to_lanes(reach.second), to_lanes(reach.r),
                       both_axes(points)...);
  const Fixed<1> cut = unit(reach.first) + unit(reach.second) + unit(reach.r);
  if (!unit.is_exact()) return near_with_slack(unit, cut, reach, points...);
  return is_near(cut, in_units(unit, points)...);
}

/// On the grid every term of degree 2 is exact in doubles, so only the last two products need
/// integers: across^2 is below 2^106, and reach^2 |d|^2 below 2^107.
bool near_on_grid(Double2 w, Double2 d, double reach, Double2 top) {
  NEARHIT_ENTER(grid);
  const double along = dot(w, d).lanes[0];
  const double squared = dot(d, d).lanes[0];
  if (along <= 0 || along >= squared) {
    const Double2 rest = along <= 0 ? w : w - d;
    return dot(rest, rest).lanes[0] <= reach * reach;
  }
  const double per_unit = quotient_of_powers(Double2(0x1p24), top).lanes[0];
  const auto whole = [](double value) { return static_cast<std::int64_t>(value); };
  const Doubles turns = (d * swapped(w)).lanes;
  const std::int64_t across = whole((turns[0] - turns[1]) * (per_unit * per_unit));
  const std::int64_t radius = whole(reach * per_unit);
  const std::int64_t radius_squared = radius * radius;
  return Int128{across} * across <= Int128{radius_squared} * whole(squared * (per_unit * per_unit));
}

[[gnu::noinline]] int orientation_in_dyadics(const Segment& s, const Point& p) {
  NEARHIT_ENTER(dyadic);
  return sign(cross(dyadic(s.b) - dyadic(s.a), dyadic(p) - dyadic(s.a)));
}

bool same(const Point& p, const Point& q) {
  return !less(p.x, q.x) && !less(q.x, p.x) && !less(p.y, q.y) && !less(q.y, p.y);
}

bool boxes_meet(const Segment& s, const Segment& t) {
  const Box a = Box::from_corners(s.a, s.b);
  const Box b = Box::from_corners(t.a, t.b);
  return !less(a.max.x, b.min.x) && !less(b.max.x, a.min.x) && !less(a.max.y, b.min.y) &&
         !less(b.max.y, a.min.y);
}

[[gnu::noinline]] bool lies_on(const Point& p, const Segment& s) {
  return boxes_meet({p, p}, s) && orientation(s, p) == 0;
}

[[gnu::noinline]] bool meet_by_orientations(const Segment& s, const Segment& t) {
  return boxes_meet(s, t) && orientation(s, t.a) * orientation(s, t.b) <= 0 &&
         orientation(t, s.a) * orientation(t, s.b) <= 0;
}

}  // namespace

NEARHIT_FLATTEN bool near(const Point& p, const Point& q, const Reach& reach) noexcept {
  return is_zero(reach) ? same(p, q) : near_exactly(reach, p, q);
}

NEARHIT_FLATTEN bool near(const Point& p, const Segment& s, const Reach& reach) noexcept {
  const std::array numbers{both_axes(p),          both_axes(s.a),         both_axes(s.b),
                           to_lanes(reach.first), to_lanes(reach.second), to_lanes(reach.r)};
  if (simd::all(simd::on_grid(numbers))) {
    return near_on_grid(numbers[0] - numbers[1], numbers[2] - numbers[1],
                        reach.first + reach.second + reach.r, simd::grid_top(numbers));
  }
  return is_zero(reach) ? lies_on(p, s) : near_exactly(reach, p, s.a, s.b);
}

/// Each pair of orientations differs by `turn`. If that is zero, only the boxes can tell segments
/// on one line apart.
NEARHIT_FLATTEN bool segments_meet(const Segment& s, const Segment& t) noexcept {
  NEARHIT_ENTER(fixed);
  const FixedUnit unit(both_axes(s.a), both_axes(s.b), both_axes(t.a), both_axes(t.b));
  if (!unit.is_exact()) return meet_by_orientations(s, t);
  const auto d = in_units(unit, s.b) - in_units(unit, s.a);
  const auto e = in_units(unit, t.b) - in_units(unit, t.a);
  const auto w = in_units(unit, t.a) - in_units(unit, s.a);
  const Fixed<2> turn = cross(d, e);
  const auto straddles = [turn](Fixed<2> side) { return sign(side) * sign(side + turn); };
  const bool lines_part_ends = std::max(straddles(cross(d, w)), straddles(cross(e, w))) <= 0;
  return sign(turn) != 0 ? lines_part_ends : lines_part_ends && boxes_meet(s, t);
}

NEARHIT_FLATTEN int orientation(const Segment& s, const Point& p) noexcept {
  const auto quick = simd::is_left(to_lanes(s), to_lanes(p));
  if (simd::first(quick.decided)) return simd::first(quick.hit) ? 1 : -1;
  NEARHIT_ENTER(fixed);
  const FixedUnit unit(both_axes(s.a), both_axes(s.b), both_axes(p));
  const auto a = in_units(unit, s.a);
  if (unit.is_exact()) return sign(cross(in_units(unit, s.b) - a, in_units(unit, p) - a));
  // Polylines share their vertices, whatever their bits.
  return same(p, s.a) || same(p, s.b) ? 0 : orientation_in_dyadics(s, p);
}

}  // namespace nearhit::detail

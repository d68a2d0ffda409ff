#include "signs.hpp"

#include "fixed.hpp"
#include "sign_of.hpp"

namespace nearhit::detail {

int cross_sign_exactly(const Segment& u, const Segment& v) noexcept {
  // Shared vertices and level edges make both products zero, and are seldom on a grid.
  if ((u.a.x == u.b.x || v.a.y == v.b.y) && (u.a.y == u.b.y || v.a.x == v.b.x)) return 0;
  if (u.a.x == v.a.x && u.a.y == v.a.y && u.b.x == v.b.x && u.b.y == v.b.y) return 0;
  using simd::both_axes;
  const FixedUnit unit(both_axes(u.a), both_axes(u.b), both_axes(v.a), both_axes(v.b));
  if (unit.is_exact()) return sign(cross(operand_of(u, unit), operand_of(v, unit)));
  return sign(with_dyadics(kCross, u, v));
}

int compare_to_point(const Point& p, const Point& q, const Reach& reach) noexcept {
  return sign_of(kPointExcess, Segment{q, p}, reach);
}

int compare_to_line(const Point& p, const Point& origin, const Segment& way,
                    const Reach& reach) noexcept {
  if (is_zero(reach)) return cross_sign(way, {origin, p}) != 0 ? 1 : 0;
  return sign_of(kLineExcess, way, Segment{origin, p}, reach);
}

}  // namespace nearhit::detail

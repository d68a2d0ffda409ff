#include "motion/checks.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>

#include "oracle/residuals.hpp"

namespace nearhit::oracle {
namespace {

/// For the few sums that the oracle is not asked. It neither overflows nor underflows.
using Wide = long double;
static_assert(std::numeric_limits<Wide>::digits >= 64);
/// Their allowances shrink by more than they round, so that rounding never excuses an answer.
constexpr Wide kTight = 1 - 0x1p-9;

bool within(const ShapeRef& a, const ShapeRef& b, double r) { return Pair(a, b, r).within(); }
bool is_finite(Point p) { return std::isfinite(p.x) && std::isfinite(p.y); }
bool same(Point p, Point q) { return p.x == q.x && p.y == q.y; }
Wide along(Point p, Point axis) { return Wide{p.x} * axis.x + Wide{p.y} * axis.y; }

bool is_unit(Point normal, const Allowance& allowed) {
  return std::abs(std::sqrt(along(normal, normal)) - 1) <= 2 * allowed.epsilon * kTight;
}

/// An outline as the box that it encloses.
ShapeRef filled(ShapeRef shape) {
  if (shape.kind == ShapeKind::outline) shape.kind = ShapeKind::box;
  return shape;
}

/// Whether it is convex or an outline, and so has a shortest way out that is promised.
bool has_hull(const ShapeRef& shape) {
  if (shape_info(shape.kind).points != 0) return true;
  try {
    push(Pair(shape.points()[0], shape));
    return true;
  } catch (const std::invalid_argument&) {
    return false;
  }
}

bool is_deeper(const Pair& pair, Wide depth) {
  constexpr double kMost = std::numeric_limits<double>::max();
  const double most = std::nextafter(static_cast<double>(std::min<Wide>(depth, kMost)), 0.0);
  const auto rest = static_cast<double>(std::min<Wide>(depth - most, kMost));
  return pair.margin_exceeds(most, std::nextafter(rest, kMost));
}

/// Whether a move is more than the slack longer than the shortest one that clears by the slack.
bool is_too_long(Wide move, const Circle& circle, const ShapeRef& shape, double slack) {
  if (!has_hull(shape)) return false;
  const Wide least_depth = move - 2 * kTight * slack;
  if (least_depth > 0 && !is_deeper(Pair(circle, filled(shape)), least_depth)) return true;
  if (shape.kind != ShapeKind::outline) return false;
  // The way into an outline, if the circle fits there.
  const Wide reach = circle.radius + kTight * slack;
  const auto [low, high] = shape_as<Outline>(shape).box;
  if (2 * reach > std::min(Wide{high.x} - low.x, Wide{high.y} - low.y)) return false;
  const auto [x, y] = circle.center;
  const Wide inward = std::hypot(x - std::clamp<Wide>(x, low.x + reach, high.x - reach),
                                 y - std::clamp<Wide>(y, low.y + reach, high.y - reach));
  return move > inward + kTight * slack;
}

/// Whether a circle that touches a shape, once it has moved by `depth` along the normal, has all of
/// it behind. In an outline, the normal may instead turn inward from a side that it touches.
bool leads_away(const Circle& circle, Point normal, Wide depth, const ShapeRef& shape, Wide slack) {
  if (!has_hull(shape)) return true;
  slack *= kTight;
  const Wide x = circle.center.x + depth * normal.x;
  const Wide y = circle.center.y + depth * normal.y;
  const auto is_behind = [&](Point p) {
    return (x - p.x) * normal.x + (y - p.y) * normal.y >=
           Wide{circle.radius} + shape.radius - 2 * slack;
  };
  if (filled(shape).kind != ShapeKind::box) return std::ranges::all_of(shape.points(), is_behind);
  const auto [low, high] = shape_as<Box>(shape);
  if (is_behind({normal.x > 0 ? high.x : low.x, normal.y > 0 ? high.y : low.y})) return true;
  if (shape.kind != ShapeKind::outline || low.x == high.x || low.y == high.y) return false;
  const std::array<Wide, 4> gaps{x - low.x, high.x - x, y - low.y, high.y - y};
  const std::array<double, 4> inward{normal.x, -normal.x, normal.y, -normal.y};
  if (std::ranges::min(gaps) < -slack) return false;
  for (std::size_t side = 0; side < 4; ++side) {
    const Wide past_end = std::min<Wide>({0, gaps[side ^ 2U], gaps[side ^ 3U]});
    if (std::hypot(gaps[side], past_end) <= circle.radius + slack && inward[side] > 0.5)
      return true;
  }
  return false;
}

}  // namespace

Breach check_distance(const ShapeRef& a, const ShapeRef& b, double distance,
                      const Allowance& allowed) {
  if (within(a, b, 0)) return distance == 0 ? "" : "the shapes collide, but the distance is not 0";
  if (!(distance > 0)) return "the shapes are apart, but the distance is not positive";
  if (std::isinf(distance)) return within(a, b, allowed.largest) ? "a needless overflow" : "";
  return distance_error(Pair(a, b), distance) > allowed.slack
             ? "the distance is too far from the truth"
             : "";
}

Breach check_closest_points(const ShapeRef& a, const ShapeRef& b, const Segment& witness,
                            const Allowance& allowed) {
  if (!is_finite(witness.a) || !is_finite(witness.b)) return "a point is not finite";
  if (!within(witness.a, a, allowed.slack) || !within(witness.b, b, allowed.slack)) {
    return "a point is too far from its shape";
  }
  if (within(a, b, 0))
    return same(witness.a, witness.b) ? "" : "the shapes collide, but the points differ";
  // They cannot be too close, because each is near its shape.
  const double error = closest_error(Pair(a, b), witness.a, witness.b);
  return error > 2 * allowed.slack ? "the points are not the closest" : "";
}

Breach check_contact(const Circle& circle, const ShapeRef& shape,
                     const std::optional<Contact>& contact, const Allowance& allowed) {
  if (contact.has_value() != within(circle, shape, 0)) return "a contact must mean a collision";
  if (!contact) return "";
  if (!is_unit(contact->normal, allowed)) return "the normal is not a finite unit vector";
  if (!(contact->depth >= 0)) return "the depth is negative or NaN";
  const double depth = std::min(contact->depth, allowed.largest);
  if (is_too_long(depth, circle, shape, allowed.slack)) return "there is a shorter way out";
  if (std::isinf(contact->depth)) return "";
  if (std::abs(clearance_at(Pair(circle, shape, contact->normal), depth)) > allowed.slack)
    return "the move does not end in a touch";
  return leads_away(circle, contact->normal, depth, shape, allowed.slack)
             ? ""
             : "the normal does not lead away";
}

Breach check_bump_back(const Circle& circle, const ShapeRef& shape,
                       const std::optional<Circle>& moved, const Allowance& allowed) {
  const bool collided = within(circle, shape, 0);
  if (!moved) {
    const auto size = [](Point p) { return std::max(std::abs(p.x), std::abs(p.y)); };
    const Wide room = Wide{allowed.largest} - size(circle.center);
    const Wide widest = size(std::ranges::max(shape.points(), {}, size));
    // Where any way out will do, none is longer than both shapes are wide.
    const bool fits = has_hull(shape)
                          ? is_too_long(room, circle, shape, allowed.slack)
                          : room > 3 * widest + 2 * (circle.radius + kTight * allowed.slack);
    return collided && !fits ? "" : "no answer, though one fits";
  }
  if (!is_finite(moved->center)) return "the centre is not finite";
  if (moved->radius != circle.radius) return "the radius changed";
  if (!collided) return same(moved->center, circle.center) ? "" : "a clear circle moved";
  if (within(*moved, shape, 0)) return "it still collides";
  const Wide move =
      std::hypot(Wide{moved->center.x} - circle.center.x, Wide{moved->center.y} - circle.center.y);
  return is_too_long(move, circle, shape, allowed.slack) ? "there is a shorter way out" : "";
}

Breach check_sweep(const Circle& circle, Point to, const ShapeRef& shape, const Sweep& sweep,
                   const Allowance& allowed) {
  if (sweep.overlapping_start != within(circle, shape, 0)) return "wrong about the start";
  if (sweep.overlapping_start) {
    if (!is_unit(sweep.normal, allowed)) return "the normal is not a finite unit vector";
    return same(sweep.position, circle.center) && sweep.fraction == 0 ? ""
                                                                      : "it moved from an overlap";
  }
  if (sweep.hit != within(Capsule{circle.center, to, circle.radius}, shape, 0)) {
    return sweep.hit ? "a false hit" : "it passed through";
  }
  if (!sweep.hit)
    return same(sweep.position, to) && sweep.fraction == 1 ? "" : "a miss stopped short";
  if (!is_finite(sweep.position) || !(sweep.fraction >= 0 && sweep.fraction <= 1)) {
    return "the position or the fraction is out of range";
  }
  if (within(Capsule{circle.center, sweep.position, circle.radius}, shape, 0)) {
    return "the path to the position is not clear";
  }
  const Circle stopped{sweep.position, circle.radius};
  if (!within(stopped, shape, allowed.slack)) return "it stopped too far from touching";
  const auto off_path = [&](double Point::*axis) {
    const Wide from = circle.center.*axis;
    return from + sweep.fraction * (to.*axis - from) - sweep.position.*axis;
  };
  if (std::hypot(off_path(&Point::x), off_path(&Point::y)) > kTight * allowed.slack)
    return "it left the path";
  if (!is_unit(sweep.normal, allowed)) return "the normal is not a finite unit vector";
  return leads_away(stopped, sweep.normal, 0, shape, allowed.slack)
             ? ""
             : "the normal does not lead away";
}

Breach check_path(const Circle& circle, std::span<const Segment> legs, Point end,
                  std::span<const ShapeRef> obstacles) {
  const auto is_blocked = [&](Point from, Point to) {
    return std::ranges::any_of(obstacles, [&](const ShapeRef& obstacle) {
      return within(Capsule{from, to, circle.radius}, obstacle, 0);
    });
  };
  Point at = circle.center;
  if (legs.empty() && is_blocked(at, at)) return "it overlaps an obstacle";
  for (const Segment& leg : legs) {
    if (!same(leg.a, at) || !is_finite(leg.b)) return "the legs do not join";
    if (is_blocked(leg.a, leg.b)) return "a leg is not clear";
    at = leg.b;
  }
  return same(at, end) ? "" : "the legs do not lead to the end";
}

}  // namespace nearhit::oracle

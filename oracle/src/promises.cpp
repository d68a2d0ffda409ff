#include "oracle/promises.hpp"

#include "depth.hpp"
#include "oracle/residuals.hpp"

namespace nearhit::oracle {
namespace {

bool within(const ShapeRef& a, const ShapeRef& b, double r) { return Pair(a, b, r).within(); }
bool is_finite(Point p) { return std::isfinite(p.x) && std::isfinite(p.y); }
bool same(Point p, Point q) { return p.x == q.x && p.y == q.y; }
Vector2 vector(Point p) { return exact(p) - CGAL::ORIGIN; }

ExactShape bounded_shape(const ShapeRef& shape) {
  ExactShape result = exact_shape(shape);
  if (result.direction) throw std::invalid_argument("a circle's obstacle must be bounded");
  return result;
}

/// Whether the signed distance between the shapes is from `low` to `high`.
bool gap_is_between(const ExactShape& a, const ExactShape& b, const Rational& low,
                    const Rational& high) {
  const Rational cores = separation(a, b);
  const Rational reach = a.radius + b.radius;
  return signed_square(reach + low) <= cores && cores <= signed_square(reach + high);
}

/// Whether a move, given by its square, is more than `slack` longer than the shortest one that
/// clears by `slack`.
bool is_too_long(const Rational& squared_move, const Circle& circle, const ShapeRef& shape,
                 const Rational& slack) {
  const ExactShape centre = exact_shape(circle.center);
  ExactShape solid = bounded_shape(shape);
  if (solid.hull.empty()) return false;  // no shortest move is promised
  const bool hollow = solid.is_hollow();
  if (hollow) solid = exact_ring(solid.hull);
  const Rational reach = exact(circle.radius) + solid.radius + slack;
  // From a convex shape, the shortest move is what the signed distance lacks of the reach.
  const Rational gap = std::min(separation(centre, solid), signed_square(reach));
  if (roots_minus(squared_move, gap, reach + slack) > 0) return true;
  if (!hollow) return false;
  const Point2 low = solid.vertices[0].exact() + Vector2(reach, reach);
  const Point2 high = solid.vertices[2].exact() - Vector2(reach, reach);
  if (low.x() > high.x() || low.y() > high.y()) return false;
  const Point2& p = centre.vertices[0].exact();
  const Point2 inside(std::clamp(p.x(), low.x(), high.x()), std::clamp(p.y(), low.y(), high.y()));
  return roots_minus(squared_move, -CGAL::squared_distance(p, inside), slack) > 0;
}

bool is_unit(Point normal, const Allowance& allowed) {
  if (!is_finite(normal)) return false;
  const Rational error = 2 * exact(allowed.epsilon);
  const Rational square = vector(normal).squared_length();
  return signed_square(1 - error) <= square && square <= signed_square(1 + error);
}

/// Whether the normal turns inwards from a side of the outline that the circle touches.
bool leads_inwards(const ExactShape& circle, Point normal, const ExactShape& outline,
                   const Rational& slack) {
  return std::ranges::any_of(outline.edges, [&](const Edge& side) {
    const Vector2 inwards = side.vector().perpendicular(CGAL::COUNTERCLOCKWISE);
    return squared_distance(circle.vertices[0], side) <= signed_square(circle.radius + slack) &&
           4 * signed_square(inwards * vector(normal)) > inwards.squared_length();
  });
}

/// Whether a circle that touches a shape has all of it behind, as seen along the normal. That is
/// asked only of a convex shape or an outline.
bool leads_away(const ExactShape& circle, Point normal, const ExactShape& shape,
                const Rational& slack) {
  if (shape.hull.empty()) return true;
  const Rational ahead =
      project(circle.hull, vector(normal)).low - project(shape.hull, vector(normal)).high;
  if (ahead >= circle.radius + shape.radius - 2 * slack) return true;
  return shape.is_hollow() && clearance_in_box(circle, shape) >= -slack &&
         leads_inwards(circle, normal, shape, slack);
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
  const Rational slack = exact(allowed.slack);
  const Rational depth = exact(std::min(contact->depth, allowed.largest));
  if (is_too_long(depth * depth, circle, shape, slack)) return "there is a shorter way out";
  if (std::isinf(contact->depth)) return "";
  const ExactShape moved = translated(exact_shape(circle), depth * vector(contact->normal));
  if (!gap_is_between(moved, bounded_shape(shape), -slack, slack))
    return "the move does not end in a touch";
  return leads_away(moved, contact->normal, bounded_shape(shape), slack)
             ? ""
             : "the normal does not lead away";
}

Breach check_bump_back(const Circle& circle, const ShapeRef& shape,
                       const std::optional<Circle>& moved, const Allowance& allowed) {
  const Rational slack = exact(allowed.slack);
  const bool collided = within(circle, shape, 0);
  if (!moved) {
    const double furthest = std::max(std::abs(circle.center.x), std::abs(circle.center.y));
    const Rational room = exact(allowed.largest) - exact(furthest);
    // Where any way out will do, none is longer than both shapes are wide.
    const bool fits = bounded_shape(shape).hull.empty()
                          ? room > 3 * exact(magnitude(shape)) + 2 * (exact(circle.radius) + slack)
                          : is_too_long(room * room, circle, shape, slack);
    return collided && !fits ? "" : "no answer, though one fits";
  }
  if (!is_finite(moved->center)) return "the centre is not finite";
  if (moved->radius != circle.radius) return "the radius changed";
  if (!collided) return same(moved->center, circle.center) ? "" : "a clear circle moved";
  if (within(*moved, shape, 0)) return "it still collides";
  const Rational move = CGAL::squared_distance(exact(circle.center), exact(moved->center));
  return is_too_long(move, circle, shape, slack) ? "there is a shorter way out" : "";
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
  const Rational slack = exact(allowed.slack);
  const Point2 on_path =
      exact(circle.center) + exact(sweep.fraction) * (exact(to) - exact(circle.center));
  if (CGAL::squared_distance(on_path, exact(sweep.position)) > slack * slack)
    return "it left the path";
  if (!is_unit(sweep.normal, allowed)) return "the normal is not a finite unit vector";
  return leads_away(exact_shape(stopped), sweep.normal, bounded_shape(shape), slack)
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

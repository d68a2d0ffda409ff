// contact and bump_back against a ShapeRef. A convex shape, a ray and a line have a shortest way
// out. Any other is left to the search that a step begins with.
#include <nearhit/motion.hpp>
#include <nearhit/push.hpp>

#include "../collide/general.hpp"
#include "../convex/filter.hpp"
#include "../distance/separation.hpp"
#include "../numeric/mode.hpp"
#include "depenetration.hpp"

namespace nearhit::detail {
namespace {

bool is_within(const Circle& circle, const Edges& shape, double r) {
  return within(Edges(BasicShapeRef(circle)), shape, r);
}

bool is_clear(const Circle& circle, const Edges& shape) {
  return is_valid(circle) && !is_within(circle, shape, 0);
}

/// From the nearest edge. Inside the shape, the gap is negative and the normal leads out.
Separation from_edges(const Point& p, const Edges& shape) {
  Separation nearest = from_surface(p, shape[0]);
  for (std::size_t i = 1; i < shape.size(); ++i) {
    const Separation next = from_surface(p, shape[i]);
    if (next.gap < nearest.gap) nearest = next;
  }
  const bool inside = shape.filled() && locate_in(shape, p) < 0;
  return inside ? Separation{-1 * nearest.normal, -nearest.gap, nearest.corner} : nearest;
}

/// The gap is exact before it is rounded, however far away the shape's own points are.
Separation from_unbounded(Point p, const ShapeRef& shape) {
  const Edges edges(shape);
  const std::optional<Unbounded>& u = edges.unbounded();
  if (!u || (!u->is_line && dot_sign(u->way, {u->origin, p}) < 0))
    return from_surface(p, shape.fixed[0]);
  const Wide height = value_of(kCross, u->way, Segment{u->origin, p});
  const Vector<Wide> way = to_wide(u->way);
  return {(sign(height) < 0 ? -1 : 1) * to_point(left_of(normalized(way))),
          (abs(height) / length(way)).to_double(), false};
}

/// Bisects between the start and a clear place, until the clear end is within 3 ulps of touching.
template <class T>
Circle nearly_touching(const Circle& start, Circle clear, const Edges& shape) {
  Point blocked = start.center;
  while (!is_within(clear, shape, 3 * ulp<T>(largest(blocked, clear)))) {
    const Circle middle{rounded<T>(lerp(blocked, clear.center, 0.5)), start.radius};
    (is_clear(middle, shape) ? clear.center : blocked) = middle.center;
  }
  return clear;
}

/// For a circle that collides. Nothing if it finds no place short of the largest number.
template <class T>
std::optional<Circle> clear_place(const Circle& circle, const BasicShapeRef<T>& shape) {
  const Disc<T> disc(static_cast<T>(circle.radius));
  const ListedShapes only(std::span(&shape, 1));
  Neighbourhood near(disc, only);
  const std::optional<Point> place = any_clear_position(near, circle.center);
  if (!place) return std::nullopt;
  return nearly_touching<T>(circle, {*place, circle.radius}, Edges(shape));
}

template <class T>
Translation some_translation(const Circle& circle, const BasicShapeRef<T>& given) {
  const Edges shape(given);
  const Separation now = from_edges(circle.center, shape);
  const Vector<Wide> normal = to_wide(from_zero(now.normal));
  const auto place = clear_place(circle, given);
  if (!place) return {normal, Wide(1, 2000)};  // rounds to infinity
  // A short move between rounded places has lost its direction, so keep the edge's if that will do.
  const Vector<Wide> move = to_wide(Segment{circle.center, place->center});
  const Wide depth(std::clamp(circle.radius - now.gap, 0.0, std::numeric_limits<double>::max()));
  const Wide slack(6 * ulp<T>(std::max(largest(circle), largest_number(shape))));
  if (length(move - depth * normal) < slack) return {normal, depth};
  return {normalized(move), length(move)};
}

/// Tries ever wider margins until the exact test agrees.
template <class T>
std::optional<BasicCircle<T>> bump_from_unbounded(const Circle& circle, const ShapeRef& shape) {
  const Separation now = from_unbounded(circle.center, shape);
  Circle moved = circle;
  for (double margin = ulp<T>(largest(circle)); collides(moved, shape); margin *= 2)
    moved.center = rounded<T>(circle.center + (circle.radius - now.gap + margin) * now.normal);
  if (!is_valid(moved)) return std::nullopt;
  return {{narrow<T>(moved.center), static_cast<T>(circle.radius)}};
}

}  // namespace

template <class T>
std::optional<BasicContact<T>> general_contact(const BasicCircle<T>& circle,
                                               const BasicShapeRef<T>& shape) noexcept {
  if (is_simple(shape.kind))
    return visit_simple(shape, [&](const auto& simple) { return tuned_contact(circle, simple); });
  if (!in_default_mode()) return again_in_default_mode(general_contact<T>, circle, shape);
  if (!collides(circle, shape)) return std::nullopt;
  const Circle start = widened(circle);
  if (!is_bounded(shape.kind)) {
    const Separation now = from_unbounded(start.center, widened(shape));
    return {{narrow<T>(now.normal), static_cast<T>(std::max(circle.radius - now.gap, 0.0))}};
  }
  if (const auto quick = filtered_push<T>(circle, shape))
    return {{narrow<T>(quick->normal), static_cast<T>(quick->depth)}};
  const Edges edges(shape);
  const auto convex = as_convex(edges);
  const Translation way =
      convex ? minimum_translation(*as_convex(Edges(BasicShapeRef(start))), *convex)
             : some_translation(start, shape);
  return {{narrow<T>(to_point(way.normal)), static_cast<T>(way.depth.to_double())}};
}

template <class T>
std::optional<BasicCircle<T>> general_bump_back(const BasicCircle<T>& circle,
                                                const BasicShapeRef<T>& shape) noexcept {
  if (is_simple(shape.kind))
    return visit_simple(shape, [&](const auto& simple) { return tuned_bump_back(circle, simple); });
  if (!in_default_mode()) return again_in_default_mode(general_bump_back<T>, circle, shape);
  if (!is_valid(circle) || !is_valid(shape)) return std::nullopt;
  if (!collides(circle, shape)) return circle;
  if (!is_bounded(shape.kind)) return bump_from_unbounded<T>(widened(circle), widened(shape));
  const BasicPush<T> pushed = find_push(BasicShapeRef(circle), shape, true);
  if (pushed.status == HitStatus::out_of_range) return std::nullopt;
  if (pushed.status == HitStatus::hit) {
    return {{{circle.center.x + pushed.move.x, circle.center.y + pushed.move.y}, circle.radius}};
  }
  const auto place = clear_place(widened(circle), shape);
  if (!place) return std::nullopt;
  return {{narrow<T>(place->center), circle.radius}};
}

NEARHIT_INSTANTIATE(general_contact);
NEARHIT_INSTANTIATE(general_bump_back);

}  // namespace nearhit::detail

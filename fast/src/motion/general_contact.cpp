// contact and bump_back against a ShapeRef. A convex shape, a ray and a line have a shortest way
// out. For any other, each place is a guess, which the exact tests then confirm.
#include <nearhit/motion.hpp>
#include <nearhit/push.hpp>

#include "../collide/general.hpp"
#include "../distance/separation.hpp"
#include "../distance/translation.hpp"
#include "../numeric/mode.hpp"
#include "unbounded.hpp"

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

/// Pushes the circle off its nearest edge, again and again. A push that would undo the one before
/// goes along that edge instead, or a wedge would take a round for each of its reflections.
template <class T>
std::optional<Circle> push_in_turn(Circle circle, const Edges& shape) {
  Point last{};
  for (int round = 0; round < 12 && is_valid(circle); ++round) {
    const Separation now = from_edges(circle.center, shape);
    const double depth = circle.radius - now.gap;
    const double push = depth + ulp<T>(std::max(largest(circle), depth)) * (2 << round);
    const Point way = dot(now.normal, last) < 0 ? left_of(last) : now.normal;
    circle.center = rounded<T>(circle.center + (push / dot(way, now.normal)) * way);
    if (is_clear(circle, shape)) return circle;
    last = now.normal;
  }
  return std::nullopt;
}

/// The first clear place on ever larger rings around the centre, of 32 places each.
template <class T>
std::optional<Circle> search_around(const Circle& circle, const Edges& shape, Point normal,
                                    double least, double limit) {
  const double stride = std::max({ulp<T>(largest(circle)), circle.radius / 8, least / 8});
  for (double length = std::max(least, stride); length < limit;
       length += std::max(stride, length / 8)) {
    for (const double slope : {0.0, 0.25, -0.25, 0.5, -0.5, 0.75, -0.75, 1.0}) {
      Point way = polar(normal + slope * left_of(normal)).unit;
      for (int quarter = 0; quarter < 4; ++quarter, way = left_of(way)) {
        const Circle place{rounded<T>(circle.center + length * way), circle.radius};
        if (is_clear(place, shape)) return place;
      }
    }
  }
  return std::nullopt;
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
std::optional<Circle> clear_place(const Circle& circle, const Edges& shape) {
  const Separation now = from_edges(circle.center, shape);
  const double depth = circle.radius - now.gap;
  std::optional<Circle> place = push_in_turn<T>(circle, shape);
  const double length = place ? nearhit::distance(circle.center, place->center)
                              : std::numeric_limits<double>::infinity();
  // The pushes can slide a long way out of a notch, when there is a way out nearby.
  if (!place || length > std::max(circle.radius, 1.25 * depth)) {
    if (const auto nearer = search_around<T>(circle, shape, now.normal, depth, length))
      place = nearer;
  }
  if (!place) return std::nullopt;
  return nearly_touching<T>(circle, *place, shape);
}

template <class T>
Translation some_translation(const Circle& circle, const Edges& shape) {
  const Separation now = from_edges(circle.center, shape);
  const Vector<Wide> normal = to_wide(from_zero(now.normal));
  const auto place = clear_place<T>(circle, shape);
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
  const Edges edges(shape);
  const auto convex = as_convex(edges);
  const Translation way =
      convex ? minimum_translation(*as_convex(Edges(BasicShapeRef(start))), *convex)
             : some_translation<T>(start, edges);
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
  const auto place = clear_place<T>(widened(circle), Edges(shape));
  if (!place) return std::nullopt;
  return {{narrow<T>(place->center), circle.radius}};
}

template std::optional<Contact> general_contact(const Circle&, const ShapeRef&) noexcept;
template std::optional<Contactf> general_contact(const Circlef&, const ShapeReff&) noexcept;
template std::optional<Circle> general_bump_back(const Circle&, const ShapeRef&) noexcept;
template std::optional<Circlef> general_bump_back(const Circlef&, const ShapeReff&) noexcept;

}  // namespace nearhit::detail

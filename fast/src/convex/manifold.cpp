// The separation and the manifold both start from the shortest push.
#include <nearhit/manifold.hpp>
#include <nearhit/separation.hpp>

#include "../collide/general.hpp"
#include "../distance/witness.hpp"
#include "../numeric/mode.hpp"
#include "filter.hpp"
#include "hull.hpp"

namespace nearhit::detail {
namespace {

struct Penetration {
  HitStatus status;
  Point normal{};
  Wide depth{};
};

template <class T>
Penetration penetration(const BasicShapeRef<T>& a, const BasicShapeRef<T>& b) {
  if (!may_be_convex(a.kind) || !may_be_convex(b.kind) || !is_valid(a) || !is_valid(b))
    return {HitStatus::invalid};
  if (const auto quick = filtered_push(a, b))
    return {quick->depth < 0 ? HitStatus::miss : HitStatus::hit, quick->normal, Wide(quick->depth)};
  const Edges first(a);
  const Edges second(b);
  const auto moving = as_convex(first);
  const auto still = as_convex(second);
  if (!moving || !still) return {HitStatus::not_convex};
  if (!within(first, second, 0)) return {HitStatus::miss};
  const Translation way = minimum_translation(*moving, *still);
  return {HitStatus::hit, to_point(way.normal), way.depth};
}

/// Only zero may round to zero.
template <class T>
T narrow_depth(Wide depth) {
  const T least = sign(depth) > 0 ? std::numeric_limits<T>::denorm_min() : 0;
  return std::max(least, static_cast<T>(depth.to_double()));
}

/// A shape's core, scaled so that no sum overflows or underflows, and the side that it turns to the
/// other shape.
struct Facing {
  /// Vertices that are within `slack` of the supporting line count as on it.
  template <class T>
  Facing(const BasicShapeRef<T>& shape, double scale, Point towards, double slack)
      : outward(towards), radius(scale * shape.radius) {
    Hull hull;
    set_hull(hull, shape);
    const std::size_t count = std::max<std::size_t>(hull.edges(), 1);
    std::size_t top = 0;
    for (std::size_t i = 0; i < count; ++i) {
      points.push_back(scale * hull.vertices[i].at);
      if (dot(outward, points[i] - points[top]) > 0) top = i;
    }
    side.a = side.b = tip = points[top];
    for (const Point p : points) {
      if (drop(p) > slack) continue;
      if (cross(outward, p - side.a) < 0) side.a = p;
      if (cross(outward, p - side.b) > 0) side.b = p;
    }
    is_flat = cross(outward, side.b - side.a) > slack;
    if (is_flat) return;
    // Of the two edges at the tip, the one that falls away more gently.
    const std::size_t before = (top + count - 1) % count;
    const bool onward = dot(outward, hull.vertices[top].along + hull.vertices[before].along) > 0;
    side = {tip, points[onward ? (top + 1) % count : before]};
  }

  /// How far p is behind the supporting line.
  [[nodiscard]] double drop(Point p) const { return dot(outward, tip - p); }
  [[nodiscard]] ShapeRef core() const {
    return {Kind::polygon, {}, 0, {points.begin(), points.end()}};
  }

  SmallVector<Point, Hull::kMostInline> points;
  Point outward, tip;
  double radius;
  Segment side;
  bool is_flat;  // whether all of the side is on the supporting line
};

/// The part of the incident side that is across from a flat one, with its deeper end first. Nothing
/// unless that end is as deep as any point.
std::optional<Segment> across_from(const Facing& flat, const Facing& incident, double slack) {
  Segment part = incident.side;
  for (const auto& [end, sense] : {std::pair{flat.side.a, 1.0}, {flat.side.b, -1.0}}) {
    const double at_a = sense * cross(flat.outward, part.a - end);
    const double at_b = sense * cross(flat.outward, part.b - end);
    if (at_a < 0 && at_b < 0) return std::nullopt;
    if (at_a < 0) part.a = lerp(part.a, part.b, at_a / (at_a - at_b));
    if (at_b < 0) part.b = lerp(part.b, part.a, at_b / (at_b - at_a));
  }
  if (incident.drop(part.b) < incident.drop(part.a)) std::swap(part.a, part.b);
  if (incident.drop(part.a) > slack) return std::nullopt;
  return part;
}

/// On the second core, where the first touches it after that move. A point that is near both is
/// near both supporting lines, whichever features made the normal.
Point touching_point(const Facing& a, Point move, const Facing& b) {
  const Segment nearest = witness_points(Edges(a.core(), move), Edges(b.core()));
  return 0.5 * (nearest.a + nearest.b);
}

}  // namespace

template <class T>
T find_separation(const BasicShapeRef<T>& a, const BasicShapeRef<T>& b) noexcept {
  if (!in_default_mode()) return again_in_default_mode(find_separation<T>, a, b);
  if (a.kind == Kind::polygon && b.kind == Kind::point) return find_separation(b, a);
  if (a.kind == Kind::point && b.kind == Kind::polygon) {
    const int side = locate_in_polygon(b, in_doubles(a.fixed[0]));
    if (side >= 0) return side == 0 ? 0 : distance(a, b);
    return -narrow_depth<T>(Wide(greater(gap_between(Edges(a), Edges(b)), 0x1p-1074)));
  }
  const Penetration found = penetration(a, b);
  if (found.status == HitStatus::miss) return distance(a, b);
  if (found.status != HitStatus::hit) return std::numeric_limits<T>::quiet_NaN();
  return 0 - narrow_depth<T>(found.depth);
}

template <class T>
BasicManifold<T> find_manifold(const BasicShapeRef<T>& a, const BasicShapeRef<T>& b) noexcept {
  if (!in_default_mode()) return again_in_default_mode(find_manifold<T>, a, b);
  const auto [status, normal, deepest] = penetration(a, b);
  if (status != HitStatus::hit) return {status, {}, 0, {}};
  const double most = std::max(largest_number(Edges(a)), largest_number(Edges(b)));
  const double unit = binade(most);
  // Rounding tilts a flat side by about 2 ulps of a double.
  const double slack = (sizeof(T) == 8 ? 4 : 2) * binade(most / unit) * ulp<T>(1);
  const double depth = (deepest / Wide(unit)).to_double();
  const Facing first(a, 1 / unit, -1 * normal, slack);
  const Facing second(b, 1 / unit, normal, slack);

  BasicManifold<T> result{HitStatus::hit, narrow<T>(normal + Point{0, 0}), 0, {}};
  const auto add = [&](const Facing& shape, Point on_core, double own_depth, T reported) {
    const Point middle = on_core + (shape.radius - own_depth / 2) * shape.outward;
    // Rounding alone must not take a point out of range.
    const auto unscaled = [&](double x) {
      constexpr double kMost = std::numeric_limits<T>::max();
      return (std::abs(x) - slack) * unit < kMost ? std::clamp(x * unit, -kMost, kMost) : x * unit;
    };
    const BasicPoint<T> point = narrow<T>({unscaled(middle.x), unscaled(middle.y)});
    if (!is_valid(point) || !is_finite(reported)) result.status = HitStatus::out_of_range;
    result.points[result.count++] = {point, reported};
  };

  const Facing& flat = second.is_flat ? second : first;
  const Facing& incident = second.is_flat ? first : second;
  const T reported = narrow_depth<T>(deepest);
  if (const auto part = flat.is_flat ? across_from(flat, incident, slack) : std::nullopt) {
    add(incident, part->a, depth, reported);
    const double other = depth - greater(incident.drop(part->b), 0);
    if (other >= -slack && std::abs(cross(normal, part->b - part->a)) > slack)
      add(incident, part->b, other, std::min(static_cast<T>(greater(other, 0) * unit), reported));
  } else {
    const Point move = (depth - first.radius - second.radius) * normal;
    add(second, touching_point(first, move, second), depth, reported);
  }
  return result.status == HitStatus::hit ? result : BasicManifold<T>{result.status, {}, 0, {}};
}

NEARHIT_INSTANTIATE(find_separation);
NEARHIT_INSTANTIATE(find_manifold);

}  // namespace nearhit::detail

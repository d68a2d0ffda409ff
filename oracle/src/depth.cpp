#include "depth.hpp"

namespace nearhit::oracle {
namespace {

/// A side of one hull, as a way for the other to leave it.
struct HullSide {
  const Vertex *from, *to;
  const std::vector<Vertex>* other;
  double lower_bound;  // of the squared depth
};

/// Adds the sides that may be the shallowest, and lowers the upper bound of the squared depth.
void add_sides(const std::vector<Vertex>& hull, const std::vector<Vertex>& other,
               std::vector<HullSide>& sides, double& limit) {
  if (hull.size() == 1) return;
  const RoundUpward upward;
  for (std::size_t i = 0; i < hull.size(); ++i) {
    const Vertex& p = hull[i];
    const Vertex& q = hull[(i + 1) % hull.size()];
    Interval area = 0;
    for (const Vertex& v : other) area = CGAL::max(area, cross_bounds(p, q, p, v));
    const Interval bounds = square(area) / (square(q.x() - p.x()) + square(q.y() - p.y()));
    sides.push_back({&p, &q, &other, bounds.inf()});
    limit = std::min(limit, bounds.sup());
  }
}

}  // namespace

/// It is along the normal of a side.
Penetration penetration(const ExactShape& a, const ExactShape& b) {
  std::vector<HullSide> sides;
  double limit = HUGE_VAL;
  add_sides(b.hull, a.hull, sides, limit);
  add_sides(a.hull, b.hull, sides, limit);
  std::optional<Penetration> least;
  for (const HullSide& side : sides) {
    if (side.lower_bound > limit) continue;
    const Vertex* deepest = side.other->data();
    for (const Vertex& v : *side.other) {
      if (cross_sign(*side.from, *side.to, *deepest, v) > 0) deepest = &v;
    }
    const Vector2 along = side.to->exact() - side.from->exact();
    const Rational area = CGAL::determinant(along, deepest->exact() - side.from->exact());
    Rational square = area * area / along.squared_length();
    if (least && square >= least->squared_depth) continue;
    const auto outward = side.other == &a.hull ? CGAL::CLOCKWISE : CGAL::COUNTERCLOCKWISE;
    least = {std::move(square), along.perpendicular(outward)};
  }
  return least ? *std::move(least) : Penetration{0, {1, 0}};
}

Rational squared_depth(const ExactShape& a, const ExactShape& b,
                       const std::optional<Rational>& enough) {
  if (!has_exact_depth(a, b)) return squared_depth_bound(a, b, enough);
  Rational least = penetration(a, b).squared_depth;
  // A shape can also leave an outline by shrinking into it.
  if (a.is_hollow()) least = std::min<Rational>(least, -signed_square(clearance_in_box(b, a)));
  if (b.is_hollow()) least = std::min<Rational>(least, -signed_square(clearance_in_box(a, b)));
  return least;
}

Rational separation(const ExactShape& a, const ExactShape& b) {
  if (cores_meet(a, b)) return -squared_depth(a, b);
  return nearest_features(a, b).squared_distance;
}

Projection project(std::span<const Vertex> hull, const Vector2& axis) {
  std::vector<Rational> along;
  along.reserve(hull.size());
  for (const Vertex& p : hull) {
    along.emplace_back(p.exact().x() * axis.x() + p.exact().y() * axis.y());
  }
  const auto [low, high] = std::minmax_element(along.begin(), along.end());
  return {*low, *high};
}

Rational clearance_in_box(const ExactShape& inner, const ExactShape& box) {
  const auto extremes = [&](int (*compare)(const Vertex&, const Vertex&)) {
    return std::minmax_element(inner.hull.begin(), inner.hull.end(),
                               [&](const Vertex& p, const Vertex& q) { return compare(p, q) < 0; });
  };
  const auto [left, right] = extremes(compare_x);
  const auto [bottom, top] = extremes(compare_y);
  const Point2& low = box.vertices[0].exact();
  const Point2& high = box.vertices[2].exact();
  return std::min<Rational>({left->exact().x() - low.x(), high.x() - right->exact().x(),
                             bottom->exact().y() - low.y(), high.y() - top->exact().y()});
}

}  // namespace nearhit::oracle

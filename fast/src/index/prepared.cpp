#include "prepared.hpp"

#include <nearhit/collides.hpp>

#include "../collide/general.hpp"

namespace nearhit::detail {
namespace {

bool small_within(const Prepared& a, const Prepared& b, double r) {
  if (b.kind == Kind::circle && (a.kind == Kind::circle || a.kind == Kind::box)) {
    const Circle circle{as_point(b.bounds.low), b.radius};
    return a.kind == Kind::box ? tuned_within(circle, as_box(a.bounds), r)
                               : tuned_within(Circle{as_point(a.bounds.low), a.radius}, circle, r);
  }
  if (is_capsule(b.kind)) {
    if (is_capsule(a.kind)) return tuned_within(as_capsule(a), as_capsule(b), r);
    if (a.kind == Kind::box) return tuned_within(as_box(a.bounds), as_capsule(b), r);
  } else if (b.kind == Kind::box) {
    if (is_capsule(a.kind)) return small_within(b, a, r);
    if (a.kind == Kind::box) return tuned_within(as_box(a.bounds), as_box(b.bounds), r);
  }
  return general_within(view_of(a), view_of(b), r);
}

/// Two trees, which are descended together.
struct TreePair {
  const EdgeTree &a, &b;
  FurtherThan too_far;
  double r;

  [[nodiscard]] bool leaves_within(EdgeTree::Subtree in_a, EdgeTree::Subtree in_b) const {
    std::array<Segment, EdgeTree::kFanOut> near;
    std::size_t count = 0;
    b.any_in_leaf(in_b.index, [&](std::uint32_t, const Segment& t) {
      near[count] = t;
      count += too_far(bounds_of(t), a.bounds(in_a)) ? 0 : 1;
      return false;
    });
    return count > 0 && a.any_in_leaf(in_a.index, [&](std::uint32_t, const Segment& s) {
      return std::any_of(near.begin(), near.begin() + count, [&](const Segment& t) {
        return !too_far(bounds_of(s), bounds_of(t)) && tuned_within(s, t, r);
      });
    });
  }

  [[nodiscard]] bool within(EdgeTree::Subtree in_a, EdgeTree::Subtree in_b) const {
    if (in_a.level == 0 && in_b.level == 0) return leaves_within(in_a, in_b);
    const bool split_a = in_b.level == 0 || (in_a.level > 0 && half_perimeter(a.bounds(in_a)) >
                                                                   half_perimeter(b.bounds(in_b)));
    const Bounds other = split_a ? b.bounds(in_b) : a.bounds(in_a);
    unsigned near = (split_a ? a : b).children_where(split_a ? in_a : in_b, [&](const Bounds& box) {
      return !too_far(box, other);
    });
    for (; near != 0; near &= near - 1) {
      const int k = std::countr_zero(near);
      if (split_a ? within(EdgeTree::child(in_a, k), in_b) : within(in_a, EdgeTree::child(in_b, k)))
        return true;
    }
    return false;
  }
};

/// A ring that meets no edge of `outer` is inside it or outside it as a whole.
bool holds_a_ring(const Prepared& outer, const Prepared& inner) {
  if (outer.kind != Kind::polygon) return false;
  if (holds(outer, inner.points[0])) return true;
  return inner.ring_ends.size() > 1 &&
         std::any_of(inner.ring_ends.begin(), inner.ring_ends.end() - 1,
                     [&](std::uint32_t begin) { return holds(outer, inner.points[begin]); });
}

/// Containment comes first, since the grid makes it the quicker test.
bool large_within(const Prepared& a, const Prepared& b, double r) {
  // Rounding the sums cannot take them past a vertex.
  const Double2 reach((b.radius + r) * (1 + 0x1p-50));
  if (is_bounded(b.kind) &&
      a.tree->grid().is_outside({b.bounds.low - reach, b.bounds.high + reach}))
    return false;
  if (holds_a_ring(a, b)) return true;
  if (b.tree != nullptr) {
    return holds_a_ring(b, a) ||
           TreePair{*a.tree, *b.tree, FurtherThan(r), r}.within(a.tree->root(), b.tree->root());
  }
  if (a.kind == Kind::polygon && b.kind == Kind::point && r == 0) return false;
  return any_edge_near(*a.tree, b, r, [&](std::uint32_t, const Segment& s) {
    const std::array ends{s.a, s.b};
    return small_within({bounds_of(s), ends, {}, nullptr, 0, Kind::segment}, b, r);
  });
}

}  // namespace

Prepared prepare(Kind kind, const EdgeTree& tree) {
  return {tree.bounds(tree.root()), tree.points(), tree.ring_ends(), &tree, 0, kind};
}

template <class T>
PreparedQuery::PreparedQuery(const BasicShapeRef<T>& shape) {
  const auto points = shape.points();
  if (points.size() > kMostSmall) {
    require_point_count(points.size());
    tree_ = std::make_unique<EdgeTree>(shape, 0);
    shape_ = prepare(shape.kind, *tree_);
    return;
  }
  if constexpr (std::same_as<T, double>) {
    shape_ = prepare(shape.kind, points, shape.ring_ends, shape.radius);
  } else {
    for (std::size_t i = 0; i < points.size(); ++i) points_[i] = {points[i].x, points[i].y};
    shape_ = prepare(shape.kind, {points_.data(), points.size()}, shape.ring_ends, shape.radius);
  }
}
template PreparedQuery::PreparedQuery(const ShapeRef&);
template PreparedQuery::PreparedQuery(const ShapeReff&);

bool within(const Prepared& a, const Prepared& b, double r) {
  if (is_bounded(a.kind) && is_bounded(b.kind) &&
      FurtherThan(a.radius + b.radius + r)(a.bounds, b.bounds)) {
    return false;
  }
  if (a.tree != nullptr) return large_within(a, b, r);
  return b.tree != nullptr ? large_within(b, a, r) : small_within(a, b, r);
}

bool holds(const Prepared& polygon, Point p) {
  if (apart(polygon.bounds, bounds_of(p))) return false;
  if (polygon.tree != nullptr) return polygon.tree->locate(p) <= 0;
  return locate_in(Edges(view_of(polygon)), p) <= 0;
}

bool passes_by(const Prepared& shape, const Bounds& box, double r) {
  if (is_bounded(shape.kind) &&
      (shape.kind == Kind::box || !(4 * half_perimeter(box) < half_perimeter(shape.bounds)))) {
    return false;
  }
  const Box corners = as_box(box);
  const std::array points{corners.min, corners.max};
  return !within(shape, {box, points, {}, nullptr, 0, Kind::box}, r);
}

}  // namespace nearhit::detail

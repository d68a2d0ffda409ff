// Two convex sets are apart if some axis parts them. Each axis is tried in intervals, and then in
// CGAL's exact binary fractions.
#include "truth.hpp"

#include <CGAL/Interval_nt.h>
#include <CGAL/Mpzf.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace nearhit::bodies {
namespace {

using Interval = CGAL::Interval_nt<false>;
using Upward = CGAL::Protect_FPU_rounding<true>;  // which the intervals need

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr Box kEverywhere{{-kInfinity, -kInfinity}, {kInfinity, kInfinity}};

/// `test` takes a zero of the type that it is to work in.
bool decide(const auto& test) {
  const CGAL::Uncertain<bool> guess = test(Interval(0));
  return guess.is_certain() ? guess.make_certain() : CGAL::make_certain(test(CGAL::Mpzf(0)));
}

template <class N>
struct Vector {
  Vector(Point head, Point tail) : x(N(head.x) - N(tail.x)), y(N(head.y) - N(tail.y)) {}
  [[nodiscard]] N dot(const Vector& v) const { return x * v.x + y * v.y; }
  [[nodiscard]] N dot(Point p) const { return x * N(p.x) + y * N(p.y); }
  N x, y;
};

/// All that the core of a body covers on a leg, against one edge.
struct Meeting {
  const Figure& body;
  Point from, to;
  const Figure& obstacle;
  const Edge& edge;
  double slack;

  /// How far the edge's given points lie ahead of the body along d, and how far behind it.
  template <class N>
  [[nodiscard]] std::pair<N, N> gaps(const Vector<N>& d) const {
    N low = d.dot(body.edges[0].start);
    N high = low;
    for (const Edge& side : std::span(body.edges).subspan(1)) {
      const N height = d.dot(side.start);
      low = CGAL::min(low, height);
      high = CGAL::max(high, height);
    }
    const N travel = d.dot(Vector<N>(to, from));
    const N a = d.dot(Vector<N>(edge.start, from));
    const N b = edge.kind == ShapeKind::segment ? d.dot(Vector<N>(edge.way.b, from)) : a;
    return {CGAL::min(a, b) - high - CGAL::max(travel, N(0)),
            low + CGAL::min(travel, N(0)) - CGAL::max(a, b)};
  }

  [[nodiscard]] bool is_round() const {
    return body.radius > 0 || obstacle.radius > 0 || slack > 0;
  }

  /// `level` says that d is square to the edge, which intervals could not tell.
  template <class N>
  [[nodiscard]] CGAL::Uncertain<bool> is_parted_by(const Vector<N>& d, bool level) const {
    const N zero(0);
    const auto is_wide = [&](const N& gap) -> CGAL::Uncertain<bool> {
      const CGAL::Uncertain<bool> open = is_round() ? gap > zero : gap >= zero;
      if (!is_round() || !CGAL::possibly(open)) return open;
      const N reach = N(body.radius) + N(obstacle.radius) + N(slack);
      return open & (gap * gap >= reach * reach * d.dot(d));
    };
    const auto [ahead, behind] = gaps(d);
    if (level || edge.kind == ShapeKind::segment) return is_wide(CGAL::max(ahead, behind));
    if (edge.kind == ShapeKind::line) return false;
    const N along = d.dot(Vector<N>(edge.way.b, edge.way.a));
    return (is_wide(ahead) & (along >= zero)) | (is_wide(behind) & (along <= zero));
  }

  [[nodiscard]] bool is_parted_across(const Segment& way, bool level = false) const {
    return !same(way.a, way.b) && decide([&]<class N>(const N&) {
      return is_parted_by(Vector<N>({way.a.y, way.b.x}, {way.b.y, way.a.x}), level);
    });
  }

  [[nodiscard]] bool is_parted_between(Point vertex, Point position, Point end) const {
    return decide([&]<class N>(const N&) {
      Vector<N> d(end, position);
      d.x -= N(vertex.x);
      d.y -= N(vertex.y);
      return is_parted_by(d, false);
    });
  }

  /// Whether they are nearer than the radii and the slack, or with none, the edge is in the body.
  [[nodiscard]] bool happens() const {
    const Upward upward;
    if (is_parted_across(edge.way, true) || is_parted_across({from, to})) return false;
    for (const Edge& side : body.edges) {
      if (is_parted_across(side.way)) return false;
    }
    if (!is_round()) return true;
    const auto is_parted_from = [&](Point end) {
      return std::ranges::any_of(body.edges, [&](const Edge& side) {
        return is_parted_between(side.start, from, end) ||
               (!same(from, to) && is_parted_between(side.start, to, end));
      });
    };
    return !is_parted_from(edge.start) &&
           !(edge.kind == ShapeKind::segment && is_parted_from(edge.way.b));
  }
};

Box grown(const Box& box, double by) {
  const auto past = [](double x, double y, double way) { return std::nextafter(x + y, way); };
  if (by == 0) return box;
  return {{past(box.min.x, -by, -kInfinity), past(box.min.y, -by, -kInfinity)},
          {past(box.max.x, by, kInfinity), past(box.max.y, by, kInfinity)}};
}

/// Rounding keeps order, so each sum stays on its side of any other box's bound.
Box swept(const Box& box, Point from, Point to) {
  const auto [low, high] = Box::from_corners(from, to);
  return {{box.min.x + low.x, box.min.y + low.y}, {box.max.x + high.x, box.max.y + high.y}};
}

bool meet(const Box& a, const Box& b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

/// Of the mean of the body's vertices. That is inside it, so on no edge that stays out of it.
bool encloses(const Figure& obstacle, const Figure& body, Point at) {
  const Upward upward;
  const auto crosses = [&](const Edge& edge) {
    return decide([&]<class N>(const N& zero) -> CGAL::Uncertain<bool> {
      const auto from_mean = [&](Point p) {
        const Vector<N> local(p, at);
        Vector<N> sum({}, {});
        for (const Edge& side : body.edges) {
          sum.x += local.x - N(side.start.x);
          sum.y += local.y - N(side.start.y);
        }
        return sum;
      };
      const Vector<N> a = from_mean(edge.way.a);
      const Vector<N> b = from_mean(edge.way.b);
      const N turn = a.x * b.y - a.y * b.x;
      const CGAL::Uncertain<bool> a_above = a.y > zero;
      const CGAL::Uncertain<bool> b_above = b.y > zero;
      return ((turn > zero) & b_above & !a_above) | ((turn < zero) & a_above & !b_above);
    });
  };
  return std::ranges::count_if(obstacle.edges, crosses) % 2 == 1;
}

}  // namespace

Figure::Figure(const ShapeRef& shape)
    : radius(shape.radius),
      filled(has_inside(shape.kind) && !shape_info(shape.kind).round),
      bounds(kEverywhere),
      largest(radius) {
  for (const Point p : shape.positions())
    largest = std::max({largest, std::abs(p.x), std::abs(p.y)});
  std::vector<Point> points(shape.points().begin(), shape.points().end());
  if (!is_bounded(shape.kind)) {
    const Segment way{shape.kind == ShapeKind::ray ? Point{} : points[0], points[1]};
    if (!same(way.a, way.b)) {
      edges.push_back({shape.kind, points[0], way, kEverywhere});
      return;
    }
    points.pop_back();
  }
  if (shape.kind == ShapeKind::box || shape.kind == ShapeKind::outline)
    points = {points[0], {points[1].x, points[0].y}, points[1], {points[0].x, points[1].y}};

  const bool is_open = shape.kind == ShapeKind::polyline && points.size() > 1;
  const auto& ends = shape.ring_ends;
  for (std::size_t i = 0, first = 0; i + (is_open ? 1 : 0) < points.size(); ++i) {
    const bool closes = i + 1 == points.size() || std::ranges::binary_search(ends, i + 1);
    const Segment way{points[i], points[closes ? std::exchange(first, i + 1) : i + 1]};
    edges.push_back(
        {ShapeKind::segment, way.a, way, grown(Box::from_corners(way.a, way.b), radius)});
  }
  const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
  const auto [bottom, top] = std::ranges::minmax(points, {}, &Point::y);
  bounds = grown({{left.x, bottom.y}, {right.x, top.y}}, radius);
}

bool overlaps(const Figure& body, Point at, const Figure& obstacle) {
  if (!meet(swept(body.bounds, at, at), obstacle.bounds)) return false;
  return runs_into(body, at, at, obstacle) || (obstacle.filled && encloses(obstacle, body, at));
}

bool runs_into(const Figure& body, Point from, Point to, const Figure& obstacle) {
  const Box reach = swept(body.bounds, from, to);
  return meet(reach, obstacle.bounds) && std::ranges::any_of(obstacle.edges, [&](const Edge& edge) {
           return meet(reach, edge.bounds) && Meeting{body, from, to, obstacle, edge, 0}.happens();
         });
}

std::vector<Edge> edges_near(const Figure& body, Point at, const Figure& obstacle, double slack) {
  const Box reach = swept(grown(body.bounds, slack), at, at);
  std::vector<Edge> near;
  std::ranges::copy_if(obstacle.edges, std::back_inserter(near), [&](const Edge& edge) {
    return meet(reach, edge.bounds) && Meeting{body, at, at, obstacle, edge, slack}.happens();
  });
  return near;
}

bool is_behind(const Figure& body, Point at, const Figure& obstacle, const Edge& edge, Point normal,
               double slack) {
  const Upward upward;
  return decide([&]<class N>(const N&) {
    const N gap = Meeting{body, at, at, obstacle, edge, 0}.gaps(Vector<N>(normal, {})).second;
    return gap + N(slack) >= N(body.radius) + N(obstacle.radius);
  });
}

}  // namespace nearhit::bodies

#include "oracle/rings.hpp"

#include "gap.hpp"

namespace nearhit::oracle {
namespace {

using Ring = std::span<const Vertex>;

int area_sign(Ring ring) {
  {
    const RoundUpward upward;
    Interval area = 0;
    for (std::size_t i = 2; i < ring.size(); ++i) {
      area += cross_bounds(ring[0], ring[i - 1], ring[0], ring[i]);
    }
    if (const auto sign = CGAL::sign(area); is_certain(sign)) return get_certain(sign);
  }
  Rational area = 0;
  for (std::size_t i = 2; i < ring.size(); ++i) {
    area += CGAL::area(ring[0].exact(), ring[i - 1].exact(), ring[i].exact());
  }
  return area.sign();
}

bool has_collinear_vertex(Ring run, bool closed) {
  const std::size_t n = run.size();
  if (n < 3) return false;
  for (std::size_t i = 0; i < (closed ? n : n - 2); ++i) {
    if (orientation(run[i], run[(i + 1) % n], run[(i + 2) % n]) == 0) return true;
  }
  return false;
}

bool is_right_angle(const Vertex& p, const Vertex& corner, const Vertex& q) {
  {
    const RoundUpward upward;
    const auto sign = CGAL::sign((p.x() - corner.x()) * (q.x() - corner.x()) +
                                 (p.y() - corner.y()) * (q.y() - corner.y()));
    if (is_certain(sign)) return get_certain(sign) == CGAL::ZERO;
  }
  return CGAL::angle(p.exact(), corner.exact(), q.exact()) == CGAL::RIGHT;
}

/// Of one ring. A spike that doubles back also meets an edge that is not its neighbour.
bool is_simple_ring(const ExactShape& ring) {
  if (!ring.hull.empty()) return true;
  const std::vector<Edge>& edges = ring.edges;
  for (std::size_t i = 2; i < edges.size(); ++i) {
    for (std::size_t j = i + 1 == edges.size() ? 1 : 0; j + 1 < i; ++j) {
      if (edges_meet(edges[i], edges[j])) return false;
    }
  }
  return true;
}

PolygonClass class_of_ring(const ExactShape& ring) {
  const std::vector<Vertex>& h = ring.hull;
  if (h.empty()) return is_simple_ring(ring) ? PolygonClass::simple : PolygonClass::any;
  if (h.size() <= 2) {
    return count_reversals(ring.vertices) <= 2 ? PolygonClass::rectangle : PolygonClass::simple;
  }
  const bool right = h.size() == 4 && is_right_angle(h[0], h[1], h[2]) &&
                     is_right_angle(h[1], h[2], h[3]) && is_right_angle(h[2], h[3], h[0]);
  return right ? PolygonClass::rectangle : PolygonClass::convex;
}

bool has_proper_holes(const ExactShape& polygon) {
  std::vector<ExactShape> rings;
  rings.reserve(polygon.ring_ends.size());
  for (std::size_t i = 0; i < polygon.ring_ends.size(); ++i) {
    const ExactShape& ring = rings.emplace_back(exact_ring(polygon.ring(i)));
    if (!is_simple_ring(ring)) return false;
    if (i == 0) continue;
    if (find_edges(ring, rings[0], edges_meet) || locate(ring.vertices[0], rings[0]) < 0)
      return false;
    for (std::size_t j = 1; j < i; ++j) {
      if (cores_meet(ring, rings[j])) return false;
    }
  }
  return true;
}

}  // namespace

RingFacts ring_facts(const ShapeRef& shape) {
  const bool closed = shape.kind == Kind::triangle || shape.kind == Kind::polygon;
  if (!closed && shape.kind != Kind::polyline) {
    throw std::invalid_argument("only a triangle, a polyline or a polygon has ring facts");
  }
  const ExactShape polygon = exact_shape(shape, unit_for(magnitude(shape)));
  RingFacts facts{PolygonClass::any, 0, true, false, false, false, false};
  facts.repeated_vertex = polygon.vertices.size() < shape.points().size();
  for (std::size_t i = 0; i < polygon.ring_ends.size(); ++i) {
    const Ring ring = polygon.ring(i);
    facts.collinear_vertex |= has_collinear_vertex(ring, closed);
    if (!closed) return facts;
    const bool flat = all_collinear(ring);
    const int winding = flat ? 0 : area_sign(ring);
    facts.zero_area |= flat;
    if (i == 0) facts.winding = winding;
    if (i > 0 && winding != 0 && winding != -facts.winding) facts.holes_oppose = false;
  }
  if (polygon.ring_ends.size() == 1) {
    facts.least = class_of_ring(polygon);
  } else if (has_proper_holes(polygon)) {
    facts.least = PolygonClass::holes;
  }
  facts.crosses = facts.least == PolygonClass::any && find_edges(polygon, polygon, edges_cross);
  return facts;
}

}  // namespace nearhit::oracle

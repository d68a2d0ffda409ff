// How the two shapes lie to each other, for the words of a report.
#include "pair_state.hpp"

namespace nearhit::oracle {
namespace {

/// The points that define a line are nothing special on it.
std::span<const Vertex> true_vertices(const ExactShape& shape) {
  return shape.is_line() ? std::span<const Vertex>() : shape.vertices;
}

template <class Test>
bool any_vertex(const ExactShape& shape, const Test& test) {
  return std::ranges::any_of(true_vertices(shape), test);
}

bool covers_point(const ExactShape& shape, const Vertex& p) {
  return locate(p, shape) >= 0 ||
         (shape.radius > 0 && features_within(exact_point(p), shape, shape.radius));
}

/// Whether some piece of an edge of `from`, cut at the boundary of `into`, has that location in it.
bool has_piece(const ExactShape& from, const ExactShape& into, int location) {
  return std::ranges::any_of(from.edges, [&](const Edge& e) {
    std::vector<Vertex> cuts{e.a, e.b};
    for (const Edge& f : into.edges) {
      if (edges_cross(e, f)) cuts.emplace_back(crossing_point(e, f));
      if (on_edge(f.a, e)) cuts.push_back(f.a);
      if (on_edge(f.b, e)) cuts.push_back(f.b);
    }
    std::ranges::sort(cuts, precedes);
    return std::adjacent_find(cuts.begin(), cuts.end(), [&](const Vertex& p, const Vertex& q) {
             return locate(Vertex(CGAL::midpoint(p.exact(), q.exact())), into) == location;
           }) != cuts.end();
  });
}

bool contains_unbounded(const ExactShape& outer, const ExactShape& inner) {
  if (!outer.direction || locate(inner.vertices[0], outer) < 0) return false;
  if (CGAL::determinant(*outer.direction, *inner.direction) != 0) return false;
  return outer.is_line() || (inner.is_ray() && *outer.direction * *inner.direction > 0);
}

bool contains(const ExactShape& outer, const ExactShape& inner) {
  if (inner.direction) return contains_unbounded(outer, inner);
  if (outer.is_hollow()) return contains(exact_ring(outer.hull), inner);
  if (outer.radius > 0) {
    const Rational room = outer.radius - inner.radius;
    return room >= 0 && !any_vertex(inner, [&](const Vertex& p) {
             return squared_distance(p, outer.edges[0]) > room * room;
           });
  }
  if (any_vertex(inner, [&](const Vertex& p) { return locate(p, outer) < 0; })) return false;
  if (inner.radius > 0) {
    return !find_edges(outer, inner, edges_meet) &&
           nearest_features(outer, inner).squared_distance >= inner.radius * inner.radius;
  }
  if (outer.is_convex()) return true;
  if (has_piece(inner, outer, -1)) return false;
  if (!inner.is_filled() || all_collinear(inner.vertices)) return true;
  // Its boundary is covered, but it may surround a hole, or be one.
  return !has_piece(outer, inner, 1) && squared_depth(outer, inner, 0) > 0;
}

bool has_in_a_hole(const ExactShape& outer, const ExactShape& inner) {
  for (std::size_t i = 1; i < outer.ring_ends.size(); ++i) {
    if (contains(exact_ring(outer.ring(i)), inner)) return !contains(outer, inner);
  }
  return false;
}

bool has_same_points(const ExactShape& a, const ExactShape& b) {
  if (a.direction || b.direction) return contains(a, b) && contains(b, a);
  const auto sorted = [](std::vector<Vertex> v) {
    std::ranges::sort(v, precedes);
    v.erase(std::unique(v.begin(), v.end()), v.end());
    return v;
  };
  return a.radius == b.radius && sorted(a.vertices) == sorted(b.vertices);
}

bool hits_only_backward(const Pair& pair, const ExactShape& ray, const ExactShape& other) {
  if (!ray.is_ray() || pair.within()) return false;
  ExactShape line = ray;
  line.kind = Kind::line;
  ExactShape target = other;
  clip_pair(line, target, pair.state().magnitude);
  return Cores(line, target).within(pair.state().reach);
}

/// Between two of these, to be in line is only to share a coordinate.
bool is_upright(const ExactShape& s) {
  return s.is_point() || s.kind == Kind::box || s.kind == Kind::outline;
}

/// Sets `collinear` and `collinear_overlap` from the lines of the edges of a.
void relate_lines(const ExactShape& a, const ExactShape& b, Relation& result) {
  if (is_upright(a) && is_upright(b)) return;
  for (const Edge& e : a.edges) {
    if (e.is_point()) continue;
    for (const Edge& f : b.edges) {
      if (result.collinear && !do_overlap(e.box, f.box)) continue;
      if (orientation(e.a, e.b, f.a) != 0 || orientation(e.a, e.b, f.b) != 0) continue;
      result.collinear = true;
      result.collinear_overlap |= collinear_overlap(e, f) > 0;
    }
  }
}

/// Sets what holds of a, as seen from b.
void relate(const Pair& pair, const ExactShape& a, const ExactShape& b, Relation& result) {
  result.containment |= contains(b, a);
  result.in_hole |= has_in_a_hole(b, a);
  result.contact |= any_vertex(a, [&](const Vertex& p) { return locate(p, b) == 0; });
  result.no_vertex_inside &= !any_vertex(a, [&](const Vertex& p) { return covers_point(b, p); });
  result.behind_origin |= hits_only_backward(pair, a, b);
  const Vertex& first = a.vertices[0];
  result.origin_inside |= a.kind == Kind::ray && covers_point(b, first);
  if (a.is_point()) {
    result.level_with_vertex |=
        (b.kind == Kind::triangle || b.kind == Kind::polygon) &&
        any_vertex(b, [&](const Vertex& v) { return compare_y(v, first) == 0; });
    result.on_edge_extension |= !is_upright(b) && std::ranges::any_of(b.edges, [&](const Edge& e) {
      return !e.is_point() && orientation(e.a, e.b, first) == 0 && !on_edge(first, e);
    });
  } else if ((a.kind == Kind::segment || a.direction) && !b.is_point()) {
    const Edge& e = a.edges[0];
    result.through_vertex |=
        any_vertex(b, [&](const Vertex& v) { return on_edge(v, e) && v != e.a && v != e.b; });
  }
}

void relate_move(const ExactShape& a, const Vector2& move, const ExactShape& b, Relation& result) {
  const auto is_along = [&](const Vector2& v) {
    return v != CGAL::NULL_VECTOR && CGAL::determinant(v, move) == 0;
  };
  const auto runs_along = [&](const Edge& e) { return is_along(e.vector()); };
  result.along_edge =
      std::ranges::any_of(a.edges, runs_along) || std::ranges::any_of(b.edges, runs_along);
  result.head_on = any_vertex(a, [&](const Vertex& p) {
    return any_vertex(b, [&](const Vertex& q) { return is_along(q.exact() - p.exact()); });
  });
}

}  // namespace

Relation Pair::relation() const {
  State& s = *state_;
  Relation result{};
  result.no_vertex_inside = s.cores.within(s.radii());
  relate(*this, s.a, s.b, result);
  relate(*this, s.b, s.a, result);
  relate_lines(s.a, s.b, result);
  if (!result.collinear) relate_lines(s.b, s.a, result);
  result.crossing = find_edges(s.a, s.b, edges_cross).has_value();
  if (s.move && *s.move != CGAL::NULL_VECTOR) relate_move(s.a, *s.move, s.b, result);
  result.identical = has_same_points(s.a, s.b);
  result.shared_vertex = result.contact && any_vertex(s.a, [&](const Vertex& p) {
                           return any_vertex(s.b, [&](const Vertex& q) { return p == q; });
                         });
  if (s.a.is_segment() && s.b.is_segment()) {
    const Vector2 u = s.a.edges[0].vector();
    const Vector2 v = s.b.edges[0].vector();
    const Rational area = CGAL::determinant(u, v);
    result.parallel = area == 0;
    result.nearly_parallel = area * area * 65536 <= u.squared_length() * v.squared_length();
  }
  return result;
}

}  // namespace nearhit::oracle

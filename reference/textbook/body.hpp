// Any shape as edges, perhaps filled, and a radius around them.
#pragma once

#include <nearhit/shapes/shape_ref.hpp>
#include <stdexcept>
#include <vector>

#include "textbook/edge.hpp"
#include "textbook/rings.hpp"

namespace nearhit::textbook {

template <class T>
struct Body {
  std::vector<Edge<T>> edges;
  bool filled = false;
  T radius = 0;
};

template <class T>
std::vector<Edge<T>> ring_edges(const BasicPolygon<T>& polygon) {
  std::vector<Edge<T>> all;
  for (const auto& [a, b] : edges(polygon)) all.push_back(edge_between(a, b));
  return all;
}

/// Each vertex starts an edge, so a chain ends with one of no length.
template <class T>
std::vector<Edge<T>> chain_edges(std::span<const BasicPoint<T>> points) {
  std::vector<Edge<T>> all = ring_edges<T>({points});
  all.back() = edge_between(points.back(), points.back());
  return all;
}

template <class T>
Body<T> point_body(BasicPoint<T> p) {
  return {{edge_between(p, p)}};
}

template <class T>
Body<T> body_of(const BasicShapeRef<T>& shape) {
  using Kind = ShapeKind;
  const BasicPoint<T> p = shape.points().front();
  const BasicPoint<T> q = shape.points().back();
  const std::array<BasicPoint<T>, 4> corners{{p, {q.x, p.y}, q, {p.x, q.y}}};
  switch (shape.kind) {
    case Kind::point:
    case Kind::circle:
    case Kind::segment:
    case Kind::capsule:
    case Kind::polyline: return {chain_edges(shape.points()), false, shape.radius};
    case Kind::box: return {ring_edges<T>({corners}), true};
    case Kind::outline: return {ring_edges<T>({corners})};
    case Kind::triangle:
    case Kind::polygon: return {ring_edges<T>({shape.points(), shape.ring_ends}), true};
    case Kind::ray: return {{edge_along(p, q)}};
    case Kind::line: return {{edge_along(p, q - p, -kInfinity<T>)}};
  }
  throw std::logic_error("a shape of no known kind");
}

/// The even-odd rule. On an edge it may say either.
template <class T>
bool encloses(const Body<T>& body, BasicPoint<T> p) {
  bool odd = false;
  for (const Edge<T>& e : body.edges) {
    if ((e.a.y > p.y) != (e.b.y > p.y) && (side_of(e, p) > 0) == (e.b.y > p.y)) odd = !odd;
  }
  return body.filled && odd;
}

/// The shortest way from an edge of a to an edge of b.
template <class T>
BasicSegment<T> between_edges(const Body<T>& a, const Body<T>& b) {
  BasicSegment<T> best{a.edges[0].a, b.edges[0].a};
  for (const Edge<T>& e : a.edges) {
    for (const Edge<T>& f : b.edges) {
      if (meet(e, f)) return {common_point(e, f), common_point(e, f)};
      best = shorter(best, closest_at_an_end(e, f));
    }
  }
  return best;
}

/// The shortest way from a to b without their radii. Edges can stay apart if one holds the other.
template <class T>
BasicSegment<T> between_cores(const Body<T>& a, const Body<T>& b) {
  for (const Edge<T>& e : a.edges) {
    if (encloses(b, e.a)) return {e.a, e.a};
  }
  for (const Edge<T>& f : b.edges) {
    if (encloses(a, f.a)) return {f.a, f.a};
  }
  return between_edges(a, b);
}

}  // namespace nearhit::textbook

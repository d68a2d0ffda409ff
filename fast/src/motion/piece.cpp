#include "piece.hpp"

#include "../convex/overlap.hpp"

namespace nearhit::detail {
namespace {

/// An edge of no length at the end of another adds nothing, but would have normals of its own.
bool is_spare(const Edges& edges, std::size_t i) {
  const Point p = edges[i].a;
  return same_point(p, edges[i].b) &&
         ((i + 1 < edges.size() && same_point(p, edges[i + 1].a)) ||
          (i > 0 && same_point(p, edges[i - 1].b) && !same_point(p, edges[i - 1].a)));
}

}  // namespace

Bounds bounds_of(const Piece& piece) {
  using namespace simd;
  if (is_bounded(piece.kind)) return bounds_of(Segment{piece.a, piece.b});
  const Double2 origin = both_axes(piece.a);
  const Double2 forth = both_axes(piece.kind == Kind::ray ? piece.b : piece.b - piece.a);
  const Double2 back = piece.kind == Kind::ray ? forth : -forth;
  return {select(Double2(0.0) > min(forth, back), Double2(-kInfinity), origin),
          select(max(forth, back) > Double2(0.0), Double2(kInfinity), origin)};
}

bool has_area(const Edges& edges) {
  const Segment first{edges.vertex(0), edges.neighbour(0, &Edges::next)};
  return edges.ring_count() > 1 ||
         edges.any([&](const Segment& edge) { return orientation(first, edge.a) != 0; });
}

template <class T>
bool cut_into_pieces(const BasicShapeRef<T>& shape, Owner owner, const Bounds& region,
                     PieceSink sink) {
  switch (shape.kind) {
    case Kind::point:
    case Kind::circle:
    case Kind::segment:
    case Kind::capsule:
    case Kind::box:
    case Kind::ray:
    case Kind::line: sink(whole_piece(shape, owner)); return false;
    case Kind::outline:
    case Kind::triangle:
    case Kind::polyline:
    case Kind::polygon: break;
  }
  const Edges edges(shape);
  owner.is_filled = edges.filled() && has_area(edges);
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if (const Segment edge = edges[i]; !apart(bounds_of(edge), region) && !is_spare(edges, i))
      sink(edge_piece(owner, i, edge));
  }
  return owner.is_filled;
}
NEARHIT_INSTANTIATE(cut_into_pieces);

bool meets(const Figure& figure, const Piece& piece, const Segment& path, double margin) {
  if (figure.may_touch) return enters(PieceSum(figure, piece, path.a).sum, path, margin);
  // A circle on a path is a capsule, whose tests are tuned, and count a touch.
  const auto is_near = [&](const auto& swept) {
    if (piece.kind == Kind::box) return within(swept, Box{piece.a, piece.b}, margin);
    if (piece.kind == Kind::capsule)
      return within(swept, Capsule{piece.a, piece.b, piece.radius}, margin);
    return within(swept, piece.shape(), margin);
  };
  const double radius = figure.reflected.radius;
  return same_point(path.a, path.b) ? is_near(Circle{path.a, radius})
                                    : is_near(Capsule{path.a, path.b, radius});
}

bool overlaps(const Figure& figure, const Piece& piece, Point position) {
  if (is_beyond(figure, piece, bounds_of(position))) return false;
  if (!figure.may_touch) return meets(figure, piece, {position, position});
  const PieceSum pair(figure, piece, position);
  const Gap gap = gap_from(pair.sum);
  if (gap.is_sure && pair.is_bounded() && std::abs(gap.length) > pair.sum.error)
    return gap.length < 0;
  return enters(pair.sum, {position, position});
}

Probe::Probe(const Figure& figure, Point position)
    : position_(position), reflected_(figure.quarters()) {
  const double error = figure.reflected.edges() > 0 ? figure.magnitude * 0x1p-50 + 0x1p-1070 : 0;
  bounds_ = sum_of(bounds_of(position), grown(bounds_of(figure.centre), error));
}

int Probe::side_of(Point origin, const Segment& way) const {
  const auto polynomial = [](const auto& e, const auto& w, const auto&... parts) {
    return cross(e, ((w - parts) + ...));
  };
  const auto& [a, b, c, d] = reflected_;
  return sign_of(polynomial, way, Segment{origin, position_}, a, b, c, d);
}

bool Probe::is_left_of(const Segment& edge) const {
  const auto is_above = [&](Point p) {
    if (p.y > bounds_.high.lanes[1] || p.y <= bounds_.low.lanes[1])
      return p.y > bounds_.high.lanes[1];
    return side_of(p, {{0, 0}, {1, 0}}) < 0;
  };
  if (is_above(edge.a) == is_above(edge.b)) return false;
  if (std::min(edge.a.x, edge.b.x) > bounds_.high.lanes[0]) return true;
  if (std::max(edge.a.x, edge.b.x) < bounds_.low.lanes[0]) return false;
  return (side_of(edge.a, edge) > 0) == (edge.b.y > edge.a.y);
}

bool Probe::is_inside(const Edges& polygon) const {
  bool inside = false;
  const auto count = [&](const Segment& edge) {
    inside ^= is_left_of(edge);
    return false;
  };
  return !polygon.any(count) && inside;
}

}  // namespace nearhit::detail

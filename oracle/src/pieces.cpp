#include "pieces.hpp"

namespace nearhit::oracle {

std::vector<Piece> pieces_of(const Edge& edge, const ExactShape& a, const ExactShape& b) {
  if (edge.is_point()) return {{edge.a, edge.a, edge.a}};
  std::vector<Vertex> cuts{edge.a, edge.b};
  for (const ExactShape* shape : {&a, &b}) {
    for (const Edge& other : shape->edges) {
      if (&other == &edge || !do_overlap(edge.box, other.box)) continue;
      if (edges_cross(edge, other)) cuts.emplace_back(crossing_point(edge, other));
      for (const Vertex* end : {&other.a, &other.b}) {
        if (*end != edge.a && *end != edge.b && on_edge(*end, edge)) cuts.push_back(*end);
      }
    }
  }
  std::ranges::sort(cuts, precedes);
  cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
  if (cuts.front() != edge.a) std::ranges::reverse(cuts);
  std::vector<Piece> pieces;
  for (std::size_t i = 1; i < cuts.size(); ++i)
    pieces.push_back(
        {cuts[i - 1], cuts[i], Vertex(CGAL::midpoint(cuts[i - 1].exact(), cuts[i].exact()))});
  return pieces;
}

/// The ray to the right starts a hair to the right of the middle, and by far less above it. Each
/// edge under the piece changes the parity between that side and the other.
Sides sides_of(const Piece& piece, const ExactShape& shape) {
  const Vertex& p = piece.middle;
  if (!do_overlap(p.box(), shape.box)) return {false, false, 0};
  bool odd = false;
  int edges = 0;
  for (const Edge& e : shape.edges) {
    if (e.box.ymin() > p.y().sup() || e.box.ymax() < p.y().inf()) continue;
    const bool is_own =
        e.a.identity() == piece.from.identity() && e.b.identity() == piece.to.identity();
    if (is_own || on_edge(p, e)) {
      ++edges;
      continue;
    }
    const bool ends_above = compare_y(e.b, p) > 0;
    if ((compare_y(e.a, p) > 0) != ends_above && (orientation(e.a, e.b, p) > 0) == ends_above)
      odd = !odd;
  }
  if (!shape.is_filled()) return {false, false, edges};
  const bool other = odd != (edges % 2 == 1 && piece.from != piece.to);
  const int rise = compare_y(piece.to, piece.from);
  const bool starts_left = rise != 0 ? rise < 0 : compare_x(piece.to, piece.from) > 0;
  return starts_left ? Sides{odd, other, edges} : Sides{other, odd, edges};
}

}  // namespace nearhit::oracle

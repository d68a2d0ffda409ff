// The area of an overlap, by Green's theorem over the pieces that bound it.
#include "oracle/overlaps.hpp"
#include "pair_state.hpp"
#include "pieces.hpp"

namespace nearhit::oracle {
namespace {

/// In halves, since each crossing lengthens the sum's denominator.
Rational sum_of(std::span<const Rational> terms) {
  if (terms.size() < 2) return terms.empty() ? 0 : terms[0];
  return sum_of(terms.first(terms.size() / 2)) + sum_of(terms.subspan(terms.size() / 2));
}

Rational area_between(const ExactShape& a, const ExactShape& b) {
  if (!a.is_filled() || !b.is_filled()) return 0;
  std::vector<Rational> terms;
  for (const auto& [own, other] : {std::pair(&a, &b), std::pair(&b, &a)}) {
    for (const Edge& edge : own->edges) {
      if (!do_overlap(edge.box, other->box)) continue;
      for (const Piece& piece : pieces_of(edge, a, b)) {
        const Sides around = sides_of(piece, *other);
        if (!around.left && !around.right) continue;
        const Sides under = sides_of(piece, *own);
        const int turn = static_cast<int>(around.left && under.left) -
                         static_cast<int>(around.right && under.right);
        if (turn == 0) continue;
        // Each edge that lies here adds its share.
        terms.emplace_back((piece.to.exact().y() - piece.from.exact().y()) *
                           piece.middle.exact().x() / (turn * (around.edges + under.edges)));
      }
    }
  }
  return sum_of(terms);
}

const Rational& area_of(Pair::State& s) {
  if (s.radii() != 0 || s.a.direction || s.b.direction)
    throw std::invalid_argument("an area needs boxes, triangles or polygons");
  if (!s.area) s.area = area_between(s.a, s.b);
  return *s.area;
}

/// Rounded up, so that no error is overstated.
double perimeter_of(const ExactShape& shape) {
  double sum = 0;
  for (const Edge& e : shape.edges)
    sum += std::hypot(e.box.xmax() - e.box.xmin(), e.box.ymax() - e.box.ymin()) + 0x1p-1072;
  return sum * (shape.is_filled() ? 1 : 2) * (1 + 0x1p-30);
}

}  // namespace

double overlap_area(const Pair& pair) {
  Pair::State& s = pair.state();
  return nearest_double(s.unit.out(s.unit.out(area_of(s))));
}

double area_less(const Pair& pair, double area) {
  Pair::State& s = pair.state();
  const Rational less = area_of(s) - s.unit.in(s.unit.in(exact(area)));
  const Rational perimeter = std::min(perimeter_of(s.a), perimeter_of(s.b));
  if (abs(less) <= perimeter * perimeter) return s.length(less / perimeter);
  return s.length(less.sign() * root(abs(less)));
}

}  // namespace nearhit::oracle

#include "generate/figures.hpp"

namespace nearhit::kit::figures {

Case identical(Draw& d) {
  Case c = blank(d.query, d.precision);
  c.a = lattice_shape(d, c.a.kind);
  mostly_add_reach(d, c);
  c.b = c.a;
  if (has_rings(c.b.kind) && d.choices.one_in(2)) c.b = from_any_start(d, c.b.kind, rings(c.b));
  return c;
}

Case plain_hit(Draw& d) {
  // Only exact numbers put a point on a shape that has no width.
  const bool moves = d.query.op->operand == Operand::move;
  const auto needs_lattice = [&](Kind kind, Kind other) {
    return kind == Kind::point && (moves ? other == Kind::point : !has_inside(other));
  };
  const bool whole = needs_lattice(d.query.a, d.query.b) || needs_lattice(d.query.b, d.query.a);
  Case c = grown(d, whole ? lattice_figure : uniform).c;
  const std::array shared{inner_point(d, c.a), inner_point(d, c.b)};
  c.b = moved(c.b, shared[0] - shared[1]);
  if (moves) {
    const Point step = whole ? lattice_step(d) : (0.5 * d.size) * rounded_heading(d).step;
    const int back = d.choices.integer(4, 12);
    c.a = moved(c.a, -back * step);
    c.move = (back + d.choices.integer(1, 12)) * step;
  }
  return c;
}

}  // namespace nearhit::kit::figures

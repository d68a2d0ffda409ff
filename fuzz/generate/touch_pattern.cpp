#include "cases/plane.hpp"
#include "generate/tie_variants.hpp"
#include "oracle/rings.hpp"

namespace nearhit::kit {
namespace {

/// One of nine: the signs of both coordinates.
int compass_point(Point v) {
  const auto third = [](double value) { return (value > 0 ? 1 : 0) + (value >= 0 ? 1 : 0); };
  return 3 * third(v.x) + third(v.y);
}

void add_parts(std::vector<int>& pattern, const Case& tie, Shape Case::*member) {
  const Shape& shape = tie.*member;
  const auto touches = [&](Point from, Point to) {
    return kit::touches(tie, member, make_shape(Kind::capsule, from, to, shape.radius));
  };
  if (is_unbounded(shape.kind)) {
    pattern.push_back(compass_point(direction(shape)));
    if (shape.kind == Kind::ray) pattern.push_back(touches(first(shape), first(shape)) ? 1 : 0);
    return;
  }
  for (const plane::Edge edge : plane::edges(shape)) {
    if (!touches(edge.from, edge.to)) {
      pattern.push_back(-1);
      continue;
    }
    pattern.insert(pattern.end(), {compass_point(along(edge)), touches(edge.from, edge.from),
                                   touches(edge.to, edge.to)});
  }
  if (!is_polygonal(shape.kind)) return;
  const oracle::RingFacts facts = oracle::ring_facts(view(shape));
  pattern.insert(pattern.end(), {static_cast<int>(facts.least), facts.winding, facts.holes_oppose,
                                 facts.repeated_vertex, facts.collinear_vertex, facts.zero_area});
}

}  // namespace

bool touches(const Case& tie, Shape Case::*member, const Shape& part) {
  Case c = tie;
  c.*member = part;
  // All of a covered shape collides.
  return is_covering(*c.op) && member == &Case::b ? margin(c, exact(c)) >= 0 : exact(c).within();
}

std::vector<int> touch_pattern(const Case& tie) {
  const oracle::Pair pair = exact(tie);
  const oracle::Relation relation = pair.relation();
  std::vector<int> pattern{relation.containment, relation.crossing,
                           relation.parallel,    relation.collinear_overlap,
                           relation.identical,   relation.level_with_vertex};
  if (takes(tie, Operand::move)) {
    const Shape end = moved(tie.a, tie.move);
    pattern.insert(pattern.end(),
                   {compass_point(tie.move), oracle::Pair(view(tie.a), view(tie.b)).within(),
                    oracle::Pair(view(end), view(tie.b)).within()});
  } else if (!pair.closest().cores_meet) {
    pattern.push_back(compass_point(pair.closest().direction));
  }
  add_parts(pattern, tie, &Case::a);
  add_parts(pattern, tie, &Case::b);
  return pattern;
}

}  // namespace nearhit::kit

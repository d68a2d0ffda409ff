#include "generate/tie_variants.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include "cases/transform.hpp"
#include "generate/parts.hpp"

namespace nearhit::kit {
namespace {

Case times(const Case& c, double factor) {
  return map_numbers(c, [&](double value) { return factor * value; });
}

int sign_of(double value) { return (value > 0 ? 1 : 0) - (value < 0 ? 1 : 0); }

/// Which way each shape runs, and from which side they touch.
std::array<int, 6> bearings(const Case& c, const oracle::Pair& pair) {
  const Point a = last(c.a) - first(c.a);
  const Point b = last(c.b) - first(c.b);
  const Point gap = pair.closest().direction;
  return {sign_of(a.x), sign_of(a.y), sign_of(b.x), sign_of(b.y), sign_of(gap.x), sign_of(gap.y)};
}

/// 1 for shapes that are apart, 0 if they touch, and -1 if they overlap. A tie may be any: parallel
/// lines are apart, and a path may touch before it overlaps.
int contact_of(const Case& c) { return sign_of(margin(c, exact(c))); }

/// Each free end of a segment, and each free side of a box, moves outward.
Case lengthened(const Case& tie, Choices& choices) {
  Case c = tie;
  for (Shape Case::*member : {&Case::a, &Case::b}) {
    const Shape& old = tie.*member;
    const Point span = last(old) - first(old);
    const int steps = std::gcd(static_cast<int>(span.x), static_cast<int>(span.y));
    if (steps == 0) continue;
    for (const auto& [end, outward] : {std::pair{0, -1}, std::pair{1, 1}}) {
      Point& moving = (c.*member).vertices[end];
      const Point at = old.vertices[end];
      if (is_segment(old.kind) && !touches(tie, member, make_shape(old.kind, at, at, old.radius)))
        moving = moving + outward * choices.integer(0, 9) * Point{span.x / steps, span.y / steps};
      for (double Point::*axis : {&Point::x, &Point::y}) {
        if (!is_box(old.kind) || span.*axis == 0) continue;
        Shape side = old;
        first(side).*axis = last(side).*axis = at.*axis;
        if (!touches(tie, member, side)) moving.*axis += outward * choices.integer(0, 9);
      }
    }
  }
  return c;
}

/// The directions that a function may branch on: those of the edges that touch, of the gap, and of
/// the move.
std::vector<Point> directions_of(const Case& tie) {
  std::vector<Point> all{tie.move};
  const oracle::Closest closest = exact(tie).closest();
  if (!takes(tie, Operand::move) && !closest.cores_meet && !both_unbounded(tie))
    all.push_back(closest.direction);
  for (Shape Case::*member : {&Case::a, &Case::b}) {
    const Shape& shape = tie.*member;
    if (is_straight(shape.kind)) all.push_back(direction(shape));
    if (!is_polygonal(shape.kind)) continue;
    for (const plane::Edge edge : plane::edges(shape)) {
      if (touches(tie, member, {Kind::segment, {edge.from, edge.to}})) all.push_back(along(edge));
    }
  }
  std::erase_if(all, [](Point v) { return same(v, {}); });
  return all;
}

bool is_along_an_axis(Point v) { return v.x == 0 || v.y == 0; }
Point turned_by(Point v, Point turn) { return v.x * turn + v.y * perpendicular(turn); }

/// Whether each direction stays in its octant.
bool keeps_branches(const std::vector<Point>& directions, Point turn) {
  const auto octant = [](Point v) {
    return std::array{sign_of(v.x), sign_of(v.y), sign_of(std::abs(v.x) - std::abs(v.y))};
  };
  return std::ranges::all_of(directions,
                             [&](Point v) { return octant(v) == octant(turned_by(v, turn)); });
}

/// Counterclockwise by less than 45 degrees. With a radius, their lengths must be whole too.
const std::vector<Point>& turns_for(const Case& tie) {
  static const std::array<std::vector<Point>, 2> turns = [] {
    std::array<std::vector<Point>, 2> all;
    for (int x = 2; x <= 200; ++x) {
      for (int y = 1; y < x; ++y) {
        if (std::gcd(x, y) != 1) continue;
        const double length = std::sqrt(x * x + y * y);
        if (x <= 20) all[0].push_back({1.0 * x, 1.0 * y});
        if (length == std::round(length)) all[1].push_back({1.0 * x, 1.0 * y});
      }
    }
    return all;
  }();
  return turns[total_reach(tie) > 0 ? 1 : 0];
}

/// Turns a tie, and enlarges it by the turn's length. A box cannot turn, so the other shape rolls
/// round its corner, which may spoil the tie.
class Turner {
 public:
  explicit Turner(const Case& tie) : tie_(tie), has_box_(is_box(tie.a.kind) || is_box(tie.b.kind)) {
    if (!has_box_) return;
    contact_ = contact_of(tie);
    const oracle::Closest closest = exact(tie).closest();
    tie_ = moved(tie, -1 * plane::rounded(is_box(tie.a.kind) ? closest.on_a : closest.on_b));
  }

  void add(std::vector<Case>& cases, Point turn) const {
    const double length = std::round(plane::length(turn));
    Case c = tie_;
    for (Shape* shape : {&c.a, &c.b}) {
      const bool stays = is_box(shape->kind) && !is_along_an_axis(turn);
      for (Point& p : shape->vertices) p = stays ? length * p : turned_by(p, turn);
    }
    c.move = turned_by(c.move, turn);
    for (double* reach : radii(c)) *reach *= length;
    c = normalized(c);
    if (!has_box_ || contact_of(c) == contact_) cases.push_back(c);
  }

 private:
  Case tie_;
  bool has_box_;
  int contact_ = 0;
};

std::vector<Point> turns_alike(const Case& tie, const std::vector<Point>& directions) {
  std::vector<Point> alike;
  if (directions.empty()) return alike;
  for (const Point turn : turns_for(tie)) {
    for (const Point either : {turn, Point{turn.x, -turn.y}}) {
      if (keeps_branches(directions, either)) alike.push_back(either);
    }
  }
  return alike;
}

bool has_angle(Kind kind) { return is_straight(kind) || is_polygonal(kind); }

/// Far longer along one axis, where the error of a right angle's cosine is lost in the sum.
std::vector<Case> stretched(const Case& tie) {
  std::vector<Case> all;
  for (double Point::*axis : {&Point::x, &Point::y}) {
    Case c = tie;
    for (Point* p : vertices(c)) p->*axis *= 256;
    for (double* reach : radii(c)) *reach *= 256;
    all.push_back(c);
  }
  return all;
}

/// With one unit passed from the first reach that is not zero to the last. Where one shape covers
/// the other, both grow.
Case rebalanced(Case c) {
  std::vector<double*> slots;
  std::ranges::copy_if(radii(c), std::back_inserter(slots),
                       [](const double* r) { return *r != 0; });
  if (slots.size() < 2) return c;
  *slots.front() += is_covering(*c.op) ? 1 : -1;
  *slots.back() += 1;
  return c;
}

/// All that lies at or past the end of an edge moves along it. That keeps a rectangle's angles.
void stretch(Shape& shape, plane::Edge edge, Point by) {
  for (Point& p : positions(shape)) {
    if (plane::dot(p - edge.to, along(edge)) >= 0) p = p + by;
  }
}

/// With one small change in whole steps, which may well spoil the tie.
Case altered(Draw& d, Case c) {
  Shape Case::*const member = d.choices.one_in(2) ? &Case::a : &Case::b;
  Shape& shape = c.*member;
  plane::Edge edge = any_edge(d, shape);
  // The proportions that matter are those of the edges that touch.
  for (std::size_t tries = is_polygonal(shape.kind) ? 2 * shape.vertices.size() : 0;
       tries > 0 && !touches(c, member, {Kind::segment, {edge.from, edge.to}}); --tries)
    edge = any_edge(d, shape);
  if (d.choices.one_in(2)) std::swap(edge.from, edge.to);
  const Point by = d.choices.among({-1, 1, 2, 3, 5, 7}) * plane::primitive(along(edge));
  const Point further = d.choices.integer(1, 7) * plane::primitive(c.move);
  switch (d.choices.below(takes(c, Operand::move) ? 8 : 6)) {
    case 0: shape = moved(shape, by); break;
    case 1:
      stretch(c.a, edge, by);
      stretch(c.b, edge, by);
      break;
    case 2:
      if (!has_vector(shape.kind)) return rebalanced(c);
      last(shape) = d.choices.among({1, 3, 5, 7, 11}) * plane::primitive(last(shape));
      break;
    case 6: c.a = moved(c.a, -1 * further); [[fallthrough]];
    case 7: c.move = c.move + further; break;
    default: stretch(shape, edge, by);
  }
  return normalized(c);
}

/// What takes no part in a tie of points, segments and boxes may grow at will, which changes more
/// than a search can.
std::vector<Case> lengthened_variants(const Case& tie, int count, std::vector<Case> variants) {
  Choices choices(1);
  for (int i = 0; i < count; ++i)
    variants.push_back(rebalanced(times(lengthened(tie, choices), 2 + i % 8)));
  std::erase_if(variants, [own = bearings(tie, exact(tie))](const Case& c) {
    const oracle::Pair pair = exact(c);
    return margin(c, pair) != 0 || bearings(c, pair) != own;
  });
  return variants;
}

/// Too many things can touch to say which changes are safe. So try some, and let the oracle tell.
std::vector<Case> searched_variants(const Case& tie, int count, std::vector<Case> variants) {
  const std::vector<int> pattern = touch_pattern(tie);
  const int contact = contact_of(tie);
  const auto still_ties = [&](const Case& c) {
    return is_valid(c) && contact_of(c) == contact && touch_pattern(c) == pattern;
  };
  const auto is_one_point = [](const Shape& shape) {
    return std::ranges::all_of(plane::corners(shape),
                               [&](Point p) { return same(p, first(shape)); });
  };
  const bool has_proportions = !is_one_point(tie.a) || !is_one_point(tie.b) ||
                               !same(tie.move, {}) || !same(first(tie.a), first(tie.b));
  std::erase_if(variants, std::not_fn(still_ties));
  Choices choices(1);
  Draw d{choices, query_of(tie), tie.precision, {}, 1};
  for (int i = 0; i < count; ++i) {
    const Case copy = times(tie, 2 + i % 8);
    Case c = copy;
    for (int tries = 0; tries < 10; ++tries) {
      const Case next = altered(d, c);
      if (numbers(next) != numbers(c) && still_ties(next)) c = next;
    }
    if (numbers(c) != numbers(copy) || !has_proportions) variants.push_back(c);
  }
  return variants;
}

}  // namespace

std::vector<Case> tie_variants(const Case& tie, int proportions) {
  const Query query = query_of(tie);
  const bool has_free_ends = !has_shape(query, is_polygonal) && !has_shape(query, is_unbounded) &&
                             !takes(tie, Operand::move) && !is_covering(*tie.op);
  const std::vector<Point> directions = directions_of(tie);
  std::vector<Case> variants;
  if ((has_angle(tie.a.kind) || has_angle(tie.b.kind)) &&
      std::ranges::all_of(directions, is_along_an_axis))
    variants = stretched(tie);
  variants = has_free_ends ? lengthened_variants(tie, proportions, variants)
                           : searched_variants(tie, proportions, variants);
  const Turner turner(tie);
  for (const Point turn : turns_alike(tie, directions)) turner.add(variants, turn);
  return variants;
}

bool is_upright(const Case& tie) {
  return std::ranges::all_of(directions_of(tie), is_along_an_axis);
}

TieTurns tie_turns(const Case& tie) {
  constexpr std::size_t kEnoughTurns = 48;
  const std::vector<Point> directions = directions_of(tie);
  const bool upright = std::ranges::all_of(directions, is_along_an_axis);
  TieTurns turns;
  if ((!has_angle(tie.a.kind) && !has_angle(tie.b.kind)) || directions.empty() ||
      (upright && total_reach(tie) > 0) || turns_alike(tie, directions).size() >= kEnoughTurns)
    return turns;
  const Turner turner(tie);
  for (const Point turn : turns_for(tie)) {
    turner.add(turns.sides[0], turn);
    turner.add(turns.sides[1], {turn.x, -turn.y});
  }
  if (!upright) return turns;
  // Two shapes have two angles, and both are exact only if they start along the same axis.
  Case renumbered = tie;
  const bool both = has_angle(tie.a.kind) && has_angle(tie.b.kind);
  for (int start = 0; start < (both ? 4 : 1); ++start) {
    std::vector<Case> forms = both ? stretched(renumbered) : std::vector<Case>{};
    forms.push_back(renumbered);
    for (const Case& form : forms) {
      const Turner quarter(form);
      for (const Point turn : {Point{1, 0}, Point{0, 1}, Point{-1, 0}, Point{0, -1}})
        quarter.add(turns.quarters, turn);
    }
    Shape& shape = has_rings(tie.b.kind) || tie.a.kind == Kind::ray ? renumbered.b : renumbered.a;
    if (!has_rings(shape.kind) || shape.ring_ends.size() > 1) {
      shape = reversed(shape);
    } else {
      std::rotate(shape.vertices.begin(), shape.vertices.begin() + 1, shape.vertices.end());
    }
  }
  return turns;
}

}  // namespace nearhit::kit

// Mutations that know geometry, for libFuzzer.
#include <algorithm>

#include "generate/generator.hpp"
#include "generate/polygons.hpp"
#include "generate/scene_figures.hpp"

namespace nearhit::kit {
namespace {

/// A case being changed, with its shapes in a random order.
struct Edit {
  Draw& d;
  Case& c;
  Shape &mover, &other;
  std::span<const double> constants;
};

std::size_t any_index(Edit& e, const Shape& shape) {
  return e.d.choices.below(shape.vertices.size());
}

Point& any_position(Edit& e, Shape& shape) {
  return positions(shape)[e.d.choices.below(positions(shape).size())];
}

/// Two neighbouring vertices of a shape, or a ray's origin and direction.
struct Ends {
  Point &from, &to;
  bool relative;
};

Ends any_ends(Edit& e, Shape& shape) {
  const std::size_t count = shape.vertices.size();
  const std::size_t at = count > 2 ? any_index(e, shape) : 0;
  return {shape.vertices[at], shape.vertices[(at + 1) % count], has_vector(shape.kind)};
}

void set_extent(Ends ends, double Point::*axis, double extent) {
  ends.to.*axis = (ends.relative ? 0 : ends.from.*axis) + extent;
}

void set_extent(Ends ends, Point extent) {
  set_extent(ends, &Point::x, extent.x);
  set_extent(ends, &Point::y, extent.y);
}

Point point_at(plane::Edge edge, double t) {
  return t == 1 ? edge.to : edge.from + t * along(edge);
}

Point point_on(Edit& e, plane::Edge edge) {
  return point_at(edge, e.d.choices.one_in(2) ? e.d.choices.among({0.0, 0.25, 0.5, 1.0})
                                              : e.d.choices.fraction());
}

double constant(Edit& e) {
  return e.constants.empty() ? e.d.choices.integer(1, 1000)
                             : e.constants[e.d.choices.below(e.constants.size())];
}

void snap(Edit& e) {
  const Point target = point_on(e, any_edge(e.d, e.other));
  Point& end = any_position(e, e.mover);
  if (e.d.choices.one_in(2)) {
    for (Point& p : positions(e.mover)) p = &p == &end ? p : p + (target - end);
  }
  end = target;
}

void make_level(Edit& e) {
  double Point::*const axis = e.d.choices.one_in(2) ? &Point::x : &Point::y;
  const double level = any_vertex(e.d, e.d.choices.one_in(4) ? e.mover : e.other).*axis;
  any_position(e, e.mover).*axis = level;
}

void make_collinear(Edit& e) {
  const plane::Edge line = any_edge(e.d, e.other);
  const Ends ends = any_ends(e, e.mover);
  ends.from = point_at(line, e.d.choices.integer(-8, 12) / 4.0);
  const double t = e.d.choices.integer(-8, 12) / 4.0;
  ends.to = ends.relative ? t * along(line) : point_at(line, t);
}

void collapse(Edit& e) {
  const int what = e.d.choices.integer(0, 3);
  const Ends ends = any_ends(e, e.mover);
  if (what <= 1) set_extent(ends, &Point::x, 0);
  if (what == 1 || what == 2) set_extent(ends, &Point::y, 0);
  if (what == 3) (e.d.choices.one_in(2) ? e.mover.radius : e.c.r) = 0;
}

void make_tangent(Edit& e) {
  if (!is_valid(e.c)) return;
  const auto slots = radii(e.c);
  if (!slots.empty()) {
    *slots[e.d.choices.below(slots.size())] += margin(e.c, exact(e.c));
    return;
  }
  const oracle::Closest closest = exact(e.c).closest();
  e.c.b = moved(e.c.b, closest.on_a - closest.on_b);
}

/// Each width, height, radius and r becomes a constant with one chance in `odds`.
void resize(Edit& e, std::size_t odds) {
  for (Shape* shape : {&e.mover, &e.other}) {
    const Ends ends = any_ends(e, *shape);
    for (double Point::*axis : {&Point::x, &Point::y}) {
      if (!e.d.choices.one_in(odds)) continue;
      const double size = constant(e);
      // From a whole number, the sum is seldom rounded.
      ends.from.*axis = std::round(ends.from.*axis);
      set_extent(ends, axis, size * e.d.choices.sign());
    }
  }
  for (double* reach : radii(e.c)) {
    if (e.d.choices.one_in(odds)) *reach = std::abs(constant(e));
  }
}
void resize_some(Edit& e) { resize(e, 4); }
void resize_most(Edit& e) { resize(e, 2); }

Point of_constant_length(Edit& e) {
  const Heading heading = exact_heading(e.d);
  return (constant(e) / heading.length) * heading.step;
}

void set_length(Edit& e) {
  const Point extent = of_constant_length(e);
  set_extent(any_ends(e, e.mover), extent);
}

void change_number(Edit& e, double (*change)(Edit&, double)) {
  Numbers values = numbers(e.c);
  double& value = values[e.d.choices.below(values.size())];
  value = change(e, value);
  e.c = with_numbers(e.c, values);
}
void set_number(Edit& e) {
  change_number(e, [](Edit& edit, double /*old*/) { return constant(edit); });
}
void nudge_number(Edit& e) {
  change_number(e, [](Edit& edit, double v) {
    return nudged(edit.c.precision, v, edit.d.choices.integer(-3, 3));
  });
}
void shift_number(Edit& e) {
  change_number(e, [](Edit& edit, double v) { return v + nearly(edit.d) * magnitude(edit.c); });
}
void scale_number(Edit& e) {
  change_number(
      e, [](Edit& edit, double v) { return std::ldexp(v, edit.d.choices.integer(-70, 70)); });
}

void rescale(Edit& e) {
  const int span =
      e.d.choices.one_in(2) ? 4 : std::ilogb(e.d.range.most) - std::ilogb(e.d.range.least);
  e.c = scaled(e.c, e.d.choices.integer(-span, span));
}

void add_vertex(Edit& e) {
  const std::vector<plane::Edge> all = plane::edges(e.mover);
  const std::size_t at = e.d.choices.below(all.size());
  Point p = point_on(e, all[at]);
  if (!e.d.choices.one_in(3))
    p = p + (e.d.choices.integer(-4, 4) / 8.0) * perpendicular(along(all[at]));
  insert_vertex(e.mover, at, p);
}

void drop_vertex(Edit& e) {
  Rings all = rings(e.mover);
  Vertices& ring = all[e.d.choices.below(all.size())];
  if (ring.size() > (has_rings(e.mover.kind) ? 3 : 1))
    ring.erase(ring.begin() + e.d.choices.below(ring.size()));
  e.mover = from_rings(e.mover.kind, all);
}

void renumber(Edit& e) { e.mover = from_any_start(e.d, e.mover.kind, rings(e.mover)); }

void add_hole(Edit& e) {
  // A hole is found on a lattice of a set size, whatever the size of the polygon.
  const double size = plane::max_norm(bounds(e.mover).max - bounds(e.mover).min);
  if (!std::isnormal(size)) return;
  const double factor = e.c.precision == Precision::i32 ? 1 : std::ldexp(1, 6 - std::ilogb(size));
  std::optional<Vertices> hole = hole_in(e.d, plane::magnified(e.mover, factor), 3);
  if (!hole) return;
  Rings all = rings(plane::magnified(e.mover, factor));
  if (plane::twice_area(all[0]) < 0) std::reverse(hole->begin(), hole->end());
  all.push_back(*hole);
  e.mover = plane::magnified(from_rings(e.mover.kind, all), 1 / factor);
}

void drop_hole(Edit& e) {
  Rings all = rings(e.mover);
  if (all.size() > 1) all.erase(all.begin() + 1 + e.d.choices.below(all.size() - 1));
  e.mover = from_rings(e.mover.kind, all);
}

void aim_ray(Edit& e) { last(e.mover) = point_on(e, any_edge(e.d, e.other)) - first(e.mover); }

void aim_move(Edit& e) {
  const Point target = point_on(e, any_edge(e.d, e.c.b));
  const Point way = target - any_vertex(e.d, e.c.a);
  e.c.move = e.d.choices.among({1, 1, 2, 4}) * way;
}

void turn_move(Edit& e) {
  const Point move = e.c.move;
  e.c.move = e.d.choices.among<Point>({{move.x, 0},
                                       {0, move.y},
                                       {0, 0},
                                       -1 * move,
                                       along(any_edge(e.d, e.other)),
                                       of_constant_length(e)});
}

bool any_edit(const Edit& /*e*/) { return true; }
bool of_chain(const Edit& e) { return is_polygonal(e.mover.kind); }
bool of_any_size(const Edit& e) { return has_any_size(e.mover.kind); }
bool of_holes(const Edit& e) {
  return e.mover.kind == Kind::polygon && allows(e.d.contract, Style::holed);
}
bool of_ray(const Edit& e) { return has_vector(e.mover.kind); }
bool of_move(const Edit& e) { return takes(e.c, Operand::move); }

struct Mutation {
  void (*apply)(Edit&);
  bool (*applies)(const Edit&) = any_edit;
};

constexpr auto kMutations = std::to_array<Mutation>({
    {snap},
    {make_level},
    {make_collinear},
    {collapse},
    {make_tangent},
    {resize_some},
    {resize_most},
    {set_length},
    {set_number},
    {nudge_number},
    {nudge_number},
    {shift_number},
    {scale_number},
    {rescale},
    {add_vertex, of_any_size},
    {add_vertex, of_any_size},
    {drop_vertex, of_any_size},
    {renumber, of_chain},
    {add_hole, of_holes},
    {drop_hole, of_holes},
    {aim_ray, of_ray},
    {aim_move, of_move},
    {turn_move, of_move},
});

void apply_any_mutation(Edit& e) {
  for (;;) {
    const Mutation& mutation = kMutations[e.d.choices.below(kMutations.size())];
    if (!mutation.applies(e)) continue;
    mutation.apply(e);
    return;
  }
}

}  // namespace

Case mutate(Choices& choices, const Case& c, const Contract& contract,
            std::span<const double> constants) {
  Draw d{choices,
         query_of(c),
         c.precision,
         range_of(contract, c.precision),
         10,
         kGeneratorVersion,
         contract_for(query_of(c), contract)};
  for (int attempt = 0; attempt < 8; ++attempt) {
    Case next = c;
    if (is_scene(c)) next = scenes::mutated(d, c, constants);
    for (int left = is_scene(c) ? 0 : choices.integer(1, 3); left > 0; --left) {
      const bool flip = choices.one_in(2);
      Edit edit{d, next, flip ? next.b : next.a, flip ? next.a : next.b, constants};
      apply_any_mutation(edit);
      next = normalized(next);
    }
    next = with_right_angles(d.contract, conformed(d.contract, next));
    if (covers(d.contract, next) && fingerprint(next) != fingerprint(c)) return next;
  }
  return c;
}

}  // namespace nearhit::kit

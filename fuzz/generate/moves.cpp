#include "generate/figures.hpp"

namespace nearhit::kit {
namespace {

/// Of some edge, for a figure that does not know where it touches.
Point guessed_normal(Draw& d, const Case& c) {
  const Point normal = perpendicular(along(any_edge(d, d.choices.one_in(2) ? c.a : c.b)));
  return plane::toward(first(c.b) - first(c.a), same(normal, {}) ? lattice_step(d) : normal);
}

/// The same direction, with a length that does not depend on the size of a gap.
Point unit_step(Point v) {
  return plane::on_lattice(v) ? plane::primitive(v)
                              : std::ldexp(1, -std::ilogb(plane::max_norm(v))) * v;
}

/// Head-on, grazing, along an axis or slanted, and seldom away.
Point step_of_move(Draw& d, Point normal) {
  normal = unit_step(normal);
  const Point step = d.choices.among({normal, normal, d.choices.sign() * perpendicular(normal),
                                      axis(d), lattice_step(d), lattice_step(d)});
  return (d.choices.one_in(12) ? -1 : 1) * plane::toward(normal, step);
}

/// How many of its steps the move has made at the moment of contact.
double steps_to_contact(Draw& d, double steps) {
  switch (d.choices.below(12)) {
    case 0: return 0;
    case 1:
    case 2: return steps;
    case 3: return d.choices.among({-1.0, steps + 1, steps + 1});
    case 4: {
      const double end = d.choices.among({0.0, steps, steps});
      return end + nearly(d);
    }
    default: return 1 + std::floor((steps - 1) * d.choices.fraction());
  }
}

/// Two or more. A long move takes one shape right through the other.
double steps_of_move(Draw& d, const Case& c, Point step) {
  const double longest = d.choices.among({1, 2, 6}) * case_size(c);
  return 2 + std::floor(longest * d.choices.fraction() / plane::length(step));
}

/// The first shape slides across the normal, through the place where it is.
Case sliding(Draw& d, Contact contact) {
  Case& c = contact.c;
  const Point step = d.choices.sign() * unit_step(perpendicular(contact.normal));
  const double before = steps_of_move(d, c, step);
  c.move = (before + steps_of_move(d, c, step)) * step;
  c.a = moved(c.a, -before * step);
  return c;
}

}  // namespace

Case with_move(Draw& d, Contact contact) {
  Case& c = contact.c;
  if (!takes(c, Operand::move) || !same(c.move, {}) || d.choices.one_in(20)) return c;
  const Point step =
      step_of_move(d, same(contact.normal, {}) ? guessed_normal(d, c) : contact.normal);
  const double steps = steps_of_move(d, c, step);
  c.move = steps * step;
  c.a = moved(c.a, -steps_to_contact(d, steps) * step);
  return c;
}

Case figures::slides_along(Draw& d) { return sliding(d, grown(d, tangent)); }

Case figures::just_misses(Draw& d) {
  Contact contact = grown(d, tangent);
  Case& c = contact.c;
  if (same(contact.normal, {})) contact.normal = parting_normal(d, normalized(c));
  const Point normal = unit_step(contact.normal);
  const bool slight = d.precision != Precision::i32 && d.choices.one_in(3);
  const double gap = slight ? std::abs(nearly(d)) : d.choices.integer(1, 4);
  c.b = moved(c.b, gap * normal);
  if (!takes(c, Operand::move)) return c;
  if (d.choices.one_in(2)) return sliding(d, contact);
  const Point step = plane::toward(normal, lattice_step(d));
  c.move = steps_of_move(d, c, step) * step;
  // It stops short, or else it leaves.
  if (d.choices.one_in(3)) {
    c.move = -1 * c.move;
  } else {
    c.a = moved(c.a, -1 * c.move);
  }
  return c;
}

Case figures::resting(Draw& d) {
  // A ray rests with its origin.
  Draw start = d;
  const bool ray = !takes(blank(d.query, d.precision), Operand::move);
  if (ray) start.query.a = Kind::point;
  Contact contact = grown(start, d.choices.one_in(2) ? square : tangent);
  Case& c = contact.c;
  const Point normal = unit_step(same(contact.normal, {}) ? guessed_normal(d, c) : contact.normal);
  const Point sideways = d.choices.sign() * perpendicular(normal);
  const Point slant = plane::toward(normal, lattice_step(d));
  const Point step = d.choices.among({normal, slant, sideways, -1 * slant, -1 * normal});
  const Point way = d.choices.integer(1, 1 + d.size) * step;
  if (ray) {
    c.a = {Kind::ray, {first(c.a), way}};
  } else {
    c.move = way;
  }
  return c;
}

}  // namespace nearhit::kit

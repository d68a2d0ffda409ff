// The pieces from which the families build their figures. Most work on small integers, so that a
// degeneracy is exact in either precision.
#pragma once

#include "cases/plane.hpp"
#include "cases/subject.hpp"
#include "cases/transform.hpp"
#include "generate/choices.hpp"

namespace nearhit::kit {

/// One case in the making.
struct Draw {
  Choices& choices;
  Query query;
  Precision precision;
  Range range;
  int size;  // of the lattice
  int version = kGeneratorVersion;
  Contract contract{};
};

inline bool has_reach(const Query& q) {
  return q.op->operand == Operand::r || is_round(q.a) || is_round(q.b);
}

/// The two shapes of a case, the first of which passes `test`.
std::pair<Shape&, Shape&> pick(Draw& d, Case& c, bool (*test)(Kind));

/// Either sign, and log-uniform from about 0.1 down to the precision's epsilon.
double nearly(Draw& d);

Point lattice_point(Draw& d);
/// A short lattice vector that is not zero.
Point lattice_step(Draw& d);
Point axis(Draw& d);
/// A vector that is not zero, with coordinates up to `reach`, which are `whole` numbers or not.
Point any_offset(Draw& d, double reach, bool whole);

/// A corner, an end or a centre.
Point any_vertex(Draw& d, const Shape& shape);
plane::Edge any_edge(Draw& d, const Shape& shape);
/// A lattice point between the ends, or else an end.
Point within_edge(Draw& d, plane::Edge edge);
/// A weighted mean of three vertices.
Point among_vertices(Draw& d, const Shape& shape);
/// A point of the shape, which is off its boundary if it has an inside.
Point inner_point(Draw& d, const Shape& shape);

/// A direction with its length, which is exact for an axis or a Pythagorean triple.
struct Heading {
  Point step;
  double length;
};
Heading exact_heading(Draw& d);
Heading rounded_heading(Draw& d);

/// Both shapes anywhere on the lattice, with a small reach.
Case lattice_figure(Draw& d);

/// Gives each radius, and r, a small integer.
void add_reach(Draw& d, Case& c);
/// The same half of the time. Otherwise the reach stays zero, and contact is touching.
void maybe_add_reach(Draw& d, Case& c);
/// The same, but seldom zero.
void mostly_add_reach(Draw& d, Case& c);
/// Splits an integer among the radii and r.
void share_reach(Draw& d, Case& c, double total);

enum class Pose : std::uint8_t {
  flush,   // a segment lies across the direction, with the contact inside it
  end_on,  // a segment ends at the contact
  any,
  square,  // any, but only along or across the direction, and a power of two long
};

/// A shape that lies wholly on the `outward` side of `contact`, and touches it.
Shape place_tangent(Draw& d, Kind kind, Point contact, Point outward, Pose pose);

/// Shapes whose cores are exactly `steps` times `normal` apart, with no reach yet.
Case facing(Draw& d, Point normal, double steps, Pose pose);

}  // namespace nearhit::kit

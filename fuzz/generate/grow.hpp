// The figures know only points, segments and boxes. So a figure for another shape is built for a
// stand-in, which is a vertex or an edge, and the shape is then grown from that.
#pragma once

#include "generate/polygons.hpp"

namespace nearhit::kit {

/// Whether a segment can stand in for it.
inline bool has_edges(Kind kind) { return is_straight(kind) || is_polygonal(kind); }

/// A case at the moment of contact, before any move.
struct Contact {
  Case c;
  Point normal{};  // from a to b, or zero if it is not known
};

/// The figure for the query's own shapes, from stand-ins that `suit` it. They mostly grow away from
/// each other, so that the contact survives.
Contact grown(Draw& d, Case (*figure)(Draw&), bool (*suit)(const Query&) = nullptr);

/// The case with a move, if its query takes one and it has none yet. A sweep is made from its
/// moment of contact, by taking the first shape back along a move.
Case with_move(Draw& d, Contact contact);

/// A shape with that edge, mostly on its `outward` side. If that is zero, any side will do. A point
/// is the start of the edge, and a box has it as a diagonal.
Shape shape_on(Draw& d, Kind kind, plane::Edge edge, Point outward = {});
/// The same with that vertex.
Shape shape_at(Draw& d, Kind kind, Point vertex, Point outward = {});
/// Anywhere on the lattice, and with no radius yet.
Shape lattice_shape(Draw& d, Kind kind);

/// From the first of two stand-ins to the second. It is never zero.
Point parting_normal(Draw& d, const Case& c);

}  // namespace nearhit::kit

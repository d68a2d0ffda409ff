// Where to put one shape, the guest, on a triangle, polyline or polygon that makes trouble, the
// host.
#pragma once

#include "generate/grow.hpp"

namespace nearhit::kit::figures {

/// A first edge for a host. It is often level or upright, since such edges have their own bugs.
plane::Edge any_base(Draw& d);

/// By a map that keeps right angles and the lattice.
Shape turned_on_lattice(Draw& d, Shape shape);

/// Where a guest has a vertex, and the way that it extends from there.
struct Spot {
  Point at;
  Point outward{};
};

Spot in_bounds(Draw& d, const Shape& host);
Spot at_vertex(Draw& d, const Shape& host);
/// With the y of a vertex.
Spot level(Draw& d, const Shape& host);
/// With the x of a vertex, for those who cast their ray upward.
Spot plumb(Draw& d, const Shape& host);
Spot inside_edge(Draw& d, const Shape& host);
Spot past_edge(Draw& d, const Shape& host);
/// Where a triangulation has a seam.
Spot inside_diagonal(Draw& d, const Shape& host);
Spot any_spot(Draw& d, const Shape& host);

template <class MakeHost>
Case visit(Draw& d, bool (*can_host)(Kind), MakeHost make_host,
           Spot (*spot_in)(Draw&, const Shape&)) {
  Case c = blank(d.query, d.precision);
  auto [host, guest] = pick(d, c, can_host);
  // Magnified, each edge and diagonal has a lattice point inside.
  host = make_host(d, host.kind);
  host = plane::magnified(host, d.choices.integer(2, 3));
  const Spot spot = spot_in(d, host);
  guest = shape_at(d, guest.kind, spot.at, spot.outward);
  mostly_add_reach(d, c);
  return c;
}

}  // namespace nearhit::kit::figures

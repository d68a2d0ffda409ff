// The general path: exact tests between any two valid shapes, in the default floating-point mode.
#pragma once

#include "../shapes/edges.hpp"

namespace nearhit::detail {

bool within(const Edges& a, const Edges& b, double r) noexcept;

/// -1 if closed edges enclose p by the even-odd rule, 0 if p is on one of them, and otherwise 1.
int locate_in(const Edges& edges, const Point& p) noexcept;

/// The same for a polygon, which it validates in the same pass. It gives 1 for invalid input.
template <class T>
int locate_in_polygon(const BasicShapeRef<T>& polygon, const Point& p) noexcept;

/// The first vertex of some ring of `inner` that is in `outer`, which has those bounds. A ring that
/// meets no edge of `outer` is inside it or outside it as a whole.
std::optional<Point> held_vertex(const Edges& outer, const Bounds& bounds,
                                 const Edges& inner) noexcept;

}  // namespace nearhit::detail

// The kinds of degenerate input that a contract may leave out.
#pragma once

#include "cases/case.hpp"

namespace nearhit::kit {

/// A segment, capsule, polyline, ray or line that is a single point.
bool has_zero_length(const Case& c);
bool has_zero_radius(const Case& c);
bool has_flat_box(const Case& c);

bool has_repeated_vertex(const Case& c);
bool has_collinear_vertex(const Case& c);
bool has_zero_area(const Case& c);

/// A triangle, polygon or polyline with a corner that is flat within rounding: its three vertices
/// are in line, to within a band of their own size.
bool has_sliver(const Case& c);

/// The least edge, side, radius, move or width. A polygon is as narrow as a vertex comes to an edge
/// that is not its own. A ray's direction counts as a move, unless it has length 1.
double least_size(const Case& c);

/// A ray or a sweep that starts in contact, or within that distance of it.
bool starts_within(const Case& c, double distance);
/// The same within the floor.
bool starts_inside(const Case& c);

/// Two straight shapes that are parallel, or within rounding of it. One of zero length is parallel
/// to any.
bool are_parallel(const Case& c);

}  // namespace nearhit::kit

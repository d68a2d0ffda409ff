// Where the polygons of one geometry meet, their edges may be inside their union.
#pragma once

#include "shape.hpp"

namespace nearhit::python {

/// Whether the polygons together cover every side of a point that is on the boundary of each.
bool surround(std::span<const ShapeRef* const> polygons, Point point);

}  // namespace nearhit::python

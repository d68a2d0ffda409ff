// Shapes and arrows as SVG paths. Everything here is in pixels.
#pragma once

#include "report/camera.hpp"
#include "report/templates.hpp"

namespace nearhit::kit {

std::string pixel_text(double value);
std::string chain_path(const Vertices& points, bool closed);

/// Those of its core.
std::vector<plane::Edge> drawn_edges(const Shape& s);

/// The diagonal of its bounds, and its radius twice.
double extent(const Shape& s);

/// For the template shapes.svg. A ray has an arrow's head, and so has a line that is `directed`.
Context shape_context(const Shape& s, std::string_view role, double reach, bool directed = false);

/// All that the shape's edges pass over as it moves, as one more item of shapes.svg.
Context trail_context(const Shape& s, Point move);

/// A line and its head. Empty if it is too short to have a direction.
std::string arrow_path(Point from, Point to);

/// The mean of its vertices, or the first point of a ray or a line.
Point centre_of(const Shape& s);

}  // namespace nearhit::kit

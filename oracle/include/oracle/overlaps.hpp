// The truth of the queries that measure an overlap, and the errors of their answers. All that
// residuals.hpp says holds here too. Shapes of the wrong sort throw std::invalid_argument.
#pragma once

#include <optional>
#include <span>
#include <utility>

#include "oracle/oracle.hpp"

namespace nearhit::oracle {

// Of bounded convex shapes, or of a point and a polygon.

/// The gap, or minus the depth.
double separation(const Pair& pair);
/// The truth less d.
double separation_less(const Pair& pair, double d);
/// The unit vector along which a move of a adds most to the separation.
Point way_out(const Pair& pair);

// Of bounded convex shapes.

struct ContactPoint {
  Point point;
  double depth;
};

/// The deepest point, midway between the surfaces. Its normal is `way_out`.
std::optional<ContactPoint> deepest_contact(const Pair& pair);

struct ManifoldError {
  double depth;   // the greatest, against the separation
  double normal;  // the gap or the depth that is left once a has moved along it by that depth
  /// A point lies on a segment along the normal, as long as its depth, with an end in each shape
  /// and one of them on that shape's supporting line. Or else it is within this of both shapes, and
  /// no deeper, since any normal will do at a touch.
  double point;
};
/// A zero normal moves nothing.
ManifoldError manifold_error(const Pair& pair, Point normal, std::span<const ContactPoint> points);

// Of a segment, a ray or a line and a bounded convex shape, or of two boxes.

/// The ends of the common part in the direction of a, or its min and max corners.
std::optional<std::pair<Point, Point>> clip(const Pair& pair);

struct ClipError {
  double astray;  // an end's distance to a shape, or how far a side of a box lies too far out
  double lost;    // of a point that is left out: the lesser of its depth and its distance
  double tail;    // how far a true end is from the answer, however shallow
};
ClipError clip_error(const Pair& pair, Point p, Point q);

// Of boxes, triangles and polygons, by the even-odd rule.

double overlap_area(const Pair& pair);
/// The truth less that area, as a length: over the smaller perimeter, or its root if that is less.
double area_less(const Pair& pair, double area);

}  // namespace nearhit::oracle

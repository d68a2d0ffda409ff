// What the library promises beyond the oracle's residuals, such as that a bumped circle is clear.
// Each check returns the promise that the answer breaks, or "".
//
// The shapes must be valid. The answers may be anything, NaN included.
// A circle's obstacle must be bounded. Where it is neither convex nor an outline, a move need not
// be the shortest, and a normal need only be a unit vector.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "oracle/oracle.hpp"

namespace nearhit::oracle {

using Breach = std::string_view;

/// What rounding excuses.
struct Allowance {
  double slack;    // the length that "a few ulps" stands for
  double epsilon;  // of the precision
  double largest;  // number of the precision
};

Breach check_distance(const ShapeRef& a, const ShapeRef& b, double distance,
                      const Allowance& allowed);

/// `witness` runs from the point on `a` to that on `b`.
Breach check_closest_points(const ShapeRef& a, const ShapeRef& b, const Segment& witness,
                            const Allowance& allowed);

struct Contact {
  Point normal;
  double depth;
};
Breach check_contact(const Circle& circle, const ShapeRef& shape,
                     const std::optional<Contact>& contact, const Allowance& allowed);

Breach check_bump_back(const Circle& circle, const ShapeRef& shape,
                       const std::optional<Circle>& moved, const Allowance& allowed);

struct Sweep {
  bool hit, overlapping_start;
  Point position;
  double fraction;
  Point normal;
};
Breach check_sweep(const Circle& circle, Point to, const ShapeRef& shape, const Sweep& sweep,
                   const Allowance& allowed);

/// The legs must lead from the circle's centre to `end`, and the circle be clear all along them.
Breach check_path(const Circle& circle, std::span<const Segment> legs, Point end,
                  std::span<const ShapeRef> obstacles);

}  // namespace nearhit::oracle

// The error up to which rounding is an excuse.
#pragma once

#include "cases/case.hpp"

namespace nearhit::kit {

/// Stable formulas err by a few epsilon times the case's size M. But the usual quadratic for a
/// circle errs by the root of epsilon times a distance, which can be the case's diagonal, 2.83 M.
/// Nobody calls that formula a bug, so the band is 8 times the root of epsilon times M.
///
/// A ray or a line whose direction has length L adds 8 epsilon M^2 / L, since a rounding at its
/// points turns it. That term stops at M / 2, so that a gross error is always seen.
double rounding_band(const Case& c, double size);
inline double rounding_band(const Case& c) { return rounding_band(c, case_size(c)); }

}  // namespace nearhit::kit

// The errors up to which rounding may be the cause.
#pragma once

#include "cases/case.hpp"

namespace nearhit::kit {

/// The longer side of the box around both shapes, with the radii, r and the move.
double scene_extent(const Case& c);

/// 256 epsilon times the case's size M. Sound formulas need 16 for the rounding of positions.
double noise_floor(const Case& c, double size);
inline double noise_floor(const Case& c) { return noise_floor(c, case_size(c)); }

/// The usual quadratic for a circle errs by the root of epsilon times a distance, and nobody calls
/// that formula a bug. So the band is the floor plus 8 times the root of epsilon times D, which is
/// the lesser of M and the scene's extent. Two rays or lines may meet anywhere, so their D is M.
///
/// A ray or a line whose direction has length L adds 8 epsilon M D / L, since a rounding at its
/// points turns it. That term stops at D / 2, so that a gross error is always seen.
double rounding_band(const Case& c, double size);
inline double rounding_band(const Case& c) { return rounding_band(c, case_size(c)); }

/// The band as a share of D, with no floor.
double band_share(const Case& c, double size);

}  // namespace nearhit::kit

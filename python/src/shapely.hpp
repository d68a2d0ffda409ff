// Shapely's geometries, read where GEOS keeps them. Every vertex is copied and checked, since the
// envelope that GEOS keeps passes over NaN, and over a hole that lies outside its shell.
//
// They are immutable, so the copy of a large one is kept while it lives, with any index it earns.
#pragma once

#include "geometry.hpp"

namespace nearhit::python {

/// False for those of a Shapely that cannot be read so, which then count as any other GeoJSON.
bool is_shapely(nb::handle value);

/// For any object that is soon to be read.
void prefetch_shapely(nb::handle value);

Geometry shapely_geometry(nb::handle value, const Place& place);

/// The same for one of many, into their store. It is worth keeping from that many vertices on.
/// Returns its SRID.
int read_shapely(nb::handle value, const Place& place, Store& store, std::size_t kept_from,
                 Feature& feature);

}  // namespace nearhit::python

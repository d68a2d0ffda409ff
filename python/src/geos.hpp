// The few calls of GEOS's stable C interface that read a geometry. They are looked up in the copy
// of GEOS that Shapely has loaded, which made the geometries, so nearhit links to none.
#pragma once

#include <dlfcn.h>

#include <optional>

namespace nearhit::python {

struct Geos {
  struct Context;
  struct Geometry;
  struct Sequence;
  enum Type { kPoint, kLineString, kLinearRing, kPolygon, kLastCollection = 7 };

  template <class Result, class... More>
  using OfGeometry = Result (*)(Context*, const Geometry*, More...);

  Context* context;
  OfGeometry<int> type, srid, vertex_count, member_count, hole_count;
  OfGeometry<const Geometry*> shell;
  OfGeometry<const Geometry*, int> member, hole;
  OfGeometry<const Sequence*> sequence;
  int (*size)(Context*, const Sequence*, unsigned*);
  int (*copy)(Context*, const Sequence*, double*, int with_z, int with_m);
};

/// From a library that is loaded already. Nothing if its GEOS is older than 3.10.
inline std::optional<Geos> geos_of(const char* library) {
  void* const handle = dlopen(library, RTLD_NOW | RTLD_NOLOAD);
  const auto find = [&]<class Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(dlsym(handle, name));
    return function != nullptr;
  };
  Geos geos{};
  Geos::Context* (*make_context)() = nullptr;
  if (!(handle != nullptr && find(make_context, "GEOS_init_r") &&
        find(geos.type, "GEOSGeomTypeId_r") && find(geos.srid, "GEOSGetSRID_r") &&
        find(geos.vertex_count, "GEOSGetNumCoordinates_r") &&
        find(geos.member_count, "GEOSGetNumGeometries_r") &&
        find(geos.hole_count, "GEOSGetNumInteriorRings_r") &&
        find(geos.shell, "GEOSGetExteriorRing_r") && find(geos.member, "GEOSGetGeometryN_r") &&
        find(geos.hole, "GEOSGetInteriorRingN_r") &&
        find(geos.sequence, "GEOSGeom_getCoordSeq_r") &&
        find(geos.size, "GEOSCoordSeq_getSize_r") &&
        find(geos.copy, "GEOSCoordSeq_copyToBuffer_r")))
    return std::nullopt;
  geos.context = make_context();
  return geos;
}

}  // namespace nearhit::python

"""Shapely's geometries, GeoJSON, and anything with `__geo_interface__`, as lists of shapes."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._core import Point, Polygon, Polyline, Shape
from ._types import ShapeLike

# With more points than this, Shapely's array calls are quicker than its __geo_interface__.
_FEW_POINTS = 50

# In shapely.GeometryType, every type from this one on has parts.
_FIRST_COLLECTION = 4


def is_geometry(value: object) -> bool:
    # By its class first, since the attribute may be costly to compute.
    return (
        isinstance(value, (Shape, Mapping))
        or hasattr(type(value), "__geo_interface__")
        or hasattr(value, "__geo_interface__")
    )


def geojson_of(value: object) -> Any:
    return getattr(value, "__geo_interface__", value)


def _without_heights(positions: Any) -> list[Any]:
    return [position[:2] for position in positions]


def _shapes_in(kind: str, coordinates: Any) -> Iterator[Shape]:
    if kind in ("MultiPoint", "MultiLineString", "MultiPolygon"):
        for part in coordinates:
            yield from _shapes_in(kind.removeprefix("Multi"), part)
    elif kind not in ("Point", "LineString", "LinearRing", "Polygon"):
        raise ValueError(f"{kind!r} is not a type of GeoJSON")
    elif len(coordinates) == 0:
        return
    elif kind == "Point":
        yield Point(*coordinates[:2])
    elif kind != "Polygon":
        yield Polyline(_without_heights(coordinates))
    elif rings := [_without_heights(ring) for ring in coordinates if len(ring) > 0]:
        yield Polygon.from_rings(rings)


def _shapes_of(value: object) -> Iterator[Shape]:
    geojson = geojson_of(value)
    kind = geojson["type"]
    if kind == "Feature":
        members = [] if geojson["geometry"] is None else [geojson["geometry"]]
    elif kind in ("FeatureCollection", "GeometryCollection"):
        members = geojson["features" if kind == "FeatureCollection" else "geometries"]
    else:
        members = []
        yield from _shapes_in(kind, geojson["coordinates"])
    for member in members:
        yield from _shapes_of(member)


def _by_geo_interface(value: object, name: str) -> list[Shape]:
    if not is_geometry(value):
        advice = ". Write a point as Point(x, y)" if isinstance(value, (tuple, list)) and len(value) == 2 else ""
        raise TypeError(f"{name}: expected a shape or a Shapely geometry, not {type(value).__name__}{advice}")
    try:
        return list(_shapes_of(value))
    except KeyError as error:
        raise TypeError(f"{name}: expected GeoJSON, but it has no key {error}") from None
    except TypeError as error:
        raise TypeError(f"{name}: {error}") from None
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{name}: {error}") from None


def loaded_shapely() -> Any:
    """Shapely 2, if the program uses it."""
    shapely = sys.modules.get("shapely")
    return shapely if hasattr(shapely, "get_parts") else None


def shapely_features(geometries: Sequence[Any] | NDArray[Any]) -> tuple[list[Shape], list[int]] | None:
    """The parts of all the geometries, and the index past each one's. None if a coordinate is not finite."""
    shapely = loaded_shapely()
    pieces = np.fromiter(geometries, dtype=object, count=len(geometries))
    owners = np.arange(len(pieces))
    while (shapely.get_type_id(pieces) >= _FIRST_COLLECTION).any():
        pieces, sources = shapely.get_parts(pieces, return_index=True)
        owners = owners[sources]
    sizes = shapely.get_num_coordinates(pieces)
    pieces, owners, sizes = pieces[sizes > 0], owners[sizes > 0], sizes[sizes > 0]
    coordinates = shapely.get_coordinates(pieces)
    if not np.isfinite(coordinates).all():
        return None
    ring_counts = (shapely.get_num_interior_rings(pieces) + 1).astype(np.int64)
    ring_sizes = np.repeat(sizes, ring_counts).astype(np.int64)
    holed = ring_counts > 1
    ring_sizes[np.repeat(holed, ring_counts)] = shapely.get_num_coordinates(shapely.get_rings(pieces[holed]))
    dimensions = shapely.get_dimensions(pieces).astype(np.int64)
    ends = np.cumsum(np.bincount(owners, minlength=len(geometries)))
    return _core.shapes_from_arrays(dimensions, ring_counts, ring_sizes, coordinates), ends.tolist()


def parts_of(value: object, name: str) -> list[Shape]:
    if isinstance(value, Shape):
        return [value]
    shapely = loaded_shapely()
    if shapely and isinstance(value, shapely.Geometry) and shapely.get_num_coordinates(value) > _FEW_POINTS:
        if features := shapely_features([value]):
            return features[0]
    return _by_geo_interface(value, name)


def only_part(value: object, name: str) -> Shape:
    shapes = parts_of(value, name)
    if len(shapes) != 1:
        raise ValueError(f"{name}: this call takes a geometry of one part, not of {len(shapes)}")
    return shapes[0]


def parts(geometry: ShapeLike) -> list[Shape]:
    """The points, polylines and polygons of a Shapely geometry, of GeoJSON, or of anything with `__geo_interface__`.

    Every call converts such a geometry anew, so convert one that you use often. Heights are dropped.
    """
    return parts_of(geometry, "geometry")

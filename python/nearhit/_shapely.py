"""Shapely's geometries as shapes, through its array calls."""

import sys
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._core import Point, Polygon, Polyline, Shape
from ._systems import System

# In shapely.GeometryType, every type from this one on has parts.
_POINT, _POLYGON, _FIRST_COLLECTION = 0, 3, 4


def loaded() -> Any:
    """Shapely 2, if the program uses it."""
    shapely = sys.modules.get("shapely")
    return shapely if hasattr(shapely, "get_parts") else None


def is_geometry(value: object) -> bool:
    shapely = loaded()
    return bool(shapely) and isinstance(value, shapely.Geometry)


def as_array(geometries: Sequence[Any]) -> NDArray[Any] | None:
    """None unless each is Shapely's or missing."""
    shapely = loaded()
    if shapely and all(issubclass(kind, (shapely.Geometry, type(None))) for kind in set(map(type, geometries))):
        return np.fromiter(geometries, dtype=object, count=len(geometries))
    return None


def note_srids(geometries: NDArray[Any], name: str, system: System) -> None:
    srids = loaded().get_srid(geometries)
    if (srids > 0).any():
        for i in sorted(np.unique(srids, return_index=True)[1]):
            system.note_srid(srids[i], f"{name}[{i}]")


def shapes_of(geometry: Any) -> Iterator[Shape]:
    """Part by part, which is the quicker way for a few."""
    shapely = loaded()
    kind = shapely.get_type_id(geometry)
    if kind >= _FIRST_COLLECTION:
        for member in shapely.get_parts(geometry):
            yield from shapes_of(member)
    elif not (points := shapely.get_coordinates(geometry).tolist()):
        return
    elif kind != _POLYGON:
        yield Point(*points[0]) if kind == _POINT else Polyline(points)
    elif shapely.get_num_interior_rings(geometry) == 0:
        yield Polygon(points)
    else:
        rings = (shapely.get_coordinates(ring).tolist() for ring in shapely.get_rings(geometry))
        yield Polygon.from_rings(filter(None, rings))


def features(geometries: NDArray[Any]) -> tuple[list[Shape], list[int]] | None:
    """The parts of all the geometries, and the index past each one's. None if a coordinate is not finite."""
    shapely = loaded()
    pieces, owners = geometries, np.arange(len(geometries))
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

"""Shapely's geometries, GeoJSON, and anything with `__geo_interface__`, as lists of shapes.

Each reader notes in `system` the coordinate system that its argument states, which raises if that is a second one.
"""

from collections.abc import Iterator, Mapping, Sequence, Sized
from typing import Any, NamedTuple

import numpy as np

from . import _geojson, _shapely
from ._core import Shape, as_point
from ._systems import System, of_member, stated_by
from ._types import ShapeLike

# With more points than this, it is quicker to convert all the parts of a Shapely geometry at once.
_FEW_POINTS = 50


class Features(NamedTuple):
    parts: tuple[Shape, ...]
    ends: Sequence[int]  # the index past each feature's parts, or nothing if each part is a feature


def is_object_with_geometry(value: object) -> bool:
    # By its class first, since the attribute may be costly to compute.
    return isinstance(value, Shape) or hasattr(type(value), "__geo_interface__") or hasattr(value, "__geo_interface__")


def is_geometry(value: object) -> bool:
    return isinstance(value, Mapping) or is_object_with_geometry(value)


def is_xy(value: object) -> bool:
    """Whether it is a tuple of two numbers, which stands for a point wherever a shape may."""
    if not isinstance(value, tuple) or len(value) != 2:
        return False
    return not any(item is None or isinstance(item, Sized) or is_geometry(item) for item in value)


def geojson_of(value: object) -> Any:
    return getattr(value, "__geo_interface__", value)


def _noted_geojson(value: object, name: str, system: System) -> Any:
    geojson = geojson_of(value)
    system.note(stated_by(value), name)
    if "crs" in geojson:
        system.note(of_member(geojson["crs"]), name)
    return geojson


def _shapes_of(value: object, name: str, system: System) -> Iterator[Shape]:
    if _shapely.is_geometry(value):
        yield from _shapely_parts(value, name, system)
        return
    geojson = _noted_geojson(value, name, system)
    kind = geojson["type"]
    if kind == "Feature":
        if geojson["geometry"] is not None:
            yield from _shapes_of(geojson["geometry"], name, system)
    elif kind in ("FeatureCollection", "GeometryCollection"):
        key = "features" if kind == "FeatureCollection" else "geometries"
        for member in _geojson.listed(geojson[key], f"a list of {key}"):
            yield from _shapes_of(member, name, system)
    else:
        yield from _geojson.shapes_in(geojson)


def _shapely_parts(value: object, name: str, system: System) -> list[Shape]:
    shapely = _shapely.loaded()
    system.note_srid(shapely.get_srid(value), name)
    if shapely.get_num_coordinates(value) > _FEW_POINTS and (found := _shapely.features(np.array([value]))):
        return found[0]
    return list(_shapely.shapes_of(value))


def geometry_column(values: Any, name: str) -> Any:
    """Of a GeoDataFrame, a GeoSeries or their array. None for anything else."""
    if getattr(values, "ndim", None) == 2 and hasattr(type(values), "geometry"):
        try:
            values = values.geometry
        except AttributeError:
            raise ValueError(
                f"{name}: the {type(values).__name__} has no active geometry column. Choose one with set_geometry, "
                "or pass pandas.DataFrame(frame) to have its coordinates read by their columns' names"
            ) from None
    if getattr(values, "ndim", None) != 1:
        return None
    # A plain Series may hold GeoPandas' array too.
    column = getattr(values, "array", values)
    return column if hasattr(type(column), "crs") else None


def features_of(items: Sequence[Any], name: str, system: System) -> Features:
    """None is a missing geometry, which keeps its number and meets nothing."""
    if all(issubclass(kind, Shape) for kind in set(map(type, items))):
        return Features(tuple(items), ())
    if (geometries := _shapely.as_array(items)) is not None:
        _shapely.note_srids(geometries, name, system)
        if found := _shapely.features(geometries):
            return Features(tuple(found[0]), found[1])
    shapes: list[Shape] = []
    ends = []
    for i, item in enumerate(items):
        if item is not None:
            shapes += parts_of(item, f"{name}[{i}]", system)
        ends.append(len(shapes))
    return Features(tuple(shapes), ends)


def features_of_column(column: Any, name: str, system: System) -> Features:
    stated = stated_by(column)
    system.note(stated, name)
    # The column's own system overrules its geometries' SRID, as it does in GeoPandas.
    return features_of(np.asarray(column).tolist(), name, System() if stated else system)


def features_of_collection(collection: object, name: str, system: System) -> Features:
    features = _noted_geojson(collection, name, system).get("features")
    return features_of(list(_geojson.listed(features, f"a list of features in {name}")), name, system)


def parts_of(value: object, name: str, system: System | None = None) -> list[Shape]:
    if isinstance(value, Shape):
        return [value]
    if is_xy(value):
        return [as_point(value, name)]
    system = system or System()
    if (column := geometry_column(value, name)) is not None:
        return list(features_of_column(column, name, system).parts)
    if not is_geometry(value):
        advice = ". Write a point as (x, y)" if isinstance(value, list) and len(value) == 2 else ""
        raise TypeError(f"{name}: expected a shape or a Shapely geometry, not {type(value).__name__}{advice}")
    try:
        return list(_shapes_of(value, name, system))
    except KeyError as error:
        raise TypeError(f"{name}: expected GeoJSON, but it has no key {error}") from None
    except TypeError as error:
        raise TypeError(f"{name}: {error}") from None
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{name}: {error}") from None


def only_part(value: object, name: str, system: System | None = None) -> Shape:
    shapes = parts_of(value, name, system)
    if len(shapes) != 1:
        raise ValueError(f"{name}: this call takes a geometry of one part, not of {len(shapes)}")
    return shapes[0]


def parts(geometry: ShapeLike) -> list[Shape]:
    """The points, polylines and polygons of a Shapely geometry, of GeoJSON, or of anything with `__geo_interface__`.

    Every call converts such a geometry anew, so convert one that you use often. The parts are plain shapes, with no
    heights and no coordinate system.
    """
    return parts_of(geometry, "geometry")

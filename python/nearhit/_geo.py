"""Shapely's geometries, GeoJSON, and anything with `__geo_interface__`, as the library's features.

Each reader notes in `system` the coordinate system that its argument states, which raises if that is a second one.
"""

from collections.abc import Iterator, Mapping, Sequence, Sized
from typing import Any

import numpy as np

from . import _geojson
from ._core import Geometry, Shape, ShapeSet, as_point, is_shapely
from ._systems import System, of_member, stated_by
from ._types import ShapeLike, refuse_rect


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
    if isinstance(value, Shape) or is_shapely(value):
        yield from parts_of(value, name, system)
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


def known_features(items: Sequence[Any], name: str, system: System) -> ShapeSet | None:
    """None unless each is a shape, one of Shapely's geometries, or missing."""
    features = ShapeSet.of_items(name, tuple(items))
    if features is not None:
        for srid, i in features.srids:
            system.note_srid(srid, f"{name}[{i}]")
    return features


def features_of(items: Sequence[Any], name: str, system: System) -> ShapeSet:
    """None is a missing geometry, which keeps its number and meets nothing."""
    features = known_features(items, name, system)
    if features is not None:
        return features
    known = [item if item is None else geometry_of(item, f"{name}[{i}]", system) for i, item in enumerate(items)]
    return features_of(known, name, system)


def features_of_column(column: Any, name: str, system: System) -> ShapeSet:
    stated = stated_by(column)
    system.note(stated, name)
    # The column's own system overrules its geometries' SRID, as it does in GeoPandas.
    return features_of(np.asarray(column).tolist(), name, System() if stated else system)


def features_of_collection(collection: object, name: str, system: System) -> ShapeSet:
    features = _noted_geojson(collection, name, system).get("features")
    return features_of(list(_geojson.listed(features, f"a list of features in {name}")), name, system)


def geometry_of(value: object, name: str, system: System | None = None) -> Geometry:
    known = Geometry.known(as_point(value, name) if is_xy(value) else value, name)
    if known is not None:
        if system and known.srid:
            system.note_srid(known.srid, name)
        return known
    system = system or System()
    if (column := geometry_column(value, name)) is not None:
        return features_of_column(column, name, system).united()
    if not is_geometry(value):
        refuse_rect(value, name)
        advice = ". Write a point as (x, y)" if isinstance(value, list) and len(value) == 2 else ""
        raise TypeError(f"{name}: expected a shape or a Shapely geometry, not {type(value).__name__}{advice}")
    try:
        return Geometry.of_parts(tuple(_shapes_of(value, name, system)))
    except KeyError as error:
        raise TypeError(f"{name}: expected GeoJSON, but it has no key {error}") from None
    except TypeError as error:
        raise TypeError(f"{name}: {error}") from None
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{name}: {str(error).removeprefix(f'{name}: ')}") from None


def geometries_of(a: object, b: object) -> tuple[Geometry, Geometry]:
    """For the calls on two shapes, where the extension cannot read both by itself."""
    system = System()
    return geometry_of(a, "a", system), geometry_of(b, "b", system)


def parts_of(value: object, name: str, system: System | None = None) -> list[Shape]:
    return [value] if isinstance(value, Shape) else geometry_of(value, name, system).parts()


def only_part(value: object, name: str) -> Shape:
    shapes = parts_of(value, name)
    if len(shapes) != 1:
        raise ValueError(f"{name}: this call takes a geometry of one part, not of {len(shapes)}")
    return shapes[0]


def parts(geometry: ShapeLike) -> list[Shape]:
    """The points, polylines and polygons of a Shapely geometry, of GeoJSON, or of anything with `__geo_interface__`.

    Every call converts GeoJSON anew, so convert what you use often. The parts are plain shapes, with no heights and no
    coordinate system.
    """
    return parts_of(geometry, "geometry")

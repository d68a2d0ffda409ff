"""Many shapes, as the calls take them: an array, a table, or a sequence of shapes and geometries."""

from collections.abc import Iterable, Mapping, Set
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core, _geo
from ._arrays import Doubles, are_rows, doubles, is_plain
from ._columns import NUMBERS, labels_of_table, unpacked
from ._core import Point, Ray, Shape, ShapeSet
from ._systems import System, stated_by
from ._tables import read_rows
from ._types import HasGeoInterface, ShapeLike, instance, refuse_rect


class ShapeArray:
    """An array whose rows are shapes of one class, as in `ShapeArray(Circle, [[x, y, radius], ...])`.

    A row has the numbers of the shape's members, in their order, but a table is read by its columns' names.
    Contiguous doubles are not copied, so a later change to them shows here, and each call checks the rows anew.
    """

    def __init__(self, kind: type[Shape], rows: ArrayLike) -> None:
        if not isinstance(kind, type) or kind not in NUMBERS:
            raise TypeError(f"kind: expected one of {', '.join(k.__name__ for k in NUMBERS)}, not {kind!r}")
        self.kind = kind
        self.rows = rows if are_rows(rows, len(NUMBERS[kind])) else read_rows(rows, kind, "rows")[1]

    def __len__(self) -> int:
        return len(self.rows)

    def __repr__(self) -> str:
        return f"ShapeArray({self.kind.__name__}, {self.rows!r})"


Shapes: TypeAlias = ShapeArray | Iterable[ShapeLike] | ArrayLike | HasGeoInterface | Mapping[str, Any]

_MANY = {ShapeArray, np.ndarray, list}


def rows_as_set(kind: type[Shape], rows: Doubles, name: str) -> ShapeSet:
    return ShapeSet.of_rows(name, kind.__name__, rows)


def _of_rows(values: object, name: str, kind: type[Shape] | None = None) -> ShapeSet:
    return rows_as_set(*read_rows(values, kind, name), name)


def is_one_shape(value: object) -> bool:
    """Whether it is one geometry, as opposed to a column or a collection of features."""
    if type(value) in _MANY:
        return False
    if isinstance(value, Shape) or _core.is_shapely(value) or _geo.is_xy(value):
        return True
    if isinstance(value, Mapping):
        return value.get("type") != "FeatureCollection"
    if hasattr(value, "ndim") or not _geo.is_geometry(value):
        return False
    geojson = _geo.geojson_of(value)
    return not isinstance(geojson, Mapping) or is_one_shape(geojson)


def is_row(item: object) -> bool:
    """Whether an item of a sequence is numbers, as opposed to a geometry or a missing one."""
    if isinstance(item, Mapping):
        return "type" not in item
    return item is not None and not _geo.is_geometry(item)


def shape_set(values: Any, name: str, system: System) -> ShapeSet:
    if isinstance(values, ShapeArray):
        return ShapeSet.of_rows(name, values.kind.__name__, values.rows)
    if is_plain(values):
        return _of_rows(values, name)
    are_objects = type(values) is np.ndarray and values.dtype.kind == "O" and values.ndim == 1
    items = values.tolist() if are_objects else values
    features = _geo.known_features(items, name, system) if type(items) is list else None
    return _of_any(values, name, system) if features is None else features


def _of_any(values: Any, name: str, system: System) -> ShapeSet:
    if isinstance(values, Mapping) and "type" not in values:
        raise TypeError(f"{name}: expected GeoJSON, but it has no key 'type'. Make a data frame of a dict of columns")
    if is_one_shape(values):
        raise TypeError(f"{name}: expected a sequence of shapes, not one {type(values).__name__}. Put it in a list")
    values = unpacked(values)
    if (column := _geo.geometry_column(values, name)) is not None:
        return _geo.features_of_column(column, name, system)
    if _geo.is_geometry(values) and getattr(values, "ndim", None) != 1:
        return _geo.features_of_collection(values, name, system)
    if labels_of_table(values) is not None:
        return _of_rows(values, name)
    system.note(stated_by(values), name)
    if hasattr(values, "__array__") or isinstance(values, memoryview):
        array = np.asarray(values)
        if array.dtype.kind != "O" or array.ndim != 1:
            return _of_rows(values, name)
        if not any(map(np.iterable, array[:1])):
            return _geo.features_of(array.tolist(), name, system)
    refuse_rect(values, name)
    if not isinstance(values, Iterable) or isinstance(values, (str, bytes, Set)):
        advice = ". OpenCV gives None where it finds no lines" if values is None else ""
        raise TypeError(f"{name}: expected an array or a sequence of shapes, not {type(values).__name__}{advice}")
    items = list(values)
    # A tuple that has names is a row of a table.
    if items and type(items[0]) is tuple and _geo.is_xy(items[0]):
        if set(map(type, items)) == {tuple}:
            return _of_rows(items, name, Point)
    elif items and is_row(items[0]):
        return _of_rows(items, name)
    return _geo.features_of(items, name, system)


def rings_or_shapes(values: Any, name: str, system: System) -> ShapeSet:
    """As `shape_set`, but an array of the shape (n, k, 2), with k over 2, is polygons."""
    size = getattr(values, "shape", ())
    if isinstance(values, list) and values and isinstance(values[0], (list, np.ndarray)):
        size = (len(values), *np.shape(values[0]))
    if isinstance(size, tuple) and len(size) == 3 and size[1] > 2 and size[2] == 2:
        return ShapeSet.of_rings(name, doubles(values, name).reshape(size[0], 2 * size[1]))
    return shape_set(values, name, system)


def set_of_one(value: object, name: str, system: System) -> ShapeSet:
    one = value if isinstance(value, Shape) else _geo.geometry_of(value, name, system)
    return _geo.features_of((one,), name, system)


def _holds_geometries(values: Any) -> bool:
    if _geo.is_geometry(values):
        return True
    objects = getattr(values, "ndim", None) == 1 and getattr(getattr(values, "dtype", None), "kind", None) == "O"
    if not (objects or isinstance(values, (list, tuple))):
        return False
    # The package's own points are pairs of numbers too.
    first = next((item for item in values if type(item) is not Point), ())
    return not is_row(first)


def _rows_of(values: Any, kind: type[Shape], name: str, advice: str) -> Doubles:
    if not isinstance(values, ShapeArray):
        return read_rows(values, kind, name)[1]
    if values.kind is not kind:
        raise TypeError(f"{name}: expected {kind.__name__.lower()}s, not rows of a {values.kind.__name__}{advice}")
    return values.rows


def read_points(values: Any, name: str, system: System) -> tuple[ShapeSet, NDArray[np.bool_] | None]:
    """The points' rows. For geometries, which may be missing or empty, also which of them have a row."""
    if is_plain(values) or not _holds_geometries(values):
        rows, present = _rows_of(values, Point, name, ". collides_each takes any shapes"), None
    else:
        rows, present = shape_set(values, name, system).point_rows()
    return rows_as_set(Point, rows, name), present


def read_rays(values: Any, name: str) -> ShapeSet:
    """From one Ray, a sequence of them, or rows of an origin and a direction."""
    listed = [values] if isinstance(values, Shape) else values
    if isinstance(listed, (list, tuple)) and any(isinstance(item, Shape) for item in listed):
        rays = (instance(item, Ray, f"{name}[{i}]") for i, item in enumerate(listed))
        listed = np.array([(*ray.origin, *ray.direction) for ray in rays])
    return rows_as_set(Ray, _rows_of(listed, Ray, name, ""), name)

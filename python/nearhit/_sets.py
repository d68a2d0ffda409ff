"""Many shapes, as the calls take them: an array, a table, or a sequence of shapes and geometries."""

from collections.abc import Iterable, Mapping, Set
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core, _geo, _shapely
from ._arrays import Doubles, doubles
from ._columns import NUMBERS, labels_of_table, unpacked
from ._core import Point, Shape
from ._geo import Features
from ._systems import System, stated_by
from ._tables import read_rows
from ._types import HasGeoInterface, ShapeLike


class ShapeArray:
    """An array whose rows are shapes of one class, as in `ShapeArray(Circle, [[x, y, radius], ...])`.

    A row has the numbers of the shape's members, in their order, but a table is read by its columns' names.
    Contiguous doubles are not copied, so a later change to them shows here, and each call checks the rows anew.
    """

    def __init__(self, kind: type[Shape], rows: ArrayLike) -> None:
        if not isinstance(kind, type) or kind not in NUMBERS:
            raise TypeError(f"kind: expected one of {', '.join(k.__name__ for k in NUMBERS)}, not {kind!r}")
        self.kind = kind
        self.rows = read_rows(rows, kind, "rows")[1]

    def __len__(self) -> int:
        return len(self.rows)

    def __repr__(self) -> str:
        return f"ShapeArray({self.kind.__name__}, {self.rows!r})"


Shapes: TypeAlias = ShapeArray | Iterable[ShapeLike] | ArrayLike | HasGeoInterface | Mapping[str, Any]


def _shape_array(values: object, name: str) -> ShapeArray:
    return ShapeArray(*read_rows(values, None, name))


def is_one_shape(value: object) -> bool:
    """Whether it is one geometry, as opposed to a column or a collection of features."""
    if isinstance(value, Mapping):
        return value.get("type") != "FeatureCollection"
    if isinstance(value, Shape) or _shapely.is_geometry(value) or _geo.is_xy(value):
        return True
    if hasattr(value, "ndim") or not _geo.is_geometry(value):
        return False
    geojson = _geo.geojson_of(value)
    return not isinstance(geojson, Mapping) or is_one_shape(geojson)


def is_row(item: object) -> bool:
    """Whether an item of a sequence is numbers, as opposed to a geometry or a missing one."""
    if isinstance(item, Mapping):
        return "type" not in item
    return item is not None and not _geo.is_geometry(item)


def read_shapes(values: Any, name: str, system: System) -> ShapeArray | Features:
    if isinstance(values, ShapeArray):
        return values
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
        return _shape_array(values, name)
    system.note(stated_by(values), name)
    if hasattr(values, "__array__") or isinstance(values, memoryview):
        array = np.asarray(values)
        if array.dtype.kind != "O" or array.ndim != 1:
            return _shape_array(values, name)
        if not any(map(np.iterable, array[:1])):
            return _geo.features_of(array.tolist(), name, system)
    if not isinstance(values, Iterable) or isinstance(values, (str, bytes, Set)):
        advice = ". OpenCV gives None where it finds no lines" if values is None else ""
        raise TypeError(f"{name}: expected an array or a sequence of shapes, not {type(values).__name__}{advice}")
    items = list(values)
    # A tuple that has names is a row of a table.
    if items and type(items[0]) is tuple and _geo.is_xy(items[0]):
        if set(map(type, items)) == {tuple}:
            return ShapeArray(*read_rows(items, Point, name))
    elif items and is_row(items[0]):
        return _shape_array(items, name)
    return _geo.features_of(items, name, system)


def native(shapes: ShapeArray | Features, name: str) -> _core.ShapeSet:
    if isinstance(shapes, ShapeArray):
        return _core.ShapeSet.of_rows(name, shapes.kind.__name__, shapes.rows)
    return _core.ShapeSet.of_parts(shapes.parts, shapes.ends)


def shape_set(values: object, name: str, system: System) -> _core.ShapeSet:
    return native(read_shapes(values, name, system), name)


def rings_or_shapes(values: Any, name: str, system: System) -> _core.ShapeSet:
    """As `shape_set`, but an array of the shape (n, k, 2), with k over 2, is polygons."""
    size = getattr(values, "shape", ())
    if isinstance(size, tuple) and len(size) == 3 and size[1] > 2 and size[2] == 2:
        return _core.ShapeSet.of_rings(name, doubles(values, name).reshape(size[0], 2 * size[1]))
    return shape_set(values, name, system)


def set_of_one(value: object, name: str, system: System) -> _core.ShapeSet:
    parts = _geo.parts_of(value, name, system)
    return _core.ShapeSet.of_parts(tuple(parts), [len(parts)])


def _holds_geometries(values: Any) -> bool:
    if _geo.is_geometry(values):
        return True
    objects = getattr(values, "ndim", None) == 1 and getattr(getattr(values, "dtype", None), "kind", None) == "O"
    if not (objects or isinstance(values, (list, tuple))):
        return False
    # The package's own points are pairs of numbers too.
    first = next((item for item in values if type(item) is not Point), ())
    return not is_row(first)


def _of_features(features: Features, name: str) -> tuple[Doubles, NDArray[np.bool_]]:
    counts = np.diff(features.ends, prepend=0) if features.ends else np.ones(len(features.parts), int)
    wrong = counts > 1
    wrong[np.repeat(np.arange(len(counts)), counts)[[type(part) is not Point for part in features.parts]]] = True
    if wrong.any():
        raise TypeError(f"{name}[{np.argmax(wrong)}] is not one point. collides_each takes any geometry")
    numbers = [(part.x, part.y) for part in features.parts if isinstance(part, Point)]
    return np.array(numbers, float).reshape(-1, 2), counts == 1


def read_points(values: Any, name: str, system: System) -> tuple[Doubles, NDArray[np.bool_] | None]:
    """The points' rows. For geometries, which may be missing or empty, also which of them have a row."""
    given = read_shapes(values, name, system) if _holds_geometries(values) else values
    if isinstance(given, Features):
        return _of_features(given, name)
    if not isinstance(given, ShapeArray):
        return read_rows(given, Point, name)[1], None
    if given.kind is not Point:
        raise TypeError(f"{name}: expected points, not rows of a {given.kind.__name__}. collides_each takes any shapes")
    return given.rows, None

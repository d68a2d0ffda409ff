"""Many points, as `locate_each` takes them: rows of numbers, or geometries."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _geo
from ._arrays import Doubles
from ._core import Point
from ._geo import Features
from ._sets import ShapeArray, is_row, read_shapes
from ._systems import System
from ._tables import read_rows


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

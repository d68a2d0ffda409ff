"""The calls on many shapes. Each is exact, the same on any number of threads, and stopped by Ctrl-C.

`threads` is the most to use, and 0 means one for each core. Answers count rows by position, not by a table's index.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _core
from ._core import Point
from ._sets import ShapeArray, Shapes, is_one_shape, native, read_points, rings_or_shapes, set_of_one, shape_set
from ._systems import System
from ._types import Real, ShapeLike, whole_number

# 800 MB of answer. Without a limit, too large an r would exhaust the memory.
MAX_PAIRS = 50_000_000


def _threads(threads: int) -> int:
    return whole_number(threads, "threads", 2**31 - 1)


def _most(max_pairs: int) -> int:
    return whole_number(max_pairs, "max_pairs", 2**63 - 1)


def groups_within(shapes: Shapes, r: Real = 0.0, *, threads: int = 0) -> NDArray[np.int64]:
    """Each shape's group, numbered from 0 by first appearance. A chain of pairs within r makes a group.

    `shapes` is an (n, 4) or (n, 1, 4) array of segments, a ShapeArray, a sequence of shapes or geometries, or a
    table whose columns' names say that it holds points, segments or boxes.
    The pairs are never listed, so it does not matter how many they are.
    """
    return _core.groups_within(shape_set(shapes, "shapes", System()), _core.as_distance(r, "r"), _threads(threads))


def pairs_within(shapes: Shapes, r: Real = 0.0, *, threads: int = 0, max_pairs: int = MAX_PAIRS) -> NDArray[np.int64]:
    """An (m, 2) array of every i < j whose shapes are within r, sorted. More than `max_pairs` is a ValueError.

    `shapes` is as for `groups_within`.
    """
    return _core.pairs_within(
        shape_set(shapes, "shapes", System()), _core.as_distance(r, "r"), _threads(threads), _most(max_pairs)
    )


def join(a: Shapes, b: Shapes, r: Real = 0.0, *, threads: int = 0, max_pairs: int = MAX_PAIRS) -> NDArray[np.int64]:
    """An (m, 2) array of every i and j with a[i] within r of b[j], sorted. More than `max_pairs` is a ValueError.

    `a` and `b` are as for `groups_within`.
    """
    system = System()
    first, second = shape_set(a, "a", system), shape_set(b, "b", system)
    return _core.join(first, second, _core.as_distance(r, "r"), _threads(threads), _most(max_pairs))


def _operands(
    a: object, b: object, read: Callable[[object, str, System], _core.ShapeSet]
) -> tuple[list[_core.ShapeSet], dict[str, int]]:
    """Both as sets, and the length of each that is not one shape."""
    system = System()
    sets = []
    lengths = {}
    for name, shapes in (("a", a), ("b", b)):
        if is_one_shape(shapes):
            sets.append(set_of_one(shapes, name, system))
        else:
            sets.append(read(shapes, name, system))
            lengths[name] = len(sets[-1])
    return sets, lengths


def _one_length(lengths: dict[str, int]) -> int:
    if len(set(lengths.values())) > 1:
        raise ValueError("the lengths differ: " + ", ".join(f"{name} has {size}" for name, size in lengths.items()))
    return max(lengths.values(), default=1)


def within_each(
    a: Shapes | ShapeLike, b: Shapes | ShapeLike, r: Real | ArrayLike, *, threads: int = 0
) -> NDArray[np.bool_]:
    """`within(a[i], b[i], r[i])` for each i. Each of the three may be one value, which stands for all."""
    sets, lengths = _operands(a, b, shape_set)
    reach = _arrays.distances(r, "r")
    if reach.ndim:
        lengths["r"] = len(reach)
    return _core.within_each(sets[0], sets[1], reach.reshape(-1, 1), _one_length(lengths), _threads(threads))


def collides_each(a: Shapes | ShapeLike, b: Shapes | ShapeLike, *, threads: int = 0) -> NDArray[np.bool_]:
    """`collides(a[i], b[i])` for each i. Either may be one shape, which stands for all."""
    return within_each(a, b, 0.0, threads=threads)


def covers_each(a: Shapes | ShapeLike, b: Shapes | ShapeLike, *, threads: int = 0) -> NDArray[np.bool_]:
    """`covers(a[i], b[i])` for each i. Either may be one shape, which stands for all.

    An (n, k, 2) array with k of 3 or more is n polygons of k vertices.
    """
    sets, lengths = _operands(a, b, rings_or_shapes)
    return _core.covers_each(sets[0], sets[1], _one_length(lengths), _threads(threads))


def overlap_area_each(a: Shapes | ShapeLike, b: Shapes | ShapeLike, *, threads: int = 0) -> NDArray[np.float64]:
    """`overlap_area(a[i], b[i])` for each i. They are as for `covers_each`, so (n, 4, 2) is n rotated boxes."""
    sets, lengths = _operands(a, b, rings_or_shapes)
    return _core.overlap_area_each(sets[0], sets[1], _one_length(lengths), _threads(threads))


def locate_each(points: Shapes, shape: ShapeLike, *, threads: int = 0) -> NDArray[np.int8]:
    """The Location of each point: 1 inside, 0 on the boundary, and -1 outside.

    `points` is an (n, 2) array, a table of points, or point geometries, of which a missing one is outside.
    """
    system = System()
    rows, present = read_points(points, "points", system)
    found = _core.locate_each(
        native(ShapeArray(Point, rows), "points"), set_of_one(shape, "shape", system), _threads(threads)
    )
    if present is None:
        return found
    places = np.full(len(present), -1, np.int8)
    places[present] = found
    return places


def points_in(points: Shapes, shape: ShapeLike, *, threads: int = 0) -> NDArray[np.bool_]:
    """Whether each point is inside the shape or on its boundary. `points` is as for `locate_each`."""
    return locate_each(points, shape, threads=threads) >= 0

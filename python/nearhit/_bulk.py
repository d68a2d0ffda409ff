"""The calls on many shapes. Each is exact, the same on any number of threads, and stopped by Ctrl-C.

`threads` is the most to use, and 0 means one for each core. Answers count rows by position, not by a table's index.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _core
from ._core import Ray, ShapeSet
from ._results import NearestPairs, RayCasts
from ._sets import Shapes, is_one_shape, read_points, read_rays, rings_or_shapes, set_of_one, shape_set
from ._systems import System
from ._types import Real, ShapeLike, whole_number

# 800 MB of answer. Without a limit, too large an r would exhaust the memory.
MAX_PAIRS = 50_000_000

Distances = float | _arrays.Doubles


def thread_count(threads: int) -> int:
    return threads if type(threads) is int and 0 <= threads < 2**31 else whole_number(threads, "threads", 2**31 - 1)


def _most(max_pairs: int) -> int:
    return whole_number(max_pairs, "max_pairs", 2**63 - 1)


def groups_within(shapes: Shapes, r: Real = 0.0, *, threads: int = 0) -> NDArray[np.int64]:
    """Each shape's group, numbered from 0 by first appearance. A chain of pairs within r makes a group.

    `shapes` is an (n, 4) or (n, 1, 4) array of segments, a ShapeArray, a sequence of shapes or geometries, or a
    table whose columns' names say that it holds points, segments or boxes.
    The pairs are never listed, so it does not matter how many they are.
    """
    return _core.groups_within(shape_set(shapes, "shapes", System()), _core.as_distance(r, "r"), thread_count(threads))


def pairs_within(shapes: Shapes, r: Real = 0.0, *, threads: int = 0, max_pairs: int = MAX_PAIRS) -> NDArray[np.int64]:
    """An (m, 2) array of every i < j whose shapes are within r, sorted. More than `max_pairs` is a ValueError.

    `shapes` is as for `groups_within`.
    """
    return _core.pairs_within(
        shape_set(shapes, "shapes", System()), _core.as_distance(r, "r"), thread_count(threads), _most(max_pairs)
    )


def join(a: Shapes, b: Shapes, r: Real = 0.0, *, threads: int = 0, max_pairs: int = MAX_PAIRS) -> NDArray[np.int64]:
    """An (m, 2) array of every i and j with a[i] within r of b[j], sorted. More than `max_pairs` is a ValueError.

    `a` and `b` are as for `groups_within`.
    """
    system = System()
    first, second = shape_set(a, "a", system), shape_set(b, "b", system)
    return _core.join(first, second, _core.as_distance(r, "r"), thread_count(threads), _most(max_pairs))


def join_nearest(
    a: Shapes, b: Shapes, k: int = 1, r: Real = math.inf, *, threads: int = 0, max_pairs: int = MAX_PAIRS
) -> NearestPairs:
    """For each a[i] in turn, the k nearest b[j], or all if there are fewer: an (m, 2) array, and the m distances.

    The order is exact, the nearest first, and a tie goes to the lowest j. An empty or missing geometry is in no pair,
    and pairs that are not within r are left out. `a` and `b` are as for `groups_within`.
    """
    system = System()
    first, second = shape_set(a, "a", system), shape_set(b, "b", system)
    count, reach = whole_number(k, "k", 2**63 - 1, 1), _core.as_distance(r, "r")
    return NearestPairs(*_core.join_nearest(first, second, count, reach, thread_count(threads), _most(max_pairs)))


def _operands(
    a: object, b: object, read: Callable[[object, str, System], ShapeSet]
) -> tuple[tuple[ShapeSet, ShapeSet], dict[str, int]]:
    """Both as sets, and the length of each that is not one shape."""
    system = System()
    is_a_one, is_b_one = is_one_shape(a), is_one_shape(b)
    first = (set_of_one if is_a_one else read)(a, "a", system)
    second = (set_of_one if is_b_one else read)(b, "b", system)
    lengths = {} if is_a_one else {"a": len(first)}
    if not is_b_one:
        lengths["b"] = len(second)
    return (first, second), lengths


def _one_length(lengths: dict[str, int]) -> int:
    sizes = set(lengths.values())
    if len(sizes) > 1:
        raise ValueError("the lengths differ: " + ", ".join(f"{name} has {size}" for name, size in lengths.items()))
    return sizes.pop() if sizes else 1


def _distances(values: object, name: str, lengths: dict[str, int]) -> Distances:
    """One number, or a column, whose length is added to `lengths`."""
    if type(values) in (float, int):
        return _core.as_distance(values, name)
    reach = _arrays.distances(values, name)
    if reach.ndim:
        lengths[name] = len(reach)
    return reach.reshape(-1, 1)


def rays_and_limits(rays: object, max_t: object, lengths: dict[str, int]) -> tuple[ShapeSet, Distances, int]:
    """And how many casts they make."""
    given = read_rays(rays, "rays")
    if not isinstance(rays, Ray):
        lengths = {"rays": len(given), **lengths}
    return given, _distances(max_t, "max_t", lengths), _one_length(lengths)


def within_each(
    a: Shapes | ShapeLike, b: Shapes | ShapeLike, r: Real | ArrayLike, *, threads: int = 0
) -> NDArray[np.bool_]:
    """`within(a[i], b[i], r[i])` for each i. Each of the three may be one value, which stands for all."""
    sets, lengths = _operands(a, b, shape_set)
    reach = _distances(r, "r", lengths)
    return _core.within_each(sets[0], sets[1], reach, _one_length(lengths), thread_count(threads))


def collides_each(a: Shapes | ShapeLike, b: Shapes | ShapeLike, *, threads: int = 0) -> NDArray[np.bool_]:
    """`collides(a[i], b[i])` for each i. Either may be one shape, which stands for all."""
    sets, lengths = _operands(a, b, shape_set)
    return _core.within_each(sets[0], sets[1], 0.0, _one_length(lengths), thread_count(threads))


def distance_each(a: Shapes | ShapeLike, b: Shapes | ShapeLike, *, threads: int = 0) -> NDArray[np.float64]:
    """`distance(a[i], b[i])` for each i, or NaN where one is empty or missing. Either may be one shape."""
    sets, lengths = _operands(a, b, shape_set)
    return _core.distance_each(sets[0], sets[1], _one_length(lengths), thread_count(threads))


def ray_cast_each(
    rays: Shapes | Ray, shapes: Shapes | ShapeLike, max_t: Real | ArrayLike = math.inf, *, threads: int = 0
) -> RayCasts:
    """`ray_cast(rays[i], shapes[i], max_t[i])` for each i. Each of the three may be one value, which stands for all.

    An (n, 4) array of rays holds each origin and direction. For the first hit among many shapes, use an Index.
    """
    is_one = is_one_shape(shapes)
    targets = (set_of_one if is_one else shape_set)(shapes, "shapes", System())
    given, limits, size = rays_and_limits(rays, max_t, {} if is_one else {"shapes": len(targets)})
    numbers, t, normal = _core.ray_cast_each(given, targets, limits, size, thread_count(threads))
    return RayCasts(numbers >= 0, t, normal)


def covers_each(a: Shapes | ShapeLike, b: Shapes | ShapeLike, *, threads: int = 0) -> NDArray[np.bool_]:
    """`covers(a[i], b[i])` for each i. Either may be one shape, which stands for all.

    An (n, k, 2) array with k of 3 or more is n polygons of k vertices.
    """
    sets, lengths = _operands(a, b, rings_or_shapes)
    return _core.covers_each(sets[0], sets[1], _one_length(lengths), thread_count(threads))


def overlap_area_each(a: Shapes | ShapeLike, b: Shapes | ShapeLike, *, threads: int = 0) -> NDArray[np.float64]:
    """`overlap_area(a[i], b[i])` for each i. They are as for `covers_each`, so (n, 4, 2) is n rotated boxes."""
    sets, lengths = _operands(a, b, rings_or_shapes)
    return _core.overlap_area_each(sets[0], sets[1], _one_length(lengths), thread_count(threads))


def locate_each(points: Shapes, shape: ShapeLike, *, threads: int = 0) -> NDArray[np.int8]:
    """The Location of each point: 1 inside, 0 on the boundary, and -1 outside.

    `points` is an (n, 2) array, a table of points, or point geometries, of which a missing one is outside.
    """
    system = System()
    rows, present = read_points(points, "points", system)
    return _spread(_core.locate_each(rows, set_of_one(shape, "shape", system), thread_count(threads)), present, -1)


def points_in(points: Shapes, shape: ShapeLike, *, threads: int = 0) -> NDArray[np.bool_]:
    """Whether each point is inside the shape or on its boundary. `points` is as for `locate_each`."""
    system = System()
    rows, present = read_points(points, "points", system)
    hits = _core.within_each(rows, set_of_one(shape, "shape", system), 0.0, len(rows), thread_count(threads))
    return _spread(hits, present, False)


def _spread(answers: NDArray[Any], present: NDArray[np.bool_] | None, missing: int) -> NDArray[Any]:
    if present is None:
        return answers
    spread = np.full(len(present), missing, answers.dtype)
    spread[present] = answers
    return spread

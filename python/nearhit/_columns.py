"""The names of the columns of any library's table or row, and which shapes they make. No such library is imported.

The rules for the names are the command's, in cli/group/meaning.cpp.
"""

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias, cast

import numpy as np

from . import _core
from ._core import Box, Capsule, Circle, Line, Outline, Point, Ray, Segment, Shape, Triangle

# As the table has them, which may be numbers or tuples.
Labels: TypeAlias = tuple[Any, ...]

# The numbers in a row of each class.
NUMBERS: dict[type[Shape], tuple[str, ...]] = {
    Point: ("x", "y"),
    Segment: ("x1", "y1", "x2", "y2"),
    Circle: ("x", "y", "radius"),
    Box: ("min_x", "min_y", "max_x", "max_y"),
    Capsule: ("x1", "y1", "x2", "y2", "radius"),
    Outline: ("min_x", "min_y", "max_x", "max_y"),
    Triangle: ("x1", "y1", "x2", "y2", "x3", "y3"),
    Ray: ("x", "y", "direction_x", "direction_y"),
    Line: ("x1", "y1", "x2", "y2"),
}

_PLAINLY: dict[str, type[Shape]] = {"points": Point, "segments": Segment, "boxes": Box}

# What else the caller may call them. Detectors name a box's corners x1, y1, x2 and y2.
_ALSO = {(Line, "segments"), (Box, "segments"), (Outline, "segments"), (Outline, "boxes")}


def texts(labels: Labels) -> tuple[str, ...]:
    """A name of several levels, such as ("start", "x"), becomes one."""
    return tuple(" ".join(map(str, label)) if isinstance(label, tuple) else str(label) for label in labels)


def _fields(value: Any) -> Labels | None:
    return getattr(getattr(value, "dtype", None), "names", None)


def unpacked(values: Any) -> Any:
    """A table, for a single column that has named parts."""
    if hasattr(type(values), "set_levels"):  # pandas' MultiIndex
        return values.to_frame(index=False)
    if hasattr(getattr(values, "dtype", None), "to_schema"):  # polars' Struct
        return values.struct.unnest()
    return values


def labels_of_table(values: Any) -> Labels | None:
    """None for what is no table. `values[label]` is a column."""
    # Arrow's `columns` holds the values, so it comes last.
    for attribute in ("column_names", "colnames", "columns"):
        if (labels := getattr(values, attribute, None)) is not None:
            return tuple(labels)
    return _fields(values)


def may_have_labels(kind: type) -> bool:
    """Whether rows of this class need a look."""
    return hasattr(kind, "_fields") or hasattr(kind, "keys") or issubclass(kind, np.void)


def labels_of_row(row: Any) -> Labels | None:
    """Of a named tuple, a Series, a record, a dict or a database's row."""
    if hasattr(row, "_fields"):
        return tuple(row._fields)
    if hasattr(row, "keys") and (isinstance(row, (Mapping, Sequence)) or hasattr(row, "ndim")):
        return tuple(row.keys())
    return _fields(row)


def values_of_row(row: Any) -> list[Any]:
    """In the order of its labels."""
    return list(row.values() if isinstance(row, Mapping) else row)


class Reading(NamedTuple):
    kind: type[Shape]
    places: tuple[int, ...]


def _with_radius(names: tuple[str, ...], kind: type[Shape]) -> Reading | None:
    radii = [i for i, name in enumerate(names) if name.lower() in ("r", "radius")]
    if len(radii) != 1:
        return None
    rest = tuple("" if i in radii else name for i, name in enumerate(names))
    core = reading_of(rest, Point if kind is Circle else Segment)
    return Reading(kind, (*core.places, *radii)) if core else None


def _are_corners(names: tuple[str, ...], places: list[int]) -> bool:
    pairs = ([names[x], names[y]] for x, y in zip(places[::2], places[1::2]))
    return len(places) == 6 and all(_core.meaning_of(pair) == ("points", [0, 1]) for pair in pairs)


def _reading_of(names: tuple[str, ...], kind: type[Shape] | None) -> Reading | None:
    """None unless the names say where the numbers of that kind are. With no kind, they say that too."""
    if _core.are_placeholders(names):
        kind = kind or Segment
        return Reading(kind, tuple(range(len(names)))) if len(names) == len(NUMBERS[kind]) else None
    if kind is Circle or kind is Capsule:
        return _with_radius(names, kind)
    holds, places = _core.meaning_of(names)
    kind = kind or _PLAINLY.get(holds)
    if kind is Triangle:
        return Reading(kind, tuple(places)) if holds == "rival_ends" and _are_corners(names, places) else None
    if kind and (_PLAINLY.get(holds) is kind or (kind, holds) in _ALSO):
        return Reading(kind, tuple(places))
    return None


# Each row of a list asks again. The cast is for mypy, which does not know that a class has a hash.
reading_of = cast(Callable[..., Reading | None], functools.lru_cache(256)(_reading_of))

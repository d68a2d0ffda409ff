"""Rows of shapes: by the names of the columns where there are any, and otherwise in order."""

import itertools
from collections.abc import Iterable, Sequence, Set
from typing import Any

import numpy as np

from . import _arrays, _columns, _core, _geo
from ._advice import refusal
from ._arrays import Doubles
from ._columns import NUMBERS, Labels, Reading, labels_of_row, labels_of_table, reading_of, texts, values_of_row
from ._core import Point, Segment, Shape


def _reading(labels: Labels, kind: type[Shape] | None, name: str, table: str) -> Reading:
    if reading := reading_of(texts(labels), kind):
        return reading
    raise refusal(labels, kind, name, table)


def _refuse_geometry(labels: Labels, values: Iterable[Any], name: str) -> None:
    """Columns of numbers beside a geometry may be stale, as they are after `to_crs`."""
    for label, value in zip(labels, values):
        if not isinstance(value, (float, int, str)) and _geo.is_object_with_geometry(value):
            raise ValueError(
                f"{name}: the column {label!r} holds geometries, so the others may not be its coordinates. "
                "Pass that column alone where geometries are taken, or drop it to have the others read"
            )


def _first_object(column: Any) -> Any:
    objects = getattr(getattr(column, "dtype", None), "kind", None) == "O"
    return next((value for value in column if value is not None), None) if objects else None


def _of_columns(table: Any, labels: Labels, kind: type[Shape] | None, name: str) -> tuple[type[Shape], Doubles]:
    _refuse_geometry(labels, (_first_object(table[label]) for label in labels), name)
    if not labels:
        return kind or Segment, np.empty((0, len(NUMBERS[kind or Segment])))
    reading = _reading(labels, kind, name, "the table")
    columns = []
    for place in reading.places:
        where = f"{name}[{labels[place]!r}]"
        column = np.asanyarray(table[labels[place]])
        if column.ndim != 1:
            raise ValueError(f"{where}: expected one column of numbers, not an array of the shape {column.shape}")
        columns.append(_arrays.doubles(column, where))
    return reading.kind, np.column_stack(columns)


def _of_row(row: Any, kind: type[Shape] | None, name: str) -> tuple[type[Shape], Any]:
    labels = labels_of_row(row)
    if not hasattr(row, "__len__") or (labels is None and (isinstance(row, Set) or len(row) not in (2, 3))):
        return kind or Segment, row
    values = values_of_row(row)
    if all(np.iterable(value) and not isinstance(value, str) for value in values):
        # A row of points, as in Edge(start, end).
        values = [number for value in values for number in _core.as_point(value, name)]
        if labels is not None and not _core.are_placeholders(texts(labels)):
            reading = reading_of(tuple(f"{text} {axis}" for text in texts(labels) for axis in "xy"), kind)
            if not reading:
                raise ValueError(
                    f"{name}: the names {labels} do not say which point is which. Pass tuple(row) to go by order"
                )
            return reading.kind, [values[place] for place in reading.places]
    elif labels is not None:
        _refuse_geometry(labels, values, name)
        reading = _reading(labels, kind, name, "a data frame of the rows")
        return reading.kind, [values[place] for place in reading.places]
    return kind or Segment, values


def _has_named_rows(rows: Sequence[Any], kind: type[Shape] | None) -> bool:
    classes = set(map(type, rows))
    if kind is not Point and classes <= {list, tuple} and rows and len(rows[0]) in (2, 3):
        classes = set(map(type, itertools.chain.from_iterable(rows)))
    return any(map(_columns.may_have_labels, classes))


def _of_rows(rows: Sequence[Any], kind: type[Shape] | None, name: str) -> tuple[type[Shape], list[Any]]:
    read = [_of_row(row, kind, f"{name}[{i}]") for i, row in enumerate(rows)]
    first = read[0][0]
    for i, (other, _) in enumerate(read):
        if other is not first:
            raise ValueError(f"{name}[{i}] is read as a {other.__name__}, but {name}[0] as a {first.__name__}")
    return first, [numbers for _, numbers in read]


def read_rows(values: Any, kind: type[Shape] | None, name: str) -> tuple[type[Shape], Doubles]:
    """With no kind, the names give it, and rows that have none are segments."""
    advice = "" if kind else ". A plain array holds segments: for others, write ShapeArray(Point, array) or the like"
    if not _arrays.is_plain(values):
        values = _columns.unpacked(values)
        if (labels := labels_of_table(values)) is not None:
            return _of_columns(values, labels, kind, name)
        if isinstance(values, Sequence) and not isinstance(values, memoryview) and _has_named_rows(values, kind):
            kind, values = _of_rows(values, kind, name)
    kind = kind or Segment
    return kind, _arrays.rows(values, name, len(NUMBERS[kind]), advice)


def finite_points(values: object, name: str) -> Doubles:
    """For the constructors of polylines and polygons."""
    return _arrays.finite(read_rows(values, Point, name)[1], name)


def pair_of(row: Any, name: str) -> Any:
    """For any argument that is a point or a vector: its x and y, if it has names, and otherwise itself."""
    labels = labels_of_row(row)
    if labels is None:
        return row
    names, values = texts(labels), values_of_row(row)
    if len(values) > 2:
        _refuse_geometry(labels, values, name)
    if reading := reading_of(names, Point):
        return [values[place] for place in reading.places]
    if len(names) == 2 and _core.names_a_point(*names):
        # Such as dx and dy, which differ only in the axis.
        return values if names[0].lower() < names[1].lower() else values[::-1]
    raise ValueError(
        f"{name}: the names {labels} do not say which numbers are a point's x and y. Pass those two as a plain tuple"
    )

"""The names and the columns of any library's table, and the names of one row. No such library is imported."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

# As the table has them, which may be numbers or tuples.
Labels: TypeAlias = tuple[Any, ...]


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

"""Arrays of any real type and layout, as contiguous doubles with the same values."""

import sys
from typing import Any, TypeAlias, TypeGuard

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._types import refuse_rect

Doubles: TypeAlias = NDArray[np.float64]

# Every integer under this is a double.
_EXACT = 2.0**53
# Floats of up to 64 bits, and integers of up to 32.
_LOSSLESS = "dfeiIhHbB"
_DOUBLE = np.dtype(np.float64)


def _place(name: str, array: NDArray[Any], flat_index: int) -> str:
    return f"{name}[{flat_index // (array.size // len(array))}]" if array.ndim else name


def _one_by_one(array: NDArray[Any], name: str) -> Doubles:
    numbers = [
        value if type(value) is float else _core.as_number(value, _place(name, array, i))
        for i, value in enumerate(array.flat)
    ]
    return np.array(numbers, dtype=np.float64).reshape(array.shape)


def _where_rounded(array: NDArray[Any], converted: Doubles) -> NDArray[np.bool_] | None:
    """Where the conversion changed a value, or None if it cannot have."""
    changed: NDArray[np.bool_] | None = None
    if array.dtype.kind == "f" and array.dtype.itemsize > 8:
        changed = (converted != array) & ~np.isnan(array)
    elif array.dtype.kind in "iu" and array.dtype.itemsize > 4:
        changed = (converted.astype(array.dtype) != array) | (converted >= float(np.iinfo(array.dtype).max))
    return changed


def _as_array(values: Any, name: str) -> NDArray[Any]:
    masked = sys.modules.get("numpy.ma")
    if masked and masked.is_masked(values):
        raise ValueError(f"{_place(name, values, int(np.argmax(values.mask)))} is masked")
    try:
        array = np.asarray(values)
    except ValueError as error:
        shapes = [np.array(row, dtype=object).shape for row in values]
        odd = next((i for i, shape in enumerate(shapes) if shape != shapes[0]), None)
        if odd is None:
            raise ValueError(f"{name}: {error}") from None
        raise ValueError(f"{name}[{odd}] has the shape {shapes[odd]}, but {name}[0] has {shapes[0]}") from None
    # NumPy rounds large integers that stand among floats.
    if not isinstance(values, np.ndarray) and array.dtype.kind == "f" and (np.abs(array) >= np.float64(_EXACT)).any():
        return np.asarray(values.astype(object) if hasattr(values, "astype") else values, dtype=object)
    return array


def is_plain(values: object) -> bool:
    """Whether it is NumPy's own array, of numbers. Most arguments are, and need no closer look."""
    return type(values) is np.ndarray and values.dtype.kind in "fiu"


def are_rows(values: object, width: int) -> TypeGuard[Doubles]:
    """Whether the library can take it as it is. Small batches would spend most of their time on a closer look."""
    if type(values) is not np.ndarray:
        return False
    return values.dtype is _DOUBLE and values.shape[1:] == (width,) and values.flags.carray


def doubles(values: object, name: str) -> Doubles:
    """The array itself, if it is contiguous doubles already. It may hold NaN."""
    if type(values) is np.ndarray and values.dtype.char in _LOSSLESS and values.flags.aligned:
        return values.astype(np.float64, order="C", copy=False)
    array = _as_array(values, name)
    if array.dtype.kind == "O":
        return _one_by_one(array, name)
    if array.dtype.kind not in "fiu":
        raise TypeError(f"{name}: expected real numbers, not {array.dtype.type.__name__}")
    with np.errstate(all="ignore"):
        converted: Doubles = np.require(array, np.float64, ["C", "A"])
        changed = _where_rounded(array, converted)
    if changed is not None and changed.any():
        first = int(np.argmax(changed))
        raise ValueError(
            f"{_place(name, array, first)}: a double cannot hold {array.flat[first]!s} exactly. "
            "Convert the array with astype(float) if it may be rounded"
        )
    return converted


def rows(values: object, name: str, width: int, advice: str = "") -> Doubles:
    """An (n, width) array, from that, from OpenCV's (n, 1, width), or from rows of points."""
    if are_rows(values, width):
        return values
    if isinstance(values, (list, tuple)) and values:
        classes = list(map(type, values))
        for i in sorted(map(classes.index, set(classes))):
            refuse_rect(values[i], f"{name}[{i}]")
        if hasattr(values[0], "width"):
            raise TypeError(f"{name}[0] has a width and a height. Write it with Box.from_xywh")
    array = doubles(values, name)
    if array.ndim == 0:
        raise TypeError(f"{name}: expected an array, not {type(values).__name__}")
    if array.shape != (0,) and array.shape[1:] not in ((width,), (1, width), (width / 2, 2)):
        raise ValueError(f"{name}: expected an array of the shape (n, {width}), not {array.shape}{advice}")
    return array.reshape(-1, width)


def finite(points: Doubles, name: str) -> Doubles:
    valid = np.isfinite(points)
    if not valid.all():
        raise ValueError(f"{_place(name, points, int(np.argmin(valid)))} holds NaN or an infinity")
    return points


def distances(values: object, name: str) -> Doubles:
    """One distance, or a vector of them."""
    array = doubles(values, name)
    if array.ndim > 1:
        raise ValueError(f"{name}: expected a number or an array of the shape (n,), not {array.shape}")
    valid = array >= 0
    if not valid.all():
        raise ValueError(f"{_place(name, array, int(np.argmin(valid)))} is negative or NaN")
    return array

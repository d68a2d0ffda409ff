"""How a fork asks a vectorized function about one case: as a row of a batch, among other cases.

The kit asks a case again to confirm, shrink and replay it, and wants the same answer each time. So the batch follows
from the case alone, and never from what else the kit has in flight. Only that one row is judged.
"""

import os
import re
import reprlib
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._protocol import Query, answer_line, as_array, counted_line, refusal

Numbers = NDArray[np.float64]
"""Those of a case's line."""
Columns = tuple[tuple[int, int, tuple[int, ...]], ...]
"""For each argument: where it starts and stops among the numbers, and the shape of one row."""

_WIDTHS = dict(point=2, segment=4, circle=3, box=4, capsule=5, outline=4, triangle=6, ray=4, line=4, move=2, r=1)

# Most are short, since a slip of axes shows at a row's width, and since each row costs time.
_SHORT = {1: 32, 2: 40, 3: 32, 4: 24, 5: 16, 6: 12, 7: 8, 8: 8, 9: 8}
_LONG = (10, 11, 12, 13, 15, 16, 17, 24, 31, 32, 33, 63, 64, 65, 67, 100, 129, 257)
_LENGTHS = (*(length for length, weight in _SHORT.items() for _ in range(weight)), *_LONG)
LONGEST = max(_LENGTHS)
# Of a batch's pairs of numbers, one from each shape. Broadcasting over two large polygons must not look like a hang.
_MOST_PAIRS = 2**17

_SMALL_INTEGERS = re.compile(rb"(-?\d\d?\s)+")


class Batch(NamedTuple):
    length: int
    row: int
    """Of the case."""
    others: int
    """Picks the other rows."""


ALONE = Batch(1, 0, 0)


def numbers_in(line: str | bytes) -> Numbers:
    return np.array([float(word) for word in line.split()])


def columns_of(query: Query, numbers: Numbers) -> Columns | None:
    """None for a polygon of several rings, which fits no array."""
    columns = []
    start = 0
    for name in query.parameters:
        if name == "polygon":
            if numbers[start] != 1:
                return None
            start += 1
        if name in _WIDTHS:
            stop = start + _WIDTHS[name]
            shape: tuple[int, ...] = () if name == "r" else (_WIDTHS[name],)
        else:
            shape = (int(numbers[start]), 2)
            start += 1
            stop = start + 2 * shape[0]
        columns.append((start, stop, shape))
        start = stop
    return tuple(columns)


def batch_of(numbers: Numbers) -> Batch:
    # Adding 0 drops the sign of a zero, which a report does not keep.
    rest, choice = divmod(zlib.crc32((numbers + 0.0).tobytes()), len(_LENGTHS))
    rest, others = divmod(rest, 1000)
    length = _LENGTHS[choice]
    # The last row is the likeliest to be forgotten.
    return Batch(length, length - 1 if rest % 3 == 0 else rest // 3 % length, others)


def _cut(batch: Batch, columns: Columns) -> Batch:
    a, b = (stop - start for start, stop, _ in columns[:2])
    length = min(batch.length, max(2, _MOST_PAIRS // (a * b)))
    return Batch(length, min(batch.row, length - 1), batch.others)


class Others:
    """The cases that fill a batch, by their counts of vertices."""

    def __init__(self, query: Query, cases: Iterable[tuple[Numbers, bool]] = ()) -> None:
        """Each case comes with whether it is harmless. One that is not keeps its place, so that no other moves."""
        groups: dict[Columns | None, list[Numbers]] = {}
        for numbers, harmless in cases:
            groups.setdefault(columns_of(query, numbers), []).append(numbers if harmless else numbers * np.nan)
        self.groups = {key: np.resize(rows, (len(rows) + LONGEST, len(rows[0]))) for key, rows in groups.items()}

    def around(self, numbers: Numbers, columns: Columns, batch: Batch) -> Numbers:
        """The batch's rows. The case itself stands wherever there is no other."""
        group = self.groups.get(columns)
        if group is None:
            return np.tile(numbers, (batch.length, 1))
        first = batch.others % (len(group) - LONGEST)
        rows = group[first:first + batch.length]
        filled = np.where(np.isnan(rows), numbers, rows)
        filled[batch.row] = numbers
        return filled


def _row_of(result: object, batch: Batch) -> object:
    """A tuple holds columns, and anything else holds rows. A LookupError says that there is not one for each case."""
    if isinstance(result, tuple):
        return tuple(_row_of(member, batch) for member in result)
    rows = result if isinstance(result, list) else np.atleast_1d(as_array(result))
    # Any False in a row is a miss, so several to a row would hide the slip that made them.
    several_hits = isinstance(rows, np.ndarray) and rows.dtype == bool and rows.size != len(rows)
    if len(rows) != batch.length or several_hits:
        raise LookupError
    return rows[batch.row]


def _form_of(result: Any) -> str:
    if isinstance(result, tuple):
        return f"a tuple of ({', '.join(map(_form_of, result[:8]))})"
    if isinstance(result, list):
        return f"a list of {len(result)}"
    array = as_array(result)
    if array.ndim == 0:
        return f"the single value {reprlib.repr(array.tolist())}"
    return f"an array of shape {array.shape} and type {array.dtype}"


def _answer_in(query: Query, result: object, batch: Batch) -> str:
    try:
        row = _row_of(result, batch)
    except LookupError:
        line = None
    else:
        line = answer_line(query, row) if isinstance(result, list) else counted_line(query, row)
    return line or refusal(query, f"{_form_of(result)} for a batch of {batch.length}", " for each row")


@dataclass(frozen=True)
class InBatches:
    """Answers the kit's lines with a vectorized function."""

    function: Callable[..., object]
    query: Query
    dtype: str
    others: Others
    batch: Batch | None = None
    """For every case, in place of each one's own."""
    doubts: int | None = None
    """A file that gets a line for each simple case that is a hit only alone, or only in its batch."""

    def arguments(self, numbers: Numbers, columns: Columns, batch: Batch) -> tuple[list[NDArray[Any]], Batch]:
        """With the batch as it is asked, which is shorter for large shapes."""
        batch = _cut(batch, columns)
        rows = self.others.around(numbers, columns, batch)
        return [rows[:, start:stop].astype(self.dtype).reshape(-1, *shape) for start, stop, shape in columns], batch

    def _ask(self, numbers: Numbers, columns: Columns, batch: Batch) -> str:
        arguments, batch = self.arguments(numbers, columns, batch)
        # Compared afterwards, since PyTorch and Cython object to arrays that are read-only.
        before = [argument.tobytes() for argument in arguments]
        result = self.function(*arguments)
        for place, (argument, given) in enumerate(zip(arguments, before)):
            if argument.tobytes() != given:
                return f"error wrote into its argument {place + 1}, the {self.query.parameters[place]} array"
        return _answer_in(self.query, result, batch)

    def _outcome(self, line: str) -> object:
        return line == "none" if self.query.numbers else line

    def __call__(self, request: bytes) -> str:
        numbers = numbers_in(request)
        columns = columns_of(self.query, numbers)
        if columns is None:
            return "skip"  # only a probe beyond the contract has holes
        batch = self.batch or batch_of(numbers)
        line = self._ask(numbers, columns, batch)
        if self.doubts is not None and batch.length > 1 and _SMALL_INTEGERS.fullmatch(request):
            if self._outcome(line) != self._outcome(self._ask(numbers, columns, ALONE)):
                os.write(self.doubts, b"%d %d %d\n" % batch)
        return line

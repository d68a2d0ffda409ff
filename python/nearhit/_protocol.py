"""A case's line as a function's arguments, and what the function returns as an answer's line."""

import itertools
import numbers
import reprlib
from collections.abc import Callable, Iterator
from enum import Enum
from typing import Any, NamedTuple

import numpy as np

from . import _core
from ._core import Box, Capsule, Circle, Line, Outline, Point, Polygon, Polyline, Ray, Segment, Shape, Triangle
from ._geo import only_part
from ._results import Location, Push, RayCast, ShapeCast, Side


def _pair(n: Iterator[float]) -> tuple[float, float]:
    return next(n), next(n)


def _chain(n: Iterator[float]) -> list[tuple[float, float]]:
    return [_pair(n) for _ in range(int(next(n)))]


_READERS: dict[str, Callable[[Iterator[float]], Shape]] = {
    "point": lambda n: Point(next(n), next(n)),
    "segment": lambda n: Segment(_pair(n), _pair(n)),
    "circle": lambda n: Circle(_pair(n), next(n)),
    "box": lambda n: Box(_pair(n), _pair(n)),
    "capsule": lambda n: Capsule(_pair(n), _pair(n), next(n)),
    "outline": lambda n: Outline(_pair(n), _pair(n)),
    "triangle": lambda n: Triangle(_pair(n), _pair(n), _pair(n)),
    "polyline": lambda n: Polyline(_chain(n)),
    "polygon": lambda n: Polygon.from_rings([_chain(n) for _ in range(int(next(n)))]),
    "ray": lambda n: Ray(_pair(n), _pair(n)),
    "line": lambda n: Line(_pair(n), _pair(n)),
}

# For the signs 1, 0 and -1.
_WORDS = {"locate": ("inside", "boundary", "outside"), "side": ("left", "on", "right")}


class Query(NamedTuple):
    a: str
    b: str
    suffix: str = ""

    @property
    def parameters(self) -> list[str]:
        return [self.a, self.b, *{"within": ["r"], "sweep": ["move"]}.get(self.suffix, [])]


def split_query(name: str) -> Query | None:
    """None if it is plainly no query. The kit has the last word, and says what may have been meant."""
    words = name.split("-")
    return Query(*words) if len(words) in (2, 3) and words[0] in _READERS and words[1] in _READERS else None


def arguments_of(query: Query, line: bytes) -> tuple[object, ...]:
    n = map(float, line.split())
    a, b = _READERS[query.a](n), _READERS[query.b](n)
    if query.suffix == "sweep":
        return a, b, Point(*n)
    return a, b, *n


def _numbers_of(shape: Shape) -> list[float]:
    if isinstance(shape, Polygon):
        return [len(shape.ring_ends), *(n for ring in shape.rings for n in _numbers_of(Polyline(ring)))]
    if isinstance(shape, Polyline):
        return [len(shape.points), *itertools.chain(*shape.points)]
    members = [getattr(shape, name) for name in getattr(shape, "__match_args__")]
    return [n for member in members for n in (_numbers_of(member) if isinstance(member, Shape) else [member])]


def line_of(query: Query, arguments: tuple[object, ...]) -> str:
    if len(arguments) != len(query.parameters):
        raise TypeError(f"the case needs {len(query.parameters)} arguments: {', '.join(query.parameters)}")
    values = []
    for name, argument in zip(query.parameters, arguments):
        if name == "r":
            values.append(_core.as_distance(argument, name))
            continue
        shape = _core.as_point(argument, name) if name in ("point", "move") else only_part(argument, name)
        if name != "move" and type(shape).__name__.lower() != name:
            raise TypeError(f"the query takes a {name} here, not {shape!r}")
        values += _numbers_of(shape)
    return " ".join(map(repr, values))


def _flatten(result: Any, words: list[str]) -> None:
    """A False stands for a miss, and a True for a hit, as in (hit, t)."""
    if isinstance(result, (bool, np.bool_)):
        words += [] if result else ["none"]
    elif isinstance(result, float) or (hasattr(result, "__float__") and not np.iterable(result)):
        words.append(repr(float(result)))
    elif result is None:
        words.append("None")
    elif isinstance(result, (str, bytes)) or len(words) > 16:
        raise TypeError
    else:
        for member in result if np.iterable(result) else _core.as_point(result, "answer"):
            _flatten(member, words)


def _number_line(result: Any) -> str:
    # The package's own results carry more than a query asks.
    if isinstance(result, Push):
        result = result.move
    elif isinstance(result, (RayCast, ShapeCast)):
        result = (result.t, result.normal) if result else None
    words: list[str] = []
    _flatten(result, words)
    if "none" in words or set(words) == {"None"}:
        return "none"
    if not words:
        raise TypeError
    # A t with None for its normal.
    return " ".join(words).removesuffix(" None")


def _word(result: Any, words: tuple[str, str, str]) -> str:
    if isinstance(result, Enum):
        return result.name
    if isinstance(result, bool) or not isinstance(result, numbers.Real):
        raise TypeError
    return "nan" if result != result else words[2 if result < 0 else (1 if result == 0 else 0)]


def answer_line(query: Query, result: object) -> str:
    """A result of the wrong type is an error, and so a finding."""
    yes_or_no = query.suffix in ("", "within")
    if yes_or_no and isinstance(result, (int, np.bool_, np.integer)) and not isinstance(result, (Location, Side)):
        return "1" if result else "0"
    if isinstance(result, str):
        if result in ("skip", *_WORDS.get(query.suffix, ())) or (result == "none" and not yes_or_no):
            return str.__str__(result)
    try:
        if query.suffix in _WORDS:
            return _word(result, _WORDS[query.suffix])
        if not yes_or_no:
            return _number_line(result)
    except (TypeError, ValueError):
        pass
    wanted = "True or False" if yes_or_no else " or ".join(map(repr, _WORDS.get(query.suffix, ()))) or "numbers"
    return " ".join(f"error returned {reprlib.repr(result)}, where the query takes {wanted}".split())

"""A case's line as a function's arguments, and what the function returns as an answer's line."""

import contextlib
import itertools
import numbers
import reprlib
from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from typing import Any, NamedTuple

import numpy as np

from . import _core
from ._core import Box, Capsule, Circle, Line, Outline, Point, Polygon, Polyline, Ray, Segment, Shape, Triangle
from ._geo import only_part
from ._program import tables
from ._results import Location, Push, RayCast, ShapeCast, Side


def _pair(n: Iterator[float]) -> tuple[float, float]:
    return next(n), next(n)


def _chain(n: Iterator[float]) -> list[tuple[float, float]]:
    return [_pair(n) for _ in range(int(next(n)))]


READERS: dict[str, Callable[[Iterator[float]], Shape]] = {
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


class Query(NamedTuple):
    a: str
    b: str
    operand: str = ""
    words: Sequence[str] = ()
    """The answers that are no numbers, from the surest hit to the surest miss."""
    numbers: bool = False
    scene: str = ""
    """For many shapes: "index", "pairs", "groups" or "move"."""

    @property
    def parameters(self) -> list[str]:
        if self.scene:
            return {"index": ["world"], "move": [self.a, "move", "obstacles"]}.get(self.scene, ["segments", "r"])
        return [name for name in (self.a, self.b, self.operand) if name]


def split_query(name: str) -> Query | None:
    """None if it is plainly no query. The kit has the last word, and says what may have been meant."""
    if name in tables()["scenes"]:
        kind, scene = name.split("-")
        return Query(kind, "", scene=scene)
    a, b, *rest = name.split("-", 2) if "-" in name else (name, "")
    row = tables()["operations"].get("".join(f"-{suffix}" for suffix in rest))
    return Query(a, b, **row) if row and a in READERS and b in READERS else None


def arguments_of(query: Query, line: bytes) -> tuple[object, ...]:
    n = map(float, line.split())
    a, b = READERS[query.a](n), READERS[query.b](n)
    if query.operand == "move":
        return a, b, Point(*n)
    return a, b, *n


def numbers_of(shape: Shape) -> list[float]:
    if isinstance(shape, Polygon):
        return [len(shape.ring_ends), *(n for ring in shape.rings for n in numbers_of(Polyline(ring)))]
    if isinstance(shape, Polyline):
        return [len(shape.points), *itertools.chain(*shape.points)]
    members = [getattr(shape, name) for name in getattr(shape, "__match_args__")]
    return [n for member in members for n in (numbers_of(member) if isinstance(member, Shape) else [member])]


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
        values += numbers_of(shape)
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


def _word(result: Any, words: Sequence[str]) -> str:
    if isinstance(result, Enum):
        return result.name
    if isinstance(result, bool) or not isinstance(result, numbers.Real):
        raise TypeError
    return "nan" if result != result else words[2 if result < 0 else (1 if result == 0 else 0)]


def answer_line(query: Query, result: object) -> str:
    """A result of the wrong type is an error, and so a finding."""
    yes_or_no = "true" in query.words
    if yes_or_no and isinstance(result, (int, np.bool_, np.integer)) and not isinstance(result, (Location, Side)):
        return "1" if result else "0"
    if isinstance(result, str) and (result == "skip" or (result in query.words and not yes_or_no)):
        return str.__str__(result)
    with contextlib.suppress(TypeError, ValueError):
        if not yes_or_no:
            return _number_line(result) if query.numbers else _word(result, query.words)
    wanted = "True or False" if yes_or_no else "numbers" if query.numbers else " or ".join(map(repr, query.words))
    return " ".join(f"error returned {reprlib.repr(result)}, where the query takes {wanted}".split())

"""A case's line as a function's arguments, and what the function returns as an answer's line."""

import contextlib
import itertools
import numbers
import reprlib
from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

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


# How many numbers an answer may have, where that is not just 1.
_COUNTS = {
    "closest": (4,), "clip": (4,), "intersection": (2,), "push": (2,), "cast": (1, 3, 5), "sweep": (1, 3, 5),
    "manifold": (5, 8),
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
    counts: Sequence[int] = (1,)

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
    if not (row and a in READERS and b in READERS):
        return None
    return Query(a, b, **row, counts=_COUNTS.get("".join(rest), (1,)))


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


def as_array(result: Any) -> NDArray[Any]:
    """A tensor gives up its numbers only without its gradient, and from the processor's memory."""
    for method in ("detach", "cpu"):
        if hasattr(result, method):
            result = getattr(result, method)()
    array: NDArray[Any] = np.asanyarray(result)
    return array


def _is_array(result: object) -> bool:
    return hasattr(result, "__array__") or hasattr(result, "detach")


def _plain(result: Any) -> Any:
    """An array as a list of Python's own values, or as its only one. A masked value is None."""
    if not _is_array(result):
        return result
    values = as_array(result).ravel().tolist()
    return values[0] if len(values) == 1 else values


def _flatten(result: Any, words: list[str]) -> None:
    """A False stands for a miss, and a True for a hit, as in (hit, t)."""
    result = _plain(result)
    if isinstance(result, bool):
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
    if "none" in words or words[:1] == ["None"]:
        return "none"
    if not words:
        raise TypeError
    # A t with None for its normal, or a manifold with no second point.
    while words[-1] == "None":
        words.pop()
    return " ".join(words)


def _word(result: Any, words: Sequence[str]) -> str:
    if isinstance(result, Enum):
        return result.name
    if isinstance(result, bool) or not isinstance(result, numbers.Real):
        raise TypeError
    return "nan" if result != result else words[2 if result < 0 else (1 if result == 0 else 0)]


def _wanted(query: Query) -> str:
    if query.numbers:
        return "a number" if query.counts == (1,) else f"{' or '.join(map(str, query.counts))} numbers"
    return "True or False" if "true" in query.words else " or ".join(map(repr, query.words))


def refusal(query: Query, returned: str, advice: str = "") -> str:
    return " ".join(f"error returned {returned}, where the query takes {_wanted(query)}{advice}".split())


def _line(query: Query, result: object) -> str | None:
    yes_or_no = "true" in query.words
    if yes_or_no and isinstance(result, int) and not isinstance(result, (Location, Side)):
        return "1" if result else "0"
    if isinstance(result, str) and (result == "skip" or (result in query.words and not yes_or_no)):
        return str.__str__(result)
    with contextlib.suppress(TypeError, ValueError):
        if not yes_or_no:
            return _number_line(result) if query.numbers else _word(result, query.words)
    return None


def counted_line(query: Query, result: object) -> str | None:
    """None if it is no answer. The kit counts numbers too, but cannot tell that an array's shape is to blame."""
    line = _line(query, _plain(result))
    return line if line and (line in ("none", "skip") or len(line.split()) in query.counts) else None


def answer_line(query: Query, result: object) -> str:
    """A result of the wrong type is an error, and so a finding."""
    if _is_array(result) and (array := as_array(result)).size > 1:
        advice = ". A function of whole arrays of cases needs vectorized=True"
        return counted_line(query, array) or refusal(query, f"an array of shape {array.shape}", advice)
    return _line(query, _plain(result)) or refusal(query, reprlib.repr(result))

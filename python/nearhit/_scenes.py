"""A scene's line as calls of an index, a grouper or a mover, and what they return as the answer's line."""

import inspect
import numbers
from collections.abc import Callable, Iterable, Iterator
from typing import Any, cast

from . import _core
from ._core import Box, Circle, Segment, Shape
from ._geo import only_part
from ._protocol import READERS, Query, numbers_of

_CHANGES = ("insert", "move", "remove", "clear")
_QUESTIONS = ("query", "within", "nearest", "ray", "pairs")
OPERATIONS = (*_CHANGES, *_QUESTIONS)
_SHAPES = {"query": "box", "within": "point", "nearest": "point", "ray": "segment"}
_CASES = {"index": ["world", "operations"], "move": ["mover", "moves", "obstacles"]}


def operations_of(index: object) -> list[str]:
    """Those that the class has methods for."""
    return [name for name in OPERATIONS if callable(getattr(index, name, None))]


def _takes(function: Any, count: int) -> bool:
    try:
        inspect.signature(function).bind(*range(count))
    except (TypeError, ValueError):
        return False
    return True


def _ids(result: Any) -> Iterator[int]:
    """From one id, None, or any nesting of them."""
    if isinstance(result, numbers.Integral) and not isinstance(result, bool):
        yield int(result)
    elif isinstance(result, Iterable) and not isinstance(result, (str, bytes)):
        for member in result:
            yield from (member,) if type(member) is int else _ids(member)
    elif result is not None:
        raise TypeError(f"an id or a label is an integer, not {result!r}")


def _index_words(make: Callable[..., Any], kind: str, words: Iterator[str]) -> Iterator[object]:
    values = map(float, words)
    world = READERS["box"](values)
    index = make(world) if _takes(make, 1) else make()
    tells_old = {name: _takes(getattr(index, name, None), count) for name, count in (("move", 3), ("remove", 2))}
    items: dict[int, Shape] = {}
    changed = True
    for verb in words:
        arguments: list[object] = []
        if verb in ("insert", "move", "remove"):
            number = int(next(words))
            arguments = [number, items[number]] if tells_old.get(verb) else [number]
            if verb != "remove":
                items[number] = READERS[kind](values)
                arguments.append(items[number])
        elif verb in _SHAPES:
            arguments = [READERS[_SHAPES[verb]](values)]
            arguments += [next(values)] if verb == "within" else [int(next(words))] if verb == "nearest" else []
        if verb in _QUESTIONS and changed and hasattr(index, "build"):
            index.build()
        changed = verb in _CHANGES
        result = getattr(index, verb)(*arguments)
        if not changed:
            yield from () if isinstance(result, numbers.Integral) and int(result) < 0 else _ids(result)
            yield ";"


def _placed(mover: Shape, x: float, y: float, walls: list[list[float]]) -> Shape:
    """`walls` has where each obstacle begins, on each axis."""
    if isinstance(mover, Circle):
        return Circle((x, y), mover.radius)
    box = cast(Box, mover)
    sides = []
    for axis, (low, high, to) in enumerate(zip(box.min, box.max, (x, y))):
        side, ulps = high + (to - low), 2**-50 * (abs(low) + abs(high) + abs(to))
        # That sum may round past a wall that the box has stopped at.
        sides.append(min((wall for wall in walls[axis] if side - ulps <= wall < side), default=side))
    return Box((x, y), (max(sides[0], x), max(sides[1], y)))


def _mover_words(move: Callable[..., Any], kind: str, words: Iterator[str]) -> Iterator[object]:
    values = map(float, words)
    mover = READERS[kind](values)
    obstacles = [READERS[next(words)](values) for _ in range(int(next(words)))]
    ends = [numbers_of(each) for each in obstacles]
    walls = [[min(each[axis::2]) for each in ends] for axis in (0, 1)]
    for _ in range(int(next(words))):
        end = move(mover, READERS["point"](values), list(obstacles))
        x, y = map(float, end.min if isinstance(end, Box) else end.center if isinstance(end, Circle) else end)
        yield from (x, y)
        if isinstance(end, type(mover)):
            mover = end
        elif abs(x) + abs(y) < 1e300:  # or else no shape can be there, and the answer is wrong already
            mover = _placed(mover, x, y, walls)


def scene_answer(function: Callable[..., Any], query: Query, line: bytes) -> str:
    words = iter(line.decode().split())
    if query.scene in ("index", "move"):
        return " ".join(map(str, (_index_words if query.scene == "index" else _mover_words)(function, query.a, words)))
    values = map(float, words)
    segments = [READERS["segment"](values) for _ in range(int(next(words)))]
    return " ".join(map(str, [*_ids(function(segments, next(values))), ";"]))


def _words_of(value: Any) -> list[object]:
    if isinstance(value, str):
        return [value]
    if isinstance(value, numbers.Real):
        return [int(value) if isinstance(value, numbers.Integral) else float(value)]
    return [*numbers_of(_core.as_point(value, "a point") if isinstance(value, tuple) else only_part(value, "a shape"))]


def scene_line(query: Query, arguments: tuple[Any, ...]) -> str:
    """From a world and operations, from segments and r, or from a mover, moves and obstacles."""
    due = _CASES.get(query.scene, ["segments", "r"])
    if len(arguments) != len(due):
        raise TypeError(f"the case needs {len(due)} arguments: {', '.join(due)}")
    if query.scene == "index":
        parts = [arguments[0], *(part for operation in arguments[1] for part in operation)]
    elif query.scene == "move":
        mover, moves, obstacles = arguments
        kinds = (("segment" if isinstance(each, Segment) else "box", each) for each in obstacles)
        parts = [mover, len(obstacles), *(part for pair in kinds for part in pair), len(moves), *moves]
    else:
        parts = [len(arguments[0]), *arguments[0], arguments[1]]
    return " ".join(str(word) for part in parts for word in _words_of(part))

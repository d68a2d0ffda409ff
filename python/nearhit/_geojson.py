"""The coordinates of one GeoJSON geometry, as shapes. What RFC 7946 does not allow is refused, but for an open ring."""

import itertools
import reprlib
from collections.abc import Iterator, Mapping
from decimal import Decimal
from numbers import Real
from typing import Any

from ._core import Point, Polygon, Polyline, Shape

# x, y, a height and a measure.
_MOST_NUMBERS = 4


def listed(value: Any, what: str) -> Any:
    if isinstance(value, (list, tuple)):
        return value
    if isinstance(value, (str, bytes, Mapping)) or not (hasattr(value, "__len__") and hasattr(value, "__getitem__")):
        raise TypeError(f"expected {what}, not {reprlib.repr(value)}")
    return value


def _are_numbers(values: Any) -> bool:
    classes = set(map(type, values)) - {float, int}
    return bool not in classes and all(issubclass(kind, (Real, Decimal)) for kind in classes)


def _position(value: Any, kind: str) -> Any:
    what = f"a position of a {kind}, such as [x, y]"
    if not _are_numbers(listed(value, what)):
        raise TypeError(f"expected {what}, not {reprlib.repr(value)}")
    if not 2 <= len(value) <= _MOST_NUMBERS:
        raise ValueError(f"expected {what}, not {reprlib.repr(value)}")
    return value[:2]


def _positions(values: Any, kind: str) -> Any:
    plain = set(map(type, listed(values, f"a list of positions in a {kind}"))) <= {list, tuple}
    if plain and set(map(len, values)) <= {2} and _are_numbers(itertools.chain.from_iterable(values)):
        return values
    return [_position(value, kind) for value in values]


def _ring(values: Any, kind: str) -> Any:
    ring = _positions(values, kind)
    if len(ring) and len(ring) + (tuple(ring[0]) != tuple(ring[-1])) < 4:
        raise ValueError(f"a ring of a {kind} needs 3 positions before it closes, but is {reprlib.repr(values)}")
    return ring


def _shape(single: str, coordinates: Any, kind: str) -> Shape | None:
    if len(listed(coordinates, f"a list in the coordinates of a {kind}")) == 0:
        return None
    if single == "Point":
        return Point(*_position(coordinates, kind))
    if single == "LineString":
        line = _positions(coordinates, kind)
        if len(line) < 2:
            raise ValueError(f"a line of a {kind} needs 2 positions, but is {reprlib.repr(coordinates)}")
        return Polyline(line)
    if single == "LinearRing":
        ring = _ring(coordinates, kind)
        return Polyline(ring if tuple(ring[0]) == tuple(ring[-1]) else [*ring, ring[0]])
    rings = [_ring(ring, kind) for ring in coordinates]
    if not rings[0] and any(rings):
        raise ValueError(f"a {kind} has holes in an empty outer ring")
    return Polygon.from_rings(filter(None, rings)) if rings[0] else None


def shapes_in(geometry: Any) -> Iterator[Shape]:
    kind = geometry["type"]
    if kind in ("MultiPoint", "MultiLineString", "MultiPolygon"):
        members = listed(geometry["coordinates"], f"a list for the coordinates of a {kind}")
    elif kind in ("Point", "LineString", "LinearRing", "Polygon"):
        members = [geometry["coordinates"]]
    else:
        raise ValueError(f"{kind!r} is not a type of GeoJSON")
    return filter(None, (_shape(kind.removeprefix("Multi"), member, kind) for member in members))

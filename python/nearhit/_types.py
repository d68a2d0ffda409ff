"""What the calls take, for type checkers and at run time."""

import operator
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Protocol, SupportsFloat, TypeAlias, TypeVar

from numpy.typing import ArrayLike

from ._core import Shape


class HasGeoInterface(Protocol):
    @property
    def __geo_interface__(self) -> Mapping[str, Any]: ...


class Pair(Protocol):
    """A Point, a tuple, a row of an array, a pygame Vector2 or the like."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Any]: ...


PointLike: TypeAlias = Pair | HasGeoInterface
PointsLike: TypeAlias = Iterable[PointLike] | ArrayLike
ShapeLike: TypeAlias = Shape | tuple[SupportsFloat, SupportsFloat] | HasGeoInterface | Mapping[str, Any]
Real: TypeAlias = SupportsFloat
T = TypeVar("T")


def whole_number(value: Any, name: str, most: int, least: int = 0) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name}: expected an integer, not {type(value).__name__}") from None
    if not least <= number <= most:
        raise ValueError(f"{name}: expected an integer from {least} to {most}, not {number}")
    return number


def instance(value: object, kind: type[T], name: str) -> T:
    if isinstance(value, kind):
        return value
    raise TypeError(f"{name}: expected a {kind.__name__}, not {type(value).__name__}")


def refuse_rect(value: object, name: str) -> None:
    """pygame's Rect is four numbers too, and would be misread as two points."""
    if hasattr(value, "colliderect"):
        raise TypeError(
            f"{name} is a Rect, which leaves out its right and bottom edges, and a Box has all four. "
            "For its pixels, write Box.from_xywh(rect.x, rect.y, rect.w - 1, rect.h - 1). To count rects that "
            "only touch as colliding, write Box(rect.topleft, rect.bottomright)"
        )

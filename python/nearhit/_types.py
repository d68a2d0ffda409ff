"""What the calls take, for type checkers."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Protocol, SupportsFloat, TypeAlias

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

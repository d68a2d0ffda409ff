"""What the calls answer. A miss is None, except where a miss has numbers of its own."""

from enum import IntEnum
from typing import Literal, NamedTuple, NoReturn, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._core import Circle, Point, Segment

SweepStatus: TypeAlias = Literal["miss", "hit", "overlapping_start"]
StepStatus: TypeAlias = Literal["moved", "capped", "out_of_range", "no_room"]
Response: TypeAlias = Literal["bounce", "slide"]


class Location(IntEnum):
    """Where a point is, relative to a shape. It is neither true nor false, so compare it."""

    INSIDE = 1
    BOUNDARY = 0
    OUTSIDE = -1

    def __bool__(self) -> NoReturn:
        raise TypeError(
            "a Location is neither true nor false. Write `== nh.Location.INSIDE`, "
            "or `!= nh.Location.OUTSIDE` to count the boundary too"
        )


class Side(IntEnum):
    """Where a point is, seen along a line, with y upward. It is neither true nor false, so compare it."""

    LEFT = 1
    ON = 0
    RIGHT = -1

    def __bool__(self) -> NoReturn:
        raise TypeError(
            "a Side is neither true nor false. Write `== nh.Side.LEFT`, `== nh.Side.RIGHT` or `!= nh.Side.ON`"
        )


class ClosestPoints(NamedTuple):
    """A point on each shape. If the shapes collide, they are one point."""

    on_a: Point
    on_b: Point


class Push(NamedTuple):
    """The move of the first shape, and its direction, which has length 1 even if the move is zero."""

    move: Point
    normal: Point


class ManifoldPoint(NamedTuple):
    """A point midway between a point of each shape, and the way from one of those to the other along the normal."""

    point: Point
    depth: float


class Manifold(NamedTuple):
    """The normal points from the second shape to the first, and has length 1. One point or two, the deepest first."""

    normal: Point
    points: tuple[ManifoldPoint, ...]


class Clip(NamedTuple):
    """The ends of the common part, in the first shape's direction. For two boxes, its min and max corners."""

    a: Point
    b: Point


class RayCast(NamedTuple):
    """The first hit is at origin + t * direction. The normal has length 1, or 0 if the ray starts on the shape."""

    t: float
    normal: Point


class RayCasts(NamedTuple):
    """Many casts: n booleans, n times and (n, 2) normals. A miss has an infinite t, and a normal of zero."""

    hit: NDArray[np.bool_]
    t: NDArray[np.float64]
    normal: NDArray[np.float64]


class ShapeCast(NamedTuple):
    """True on a hit. `t` is the fraction of the move at which they first touch, and `stop` the part that is safe."""

    hit: bool
    t: float
    normal: Point
    stop: Point

    def __bool__(self) -> bool:
        return self.hit


class Contact(NamedTuple):
    """Moving the circle by `depth` along `normal` leaves it touching."""

    normal: Point
    depth: float


class Sweep(NamedTuple):
    """True unless it is a miss. The centre ends at `position`, which is that `fraction` of the way."""

    status: SweepStatus
    position: Point
    fraction: float
    normal: Point

    def __bool__(self) -> bool:
        return self.status != "miss"


class Nearest(NamedTuple):
    """The number of the nearest shape, and its distance."""

    shape: int
    distance: float


class NearestPairs(NamedTuple):
    """An (m, 2) array of numbers, and the m distances."""

    pairs: NDArray[np.int64]
    distances: NDArray[np.float64]


class RayHit(NamedTuple):
    """A RayCast, with the number of the shape that was hit."""

    shape: int
    t: float
    normal: Point


class RayHits(NamedTuple):
    """As RayCasts, with the number of each shape that was hit, or -1."""

    shape: NDArray[np.int64]
    t: NDArray[np.float64]
    normal: NDArray[np.float64]


class ShapeHit(NamedTuple):
    """A ShapeCast, with the number of the shape that was hit, or None. `stop` is clear of every shape."""

    shape: int | None
    t: float
    normal: Point
    stop: Point

    def __bool__(self) -> bool:
        return self.shape is not None


class Touch(NamedTuple):
    """A shape that was hit or started on, the normal out of it, and the circle's centre or body's position then."""

    shape: int
    normal: Point
    center: Point


class Bump(NamedTuple):
    """The circle at a clear place, and the shapes that it started on."""

    circle: Circle
    touches: tuple[Touch, ...]


class Step(NamedTuple):
    """The circle and its velocity after a step, the count of its hits, its path, and what it touched.

    The status is "moved" for a whole step, "capped" if the rest of the motion was dropped, "out_of_range" if it
    stopped short of the largest double, and "no_room" if it starts on an obstacle and finds no clear place.
    """

    status: StepStatus
    circle: Circle
    velocity: Point
    hits: int
    legs: tuple[Segment, ...]
    touches: tuple[Touch, ...]


class BodyStep(NamedTuple):
    """A body's position and velocity after a step, and what it touched. The status is as in a Step."""

    status: StepStatus
    position: Point
    velocity: Point
    touches: tuple[Touch, ...]

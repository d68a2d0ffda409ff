"""An index over any mix of shapes."""

import bisect
import math
from typing import Any, cast

from . import _core
from ._core import Circle, Point, Ray, Shape
from ._geo import Features, only_part, parts_of
from ._results import Bump, Nearest, RayHit, Response, ShapeHit, Step, StepStatus, Touch
from ._sets import ShapeArray, Shapes, native, read_shapes
from ._systems import System
from ._types import PointLike, Real, ShapeLike, instance, whole_number


class Index:
    """A fixed set of shapes, numbered from 0 in the order given: what is near, nearest, or hit first.

    It keeps a copy of them. Any number of threads may query it at once. An exact tie goes to the lowest number.
    If the shapes state a coordinate system, a query that states another is refused.
    """

    def __init__(self, shapes: Shapes = ()) -> None:
        system = System()
        given = read_shapes(shapes, "shapes", system)
        self.__setstate__(
            ShapeArray(given.kind, given.rows.copy()) if isinstance(given, ShapeArray) else (*given, system.text)
        )

    def __getstate__(self) -> ShapeArray | tuple[object, ...]:
        # Protocols 0 and 1 drop a state that is false, as an empty ShapeArray is.
        return (*self._shapes, self._system) if isinstance(self._shapes, Features) else self._shapes or ((), ())

    def __setstate__(self, state: ShapeArray | tuple[Any, ...]) -> None:
        self._shapes = state if isinstance(state, ShapeArray) else Features(*state[:2])
        self._system: str | None = state[2] if isinstance(state, tuple) and len(state) > 2 else None
        self._ends = () if isinstance(self._shapes, ShapeArray) else self._shapes.ends
        shape_set = native(self._shapes, "shapes")
        self._size = len(shape_set)
        self._index = _core.Index.of(shape_set)

    def __len__(self) -> int:
        return self._size

    def __repr__(self) -> str:
        return f"<Index of {self._size} shape{'' if self._size == 1 else 's'}>"

    def _own_system(self) -> System:
        return System(self._system, "the index")

    def _parts(self, shape: ShapeLike) -> list[Shape]:
        return [shape] if isinstance(shape, Shape) else parts_of(shape, "shape", self._own_system())

    def _number(self, part: int) -> int:
        return bisect.bisect_right(self._ends, part) if self._ends else part

    def _touches(self, touches: list[tuple[int, Point, Point]]) -> tuple[Touch, ...]:
        return tuple([Touch(self._number(part), normal, center) for part, normal, center in touches])

    def within(self, shape: ShapeLike, r: Real = 0.0) -> list[int]:
        """The numbers of the shapes within r of this one, in order."""
        reach = _core.as_distance(r, "r")
        found = [self._index.within(part, reach) for part in self._parts(shape)]
        if len(found) == 1 and not self._ends:
            return found[0]
        return sorted({self._number(part) for some in found for part in some})

    def any_within(self, shape: "ShapeLike | Index", r: Real = 0.0) -> bool:
        """Whether any shape is within r of this one, or of any in another index."""
        reach = _core.as_distance(r, "r")
        if isinstance(shape, Index):
            self._own_system().note(shape._system, "the other index")
            return self._index.any_within_index(shape._index, reach)
        return any(self._index.any_within(part, reach) for part in self._parts(shape))

    def nearest(self, shape: ShapeLike) -> Nearest | None:
        """The nearest shape and its distance. None if the index or the geometry is empty.

        For a geometry of several parts, the nearest shape to each is exact, and those are compared by rounded distance.
        """
        found = filter(None, map(self._index.nearest, self._parts(shape)))
        best = min(found, key=lambda near: (near[1], near[0]), default=None)
        return Nearest(self._number(best[0]), best[1]) if best else None

    def ray_cast(self, ray: Ray, max_t: Real = math.inf) -> RayHit | None:
        """The first hit with t from 0 to `max_t`, or None."""
        hit = self._index.ray_cast(instance(ray, Ray, "ray"), max_t)
        return RayHit(self._number(hit[0]), hit[1], hit[2]) if hit else None

    def shape_cast(self, shape: ShapeLike, move: PointLike) -> ShapeHit:
        """The first hit of a shape that moves by t * move, for t from 0 to 1."""
        mover = shape if isinstance(shape, Shape) else only_part(shape, "shape", self._own_system())
        part, t, normal, stop = self._index.shape_cast(mover, _core.as_point(move, "move"))
        return ShapeHit(None if part is None else self._number(part), t, normal, stop)

    def bump_back(self, circle: Circle) -> Bump | None:
        """The circle, moved to a place nearby that is clear of every shape. None if no room is found."""
        bump = self._index.bump_back(instance(circle, Circle, "circle"))
        return Bump(bump[0], self._touches(bump[1])) if bump else None

    def step(
        self, circle: Circle, velocity: PointLike, *, response: Response = "bounce", max_bounces: int = 1000
    ) -> Step:
        """Moves the circle by `velocity`, bouncing or sliding. It never passes through a shape, at any speed.

        A circle that does not start clear is bumped back first.
        """
        if response not in ("bounce", "slide"):
            raise ValueError(f"response: expected 'bounce' or 'slide', not {response!r}")
        status, moved, new_velocity, hits, legs, touches = self._index.step(
            instance(circle, Circle, "circle"),
            _core.as_point(velocity, "velocity"),
            response == "slide",
            whole_number(max_bounces, "max_bounces", 1_000_000),
        )
        return Step(cast(StepStatus, status), moved, new_velocity, hits, tuple(legs), self._touches(touches))

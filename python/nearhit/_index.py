"""An index over any mix of shapes, and the bodies that move among them."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, SupportsIndex, TypeAlias, cast, overload

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._bulk import rays_and_limits, thread_count
from ._columns import NUMBERS
from ._core import Circle, Geometry, Point, Ray, Shape
from ._geo import geometry_of
from ._results import BodyStep, Bump, Nearest, RayHit, RayHits, Response, ShapeHit, Step, StepStatus, Touch
from ._sets import ShapeArray, Shapes, shape_set
from ._systems import System
from ._types import PointLike, Real, ShapeLike, instance, whole_number

Numbers: TypeAlias = Iterable[SupportsIndex]

_ALL_BITS = 2**32 - 1
_UP = Point(0, 1)


class Body(NamedTuple):
    """A convex shape with area, at a position, for `Index.step`. The velocity is in units per step.

    The shape is local. The position is never added to it, so no vertex is rounded.
    """

    shape: ShapeLike
    position: PointLike
    velocity: PointLike = (0, 0)


def _mask(layers: int, name: str = "layers") -> int:
    # The complement of a mask is negative.
    return whole_number(layers, name, _ALL_BITS, ~_ALL_BITS) & _ALL_BITS


def _filter(layers: int, skip: Numbers) -> tuple[int, Sequence[int]]:
    try:
        numbers = iter(skip)
    except TypeError:
        raise TypeError(f"skip: expected a list of shapes' numbers, not {type(skip).__name__}") from None
    return _mask(layers), [whole_number(number, "skip", _ALL_BITS) for number in numbers]


def _touches(touches: list[tuple[int, Point, Point]]) -> tuple[Touch, ...]:
    return tuple(map(Touch._make, touches))


class Index:
    """A set of shapes, each with a number and a mask of 32 layers: what is near, nearest, or hit first.

    It keeps a copy of them. Those given here are numbered from 0, and are on layer 1. A query sees the shapes that are
    on any of its `layers`, and whose numbers are not in `skip`. An exact tie goes to the lowest number.

    Any threads may query it and change it. A change that raises leaves it as it was, and a number that is not in use
    is a KeyError. Once a shape has stated a coordinate system, a shape or a query that states another is refused.
    """

    # Or Python would try index[0], index[1] and so on, and fail at a gap.
    __iter__ = None

    def __init__(self, shapes: Shapes = ()) -> None:
        system = System()
        self._index = _core.Index(shape_set(shapes, "shapes", system), ())
        self._system = system.text

    def __getstate__(self) -> tuple[object, ...]:
        parts, ends, layers = self._index.listing()
        if isinstance(parts, list):
            return tuple(parts), ends, self._system, layers
        kind = getattr(_core, parts[0])
        return ShapeArray(kind, np.frombuffer(parts[1]).reshape(-1, len(NUMBERS[kind]))), ends, self._system, layers

    def __setstate__(self, state: ShapeArray | tuple[Any, ...]) -> None:
        # A stored state may stop after any of its members.
        given = state if isinstance(state, tuple) else (state,)
        parts, ends, self._system, layers = given + ((), (), None, ())[len(given):]
        if ends:
            parts = [Geometry.of_parts(tuple(parts[begin:end])) for begin, end in zip([0, *ends], ends)]
        shapes = parts if isinstance(parts, ShapeArray) else list(parts)
        self._index = _core.Index(shape_set(shapes, "shapes", System()), layers)

    def __copy__(self) -> "Index":
        copy = object.__new__(type(self))
        vars(copy).update(vars(self), _index=self._index.copy())
        return copy

    def __len__(self) -> int:
        return len(self._index)

    def __repr__(self) -> str:
        return f"<Index of {len(self)} shape{'' if len(self) == 1 else 's'}>"

    def __contains__(self, number: SupportsIndex) -> bool:
        return self._index.contains(number)

    def __getitem__(self, number: SupportsIndex) -> Shape:
        """The shape as queries see it. For a geometry that has not exactly one part, use `parts`."""
        parts = self._index.parts(number)
        if len(parts) != 1:
            raise ValueError(f"shape {number} is a geometry of {len(parts)} parts. index.parts({number}) lists them")
        return parts[0]

    def parts(self, number: SupportsIndex) -> list[Shape]:
        """The parts of a geometry, or the one shape."""
        return self._index.parts(number)

    def numbers(self) -> list[int]:
        """Those in use, in order."""
        return self._index.numbers()

    def layers(self, number: SupportsIndex) -> int:
        """The shape's mask of layers."""
        return self._index.layers(number)

    def insert(self, shape: ShapeLike, layers: int = 1) -> int:
        """Adds a shape, and returns its number, which is the lowest that is not in use."""
        geometry, system = self._new_geometry(shape)
        number = self._index.insert(geometry, _mask(layers))
        self._system = self._system or system
        return number

    def set(self, number: SupportsIndex, shape: ShapeLike, position: PointLike | None = None) -> None:
        """Replaces a shape by one of any kind. A position is added to each point, with one rounding a coordinate."""
        geometry, system = self._new_geometry(shape)
        self._index.set(number, geometry, position)
        self._system = self._system or system

    def set_layers(self, number: SupportsIndex, layers: int) -> None:
        """Puts a shape on these layers. With 0, no query sees it."""
        self._index.set_layers(number, _mask(layers))

    def erase(self, number: SupportsIndex) -> None:
        """Removes a shape. The others keep their numbers, and `insert` may give this one out again."""
        self._index.erase(number)

    def _own_system(self) -> System:
        return System(self._system, "the index")

    def _new_geometry(self, shape: ShapeLike) -> tuple[Shape | Geometry, str | None]:
        if isinstance(shape, Shape):
            return shape, None
        system = self._own_system()
        return geometry_of(shape, "shape", system), system.text

    def _query(self, shape: ShapeLike) -> Shape | Geometry:
        return shape if isinstance(shape, Shape) else geometry_of(shape, "shape", self._own_system())

    def within(self, shape: ShapeLike, r: Real = 0.0, *, layers: int = ~0, skip: Numbers = ()) -> list[int]:
        """The numbers of the shapes within r of this one, in order."""
        return self._index.within(self._query(shape), _core.as_distance(r, "r"), _filter(layers, skip))

    def any_within(self, shape: "ShapeLike | Index", r: Real = 0.0, *, layers: int = ~0, skip: Numbers = ()) -> bool:
        """Whether any shape is within r of this one, or of any in another index. The filter is for this index."""
        reach, seen = _core.as_distance(r, "r"), _filter(layers, skip)
        if isinstance(shape, Index):
            self._own_system().note(shape._system, "the other index")
            return self._index.any_within_index(shape._index, reach, seen)
        return self._index.any_within(self._query(shape), reach, seen)

    def pairs_within(
        self, r: Real = 0.0, *, layers: int = ~0, skip: Numbers = (), max_pairs: int = 10_000_000
    ) -> list[tuple[int, int]]:
        """Every i < j whose shapes are within r, and both seen, sorted. More than `max_pairs` is a ValueError."""
        most = whole_number(max_pairs, "max_pairs", 2**63 - 1)
        return self._index.pairs_within(_core.as_distance(r, "r"), most, _filter(layers, skip))

    def nearest(self, shape: ShapeLike, *, layers: int = ~0, skip: Numbers = ()) -> Nearest | None:
        """The nearest shape and its distance. None if no shape is seen, or the geometry is empty."""
        found = self._index.nearest(self._query(shape), _filter(layers, skip))
        return Nearest(*found[0]) if found else None

    def k_nearest(self, shape: ShapeLike, k: int, *, layers: int = ~0, skip: Numbers = ()) -> list[Nearest]:
        """The k nearest shapes, or all that are seen if those are fewer, with the nearest first."""
        found = self._index.k_nearest(self._query(shape), whole_number(k, "k", 2**63 - 1), _filter(layers, skip))
        return list(map(Nearest._make, found))

    def ray_cast(self, ray: Ray, max_t: Real = math.inf, *, layers: int = ~0, skip: Numbers = ()) -> RayHit | None:
        """The first hit with t from 0 to `max_t`, or None."""
        hit = self._index.ray_cast(instance(ray, Ray, "ray"), _core.as_distance(max_t, "max_t"), _filter(layers, skip))
        return RayHit(*hit) if hit else None

    def ray_cast_each(
        self, rays: Shapes | Ray, max_t: Real | ArrayLike = math.inf, *, layers: int = ~0, skip: Numbers = (),
        threads: int = 0,
    ) -> RayHits:
        """`ray_cast` for each ray. An (n, 4) array holds each origin and direction, and `max_t` is one number or n."""
        given, limits, size = rays_and_limits(rays, max_t, {})
        return RayHits(*self._index.ray_cast_each(given, limits, size, thread_count(threads), _filter(layers, skip)))

    def shape_cast(self, shape: ShapeLike, move: PointLike, *, layers: int = ~0, skip: Numbers = ()) -> ShapeHit:
        """The first hit of a shape that moves by t * move, for t from 0 to 1."""
        mover = self._query(shape)
        return ShapeHit(*self._index.shape_cast(mover, _core.as_point(move, "move"), _filter(layers, skip)))

    def bump_back(self, circle: Circle, *, layers: int = ~0, skip: Numbers = ()) -> Bump | None:
        """The circle, moved to a place nearby that is clear of every shape. None if no room is found."""
        bump = self._index.bump_back(instance(circle, Circle, "circle"), _filter(layers, skip))
        return Bump(bump[0], _touches(bump[1])) if bump else None

    @overload
    def step(
        self, body: Body, /, *, response: Response = ..., max_bounces: int = ..., layers: int = ...,
        skip: Numbers = ..., one_way: int = ..., up: PointLike = ...,
    ) -> BodyStep: ...

    @overload
    def step(
        self, circle: Circle, velocity: PointLike, *, response: Response = ..., max_bounces: int = ...,
        layers: int = ..., skip: Numbers = ..., one_way: int = ..., up: PointLike = ...,
    ) -> Step: ...

    def step(
        self,
        circle: Circle | Body,
        velocity: PointLike | None = None,
        *,
        response: Response = "bounce",
        max_bounces: int = 1000,
        layers: int = ~0,
        skip: Numbers = (),
        one_way: int = 0,
        up: PointLike = _UP,
    ) -> Step | BodyStep:
        """Moves a Body, or a circle by `velocity`, bouncing or sliding. It never passes through a shape, at any speed.

        One that starts inside a shape is pushed out first. A body may touch a shape, and a circle stays clear. A shape
        on a `one_way` layer blocks only from the side that `up` points to. A body that is also in the index must
        `skip` itself.
        """
        if response not in ("bounce", "slide"):
            raise ValueError(f"response: expected 'bounce' or 'slide', not {response!r}")
        cap = whole_number(max_bounces, "max_bounces", 1_000_000)
        rules = response == "slide", cap, _mask(one_way, "one_way"), _core.as_point(up, "up")
        seen = _filter(layers, skip)
        if isinstance(circle, Body):
            if velocity is not None:
                raise TypeError("velocity: a Body has its own, as in Body(shape, position, velocity)")
            shape, start, way = circle
            status, position, way, touches = self._index.step_body(
                self._query(shape), _core.as_point(start, "position"), _core.as_point(way, "velocity"), rules, seen
            )
            return BodyStep(cast(StepStatus, status), position, way, _touches(touches))
        if not isinstance(circle, Circle):
            raise TypeError(
                f"circle: expected a Circle, not {type(circle).__name__}. "
                "Index.step moves any other convex shape as a Body(shape, position, velocity)"
            )
        status, moved, way, hits, legs, touches = self._index.step(
            circle, _core.as_point(velocity, "velocity"), rules, seen
        )
        return Step(cast(StepStatus, status), moved, way, hits, tuple(legs), _touches(touches))

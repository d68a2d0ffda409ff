"""The calls on two shapes. A geometry of several parts is their union, and an empty one meets nothing."""

import itertools
import math
from collections.abc import Iterator

from . import _core
from ._bulk import locate_each
from ._core import Line, Point, Polygon, Ray, Shape
from ._geo import is_object_with_geometry, only_part, parts_of
from ._index import Index
from ._results import Clip, ClosestPoints, Location, Manifold, ManifoldPoint, Push, RayCast, ShapeCast, Side
from ._systems import System
from ._types import PointLike, Real, ShapeLike, instance


def _both(a: ShapeLike, b: ShapeLike) -> tuple[list[Shape], list[Shape]]:
    if isinstance(a, Shape) and isinstance(b, Shape):
        return [a], [b]
    system = System()
    return parts_of(a, "a", system), parts_of(b, "b", system)


def _only_parts(a: ShapeLike, b: ShapeLike) -> tuple[Shape, Shape]:
    if isinstance(a, Shape) and isinstance(b, Shape):
        return a, b
    system = System()
    return only_part(a, "a", system), only_part(b, "b", system)


def _pairs(a: ShapeLike, b: ShapeLike) -> Iterator[tuple[Shape, Shape]]:
    return itertools.product(*_both(a, b))


def _nearest_parts(a: ShapeLike, b: ShapeLike) -> tuple[Shape, Shape]:
    first, second = _both(a, b)
    if not (first and second):
        raise ValueError(f"{'b' if first else 'a'} is empty, so there is no distance")
    if len(first) == len(second) == 1:
        return first[0], second[0]
    return min(itertools.product(first, second), key=lambda pair: _core.distance(*pair))


def is_valid(shape: ShapeLike) -> bool:
    """False for a geometry with NaN, an infinity or too few positions. The package's shapes are valid once made."""
    try:
        parts_of(shape, "shape")
    except ValueError:
        return False
    return True


def collides(a: ShapeLike, b: ShapeLike) -> bool:
    """Whether the shapes share a point, exactly. Touching collides, and so does containment."""
    if isinstance(a, Shape) and isinstance(b, Shape):
        return _core.within(a, b, 0.0)
    return within(a, b, 0.0)


def within(a: ShapeLike, b: ShapeLike, r: Real) -> bool:
    """Whether the distance between the shapes is at most r, exactly."""
    if isinstance(a, Shape) and isinstance(b, Shape):
        return _core.within(a, b, r)
    reach = _core.as_distance(r, "r")
    return any(_core.within(p, q, reach) for p, q in _pairs(a, b))


def covers(a: ShapeLike, b: ShapeLike) -> bool:
    """Whether every point of `b` is in `a`, exactly. `a` must have an inside, and `b` be bounded. Each is one part."""
    return _core.covers(*_only_parts(a, b))


def distance(a: ShapeLike, b: ShapeLike) -> float:
    """Zero exactly when the shapes collide. Otherwise positive, planar, and within 16 ulps of the largest input."""
    if isinstance(a, Shape) and isinstance(b, Shape):
        return _core.distance(a, b)
    return _core.distance(*_nearest_parts(a, b))


def closest_points(a: ShapeLike, b: ShapeLike) -> ClosestPoints:
    """A point on each shape, as close together as they can be."""
    return ClosestPoints(*_core.closest_points(*_nearest_parts(a, b)))


def intersection(a: ShapeLike, b: ShapeLike) -> Point | None:
    """One point that is on both shapes, or None. If they meet only at ends or vertices, it is exactly one of those."""
    return next(filter(None, itertools.starmap(_core.intersection, _pairs(a, b))), None)


def push(a: ShapeLike, b: ShapeLike) -> Push | None:
    """The shortest move after which `a` only touches `b`, or None if they are apart. Both must be convex."""
    found = _core.push(*_only_parts(a, b), False)
    return Push(*found) if found else None


def push_clear(a: ShapeLike, b: ShapeLike) -> Push | None:
    """As `push`, but a few ulps longer, so that `a`, moved by it, does not collide with `b`."""
    found = _core.push(*_only_parts(a, b), True)
    return Push(*found) if found else None


def separation(a: ShapeLike, b: ShapeLike) -> float:
    """The gap between two convex shapes, or minus the length of the shortest push. Its sign is exact.

    Beside a point, a polygon need not be convex. This is then the distance to its nearest edge, negative inside.
    """
    return _core.separation(*_only_parts(a, b))


def manifold(a: ShapeLike, b: ShapeLike) -> Manifold | None:
    """Where two convex shapes press on each other, or None if they are apart. Sides that lie flush give two points."""
    found = _core.manifold(*_only_parts(a, b))
    return Manifold(found[0], tuple(ManifoldPoint(*point) for point in found[1])) if found else None


def clip(a: ShapeLike, b: ShapeLike) -> Clip | None:
    """The part of a Segment, a Ray or a Line that is in the convex shape `b`, or of a Box in a Box. None on a miss."""
    found = _core.clip(*_only_parts(a, b))
    return Clip(*found) if found else None


def overlap_area(a: ShapeLike, b: ShapeLike) -> float:
    """The area that two boxes, triangles or polygons share, by the even-odd rule. Zero if they do not collide."""
    return _core.overlap_area(*_only_parts(a, b))


def ray_cast(ray: Ray, shape: ShapeLike, max_t: Real = math.inf) -> RayCast | None:
    """The ray's first point on the shape with t from 0 to `max_t`, or None. t is 0 if the origin is on the shape."""
    instance(ray, Ray, "ray")
    parts = parts_of(shape, "shape")
    if len(parts) == 1:
        found = _core.ray_cast(ray, parts[0], max_t)
        return RayCast(*found) if found else None
    hit = Index(parts).ray_cast(ray, max_t)
    return RayCast(hit.t, hit.normal) if hit else None


def shape_cast(a: ShapeLike, move: PointLike, b: ShapeLike) -> ShapeCast:
    """Moves `a` by t * move, for t from 0 to 1, until it touches `b`. Neither may be a ray or a line."""
    system = None if isinstance(a, Shape) else System()
    mover, way, parts = only_part(a, "a", system), _core.as_point(move, "move"), parts_of(b, "b", system)
    if len(parts) == 1:
        return ShapeCast(*_core.shape_cast(mover, way, parts[0]))
    hit = Index(parts).shape_cast(mover, way)
    return ShapeCast(bool(hit), hit.t, hit.normal, hit.stop)


def locate(point: PointLike, shape: ShapeLike) -> Location:
    """Whether the point is inside, on the boundary or outside, exactly. All of a shape with no area is boundary."""
    place = _core.as_point(point, "point")
    if isinstance(shape, Shape):
        return Location(_core.locate(place, shape))
    system = System()
    if is_object_with_geometry(point):
        parts_of(point, "point", system)
    signs = [_core.locate(place, part) for part in parts_of(shape, "shape", system)]
    # A seam between two parts may be inside their union.
    return Location(locate_each([place], shape)[0] if signs.count(0) > 1 else max(signs, default=-1))


def orientation(line: Line, point: PointLike) -> Side:
    """The side of the line that the point is on, exactly, seen from its a towards its b with y upward."""
    return Side(_core.orientation(instance(line, Line, "line"), _core.as_point(point, "point")))


def rotated_box(center: PointLike, half_size: PointLike, angle: Real) -> Polygon:
    """A box that is turned about its centre by `angle` radians, from the x axis towards the y axis.

    Its corners are rounded, and tests are exact for those corners.
    """
    return _core.rotated_box(
        _core.as_point(center, "center"), _core.as_point(half_size, "half_size"), _core.as_number(angle, "angle")
    )

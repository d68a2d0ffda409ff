"""The calls on two shapes. A geometry of several parts is their union, and an empty one meets nothing."""

import math

from . import _core
from ._core import Line, Point, Polygon, Ray
from ._geo import geometry_of, is_object_with_geometry
from ._results import Clip, ClosestPoints, Location, Manifold, ManifoldPoint, Push, RayCast, ShapeCast, Side
from ._systems import System
from ._types import PointLike, Real, ShapeLike, instance


def is_valid(shape: ShapeLike) -> bool:
    """False for a geometry with NaN, an infinity or too few positions. The package's shapes are valid once made."""
    try:
        geometry_of(shape, "shape")
    except ValueError:
        return False
    return True


def collides(a: ShapeLike, b: ShapeLike) -> bool:
    """Whether the shapes share a point, exactly. Touching collides, and so does containment."""
    return _core.collides(a, b)


def within(a: ShapeLike, b: ShapeLike, r: Real) -> bool:
    """Whether the distance between the shapes is at most r, exactly."""
    return _core.within(a, b, r)


def covers(a: ShapeLike, b: ShapeLike) -> bool:
    """Whether every point of `b` is in `a`, exactly. `a` must have an inside, and `b` be bounded."""
    return _core.covers(a, b)


def distance(a: ShapeLike, b: ShapeLike) -> float:
    """Zero exactly when the shapes collide. Otherwise positive, planar, and within 16 ulps of the largest input."""
    return _core.distance(a, b)


def closest_points(a: ShapeLike, b: ShapeLike) -> ClosestPoints:
    """A point on each shape, as close together as they can be."""
    return ClosestPoints(*_core.closest_points(a, b))


def intersection(a: ShapeLike, b: ShapeLike) -> Point | None:
    """One point that is on both shapes, or None. If they meet only at ends or vertices, it is exactly one of those."""
    return _core.intersection(a, b)


def push(a: ShapeLike, b: ShapeLike) -> Push | None:
    """The shortest move after which `a` only touches `b`, or None if they are apart. Both must be convex."""
    found = _core.push(a, b, False)
    return Push(*found) if found else None


def push_clear(a: ShapeLike, b: ShapeLike) -> Push | None:
    """As `push`, but a few ulps longer, so that `a`, moved by it, does not collide with `b`."""
    found = _core.push(a, b, True)
    return Push(*found) if found else None


def separation(a: ShapeLike, b: ShapeLike) -> float:
    """The gap between two convex shapes, or minus the length of the shortest push. Its sign is exact.

    Beside a point, a polygon need not be convex. This is then the distance to its nearest edge, negative inside.
    """
    return _core.separation(a, b)


def manifold(a: ShapeLike, b: ShapeLike) -> Manifold | None:
    """Where two convex shapes press on each other, or None if they are apart. Sides that lie flush give two points."""
    found = _core.manifold(a, b)
    return Manifold(found[0], tuple(ManifoldPoint(*point) for point in found[1])) if found else None


def clip(a: ShapeLike, b: ShapeLike) -> Clip | None:
    """The part of a Segment, a Ray or a Line that is in the convex shape `b`, or of a Box in a Box. None on a miss."""
    found = _core.clip(a, b)
    return Clip(*found) if found else None


def overlap_area(a: ShapeLike, b: ShapeLike) -> float:
    """The area that two boxes, triangles or polygons share, by the even-odd rule. Zero if they do not collide."""
    return _core.overlap_area(a, b)


def ray_cast(ray: Ray, shape: ShapeLike, max_t: Real = math.inf) -> RayCast | None:
    """The ray's first point on the shape with t from 0 to `max_t`, or None. t is 0 if the origin is on the shape."""
    found = _core.ray_cast(instance(ray, Ray, "ray"), shape, max_t)
    return RayCast(*found) if found else None


def shape_cast(a: ShapeLike, move: PointLike, b: ShapeLike) -> ShapeCast:
    """Moves `a` by t * move, for t from 0 to 1, until it touches `b`. Neither may be a ray or a line."""
    return ShapeCast(*_core.shape_cast(a, b, move))


def locate(point: PointLike, shape: ShapeLike) -> Location:
    """Whether the point is inside, on the boundary or outside, exactly. All of a shape with no area is boundary."""
    if type(point) in (tuple, Point) or not is_object_with_geometry(point):
        return Location(_core.locate(point, shape))
    system = System()
    parts = geometry_of(point, "point", system).parts()
    place = parts[0] if len(parts) == 1 and isinstance(parts[0], Point) else point
    return Location(_core.locate(place, geometry_of(shape, "shape", system)))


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

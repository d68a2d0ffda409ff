"""A circle against shapes that stand still. "Clear" means that `collides` is false."""

from typing import cast

from . import _core
from ._core import Circle, Shape
from ._geo import geometry_of
from ._index import Index
from ._results import Contact, Response, Step, Sweep, SweepStatus
from ._sets import Shapes, is_one_shape, set_of_one, shape_set
from ._systems import System
from ._types import PointLike, ShapeLike, instance


def _indexed(obstacles: ShapeLike | Shapes | Index) -> Index:
    if isinstance(obstacles, Index):
        return obstacles
    return Index(cast(Shapes, [obstacles] if is_one_shape(obstacles) else obstacles))


def _listed(shape: ShapeLike | Shapes | Index) -> Shape | _core.ShapeSet:
    if isinstance(shape, Shape):
        return shape
    if isinstance(shape, Index):
        return shape._index.seen_parts()
    return (set_of_one if is_one_shape(shape) else shape_set)(shape, "shape", System())


def contact(circle: Circle, shape: ShapeLike | Shapes | Index) -> Contact | None:
    """The way out for a circle that collides with the shape, and None exactly when not. Of many, the deepest."""
    found = _core.contact(instance(circle, Circle, "circle"), _listed(shape))
    return Contact(*found) if found else None


def bump_back(circle: Circle, obstacles: ShapeLike | Shapes | Index) -> Circle | None:
    """The circle, moved to a place nearby that is clear of one shape or of many. None if there is no room."""
    if is_one_shape(obstacles) and len(geometry := geometry_of(obstacles, "obstacles")) == 1:
        return _core.bump_back(instance(circle, Circle, "circle"), geometry)
    bump = _indexed(obstacles).bump_back(circle)
    return bump.circle if bump else None


def sweep(circle: Circle, to: PointLike, shape: ShapeLike | Shapes | Index) -> Sweep:
    """Moves the circle's centre straight towards `to`, and stops it just clear of one shape or of many."""
    status, position, fraction, normal = _core.sweep(
        instance(circle, Circle, "circle"), _core.as_point(to, "to"), _listed(shape)
    )
    return Sweep(cast(SweepStatus, status), position, fraction, normal)


def step(
    circle: Circle,
    velocity: PointLike,
    obstacles: ShapeLike | Shapes | Index,
    *,
    response: Response = "bounce",
    max_bounces: int = 1000,
) -> Step:
    """As `Index.step`. It indexes the obstacles first, so a game should keep an Index."""
    return _indexed(obstacles).step(circle, velocity, response=response, max_bounces=max_bounces)

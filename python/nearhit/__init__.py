"""Exact 2D collision tests, and a kit that holds any function to an exact oracle.

>>> import nearhit as nh
>>> nh.collides(nh.Circle((7, 8), 5), nh.Box((0, 0), (4, 4)))
True

Shapes are closed and filled. Each number means exactly its binary value, and every yes or no is exact.
"""

from . import _core
from ._bulk import (
    collides_each,
    covers_each,
    distance_each,
    groups_within,
    join,
    join_nearest,
    locate_each,
    overlap_area_each,
    pairs_within,
    points_in,
    ray_cast_each,
    within_each,
)
from ._check import check, check_case
from ._core import Box, Capsule, Circle, Line, Outline, Point, Polygon, Polyline, Ray, Segment, Shape, Triangle
from ._geo import parts
from ._index import Body, Index
from ._motion import bump_back, contact, step, sweep
from ._report import CheckFailed, Finding, Report
from ._results import (
    BodyStep,
    Bump,
    Clip,
    ClosestPoints,
    Contact,
    Location,
    Manifold,
    ManifoldPoint,
    Nearest,
    NearestPairs,
    Push,
    RayCast,
    RayCasts,
    RayHit,
    RayHits,
    ShapeCast,
    ShapeHit,
    Side,
    Step,
    Sweep,
    Touch,
)
from ._sets import ShapeArray
from ._single import (
    clip,
    closest_points,
    collides,
    covers,
    distance,
    intersection,
    is_valid,
    locate,
    manifold,
    orientation,
    overlap_area,
    push,
    push_clear,
    ray_cast,
    rotated_box,
    separation,
    shape_cast,
    within,
)

__version__: str = _core.version

# fmt: off
__all__ = [
    "Body", "BodyStep", "Box", "Bump", "Capsule", "CheckFailed", "Circle", "Clip", "ClosestPoints", "Contact",
    "Finding", "Index", "Line", "Location", "Manifold", "ManifoldPoint", "Nearest", "NearestPairs", "Outline", "Point",
    "Polygon", "Polyline", "Push", "Ray", "RayCast", "RayCasts", "RayHit", "RayHits", "Report", "Segment", "Shape",
    "ShapeArray", "ShapeCast", "ShapeHit", "Side", "Step", "Sweep", "Touch", "Triangle", "bump_back", "check",
    "check_case", "clip", "closest_points", "collides", "collides_each", "contact", "covers", "covers_each", "distance",
    "distance_each", "groups_within", "intersection", "is_valid", "join", "join_nearest", "locate", "locate_each",
    "manifold", "orientation", "overlap_area", "overlap_area_each", "pairs_within", "parts", "points_in", "push",
    "push_clear", "ray_cast", "ray_cast_each", "rotated_box", "separation", "shape_cast", "step", "sweep", "within",
    "within_each",
]
# fmt: on

# Tracebacks and pickles name a class where users find it, so that the private modules are free to change.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__

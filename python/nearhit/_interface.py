"""The package's shapes as GeoJSON, for `__geo_interface__`."""

from typing import Any

from ._bulk import pairs_within
from ._core import Box, Outline, Point, Polygon, Polyline, Segment, Shape, Triangle, covers, overlap_area

Position = tuple[float, float]


def _positions(*points: Point) -> list[Position]:
    return [(point.x, point.y) for point in points]


def _closed(ring: list[Position]) -> tuple[Position, ...]:
    return tuple(ring if ring[0] == ring[-1] else ring + ring[:1])


def _corners(box: Box) -> list[Position]:
    (left, low), (right, high) = box.min, box.max
    return [(left, low), (right, low), (right, high), (left, high)]


def _line(line: list[Position]) -> dict[str, Any]:
    if len(set(line)) == 1:
        return {"type": "Point", "coordinates": line[0]}
    return {"type": "LineString", "coordinates": tuple(line)}


def _nested(rings: list[list[Position]]) -> list[list[tuple[Position, ...]]]:
    """Each shell with its holes. By the even-odd rule, a ring inside an odd number of others is a hole."""
    areas = [Polygon(ring) for ring in rings]
    around: list[list[int]] = [[] for _ in rings]
    for i, j in pairs_within(areas, threads=1).tolist():
        if covers(areas[i], areas[j]):
            around[j].append(i)
        elif covers(areas[j], areas[i]):
            around[i].append(j)
        elif overlap_area(areas[i], areas[j]) > 0:
            raise ValueError(f"rings {i} and {j} of the polygon cross, which GeoJSON does not allow")
    shells = {i: [_closed(ring)] for i, ring in enumerate(rings) if len(around[i]) % 2 == 0}
    for i, ring in enumerate(rings):
        if i not in shells:
            shells[max(shells.keys() & around[i], key=lambda j: len(around[j]))].append(_closed(ring))
    return list(shells.values())


def _area(rings: list[list[Position]]) -> dict[str, Any]:
    """A ring of GeoJSON needs three positions, so one with fewer is a line or a point."""
    polygons = _nested([ring for ring in rings if len(set(ring)) > 2])
    members = [_line(ring) for ring in rings if len(set(ring)) <= 2]
    if len(polygons) == 1:
        members.insert(0, {"type": "Polygon", "coordinates": tuple(polygons[0])})
    elif polygons:
        members.insert(0, {"type": "MultiPolygon", "coordinates": tuple(map(tuple, polygons))})
    return members[0] if len(members) == 1 else {"type": "GeometryCollection", "geometries": members}


def geojson_of_shape(shape: Shape) -> dict[str, Any]:
    match shape:
        case Point():
            return _line(_positions(shape))
        case Segment(a, b):
            return _line(_positions(a, b))
        case Polyline(points):
            return _line(_positions(*points))
        case Outline(box):
            return _line(list(_closed(_corners(box))))
        case Box():
            return _area([_corners(shape)])
        case Triangle(a, b, c):
            return _area([_positions(a, b, c)])
        case Polygon():
            return _area([_positions(*ring) for ring in shape.rings])
    raise TypeError(f"GeoJSON has no {type(shape).__name__}")

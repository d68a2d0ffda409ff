"""distance_each, casts of many rays, and the overlaps of geometries of several parts."""

import math

import nearhit as nh
import numpy as np
import pytest
import shapely.affinity

RANDOM = np.random.default_rng(1)
WIDTHS = {nh.Point: 2, nh.Segment: 4, nh.Circle: 3, nh.Capsule: 5, nh.Triangle: 6, nh.Ray: 4}
ISLANDS = shapely.MultiPolygon([shapely.Point(x, y).buffer(1.5) for x in (0, 4, 8) for y in (0, 4, 8)])


def shape_of(kind, row):
    members = [tuple(row[i:i + 2]) for i in range(0, len(row) - 1, 2)] + list(row[len(row) // 2 * 2:])
    return nh.Point(*row) if kind is nh.Point else kind(*members)


@pytest.mark.parametrize("first", WIDTHS)
@pytest.mark.parametrize("second", WIDTHS)
def test_distances_equal_the_single_call(first, second):
    sizes = [9, 9, 2, 2, 1, 9]
    rows = [RANDOM.random((40, WIDTHS[kind])) * sizes[:WIDTHS[kind]] for kind in (first, second)]
    a, b = ([shape_of(kind, row) for row in some] for kind, some in zip((first, second), rows))
    left, right = nh.ShapeArray(first, rows[0]), nh.ShapeArray(second, rows[1])
    assert nh.distance_each(left, right).tolist() == nh.distance_each(a, b).tolist() == list(map(nh.distance, a, b))
    assert nh.distance_each(a[0], right).tolist() == [nh.distance(a[0], q) for q in b]


def test_distances_of_geometries():
    shapes = np.array([*shapely.buffer(shapely.points(RANDOM.uniform(-5, 15, (60, 2))), 0.3), None, shapely.Point()])
    expected = pytest.approx(shapely.distance(shapes, ISLANDS), abs=1e-14, nan_ok=True)
    assert nh.distance_each(shapes, ISLANDS) == expected and nh.distance_each(ISLANDS, shapes) == expected
    assert nh.distance_each(shapes, [ISLANDS] * len(shapes)) == expected
    with pytest.raises(ValueError, match=r"^b\[1\] has a negative radius"):
        nh.distance_each((0, 0), nh.ShapeArray(nh.Circle, [[0, 0, 1], [9, 0, -1]]))
    with pytest.raises(ValueError, match="a has 62, b has 2"):
        nh.distance_each(shapes, shapes[:2])


def test_rays_equal_the_single_calls():
    rows = RANDOM.uniform(-3, 11, (200, 4)) - (0, 0, 4, 4)
    rays, limits = [shape_of(nh.Ray, row) for row in rows], RANDOM.uniform(0, 2, 200)
    index = nh.Index([nh.Circle((2, 2), 0.5), ISLANDS, nh.Box((9, -3), (10, 9))])

    for given in (rows, rays, nh.ShapeArray(nh.Ray, rows)):
        number, t, normal = index.ray_cast_each(given, limits, skip=[0])
        singles = [index.ray_cast(ray, limit, skip=[0]) or (-1, math.inf, (0, 0)) for ray, limit in zip(rays, limits)]
        assert list(zip(number, t, map(tuple, normal))) == singles and set(number) == {-1, 1, 2}
    for shapes in ([ISLANDS] * 200, ISLANDS):
        hit, t, normal = nh.ray_cast_each(rows, shapes, 1)
        singles = [nh.ray_cast(ray, ISLANDS, 1) for ray in rays]
        assert list(zip(t, map(tuple, normal))) == [single or (math.inf, (0, 0)) for single in singles]
        assert hit.tolist() == [single is not None for single in singles]
    assert nh.ray_cast_each(nh.Ray((0, 0), (1, 0)), [nh.Point(2, 0), None]).t.tolist() == [2, math.inf]


@pytest.mark.parametrize(
    "arguments, error, words",
    [
        (([[0, 0, 1, 0], [0, 0, 1, math.nan]],), ValueError, r"^rays\[1\]"),
        (([nh.Ray((0, 0), (1, 0)), nh.Point(0, 0)],), TypeError, r"^rays\[1\]: expected a Ray"),
        ((nh.ShapeArray(nh.Segment, [[0, 0, 1, 0]]),), TypeError, "expected rays"),
        (([[0, 0, 1, 0]] * 2, [1, 2, 3]), ValueError, "rays has 2, max_t has 3"),
        (([[0, 0, 1, 0]], -1), ValueError, "max_t is negative"),
    ],
)
def test_bad_rays(arguments, error, words):
    with pytest.raises(error, match=words):
        nh.Index([ISLANDS]).ray_cast_each(*arguments)
    with pytest.raises(error, match=words):
        nh.ray_cast_each(arguments[0], ISLANDS, *arguments[1:])


def test_overlaps_of_several_parts_agree_with_shapely():
    cells = [shapely.box(x, y, x + 1, y + 1) for x in range(5) for y in range(5)]
    for _ in range(40):
        a, b = (shapely.MultiPolygon([cell for cell in cells if RANDOM.random() < p]) for p in (0.85, 0.1))
        whole = shapely.union_all(a.geoms)
        assert nh.covers(a, b) == whole.covers(shapely.union_all(b.geoms))
        assert nh.overlap_area(a, b) == whole.intersection(shapely.union_all(b.geoms)).area
        lines = shapely.linestrings(RANDOM.integers(0, 6, (30, 2, 2)) + [(0, 0), (0.5, 0)])
        lines = lines[np.ptp(shapely.bounds(lines)[:, 1::2], axis=1) == 0]
        assert nh.covers_each(a, lines).tolist() == shapely.covers(whole, lines).tolist()
    small = shapely.buffer(shapely.points(RANDOM.uniform(-2, 10, (500, 2))), 0.4, quad_segs=2)
    assert nh.covers_each(ISLANDS, small).tolist() == shapely.covers(ISLANDS, small).tolist()
    assert nh.overlap_area_each(ISLANDS, small) == pytest.approx(shapely.area(shapely.intersection(ISLANDS, small)))
    assert nh.covers_each([None, ISLANDS], [ISLANDS, None]).tolist() == [False, False]
    assert nh.overlap_area_each([None, ISLANDS], [ISLANDS, None]).tolist() == [0, 0]


def test_overlaps_with_a_small_part_of_a_large_geometry():
    angles = np.linspace(0, 2 * np.pi, 3000, endpoint=False)[:, None]
    ring = np.round((400 + 150 * np.sin(41 * angles)) * np.hstack([np.cos(angles), np.sin(angles)]))
    coast = shapely.Polygon(ring, [np.round(ring[::4] / 3)]).buffer(0)
    low = RANDOM.integers(-600, 600, (300, 2))
    boxes = shapely.box(*low.T, *(low + RANDOM.integers(1, 40, (300, 2))).T)
    for land in (coast, shapely.MultiPolygon([*shapely.get_parts(coast), shapely.Point(0, 0).buffer(60, 200)])):
        assert nh.covers_each(land, boxes).tolist() == shapely.covers(land, boxes).tolist()
        assert nh.overlap_area_each(boxes, land) == pytest.approx(shapely.area(shapely.intersection(boxes, land)))
        both = shapely.affinity.translate(land, 500, 300)
        assert nh.overlap_area(land, both) == pytest.approx(land.intersection(both).area)


def test_a_list_of_rings_is_polygons():
    rings = [[[1, 1], [2, 1], [2, 2]], [[3, 3], [5, 3], [5, 5]]]
    for given in (rings, list(np.array(rings))):
        assert nh.overlap_area_each(nh.Box((0, 0), (4, 4)), given).tolist() == [0.5, 0.5]


def test_parts_that_overlap_are_refused_where_it_matters():
    doubled = shapely.MultiPolygon([shapely.box(0, 0, 2, 2), shapely.box(9, 9, 10, 10), shapely.box(1, 0, 3, 2)])
    assert nh.covers(doubled, nh.Box((1, 1), (2, 2)))
    for call in (nh.covers, nh.overlap_area, nh.overlap_area_each):
        with pytest.raises(ValueError, match="parts 0 and 2 of one geometry overlap"):
            call(doubled, nh.Box((0, 0), (3, 2)))

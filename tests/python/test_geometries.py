import json
import math

import nearhit as nh
import numpy as np
import pytest
import shapely
from helpers import HOLE, SHARED, SQUARE, needs_shared, python

GEOMETRIES = shapely.from_wkt(
    [
        "POINT (2 2)",
        "POINT EMPTY",
        "POINT Z (9 9 5)",
        "LINESTRING (-3 0, -1 0, -1 7)",
        "LINEARRING (1.5 1.5, 2.5 1.5, 2 2.75, 1.5 1.5)",
        "POLYGON ((0 0, 4 0, 4 4, 0 4, 0 0), (1 1, 1 3, 3 3, 3 1, 1 1))",
        "POLYGON EMPTY",
        "MULTIPOINT (20 0, 0 20, 4 4)",
        "MULTILINESTRING ((9 0, 9 9), EMPTY, (20 0, 30 0))",
        "MULTIPOLYGON (((6 6, 12 6, 12 12, 6 12, 6 6), (7 7, 7 8, 8 8, 7 7)), ((0 20, 1 20, 0 21, 0 20)))",
        "GEOMETRYCOLLECTION (POINT (-1 7), GEOMETRYCOLLECTION (MULTIPOINT (30 0), POLYGON ((5 0, 6 0, 5 1, 5 0))))",
        "GEOMETRYCOLLECTION EMPTY",
    ]
)
EMPTY, ISLANDS = GEOMETRIES[6], GEOMETRIES[9]


class Foreign:
    def __init__(self, geojson):
        self.__geo_interface__ = geojson


FEATURES = [{"type": "Feature", "geometry": g.__geo_interface__, "properties": {}} for g in GEOMETRIES]
COLLECTION = {"type": "FeatureCollection", "features": FEATURES}


@pytest.mark.parametrize("r", [0, 0.75, 2.5])
@pytest.mark.parametrize(
    "given", [GEOMETRIES, list(GEOMETRIES), list(map(Foreign, FEATURES)), FEATURES, COLLECTION, Foreign(COLLECTION)]
)
def test_sets_agree_with_shapely(given, r):
    near = shapely.distance(GEOMETRIES[:, None], GEOMETRIES) <= r
    assert nh.join(given, given, r).tolist() == np.argwhere(near).tolist()
    assert nh.pairs_within(given, r).tolist() == np.argwhere(np.triu(near, 1)).tolist()
    assert nh.within_each(given, ISLANDS, r).tolist() == near[9].tolist()
    assert nh.within_each(given, GEOMETRIES[::-1], r).tolist() == near[:, ::-1].diagonal().tolist()
    labels = nh.groups_within(given, r)
    assert (labels[:, None] == labels).tolist() == np.linalg.matrix_power(near | np.eye(12, dtype=bool), 12).tolist()
    index = nh.Index(given)
    assert [index.within(g, r) for g in GEOMETRIES] == [np.flatnonzero(row).tolist() for row in near]


def test_single_calls_agree_with_shapely():
    for a in GEOMETRIES:
        for b in GEOMETRIES:
            assert nh.collides(a, b) == (nh.intersection(a, b) is not None) == (a.distance(b) == 0)
            if not (a.is_empty or b.is_empty):
                assert nh.distance(a, b) == pytest.approx(a.distance(b))
                assert math.dist(*nh.closest_points(a, b)) == pytest.approx(a.distance(b))


def test_parts():
    assert nh.parts(GEOMETRIES[5]) == [nh.Polygon(SQUARE + SQUARE[:1], holes=[HOLE + HOLE[:1]])]
    assert nh.parts(EMPTY) == nh.parts({"type": "Feature", "geometry": None}) == []
    large = shapely.GeometryCollection([*GEOMETRIES, shapely.Point(0, 0).buffer(3).difference(shapely.box(0, 0, 1, 1))])
    assert nh.parts(large) == nh.parts(large.__geo_interface__)


def test_a_geometry_is_the_union_of_its_parts():
    assert nh.ray_cast(nh.Ray((0, 30), (0, -1)), ISLANDS).t == 9
    assert nh.ray_cast(nh.Ray((0, 30), (0, -1)), EMPTY) is None
    assert nh.shape_cast(nh.Point(0, 30), (0, -18), ISLANDS).t == 0.5
    points = [(0.25, 20.25), (9, 9), (7, 7), (7.25, 7.75)]
    assert nh.locate_each(points, ISLANDS).tolist() == [nh.locate(p, ISLANDS) for p in points] == [1, 1, 0, -1]
    assert not nh.collides(nh.bump_back(nh.Circle((12, 9), 1), ISLANDS), ISLANDS)
    index = nh.Index(GEOMETRIES)
    assert index.nearest(shapely.MultiPoint([(0, 23), (90, 90)])) == (9, 2)
    assert index.ray_cast(nh.Ray((0, 30), (0, -1))).shape == index.shape_cast(nh.Point(0, 30), (0, -18)).shape == 9


@pytest.mark.parametrize("shape", [ISLANDS, ISLANDS.__geo_interface__, nh.Point(9, 9)])
@pytest.mark.parametrize("container", [list, iter, lambda items: np.fromiter(items, object)])
def test_none_is_a_missing_geometry(shape, container):
    column = [None, shape, None, shape]
    assert nh.groups_within(container(column)).tolist() == [0, 1, 2, 1]
    assert nh.collides_each(container(column), ISLANDS).tolist() == [False, True, False, True]
    assert nh.Index(container(column)).within(ISLANDS) == [1, 3]
    assert nh.groups_within(container([None, None]), 9).tolist() == [0, 1]


@pytest.mark.parametrize("text", ["MULTIPOINT (EMPTY, (1 1))", "GEOMETRYCOLLECTION (MULTIPOINT ((1 1), EMPTY))"])
def test_empty_members(text):
    points = shapely.from_wkt(text)
    assert nh.parts(points) == nh.parts({"type": "Feature", "geometry": points}) == [nh.Point(1, 1)]
    assert nh.collides(points, nh.Point(1, 1)) and nh.groups_within([points, nh.Point(1, 1)]).tolist() == [0, 0]


@pytest.mark.parametrize(
    "kind, coordinates, words",
    [
        ("Point", [[9, 9], [1, 1]], "a position of a Point"),
        ("Point", [[9, 9]], "a position of a Point"),
        ("Point", [9, 9, [1, 1]], "a position of a Point"),
        ("Point", [9], "a position of a Point"),
        ("Point", [True, False], "a position of a Point"),
        ("Point", None, "a list"),
        ("Point", "", "a list"),
        ("MultiPoint", [9, 9], "a list"),
        ("MultiPoint", [[0, 0, 1, 1, 2, 2]], "a position"),
        ("LineString", [[9, 9]], "needs 2 positions"),
        ("LineString", [[9, 9, 1, 1]], "needs 2 positions"),
        ("LineString", [9, 9, 1, 1], "a position"),
        ("LineString", [SQUARE, HOLE], "a position"),
        ("MultiLineString", SQUARE, "a position of a MultiLineString"),
        ("Polygon", SQUARE, "a position of a Polygon"),
        ("Polygon", [[[0, 0], [1, 1], [0, 0]]], "needs 3 positions"),
        ("Polygon", [[], HOLE], "empty outer ring"),
        ("Polygon", [[SQUARE]], "a position"),
        ("MultiPolygon", [SQUARE], "a position of a MultiPolygon"),
        ("MultiPolygon", {}, "a list"),
    ],
)
def test_what_geojson_forbids(kind, coordinates, words):
    with pytest.raises((TypeError, ValueError), match=f"^geometry: .*{words}"):
        nh.parts({"type": kind, "coordinates": coordinates})


@pytest.mark.parametrize("kind, coordinates", [("Polygon", [SQUARE]), ("LinearRing", SQUARE)])
def test_an_open_ring_is_closed(kind, coordinates):
    assert nh.locate((0, 2), {"type": kind, "coordinates": coordinates}) == nh.Location.BOUNDARY


def test_a_seam_between_parts_is_inside():
    rng = np.random.default_rng(4)
    points = np.mgrid[0:4.5:0.5, 0:4.5:0.5].reshape(2, -1).T
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    tiles = shapely.polygons(
        [np.delete(corners, k, 0) + (x, y) for x in range(4) for y in range(4) for k in range(4)]
    ).tolist() + [GEOMETRIES[5], shapely.box(0, 0, 3, 1, ccw=False)]
    for _ in range(30):
        chosen = [tile for tile in tiles if rng.random() < 0.4]
        union, geometry = shapely.union_all(chosen), shapely.GeometryCollection(chosen)
        expected = shapely.contains_xy(union, points).astype(int) + shapely.intersects_xy(union, points) - 1
        assert nh.locate_each(points, geometry).tolist() == expected.tolist()
    assert [nh.locate(point, geometry) for point in points] == expected.tolist()


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_bad_geometries():
    bad = shapely.LineString([(0, 0), (1, math.nan)])
    assert not nh.is_valid(bad) and nh.is_valid(ISLANDS)
    for shapes in ([ISLANDS, EMPTY, bad], [nh.Point(0, 0), EMPTY, bad]):
        with pytest.raises(ValueError, match=r"b\[2\]: points\[1\]"):
            nh.join(GEOMETRIES, shapes)
    loop = {"type": "GeometryCollection", "geometries": []}
    loop["geometries"].append(loop)
    for value, error in [
        ({}, TypeError), (Foreign(5), TypeError), ({"type": "Point", "coordinates": "12"}, TypeError),
        ({"type": "Polygon", "coordinates": SQUARE}, TypeError), ({"type": "Blob", "coordinates": []}, ValueError),
        ({"type": "Point", "coordinates": [2**53 + 1, 0]}, ValueError), (loop, ValueError), (EMPTY, ValueError),
    ]:
        with pytest.raises(error, match="^a"):
            nh.distance(value, ISLANDS)
    with pytest.raises(ValueError, match="one part, not of 2"):
        nh.push(ISLANDS, nh.Point(0, 0))


def test_shapely_is_not_required():
    code = "import sys; sys.modules['shapely'] = None; import nearhit as nh; "
    code += "print(nh.join([{'type': 'Point', 'coordinates': [1, 2]}], [nh.Point(1, 2)]))"
    assert python("-c", code).stdout == "[[0 0]]\n"


@needs_shared
@pytest.mark.parametrize("convert", [lambda data: data, lambda data: shapely.from_geojson(
    [feature["geometry"] and json.dumps(feature) for feature in data["features"]])], ids=["GeoJSON", "Shapely"])
def test_the_shared_maps(convert):
    countries, lakes, rivers = (
        convert(json.loads((SHARED / f"data/ne_{name}.json").read_text()))
        for name in ("110m_admin_0_countries", "50m_lakes", "50m_rivers_lake_centerlines")
    )
    assert (len(nh.pairs_within(countries)), nh.groups_within(countries).max() + 1) == (314, 25)
    assert (len(nh.join(countries, lakes)), len(nh.join(countries, rivers))) == (455, 642)

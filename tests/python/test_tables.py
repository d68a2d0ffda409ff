import collections
import sqlite3

import geopandas as gpd
import nearhit as nh
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import shapely
from helpers import nearhit, python


def database_rows(columns):
    database = sqlite3.connect(":memory:")
    database.row_factory = sqlite3.Row
    pd.DataFrame(columns).to_sql("t", database, index=False)
    rows = database.execute("select * from t").fetchall()
    database.close()
    return rows


TABLES = {
    "pandas": pd.DataFrame,
    "nullable": lambda columns: pd.DataFrame(columns).convert_dtypes(),
    "polars": pl.DataFrame,
    "arrow": pa.table,
    "batch": pa.record_batch,
    "structured": lambda columns: np.array(pd.DataFrame(columns).to_records(index=False)),
}
FORMS = {
    **TABLES,
    "struct": lambda columns: pl.DataFrame(columns).to_struct(),
    "levels": lambda columns: pd.MultiIndex.from_frame(pd.DataFrame(columns)),
    "tuples": lambda columns: list(pd.DataFrame(columns).itertuples()),
    "series": lambda columns: [row for _, row in pd.DataFrame(columns).iterrows()],
    "records": lambda columns: list(pd.DataFrame(columns).to_records()),
    "dicts": lambda columns: pd.DataFrame(columns).to_dict("records"),
    "database": database_rows,
}
any_table = pytest.mark.parametrize("make", TABLES.values(), ids=TABLES)
any_form = pytest.mark.parametrize("make", FORMS.values(), ids=FORMS)

# Read in order, the first two would not meet.
ENDS = {"name": ["a", "b", "c"], "x1": [0, 10, 50], "x2": [10, 10, 60], "y1": [20, 20, 0], "y2": [20, 30, 0]}
PLACES = {"id": [7, 8, 9], "lat": [50.0, 14.0, 50.0], "lon": [14.0, 50.0, 15.0]}
LAND = nh.Box((12, 48), (19, 51))
LatLon = collections.namedtuple("LatLon", "lat lon")


@any_form
def test_segments_by_name(make):
    ends = make(ENDS)
    assert nh.groups_within(ends).tolist() == [0, 0, 1]
    assert nh.pairs_within(ends).tolist() == [[0, 1]]
    assert nh.join([nh.Point(55, 0)], ends).tolist() == [[0, 2]]
    assert nh.collides_each(ends, nh.Point(10, 25)).tolist() == [False, True, False]
    assert nh.Index(ends).within(nh.Point(5, 20)) == [0]
    assert nh.step(nh.Circle((55, 5), 1), (0, -9), ends).touches[0].shape == 2
    assert nh.ShapeArray(nh.Line, ends).rows[2].tolist() == [50, 0, 60, 0]


@any_form
def test_points_by_name(make):
    places = make(PLACES)
    assert nh.points_in(places, LAND).tolist() == nh.collides_each(places, LAND).tolist() == [True, False, True]
    assert nh.groups_within(places, 1).tolist() == [0, 1, 0]
    assert nh.join(places, [LAND]).tolist() == [[0, 0], [2, 0]]
    assert nh.Index(places).nearest(nh.Point(50, 13)) == (1, 1)
    expected = ((14, 50), (50, 14), (15, 50))
    assert nh.Polyline(places).points == nh.Polygon(places).points == expected
    assert nh.Polygon.from_rings([places]).points == nh.Polygon(expected, holes=[places]).rings[1] == expected


def test_a_frame_is_read_as_its_file_is():
    numbers = np.random.default_rng(1).integers(0, 100, (30, 4))
    frame = pd.DataFrame(numbers, columns=["End Y (px)", "start_x", "X end", "startY"])
    frame.to_csv("lines.csv", index=False)
    lines = nearhit("group", "--within", 0, "lines.csv").splitlines()
    theirs = pd.factorize(np.array([line.split(",")[lines[0].split(",").index("group")] for line in lines[1:]]))[0]
    assert nh.groups_within(frame).tolist() == theirs.tolist() != nh.groups_within(numbers).tolist()


def test_one_point_by_name():
    frame = pd.DataFrame(PLACES)
    for point in (LatLon(50, 14), frame.iloc[0], next(frame.itertuples()), frame.to_records()[0]):
        assert nh.locate(point, LAND) == nh.Location.INSIDE and nh.Circle(point, 1).center == (14, 50)
    assert nh.Ray((0, 0), collections.namedtuple("Move", "dy dx")(1, 2)).direction == (2, 1)
    assert nh.Ray((0, 0), collections.namedtuple("Speed", "vx vy")(1, 2)).direction == (1, 2)
    assert nh.Circle(pd.Series([1, 2]), 1).center == (1, 2)
    with pytest.raises(ValueError, match="^center: the names .'row', 'col'. .* plain tuple"):
        nh.Circle(collections.namedtuple("Cell", "row col")(1, 2), 1)


def test_rows_of_named_points():
    edge = collections.namedtuple("Edge", "end start")(LatLon(4, 3), LatLon(2, 1))
    for rows in ([edge], [edge[::-1]], [[(1, 2), LatLon(4, 3)]]):
        assert nh.ShapeArray(nh.Segment, rows).rows.tolist() == [[1, 2, 3, 4]]
    assert nh.points_in([(14, 50), LatLon(50, 14), nh.Point(14, 50)], LAND).all()
    with pytest.raises(ValueError, match=r"shapes\[1\] is read as a Point"):
        nh.groups_within([edge, LatLon(1, 2)])
    with pytest.raises(ValueError, match="which point is which"):
        nh.groups_within([collections.namedtuple("Ray", "origin direction")((0, 0), (1, 1))])


@pytest.mark.parametrize(
    "kind, names, order",
    [
        (nh.Circle, "r y x", [2, 1, 0]),
        (nh.Capsule, "Radius x1 x2 y1 y2", [1, 3, 2, 4, 0]),
        (nh.Triangle, "x1 x2 x3 y1 y2 y3", [0, 3, 1, 4, 2, 5]),
        (nh.Box, "x1 x2 y1 y2", [0, 2, 1, 3]),
        (nh.Outline, "minx maxx miny maxy", [0, 2, 1, 3]),
        (nh.Ray, "V1 V2 V3 V4", [0, 1, 2, 3]),
    ],
)
def test_each_kind(kind, names, order):
    assert nh.ShapeArray(kind, pd.DataFrame([range(len(order))], columns=names.split())).rows.tolist() == [order]


def test_other_headers():
    rows = np.array([[0, 0, 4, 4], [4, 4, 9, 4], [3, 0, 4, 1]])
    for frame in (pd.DataFrame(rows), pl.DataFrame(rows), list(pd.DataFrame(rows).itertuples(index=False))):
        assert nh.groups_within(frame).tolist() == [0, 0, 1]
    levels = pd.MultiIndex.from_product([["x", "y"], ["start", "end"]])
    assert nh.groups_within(pd.DataFrame(rows[:, [0, 2, 1, 3]], columns=levels)).tolist() == [0, 0, 1]
    assert nh.groups_within(gpd.GeoSeries(shapely.linestrings(rows.reshape(-1, 2, 2))).bounds).tolist() == [0, 0, 0]
    assert nh.groups_within(pd.DataFrame()).shape == nh.points_in(pd.DataFrame(PLACES)[:0], LAND).shape == (0,)


def advice(call, table, cause, condition):
    """What the refusal's line under that condition gives."""
    with pytest.raises(ValueError, match=cause) as refused:
        call(table)
    lines = str(refused.value).splitlines()
    [code] = [code for above, code in zip(lines[1::2], lines[2::2]) if condition in above]
    return eval(code, {"nh": nh, "np": np, "pd": pd, "t": table, "ID": "id", "X": "east_m", "Y": "b"})


@any_table
@pytest.mark.parametrize(
    "columns, cause, condition, kind, row",
    [
        (dict(y=2, x=1, w=4, h=6), "more than a point", "least corner", nh.Box, [1, 2, 5, 8]),
        (dict(x=1, y=2, h=6, w=4), "more than a point", "centre", nh.Box, [-1, -1, 3, 5]),
        (dict(x=1, y=2, dy=6, dx=4), "more than a point", "second end", nh.Segment, [1, 2, 5, 8]),
        (dict(y=2, x=1, w=4, h=6), "more than a point", "alone", nh.Point, [1, 2]),
        (dict(x=1, y=2, angle=0, length=4), "more than a point", "radians", nh.Segment, [1, 2, 5, 2]),
        (dict(a_lat=2, a_lon=1, z_lat=4, z_lon=3), "more than a point", "second point", nh.Segment, [1, 2, 3, 4]),
        (dict(r=3, x=1, y=2), "more than a point", "a radius", nh.Circle, [1, 2, 3]),
        (dict(diameter=3, x=1, y=2), "more than a point", "a diameter", nh.Circle, [1, 2, 1.5]),
        (dict(a=1, b=2, c=3, d=4), "do not say", "in that order", nh.Segment, [1, 2, 3, 4]),
        (dict(b=2, c=3, east_m=1), "do not say", "for X, Y", nh.Point, [1, 2]),
    ],
)
def test_a_refusal_converts(make, columns, cause, condition, kind, row):
    shapes = advice(nh.groups_within, make({name: [value] for name, value in columns.items()}), cause, condition)
    assert (shapes.kind, shapes.rows.tolist()) == (kind, [row])


@any_table
def test_vertices_are_refused(make):
    table = make({"id": [5, 6, 5, 6], "lat": [1, 7, 0, 8], "lon": [3, 4, 2, 5], "shape_pt_sequence": [4, 1, 3, 2]})
    lines = advice(nh.groups_within, table, "vertices of lines", "For lines")
    assert set(lines) == {nh.Polyline([(2, 0), (3, 1)]), nh.Polyline([(4, 7), (5, 8)])}
    assert nh.Polyline(advice(nh.Polyline, table, "vertices", "one line")).points == ((4, 7), (5, 8), (2, 0), (3, 1))
    points = advice(lambda t: nh.points_in(t, LAND), table, "vertices", "separate")
    assert nh.points_in(points, nh.Point(3, 1)).tolist() == [True, False, False, False]


@pytest.mark.parametrize(
    "kind, names, words",
    [
        (nh.Segment, "minx miny maxx maxy", "hold boxes"),
        (nh.Box, "x y w h", "more than a point"),
        (nh.Ray, "x1 y1 x2 y2", "hold segments"),
        (nh.Point, "x1 y1 x2 y2", "hold segments"),
        (nh.Circle, "x y diameter", "more than a point"),
        (nh.Segment, "x1 y1 x2 y2 x3 y3", "not clear which"),
        (nh.Triangle, "x1 X1 y1 Y1 x2 y2", "do not say"),
        (nh.Point, "row col", "do not say"),
        (nh.Point, "1 0", "do not say"),
        (nh.Box, "minx minx miny maxx maxy", "one column"),
    ],
)
def test_names_of_another_kind(kind, names, words):
    with pytest.raises(ValueError, match=words):
        nh.ShapeArray(kind, pd.DataFrame(0, [0], names.split()))


@any_table
def test_bad_cells(make):
    with pytest.raises(ValueError, match=r"shapes\['y'\]\[1\]: a double cannot hold"):
        nh.groups_within(make({"x": [0.5, 1.0], "y": [0, 2**53 + 1]}))
    with pytest.raises((ValueError, TypeError), match=r"shapes.*\[1\]"):
        nh.groups_within(make({"x": [0.5, None], "y": [0, 1]}))


def test_geometry_comes_before_columns():
    frame = gpd.GeoDataFrame(PLACES, geometry=[None, shapely.Point(13, 49), shapely.Point()])
    for points in (frame, frame.geometry, list(frame.geometry), frame.__geo_interface__):
        assert nh.locate_each(points, LAND).tolist() == [-1, 1, -1]
    for call, table in ((nh.Polyline, frame), (nh.Index, pd.DataFrame(frame)), (nh.Index, frame[1:].itertuples())):
        with pytest.raises(ValueError, match="'geometry' holds geometries"):
            call(table)
    with pytest.raises(TypeError, match=r"points\[2\] is not one point"):
        nh.points_in([None, shapely.Point(0, 0), shapely.box(0, 0, 1, 1)], LAND)


def test_a_frame_with_no_geometry():
    frame = gpd.GeoDataFrame(PLACES)
    for call in (nh.groups_within, nh.parts, lambda f: nh.points_in(f, LAND), lambda f: nh.collides_each(LAND, f)):
        with pytest.raises(ValueError, match="no active geometry column"):
            call(frame)
    assert nh.groups_within(pd.DataFrame(frame), 1).tolist() == [0, 1, 0]


def test_no_other_library_is_imported():
    code = "import sys, nearhit as nh, numpy as np; nh.groups_within(np.zeros(2, [('x', float), ('y', float)])); "
    code += "p = {'type': 'Point', 'coordinates': [1, 2]}; "
    code += "nh.collides({**p, 'crs': 'EPSG:4326'}, {**p, 'crs': 'OGC:CRS84'}); "
    code += "print({'pandas', 'geopandas', 'polars', 'pyarrow', 'pyproj', 'shapely'} & set(sys.modules))"
    assert python("-c", code).stdout == "set()\n"

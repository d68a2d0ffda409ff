"""Shapes among other libraries' objects, and the copies that are kept of Shapely's."""

import gc
import math
import pickle
import threading
import weakref

import nearhit as nh
import numpy as np
import pytest
import shapely
from helpers import HOLE, SQUARE

ISLE = [(1.5, 1.5), (2.5, 1.5), (2, 2.5)]
FAR = [(9, 0), (10, 0), (9, 1)]


@pytest.mark.parametrize(
    "shape, text",
    [
        (nh.Point(1, 2), "POINT (1 2)"),
        (nh.Segment((0, 0), (1, 2)), "LINESTRING (0 0, 1 2)"),
        (nh.Polyline([(1, 2)]), "POINT (1 2)"),
        (nh.Box((0, 0), (1, 2)), "POLYGON ((0 0, 1 0, 1 2, 0 2, 0 0))"),
        (nh.Box((0, 0), (0, 2)), "LINESTRING (0 0, 0 0, 0 2, 0 2)"),
        (nh.Outline((0, 0), (1, 2)), "LINESTRING (0 0, 1 0, 1 2, 0 2, 0 0)"),
        (nh.Triangle(*FAR), "POLYGON ((9 0, 10 0, 9 1, 9 0))"),
        (nh.Polygon.from_rings([HOLE, SQUARE]), shapely.Polygon(SQUARE, [HOLE]).wkt),
        (nh.Polygon.from_rings([SQUARE, FAR, HOLE, ISLE]),
         shapely.MultiPolygon([(SQUARE, [HOLE]), (FAR, []), (ISLE, [])]).wkt),
    ],
)
def test_geo_interface(shape, text):
    assert shapely.geometry.shape(shape).wkt == text
    grid = np.mgrid[-1:11:0.25, -1:5:0.25].reshape(2, -1).T
    assert (nh.points_in(grid, shape) == nh.points_in(grid, shape.__geo_interface__)).all()


def test_what_geojson_lacks():
    for shape in (nh.Circle((0, 0), 1), nh.Capsule((0, 0), (1, 0), 1), nh.Ray((0, 0), (1, 0)), nh.Line((0, 0), (1, 0))):
        assert not hasattr(shape, "__geo_interface__")
    with pytest.raises(ValueError, match="rings 0 and 1 of the polygon cross"):
        nh.Polygon.from_rings([SQUARE, np.add(SQUARE, 1)]).__geo_interface__


def test_translated():
    assert nh.Circle((1, 2), 3).translated((1, -1)) == nh.Circle((1, 2), 3).translated(1, -1) == nh.Circle((2, 1), 3)
    assert nh.Ray((0, 0), (1, 0)).translated(nh.Point(0, 5)) == nh.Ray((0, 5), (1, 0))
    assert nh.Line((0, 0), (1, 0)).translated((0, 5)) == nh.Line((0, 5), (1, 5))
    moved = nh.Polygon(SQUARE, holes=[HOLE]).translated((0.1, 0))
    assert moved == nh.Polygon(np.add(SQUARE, (0.1, 0)), holes=[np.add(HOLE, (0.1, 0))])
    with pytest.raises(ValueError, match="past the largest double"):
        nh.Point(1e308, 0).translated(1e308, 0)
    with pytest.raises(ValueError, match="^dy: expected a finite"):
        nh.Point(0, 0).translated(0, math.nan)


def test_from_xywh():
    assert nh.Box.from_xywh(1, 2, 30, 40) == nh.Box((1, 2), (31, 42))
    with pytest.raises(ValueError, match="height is negative"):
        nh.Box.from_xywh(1, 2, 3, -4)


class Rect:
    """As pygame's: a sequence of four numbers, and no list."""

    x, y, w, h, width = 5, 5, 2, 2, 2

    def colliderect(self, other):
        raise NotImplementedError

    def __len__(self):
        return 4

    def __getitem__(self, i):
        return (5, 5, 2, 2)[i]


@pytest.mark.parametrize(
    "call",
    [
        lambda: nh.collides(Rect(), (0, 0)), lambda: nh.pairs_within([Rect()]), lambda: nh.Index().insert(Rect()),
        lambda: nh.collides_each([nh.Point(0, 0)], Rect()), lambda: nh.Index([nh.Point(0, 0), Rect()]),
        lambda: nh.ShapeArray(nh.Box, [Rect()]), lambda: nh.points_in([[0, 0]], Rect()),
        lambda: nh.pairs_within([(0, 0, 1, 1), Rect()]),
    ],
)
def test_a_rect_is_refused_with_its_conversion(call):
    with pytest.raises(TypeError, match=r"Box.from_xywh\(rect.x, rect.y, rect.w - 1, rect.h - 1\)"):
        call()


def test_a_level_may_have_a_width():
    level = type("Level", (list,), {"width": 100})([nh.Point(0, 0), nh.Point(0, 0)])
    assert nh.pairs_within(level).tolist() == [[0, 1]]


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_what_an_envelope_hides_is_seen():
    outside = shapely.Polygon(SQUARE, [FAR])
    assert nh.collides(outside, (9, 0)) and nh.join([outside], [(9, 0)]).tolist() == [[0, 0]]
    line = np.column_stack([np.arange(900.0), np.zeros(900)])
    line[700, 1] = math.nan
    for _ in range(2):
        with pytest.raises(ValueError, match=r"^a: points\[700\]"):
            nh.collides(shapely.LineString(line), (-5, -5))


def test_a_copy_goes_with_its_geometry():
    """A new geometry often gets the address of the last."""
    for x in range(200):
        disc = shapely.Point(10 * x, 0).buffer(1)
        assert nh.collides(disc, (10 * x, 0)) and not nh.collides(disc, (10 * x - 10, 0))
        watch = weakref.ref(disc)
        del disc
        assert watch() is None


def test_an_index_outlives_its_geometries_and_answers_alike_before_and_after_it_is_built():
    def discs():
        return shapely.buffer(shapely.points([(0, 0), (3, 0), (9, 0)]), 2, quad_segs=200)

    index, unasked = nh.Index(discs()), nh.Index(discs())
    gc.collect()
    for _ in range(2):
        assert (len(index), index.within((1.5, 0)), index.within((1.5, 0), skip=[0])) == (3, [0, 1], [1])
        assert index.any_within((6, 0), 1) and not index.any_within((0, 0), layers=2)
        assert index.nearest((20, 0)) == (2, 9)
    assert pickle.loads(pickle.dumps(unasked)).within((9, 0)) == [2]


def test_threads_share_a_geometry_while_it_earns_its_index():
    mask = shapely.MultiPolygon([shapely.Point(3 * i, 0).buffer(1, quad_segs=300) for i in range(20)])
    dots = shapely.points(np.random.default_rng(1).uniform((0, -2), (60, 2), (4000, 2)))
    found = []
    threads = [threading.Thread(target=lambda: found.append(nh.collides_each(dots, mask))) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    shapely.prepare(mask)
    assert len(found) == 4 and (np.array(found) == shapely.intersects(mask, dots)).all()

import copy
import gc
import itertools
import math
import pickle
from decimal import Decimal
from fractions import Fraction

import nearhit as nh
import numpy as np
import pytest
import shapely
from helpers import HOLE, ONE_OF_EACH, SQUARE


@pytest.mark.parametrize("shape", ONE_OF_EACH, ids=repr)
def test_a_shape_survives_printing_pickling_and_copying(shape):
    copies = [eval(repr(shape), vars(nh)), copy.copy(shape), copy.deepcopy(shape)]
    copies += [pickle.loads(pickle.dumps(shape, protocol)) for protocol in range(pickle.HIGHEST_PROTOCOL + 1)]
    for other in copies:
        assert type(other) is type(shape) and other == shape and hash(other) == hash(shape)
    assert b"_core" not in pickle.dumps(shape)


def test_shapes_differ_by_class_and_by_every_number():
    assert len({type(shape) for shape in ONE_OF_EACH}) == 11
    others = [nh.Circle((1, 2), 0.2), nh.Point(1, 3), nh.Polygon(SQUARE + HOLE), None, "circle", 1]
    for a, b in itertools.permutations(ONE_OF_EACH + others, 2):
        assert a != b and not a == b
    assert {nh.Circle((0.0, 1), 2): "found"}[nh.Circle((-0.0, 1.0), 2.0)] == "found"


def test_the_members_are_those_of_cpp():
    assert nh.Circle(center=(1, 2), radius=3).center.y == 2
    capsule = nh.Capsule((1, 2), (3, 4), 5)
    assert (capsule.a, capsule.b, capsule.radius) == ((1, 2), (3, 4), 5)
    assert nh.Outline(nh.Box((1, 2), (3, 4))).box.max.x == 3
    assert nh.Triangle((1, 2), (3, 4), (5, 6)).c == (5, 6)
    assert nh.Ray((1, 2), (3, 4)).direction == (3, 4)
    assert nh.Polyline(SQUARE).points == tuple(SQUARE)
    assert nh.Polygon(SQUARE).ring_ends == (4,)
    frame = nh.Polygon(SQUARE + HOLE, [4, 8])
    assert frame == nh.Polygon(SQUARE, holes=[HOLE]) == nh.Polygon.from_rings([SQUARE, HOLE])
    assert frame.rings == (tuple(SQUARE), tuple(HOLE)) and frame.points[4].x == 1
    assert nh.Box.from_corners((3, 2), (1, 4)) == nh.Box.from_top_left(2, 1, 2, 2) == nh.Box((1, 2), (3, 4))
    match nh.Circle((1, 2), 3):
        case nh.Circle(nh.Point(x, y), radius):
            assert (x, y, radius) == (1, 2, 3)
        case _:
            pytest.fail("no match")


def test_a_point_is_a_pair():
    point = nh.Point(1, 2)
    assert (*point, point[-1], len(point)) == (1, 2, 2, 2) and hash(point) == hash((1, 2))
    assert np.array([point, point]).tolist() == [[1, 2], [1, 2]]
    with pytest.raises(IndexError):
        point[2]


def test_printing():
    assert repr(nh.Circle((7, 8), 5)) == "Circle((7.0, 8.0), 5.0)"
    assert repr(nh.Polygon(np.zeros((5000, 2)))) == "<Polygon of 5000 points>"


def test_shapes_are_immutable():
    circle = nh.Circle((1, 2), 3)
    for target, name in ((circle, "radius"), (circle.center, "x"), (circle, "colour")):
        with pytest.raises(AttributeError):
            setattr(target, name, 9)


@pytest.mark.parametrize("point", [[1, 2], np.array([1, 2], np.uint8), shapely.Point(1, 2, 3), nh.Point(1, 2)])
def test_forms_of_a_point(point):
    assert nh.Circle(point, 1).center == (1, 2)


@pytest.mark.parametrize(
    "points",
    [np.array(SQUARE, np.int32).reshape(4, 1, 2), np.asfortranarray(SQUARE), map(tuple, SQUARE),
     shapely.LineString(SQUARE).coords],
)
def test_forms_of_a_ring(points):
    assert nh.Polygon(points).points == tuple(SQUARE)


def test_a_shape_outlives_its_array():
    array = np.array(SQUARE * 100_000, float)
    polyline = nh.Polyline(array)
    array[:] = math.nan
    del array
    gc.collect()
    assert nh.distance(polyline, nh.Point(2, 7)) == 3


@pytest.mark.parametrize(
    "number",
    [2**53, -(2**63), 2**1000, np.int64(2**60), np.float32(0.1), np.float16(3), np.longdouble(0.1), Fraction(1, 4),
     Decimal("0.5"), np.array(0.25), np.array(3)],
)
def test_numbers_that_a_double_holds(number):
    assert nh.Point(number, 0).x == float(number)


@pytest.mark.parametrize(
    "number",
    [2**53 + 1, -(2**53) - 1, 10**400, np.int64(2**53 + 1), np.uint64(2**64 - 1), np.array(2**53 + 1), Fraction(1, 3),
     Decimal("0.1"), np.longdouble(1) / 3, math.nan, -math.inf, np.float32("nan")],
    ids=lambda number: str(number)[:20],
)
def test_numbers_that_are_refused(number):
    with pytest.raises(ValueError, match=r"points\[1\]"):
        nh.Polyline([(0.5, 0), (0.5, number)])
    with pytest.raises(ValueError, match="^r"):
        nh.within(nh.Point(0, 0), nh.Point(0, 0), number)


@pytest.mark.parametrize("number", ["1", b"1", None, 1j, np.complex64(1), [1], np.array([1.0]), np.array("1")])
def test_what_is_no_number(number):
    with pytest.raises(TypeError, match="^radius"):
        nh.Circle((0, 0), number)


@pytest.mark.parametrize(
    "make, error, words",
    [
        (lambda: nh.Circle((0, 0), -1), ValueError, "radius is negative"),
        (lambda: nh.Circle((0, 0), math.inf), ValueError, "radius: expected a finite"),
        (lambda: nh.Capsule((0, 0), (1, 1), -5e-324), ValueError, "radius is negative"),
        (lambda: nh.Box((1, 0), (0, 1)), ValueError, "from_corners"),
        (lambda: nh.Outline((1, 0), (0, 1)), ValueError, "from_corners"),
        (lambda: nh.Box.from_top_left(0, 1e308, 1e308, 1), ValueError, "infinity"),
        (lambda: nh.Segment((0, 0), (1, 2, 3)), ValueError, "b: a point has 2 numbers, not 3"),
        (lambda: nh.Segment((0, 0), "12"), TypeError, "b: expected a Point"),
        (lambda: nh.Segment((0, 0), {1, 2}), TypeError, "b: expected a Point"),
        (lambda: nh.Segment(None, (0, 0)), TypeError, "a: expected a Point"),
        (lambda: nh.Outline(nh.Point(0, 0)), TypeError, "a Box"),
        (lambda: nh.Polyline([]), ValueError, "no points"),
        (lambda: nh.Polygon([]), ValueError, "no points"),
        (lambda: nh.Polygon(set(SQUARE)), TypeError, "a sequence of points"),
        (lambda: nh.Polygon(np.zeros((3, 3))), ValueError, r"\(3, 3\)"),
        (lambda: nh.Polygon(np.array([[0, 0], [1, 1], [2, math.nan]])), ValueError, r"points\[2\]"),
        (lambda: nh.Polygon([SQUARE, HOLE]), ValueError, r"points\[0\]"),
        (lambda: nh.Polygon(SQUARE, [HOLE]), TypeError, "holes="),
        (lambda: nh.Polygon(SQUARE, holes=[[]]), ValueError, r"holes\[0\] has no points"),
        *[(lambda ends=ends: nh.Polygon(SQUARE, ends, holes=[HOLE]), ValueError, "ring ends")
          for ends in ([3], [5], [2, 2, 4], [0, 4], [-1], [2**32 + 4], [3, 2, 4])],
        (lambda: nh.Shape(), TypeError, "constructor"),
    ],
)
def test_bad_shapes(make, error, words):
    with pytest.raises(error, match=words):
        make()


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_shape_that_was_never_made_is_refused():
    blank = nh.Polygon.__new__(nh.Polygon)
    for use in (repr, hash, lambda s: s.points, lambda s: nh.collides(s, s), lambda s: nh.groups_within([s])):
        with pytest.raises((TypeError, RuntimeError)):
            use(blank)

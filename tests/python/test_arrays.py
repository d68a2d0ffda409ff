import collections
import itertools
import math
import tracemalloc

import cv2
import nearhit as nh
import numpy as np
import pytest
from helpers import HOLE, ONE_OF_EACH, SHARED, SQUARE, needs_shared

LINES = np.random.default_rng(1).integers(0, 100, (60, 2)).repeat(2, 0).reshape(60, 4)
LINES[:, 2:] += np.random.default_rng(2).integers(0, 9, (60, 2))
SEGMENTS = [nh.Segment(row[:2], row[2:]) for row in LINES]


def brute_pairs(shapes, r):
    return [[i, j] for i, j in itertools.combinations(range(len(shapes)), 2) if nh.within(shapes[i], shapes[j], r)]


def brute_groups(shapes, r):
    labels = list(range(len(shapes)))
    for i, j in brute_pairs(shapes, r):
        labels = [labels[i] if label == labels[j] else label for label in labels]
    return [list(dict.fromkeys(labels)).index(label) for label in labels]


def unaligned(array):
    copy = np.ndarray(array.shape, float, bytearray(8 * array.size + 1), 1)
    copy[:] = array
    return copy


FORMS = {
    **{name: LINES.astype(name) for name in ("f8", "f4", "f2", "g", "i1", "u1", "i2", "i4", "u4", "u8", ">f8", "O")},
    "hough": LINES.astype(np.int32).reshape(-1, 1, 4),
    "ends": LINES.reshape(-1, 2, 2),
    "fortran": np.asfortranarray(LINES, float),
    "strided": np.hstack([LINES, LINES]).astype(float)[:, 4:],
    "backwards": LINES[::-1].astype(float)[::-1],
    "read-only": np.broadcast_to(LINES.astype(float), LINES.shape),
    "unaligned": unaligned(LINES),
    "unmasked": np.ma.array(LINES),
    "memoryview": memoryview(LINES),
    "lists": LINES.tolist(),
    "rows": list(LINES),
    "pairs of points": [(s.a, s.b) for s in SEGMENTS],
    "shapes": SEGMENTS,
    "ShapeArray": nh.ShapeArray(nh.Segment, LINES),
}


@pytest.mark.parametrize("form", FORMS)
def test_any_type_and_layout(form):
    pairs, groups = nh.pairs_within(FORMS[form], 5), nh.groups_within(FORMS[form], 5, threads=1)
    assert pairs.dtype == groups.dtype == np.int64 and len(pairs) > 10
    assert pairs.tolist() == brute_pairs(SEGMENTS, 5) and groups.tolist() == brute_groups(SEGMENTS, 5)


def test_any_mix_of_shapes():
    shapes = ONE_OF_EACH + SEGMENTS
    assert nh.pairs_within(shapes, 1).tolist() == brute_pairs(shapes, 1)
    assert nh.groups_within(iter(shapes), 1).tolist() == brute_groups(shapes, 1)
    near = [[i, j] for i, a in enumerate(ONE_OF_EACH) for j, b in enumerate(SEGMENTS) if nh.within(a, b, 20)]
    assert nh.join(ONE_OF_EACH, LINES, r=20).tolist() == near


@pytest.mark.parametrize("nothing", [[], np.empty((0, 4)), np.empty((0, 1, 4), np.int32), np.array([], object)])
def test_no_shapes(nothing):
    assert nh.groups_within(nothing, 1).shape == nh.collides_each(nothing, nh.Point(0, 0)).shape == (0,)
    assert nh.pairs_within(nothing, 1).shape == nh.join(nothing, LINES).shape == nh.join(LINES, nothing).shape == (0, 2)
    assert nh.points_in([], nh.Polygon(SQUARE)).shape == (0,)


@pytest.mark.parametrize(
    "call, expected",
    [
        (lambda r: nh.within(*SEGMENTS[:2], r), True),
        (lambda r: nh.groups_within(LINES, r).max(), 0),
        (lambda r: len(nh.pairs_within(ONE_OF_EACH, r)), 66),
        (lambda r: len(nh.join(LINES, [None, nh.Point(0, 0)], r)), 60),
        (lambda r: nh.within_each(LINES[:2], nh.Point(-9, -9), [0, r]).tolist(), [False, True]),
        (lambda r: len(nh.Index(LINES).within(nh.Point(0, 0), r)), 60),
        (lambda r: nh.Index(LINES).any_within(nh.Point(-9, -9), r), True),
    ],
)
def test_an_infinite_r_reaches_everything(call, expected):
    assert call(math.inf) == expected
    for r in (-math.inf, math.nan):
        with pytest.raises(ValueError, match="^r"):
            call(r)


def test_contiguous_doubles_are_not_copied():
    lines = np.arange(400_000.0).reshape(-1, 4)
    tracemalloc.start()
    nh.groups_within(lines.reshape(-1, 1, 4), 1)
    nh.collides_each(lines, lines)
    nh.points_in(lines.reshape(-1, 2), nh.Polygon(SQUARE))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < lines.nbytes / 8


@pytest.mark.parametrize("one", ONE_OF_EACH, ids=repr)
def test_batches_equal_single_calls(one):
    rng = np.random.default_rng(3)
    r = rng.integers(0, 3, 40)
    for kind, width in ((nh.Point, 2), (nh.Circle, 3), (nh.Box, 4), (nh.Capsule, 5), (nh.Triangle, 6), (nh.Ray, 4)):
        rows = np.sort(rng.integers(0, 9, (40, width)))
        shapes = [nh.Point(*row) if width == 2 else kind(*zip(row[::2], row[1::2]), *row[width & ~1:]) for row in rows]
        expected = [nh.within(shape, one, reach) for shape, reach in zip(shapes, r)]
        array = nh.ShapeArray(kind, rows)
        for a, b in ((array, one), (one, array), (shapes, one), (array, [one] * 40)):
            hits = nh.within_each(a, b, r)
            assert hits.dtype == bool and hits.tolist() == expected
        assert nh.collides_each(array, LINES[:40]).tolist() == list(map(nh.collides, shapes, SEGMENTS))
    assert nh.within_each(one, nh.Point(-50, 9), [0, 100]).tolist() == [False, True]


@pytest.mark.parametrize("shape", [nh.Polygon(SQUARE, holes=[HOLE]), nh.Circle((2, 2), 2), nh.Polyline(SQUARE)])
def test_points_in_a_shape(shape):
    points = np.mgrid[-1:5:0.5, -1:5:0.5].reshape(2, -1).T
    assert nh.locate_each(points, shape).tolist() == [nh.locate(point, shape) for point in points]
    assert nh.points_in(points, shape).tolist() == [nh.collides(nh.Point(*point), shape) for point in points]


def test_real_hough_lines():
    image = np.zeros((300, 300), np.uint8)
    cv2.rectangle(image, (20, 20), (120, 120), 255, 3)
    cv2.line(image, (160, 280), (280, 160), 255, 3)
    lines = cv2.HoughLinesP(cv2.Canny(image, 50, 150), 1, np.pi / 180, 30, minLineLength=20, maxLineGap=3)
    labels = nh.groups_within(lines, 10)
    on_square = lines.reshape(-1, 4)[:, 0] < 140
    assert len(lines) > 5 and (labels == labels[0]).tolist() == (on_square == on_square[0]).tolist()
    assert labels.max() == 1


@needs_shared
@pytest.mark.parametrize("r, pairs, groups", [(0, 85, 92), (5, 250, 11), (20, 710, 1)])
def test_the_shared_lines(r, pairs, groups):
    lines = np.loadtxt(SHARED / "data/hclust_lines.csv", delimiter=",")
    assert (len(nh.pairs_within(lines, r)), nh.groups_within(lines, r).max() + 1) == (pairs, groups)


def spoilt(value, dtype=float):
    array = LINES.astype(dtype)
    array[17, 2] = array[40, 0] = value
    return array


CALLS = [
    lambda lines: nh.groups_within(lines, 1),
    lambda lines: nh.pairs_within(lines, 1),
    lambda lines: nh.join(LINES, lines),
    lambda lines: nh.collides_each(nh.Point(0, 0), lines),
    lambda lines: nh.collides_each(lines, nh.Polygon(SQUARE)),
    nh.Index,
]


@pytest.mark.parametrize(
    "lines, error, words",
    [
        (spoilt(math.nan), ValueError, r"\[17\] holds NaN"),
        (spoilt(math.inf, "f4"), ValueError, r"\[17\] holds NaN or an infinity"),
        (spoilt(2**53 + 1, "i8"), ValueError, r"\[17\]: a double cannot hold 9007199254740993"),
        (spoilt(2**63 - 1, "i8"), ValueError, r"\[17\]: a double cannot hold"),
        (spoilt(2**64 - 1, "u8"), ValueError, r"\[17\]: a double cannot hold"),
        (spoilt(np.longdouble(1) / 3, "g"), ValueError, r"\[17\]: a double cannot hold"),
        (spoilt(10**400, object).tolist(), ValueError, r"\[17\]: the number is too large"),
        ([[0.5, 0, 0, 0], [0, 0, 0, 2**53 + 1]], ValueError, r"\[1\]: a double cannot hold"),
        ([np.zeros(4), np.full(4, 2**53 + 1)], ValueError, r"\[1\]: a double cannot hold"),
        (np.ma.masked_equal(spoilt(-1), -1), ValueError, r"\[17\] is masked"),
        ([[0, 0, 1, 1], [0, 0, 1, 1], [0, 0, 1]], ValueError, r"\[2\] has the shape \(3,\)"),
        *[(np.zeros(shape), ValueError, r"\(n, 4\)") for shape in ((4,), (5, 3), (5, 2), (5, 2, 4), (0, 3))],
        (spoilt(None, object), TypeError, r"\[17\]: expected a real number"),
        *[(LINES.astype(dtype), TypeError, "real numbers") for dtype in (complex, bool, str, "M8[s]")],
        (SEGMENTS[:3] + [(0, 0, 1, 1)], TypeError, r"\[3\]: expected a shape"),
        ([type("Rect", (list,), {"width": 1})([5, 5, 1, 1])], TypeError, "from_xywh"),
        ([collections.namedtuple("Rect", "x y width height")(5, 5, 1, 1)], ValueError, "more than a point"),
        (None, TypeError, "finds no lines"),
        *[(value, TypeError, "expected an array") for value in ("lines", 5, np.float64(5), set(SEGMENTS))],
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_arrays(lines, error, words):
    for call in CALLS:
        with pytest.raises(error, match=words):
            call(lines)


@pytest.mark.parametrize(
    "call, error, words",
    [
        (lambda: nh.groups_within(LINES, -1), ValueError, "r is negative"),
        (lambda: nh.pairs_within(LINES, math.nan), ValueError, "^r: "),
        (lambda: nh.join(LINES, LINES, "1"), TypeError, "^r: "),
        (lambda: nh.groups_within(LINES, 1, threads=-1), ValueError, "^threads"),
        (lambda: nh.groups_within(LINES, 1, threads=1.5), TypeError, "^threads"),
        (lambda: nh.join(SEGMENTS[0], LINES), TypeError, "Put it in a list"),
        (lambda: nh.pairs_within(LINES, 500, max_pairs=100), ValueError, "more than 100 pairs.*max_pairs"),
        (lambda: nh.join(LINES, LINES, 500, max_pairs=100), ValueError, "more than 100 pairs.*max_pairs"),
        (lambda: nh.collides_each(LINES, LINES[:1]), ValueError, "a has 60, b has 1"),
        (lambda: nh.within_each(LINES[:3], LINES[:3], [1, 2, -3]), ValueError, r"r\[2\] is negative"),
        (lambda: nh.groups_within(nh.ShapeArray(nh.Circle, [[0, 0, 1], [0, 0, -1]])), ValueError, r"\[1\] has a neg"),
        (lambda: nh.collides_each(nh.ShapeArray(nh.Box, [[1, 0, 0, 1]]), LINES[:1]), ValueError, r"a\[0\] is inverted"),
        (lambda: nh.ShapeArray(nh.Polygon, LINES), TypeError, "^kind"),
        (lambda: nh.points_in([[0, 0], [0, math.nan]], nh.Polygon(SQUARE)), ValueError, r"points\[1\]"),
        (lambda: nh.points_in([[0, 0], [0, math.nan]], SEGMENTS[0]), ValueError, r"points\[1\]"),
        (lambda: nh.points_in(LINES, nh.Polygon(SQUARE)), ValueError, r"\(n, 2\)"),
    ],
)
def test_bad_calls(call, error, words):
    with pytest.raises(error, match=words):
        call()

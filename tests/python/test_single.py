import functools
import math
import pickle

import nearhit as nh
import numpy as np
import pytest
from helpers import HOLE, ONE_OF_EACH, SQUARE

BOX = nh.Box((0, 0), (4, 4))
NOTCH = nh.Polygon([(0, 0), (4, 0), (4, 4), (2, 1), (0, 4)])


def test_yes_or_no_is_exact():
    assert nh.collides(nh.Circle((7, 8), 5), BOX) is True
    assert nh.collides(nh.Circle((7, 8), math.nextafter(5, 0)), BOX) is False
    assert nh.within(nh.Point(7, 8), BOX, r=5) and not nh.within(nh.Point(7, 8), BOX, math.nextafter(5, 0))
    assert all(map(nh.is_valid, ONE_OF_EACH))


def test_numbers():
    assert nh.distance(nh.Polygon([(0, 0), (4, 0), (0, 4)]), nh.Point(0, 7)) == 3
    assert nh.closest_points(nh.Point(7, 8), BOX) == nh.ClosestPoints(on_a=(7, 8), on_b=(4, 4))
    assert nh.intersection(nh.Segment((-1, -1), (1, 1)), nh.Line((1, -1), (2, -2))) == (0, 0)
    assert nh.intersection(nh.Point(9, 9), BOX) is None
    assert nh.push(nh.Circle((4, 2), 1), BOX) == nh.Push(move=(1, 0), normal=(1, 0))
    assert 1 < nh.push_clear(nh.Circle((4, 2), 1), BOX).move.x < 1 + 1e-12
    assert nh.push(nh.Circle((9, 2), 1), BOX) is nh.push_clear(nh.Circle((9, 2), 1), BOX) is None
    assert nh.ray_cast(nh.Ray((-6, 1), (2, 0)), BOX) == nh.RayCast(t=3, normal=(-1, 0))
    assert nh.ray_cast(nh.Ray((1, 1), (2, 0)), BOX).t == 0
    assert nh.ray_cast(nh.Ray((-6, 1), (-2, 0)), BOX) is None
    assert nh.rotated_box((2, 2), (2, 2), 0) == nh.Polygon(SQUARE)


def test_a_shape_cast_is_true_on_a_hit():
    hit = nh.shape_cast(nh.Box((-3, 1), (-2, 2)), (4, 0), BOX)
    assert hit and (hit.t, hit.normal) == (0.5, (-1, 0)) and 2 - 1e-12 < hit.stop.x < 2
    miss = nh.shape_cast(nh.Box((-3, 1), (-2, 2)), (1, 0), BOX)
    assert not miss and miss.stop == (1, 0)


def test_words():
    frame = nh.Polygon(SQUARE, holes=[HOLE])
    places = [nh.locate(point, frame) for point in ((0.5, 2), (1, 2), (2, 2))]
    assert places == [nh.Location.INSIDE, nh.Location.BOUNDARY, nh.Location.OUTSIDE] == [1, 0, -1]
    sides = [nh.orientation(nh.Line((0, 0), (1, 0)), (5, y)) for y in (5e-324, 0, -1)]
    assert sides == [nh.Side.LEFT, nh.Side.ON, nh.Side.RIGHT] == [1, 0, -1]


def test_motion():
    ball = nh.Circle((4.5, 2), 1)
    for wall in (BOX, nh.Polygon(SQUARE)):
        assert nh.contact(ball, wall) == nh.Contact(normal=(1, 0), depth=0.5)
        assert nh.contact(nh.Circle((9, 9), 1), wall) is None
        for obstacles in (wall, [wall], nh.Index([wall])):
            moved = nh.bump_back(ball, obstacles)
            assert not nh.collides(moved, wall) and moved.center.x == pytest.approx(5, abs=1e-12)
    assert nh.bump_back(nh.Circle((0, 0), 1), [nh.Outline((-1, -1), (1, 1))]) is None
    hit = nh.sweep(nh.Circle((9, 2), 1), (1, 2), BOX)
    assert hit and hit.status == "hit" and hit.fraction == pytest.approx(0.5) and hit.normal == (1, 0)
    assert not nh.sweep(nh.Circle((9, 2), 1), (9, 9), BOX)
    assert nh.sweep(ball, (9, 9), BOX).status == "overlapping_start"


def test_steps():
    ball = nh.Circle((7, 1), 1)
    bounced = nh.step(ball, (-4, 2), [nh.Point(50, 50), BOX])
    assert (bounced.status, bounced.hits, len(bounced.legs)) == ("moved", 1, 2)
    assert bounced.circle.center == pytest.approx((7, 3)) and bounced.velocity == pytest.approx((4, 2))
    assert [(touch.shape, touch.normal) for touch in bounced.touches] == [(1, (1, 0))]
    assert nh.step(ball, (-4, 2), BOX, response="slide").circle.center == pytest.approx((5, 3))
    assert nh.step(ball, (-4, 2), nh.Line((4, 8), (4, 9))).circle.center == pytest.approx((7, 3))
    assert nh.step(ball, (-4, 2), BOX, max_bounces=0).status == "capped"


@pytest.mark.parametrize(
    "call, error, words",
    [
        (lambda: nh.collides(BOX, None), TypeError, "^b: expected a shape"),
        (lambda: nh.collides([1, 2], BOX), TypeError, r"Write a point as \(x, y\)"),
        (lambda: nh.collides((1, math.nan), BOX), ValueError, "^a: expected a finite number"),
        (lambda: nh.push_clear(nh.Polyline([(0, 0)]), BOX), TypeError, "^push_clear takes .*, not a Polyline"),
        (lambda: nh.ray_cast(nh.Ray((0, 0), (1, 1)), BOX, -1), ValueError, "^max_t is negative"),
        (lambda: nh.distance("box", BOX), TypeError, "^a: expected a shape"),
        (lambda: nh.within(BOX, BOX, -1), ValueError, "r is negative"),
        (lambda: nh.within(BOX, BOX, None), TypeError, "^r: "),
        (lambda: nh.push(BOX, NOTCH), ValueError, "not convex"),
        (lambda: nh.push(BOX, nh.Line((0, 0), (1, 1))), TypeError, "not a Line"),
        (lambda: nh.ray_cast(BOX, BOX), TypeError, "expected a Ray"),
        (lambda: nh.ray_cast(nh.Ray((-1e300, 1), (1e-300, 0)), BOX), OverflowError, "cannot hold"),
        (lambda: nh.shape_cast(BOX, (1, 1), nh.Ray((0, 0), (1, 1))), TypeError, "bounded"),
        (lambda: nh.shape_cast(BOX, (1, math.nan), BOX), ValueError, "^move"),
        (lambda: nh.contact(BOX, BOX), TypeError, "expected a Circle"),
        (lambda: nh.sweep(BOX, (1, 1), NOTCH), TypeError, "expected a Circle"),
        (lambda: nh.rotated_box((0, 0), (1, 1), math.inf), ValueError, "^angle"),
        (lambda: nh.step(nh.Circle((0, 0), 1), (1, 1), [], response="stick"), ValueError, "^response"),
        (lambda: nh.step(nh.Circle((0, 0), 1), (1, 1), [], max_bounces=2**32), ValueError, "^max_bounces"),
    ],
)
def test_bad_calls(call, error, words):
    with pytest.raises(error, match=words):
        call()


@pytest.mark.parametrize("word", [*nh.Location, *nh.Side], ids=repr)
def test_a_place_is_neither_true_nor_false(word):
    with pytest.raises(TypeError, match=f"Write `== nh.{type(word).__name__}"):
        bool(word)
    assert type(word)(int(word)) is pickle.loads(pickle.dumps(word)) is word
    assert (np.array([1, 0, -1], np.int8) == word).tolist() == [word > 0, word == 0, word < 0]


def test_a_tuple_is_a_point_wherever_a_shape_is():
    ball, ray = nh.Circle((0.5, 2), 1), nh.Ray((-3, 2), (1, 0))
    calls = [
        *[functools.partial(call, BOX) for call in (nh.collides, nh.distance, nh.closest_points, nh.intersection)],
        *[functools.partial(call, BOX) for call in (nh.push, nh.push_clear)],
        *[functools.partial(call, ball) for call in (nh.contact, nh.bump_back)],
        *[getattr(nh.Index([BOX]), name) for name in ("within", "any_within", "nearest")],
        nh.is_valid,
        lambda p: nh.within(p, p, 1),
        lambda p: nh.ray_cast(ray, p),
        lambda p: nh.shape_cast(p, (1, 1), p),
        lambda p: nh.locate(p, p),
        lambda p: nh.sweep(ball, (9, 2), p),
        lambda p: nh.step(ball, (9, 2), p),
        lambda p: nh.Index([p, BOX]).shape_cast(p, (1, 1)),
        lambda p: nh.join([p, p], [BOX, p]).tolist(),
        lambda p: nh.collides_each(p, [BOX, ball]).tolist(),
        lambda p: nh.locate_each([p], p).tolist(),
    ]
    for call in calls:
        assert call((1, 2)) == call(nh.Point(1, 2))


@pytest.mark.parametrize(
    "wall",
    [
        nh.Segment((5, -9), (5, 9)), nh.Ray((5, -9), (0, 1)), nh.Line((5, 0), (5, 1)), nh.Polyline([(5, -9), (5, 9)]),
        nh.Triangle((5, -9), (5, 9), (20, 0)), nh.Polygon([(5, -9), (5, 9), (20, 9), (15, 0), (20, -9)]),
    ],
)
def test_a_circle_meets_any_one_shape_or_many(wall):
    ball, sunk = nh.Circle((0, 0), 1), nh.Circle((4.5, 0), 1)
    for walls in (wall, [wall], [nh.Point(50, 50), wall], nh.Index([wall])):
        assert nh.contact(sunk, walls) == ((-1, 0), 0.5)
        bumped = nh.bump_back(sunk, walls)
        assert bumped and not nh.collides(bumped, wall) and bumped.center.x == pytest.approx(4)
        swept = nh.sweep(ball, (10, 0), walls)
        assert swept.position.x == pytest.approx(4) and swept.position.x < 4 and swept.normal == (-1, 0)
        assert nh.step(ball, (10, 0), walls).circle.center.x == pytest.approx(-2)
    ray = nh.Ray((0, 0), (1, 0))
    assert nh.ray_cast(ray, wall, 5) and not nh.ray_cast(ray, wall, max_t=math.nextafter(5, 0))

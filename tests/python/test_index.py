import concurrent.futures
import math
import pickle

import nearhit as nh
import numpy as np
import pytest
from helpers import ONE_OF_EACH

SHAPES = [nh.Box((0, -1), (20, 0)), nh.Triangle((10, 0), (12, 0), (10, 5)), nh.Circle((5, 9), 1)]
WORLD = nh.Index(SHAPES)


def test_queries():
    assert (len(WORLD), repr(WORLD)) == (3, "<Index of 3 shapes>")
    for shape in ONE_OF_EACH:
        near = [i for i, other in enumerate(SHAPES) if nh.within(shape, other, 2)]
        assert WORLD.within(shape, 2) == near
        assert WORLD.any_within(shape, 2) == WORLD.any_within(nh.Index([shape]), 2) == bool(near)
    assert WORLD.nearest(nh.Point(5, 6)) == nh.Nearest(shape=2, distance=2)
    assert WORLD.ray_cast(nh.Ray((0, 2), (2, 0))) == nh.RayHit(shape=1, t=5, normal=(-1, 0))
    assert WORLD.ray_cast(nh.Ray((0, 2), (2, 0)), max_t=4.9) is None


def test_motion():
    fall = WORLD.shape_cast(nh.Box((1, 2), (2, 3)), (0, -4))
    assert fall and (fall.shape, fall.t, fall.normal) == (0, 0.5, (0, 1))
    jump = WORLD.shape_cast(nh.Box((1, 2), (2, 3)), (0, 4))
    assert not jump and jump.shape is None and jump.stop == (0, 4)
    bump = WORLD.bump_back(nh.Circle((9.5, 0.5), 1))
    assert [touch.shape for touch in bump.touches] == [0, 1] and not WORLD.any_within(bump.circle)
    step = WORLD.step(nh.Circle((5, 2), 1), (9, -3), response="slide")
    assert step.circle.center == pytest.approx((9, 1)) and {touch.shape for touch in step.touches} == {0, 1}
    assert pickle.loads(pickle.dumps(step)) == step


def test_an_empty_index():
    index = nh.Index()
    assert (index.within(SHAPES[0]), index.nearest(SHAPES[0]), len(pickle.loads(pickle.dumps(index)))) == ([], None, 0)
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        assert len(pickle.loads(pickle.dumps(nh.Index(np.empty((0, 4))), protocol))) == 0


def test_it_keeps_a_copy_and_pickles():
    lines = np.array([[0.0, 0, 1, 0], [5, 0, 6, 0]])
    index = nh.Index(lines)
    lines[:] = math.nan
    assert index.within(nh.Point(5, 0)) == pickle.loads(pickle.dumps(index)).within(nh.Point(5, 0)) == [1]
    assert pickle.loads(pickle.dumps(WORLD)).nearest(nh.Point(5, 6)) == (2, 2)


def test_threads_share_it():
    index = nh.Index(nh.ShapeArray(nh.Point, [(i, 0) for i in range(20_000)]))
    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        found = pool.map(lambda i: index.within(nh.Polyline([(i, y) for y in range(-1, 50 * i)])), range(1, 40))
        assert list(found) == [[i] for i in range(1, 40)]


def test_bad_queries():
    for max_t in (-1, math.nan):
        with pytest.raises(ValueError, match="max_t"):
            WORLD.ray_cast(nh.Ray((0, 0), (1, 1)), max_t)
    with pytest.raises(TypeError, match="shape_cast takes bounded shapes"):
        WORLD.shape_cast(nh.Ray((0, 0), (1, 1)), (1, 1))
    with pytest.raises(ValueError, match="negative"):
        WORLD.within(SHAPES[0], -1)

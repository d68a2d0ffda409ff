import math
import pickle

import nearhit as nh
import pytest
from helpers import SQUARE

CRATE = nh.Box((-1, 0), (1, 2))
TILES = nh.Index([*(nh.Box((x, -1), (x + 1, 0)) for x in range(10)), nh.Box((10, -1), (11, 9))])


def test_a_body_slides_over_tiles_until_it_is_flush_with_a_wall():
    step = TILES.step(nh.Body(CRATE, (2, 0), (20, -1)), response="slide")
    assert step[:3] == ("moved", (9, 0), (0, 0))
    assert step.touches[-1] == nh.Touch(10, (-1, 0), (9, 0))
    assert {touch.normal for touch in step.touches[:-1]} == {(0, 1)}
    assert isinstance(step, nh.BodyStep) and pickle.loads(pickle.dumps(step)) == step


def test_it_bounces_by_default_and_up_to_the_cap():
    body = nh.Body({"type": "Polygon", "coordinates": [SQUARE]}, (2, 1), (8, 0))
    assert TILES.step(body)[:3] == ("moved", (2, 1), (-8, 0))
    assert TILES.step(body, max_bounces=0)[:2] == ("capped", (6, 1))


def test_it_is_pushed_out_of_what_it_starts_inside():
    step = TILES.step(nh.Body(CRATE, (5, -0.25)))
    assert step.position == pytest.approx((5, 0)) and {touch.shape for touch in step.touches} == {4, 5}


@pytest.mark.parametrize("up", [1, -1])
def test_a_one_way_layer_blocks_from_above(up):
    index = nh.Index()
    index.insert(nh.Segment((-9, 0), (9, 0)), 2)
    rules = {"response": "slide", "one_way": 2, "up": (0, up)}
    for start, end in [(-5, 5), (5, 1)]:
        position, velocity = (0, start * up), (0, -2 * start * up)
        body = index.step(nh.Body(nh.Box((-1, -1), (1, 1)), position, velocity), **rules)
        ball = index.step(nh.Circle(position, 1), velocity, **rules)
        assert body.position.y == end * up == pytest.approx(ball.circle.center.y)


def test_bad_steps():
    body = nh.Body(CRATE, (5, 5))
    for error, words, arguments, keywords in [
        (ValueError, "the body .*convex", [body._replace(shape=nh.Polygon([(0, 0), (4, 0), (1, 1), (0, 4)]))], {}),
        (ValueError, "the body .*area", [body._replace(shape=nh.Segment((0, 0), (1, 1)))], {}),
        (ValueError, "the body .*area", [body._replace(shape=nh.Circle((0, 0), 0))], {}),
        (ValueError, "position: .*NaN", [body._replace(position=(math.nan, 0))], {}),
        (ValueError, "velocity: .*infinity", [body._replace(velocity=(math.inf, 0))], {}),
        (ValueError, "up: expected a direction", [body], {"up": (0, 0)}),
        (TypeError, "one_way: expected an integer", [body], {"one_way": [2]}),
        (TypeError, "a Body has its own", [body, (1, 1)], {}),
        (TypeError, r"as a Body\(", [CRATE, (1, 1)], {}),
        (TypeError, "velocity: expected", [], {"circle": nh.Circle((5, 5), 1)}),
    ]:
        with pytest.raises(error, match=words):
            TILES.step(*arguments, **keywords)

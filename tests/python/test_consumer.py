"""A program and a pickle from a user of the first package. Later versions must take both unchanged."""

import pickle

import nearhit as nh
from helpers import HOLE, ROOT, SQUARE, python


def test_a_program():
    run = python(ROOT / "tests/consumer/python/main.py")
    assert (run.stderr, run.stdout.split()) == ("", ["right"] * 7)


def test_a_pickle():
    stored = pickle.loads((ROOT / "tests/corpus/format-1-polygons/level.pickle").read_bytes())
    assert stored["shapes"] == [
        nh.Point(1, 2), nh.Segment((1, 2), (3, 4)), nh.Circle((1, 2), 0.1), nh.Box((1, 2), (3, 4)),
        nh.Capsule((1, 2), (3, 4), 5), nh.Outline((1, 2), (3, 4)), nh.Triangle((1, 2), (3, 4), (5, -1)),
        nh.Polyline(SQUARE), nh.Polygon(SQUARE, holes=[HOLE]), nh.Ray((1, 2), (3, 4)), nh.Line((1, 2), (3, 4)),
    ]
    # Its first feature is two points, and its second is the polygon.
    assert len(stored["index"]) == 2 and stored["index"].nearest(nh.Point(20, 3)) == (0, 3)
    assert stored["index"].ray_cast(nh.Ray((2, 2), (2, 0))) == stored["hit"] == nh.RayHit(1, 0.5, (-1, 0))

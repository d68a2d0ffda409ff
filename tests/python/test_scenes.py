"""`check` on indexes, groupers and movers."""

import itertools
import math

import nearhit as nh
import numpy as np
import pytest


class Listed:
    def __init__(self):
        self.items = {}

    def insert(self, number, item):
        self.items[number] = item

    def move(self, number, old, new):
        assert self.items[number] == old
        self.items[number] = new

    def remove(self, number):
        del self.items[number]

    def query(self, box):
        return {number for number, item in self.items.items() if nh.collides(item, box)}

    def within(self, point, r):
        return np.array([number for number, item in self.items.items() if nh.within(item, point, r)], dtype=int)

    def nearest(self, point, k):
        return sorted(self.items, key=lambda number: nh.distance(self.items[number], point))[:k]

    def ray(self, segment):
        parts = {number: nh.clip(segment, item) for number, item in self.items.items()}
        met = [(math.dist(segment.a, part.a), number) for number, part in parts.items() if part]
        return min(met)[1] if met else None


class Forgetful(Listed):
    def remove(self, number):
        pass


def pairs(segments, r):
    return nh.Index(segments).pairs_within(r)


def no_crossings(segments, r):
    def near(s, t):
        return nh.within(s.a, t, r) or nh.within(s.b, t, r)

    numbered = itertools.combinations(enumerate(segments), 2)
    return [(i, j) for (i, s), (j, t) in numbered if near(s, t) or near(t, s)]


def each_alone(segments, r):
    return range(len(segments))


def refuses_blocked_moves(mover, move, obstacles):
    return mover if any(nh.shape_cast(mover, move, each) for each in obstacles) else np.add(mover.min, tuple(move))


def ghost(mover, move, obstacles):
    return mover.min.x + move.x, mover.min.y + move.y


@pytest.mark.parametrize(
    "query, right, wrong",
    [
        ("box-index", Listed, Forgetful),
        ("point-index", Listed, Forgetful),
        ("segment-pairs", pairs, no_crossings),
        ("segment-groups", nh.groups_within, each_alone),
        ("box-move", refuses_blocked_moves, ghost),
    ],
)
def test_a_sound_one_passes_and_a_pasted_test_tells_them_apart(query, right, wrong):
    assert nh.check(right, query, cases=500).passed
    with pytest.raises(nh.CheckFailed) as caught:
        nh.check(wrong, query, cases=500)
    test = caught.value.report.findings[0].test
    call = test[test.index("nh.check_case("):]
    name = call[len("nh.check_case("):call.index(",")]
    call = call.replace(name, "mine", 1)
    with pytest.raises(AssertionError, match="WRONG"):
        exec(call, {"nh": nh, "mine": wrong})
    exec(call, {"nh": nh, "mine": right})


def test_an_index_is_asked_what_its_class_has():
    assert "Not asked: 'clear', 'pairs'," in str(nh.check(Listed, "box-index", cases=500))
    assert nh.check(Forgetful, "box-index", cases=500, ops=["move", "query"]).passed
    with pytest.raises(TypeError, match="Listed has no method pairs"):
        nh.check(Listed, "box-index", ops=["pairs"])
    with pytest.raises(TypeError, match=r"must take \(circle, move, obstacles\)"):
        nh.check(pairs, "circle-move")


def test_an_answer_that_is_no_id_is_a_finding():
    with pytest.raises(nh.CheckFailed, match="an id or a label is an integer"):
        nh.check(lambda segments, r: segments[0], "segment-groups", cases=50)

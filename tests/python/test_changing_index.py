"""Inserting, setting and erasing, with layers and filters."""

import concurrent.futures
import copy
import itertools
import pickle
import random
import time

import nearhit as nh
import numpy as np
import pytest
from helpers import ONE_OF_EACH, SQUARE

BOX = nh.Box((0, 0), (1, 1))
EVERYWHERE = nh.Box((-99, -99), (99, 99))


def points(*places, **more):
    return {"type": "MultiPoint", "coordinates": places, **more}


def contents(index):
    return {number: (index.parts(number), index.layers(number)) for number in index.numbers()}


def test_every_kind_comes_back():
    index = nh.Index()
    assert [index.insert(shape, 2**i) for i, shape in enumerate(ONE_OF_EACH)] == list(range(len(ONE_OF_EACH)))
    assert [(index[i], index.layers(i)) for i in index.numbers()] == [(s, 2**i) for i, s in enumerate(ONE_OF_EACH)]
    index.set(0, nh.Polygon(SQUARE), (0.1, -4))
    index.set(np.int64(1), nh.Ray((1, 2), (3, 4)), nh.Point(10, 10))
    assert (index[0], index[1]) == (nh.Polygon([(x + 0.1, y - 4) for x, y in SQUARE]), nh.Ray((11, 12), (3, 4)))


@pytest.mark.parametrize("seed", range(6))
def test_it_answers_as_a_loop_does_through_any_changes(seed):
    """The grid is small, so that ties abound. With an odd seed, geometries have any count of parts."""
    rng = random.Random(seed)

    def place():
        return rng.randrange(5), rng.randrange(5)

    def geometry():
        return points(*(place() for _ in range(rng.choice([0, 1, 1, 2, 3]) if seed % 2 else 1)))

    given = [geometry() for _ in range(8)]
    index, model = nh.Index(given), {i: (nh.parts(it), 1) for i, it in enumerate(given)}
    for _ in range(300):
        new, mask, number = geometry(), rng.randrange(4), rng.choice([*model] or [None])
        match "insert" if number is None else rng.choice(["insert", "set", "erase", "layers", "pickle"]):
            case "insert":
                number = next(i for i in itertools.count() if i not in model)
                assert index.insert(new, mask) == number
                model[number] = nh.parts(new), mask
            case "set":
                index.set(number, new, (1, 0))
                model[number] = [nh.Point(x + 1, y) for x, y in nh.parts(new)], model[number][1]
            case "erase":
                index.erase(number)
                del model[number]
            case "layers":
                index.set_layers(number, mask)
                model[number] = model[number][0], mask
            case "pickle":
                index = pickle.loads(pickle.dumps(index, rng.randrange(pickle.HIGHEST_PROTOCOL + 1)))
        assert contents(index) == model and len(index) == len(model) and (number in index) == (number in model)

        only = {"layers": rng.choice([1, 2, ~0, ~1]), "skip": rng.sample(range(20), 3)}
        seen = {i: model[i][0] for i in sorted(model) if model[i][1] & only["layers"] and i not in only["skip"]}
        probe = nh.Point(*place())
        gaps = sorted((nh.distance(probe, part), i) for i in seen for part in seen[i])
        assert index.nearest(probe, **only) == (gaps[0][::-1] if gaps else None)
        assert index.within(probe, 1, **only) == sorted({i for gap, i in gaps if gap <= 1})
        meeting = [(i, j) for i, j in itertools.combinations(seen, 2) if set(seen[i]) & set(seen[j])]
        assert index.pairs_within(**only, max_pairs=len(meeting)) == meeting


@pytest.mark.parametrize(
    "first_seen",
    [
        lambda index, **only: index.within(EVERYWHERE, **only)[0],
        lambda index, **only: 0 if index.any_within(BOX, **only) else 1,
        lambda index, **only: 0 if index.any_within(nh.Index([BOX] * 9), **only) else 1,
        lambda index, **only: index.nearest(BOX, **only).shape,
        lambda index, **only: index.ray_cast(nh.Ray((-1, 0.5), (1, 0)), **only).shape,
        lambda index, **only: index.shape_cast(nh.Point(-1, 0.5), (9, 0), **only).shape,
        lambda index, **only: index.bump_back(nh.Circle((2, 0.5), 1.25), **only).touches[0].shape,
        lambda index, **only: index.step(nh.Circle((-2, 0.5), 0.25), (9, 0), **only).touches[0].shape,
        lambda index, **only: index.step(nh.Body(BOX, (-2, 0), (9, 0)), **only).touches[0].shape,
    ],
)
def test_every_query_takes_a_filter(first_seen):
    index = nh.Index([points((0.875, 0.5), (1, 0.5))])
    index.insert(nh.Box((3, 0), (4, 1)), 2**31)
    filters = [{}, {"layers": 2**31}, {"layers": ~1}, {"skip": [0]}, {"skip": np.array([0, 7])}, {"skip": {1}}]
    assert [first_seen(index, **only) for only in filters] == [0, 1, 1, 1, 1, 0]


def test_the_single_calls_see_the_changes():
    index, ball = nh.Index([BOX, BOX, BOX]), nh.Circle((0, 0), 1)
    index.erase(0)
    index.set_layers(1, 0)
    index.set(2, nh.Polygon(SQUARE), (5, -2))
    assert nh.contact(ball, index) is None and nh.sweep(ball, (8, 0), index).fraction == pytest.approx(0.5)


def test_an_error_leaves_it_as_it_was():
    index = nh.Index([points((0, 0), (1, 1)), BOX, BOX, BOX])
    index.erase(2)
    before = contents(index)
    for error, words, call in [
        (ValueError, "largest double", lambda: index.set(0, points((5, 5), (1e308, 0)), (1e308, 0))),
        (ValueError, "largest double", lambda: index.set(1, points((5, 5), (1e308, 0)), (1e308, 0))),
        (ValueError, "largest double", lambda: index.set(1, nh.Point(1e308, 0), (1e308, 0))),
        (ValueError, "position: .*NaN", lambda: index.set(1, BOX, (np.nan, 0))),
        (ValueError, "shape: .*NaN", lambda: index.insert(points((5, 5), (np.nan, 0)))),
        (ValueError, "layers: expected an integer from", lambda: index.insert(BOX, 2**32)),
        (ValueError, r"2 parts. index.parts\(0\)", lambda: index[0]),
        (ValueError, "more than 1 pairs", lambda: index.pairs_within(max_pairs=1)),
        (TypeError, "layers: expected an integer", lambda: index.set_layers(1, 1.5)),
        (TypeError, "shape: expected a shape", lambda: index.insert(None)),
        (TypeError, "number: expected an integer", lambda: index.erase(1.0)),
        (TypeError, "number: expected an integer", lambda: BOX in index),
        (TypeError, "skip: expected a list", lambda: index.within(BOX, skip=1)),
        (TypeError, "not iterable", lambda: list(index)),
    ]:
        with pytest.raises(error, match=words):
            call()
    calls = [index.erase, index.layers, lambda i: index[i], lambda i: index.set(i, BOX)]
    calls.append(lambda i: index.set_layers(i, 1))
    for number, call in itertools.product([2, 4, -1, 2**32 + 1, 2**80], calls):
        assert number not in index
        with pytest.raises(KeyError, match=f"number {number}"):
            call(number)
    assert contents(index) == before and index.within((5, 5)) == []


def test_a_new_shape_must_be_in_the_system_of_the_index():
    degrees, metres = (points((1, 2), crs=f"EPSG:{code}") for code in (4326, 3857))
    for change in (nh.Index.insert, lambda index, shape: index.set(0, shape)):
        index = nh.Index([BOX])
        with pytest.raises(KeyError):
            index.set(9, metres)
        change(index, degrees)
        before = contents(index)
        for same in (index, copy.copy(index), pickle.loads(pickle.dumps(index))):
            for call in (change, nh.Index.within):
                with pytest.raises(ValueError, match="4326.*3857"):
                    call(same, metres)
            assert contents(same) == before


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_a_copy_and_its_original_change_apart(duplicate):
    index = nh.Index([BOX, BOX])
    other = duplicate(index)
    index.erase(0)
    other.set(1, BOX, (5, 5))
    assert (index.within(BOX), other.within(BOX)) == ([1], [0])


def test_the_states_of_stored_pickles():
    for state in (nh.ShapeArray(nh.Box, [[0, 0, 1, 1]]), ((BOX,), ()), ((BOX,), [1], "EPSG:4326")):
        index = nh.Index.__new__(nh.Index)
        index.__setstate__(state)
        assert contents(index) == {0: ([BOX], 1)}


def test_a_long_query_sees_one_state_while_another_thread_changes_the_index():
    index = nh.Index([*(nh.Point(i, 0) for i in range(10_000)), points((0, 5), (1, 5))])
    # It meets exactly one of the two parts, whichever way round they are.
    comb = nh.Polyline([(0, 5 + i / 1000) for i in range(2000)])
    with concurrent.futures.ThreadPoolExecutor(2) as pool:
        queries = [pool.submit(index.within, comb) for _ in range(100)]
        for turn in itertools.takewhile(lambda _: not queries[-1].done(), itertools.count()):
            index.set(10_000, points((turn % 2, 5), (1 - turn % 2, 5)))
            index.erase(index.insert(nh.Polygon([(9, 9), (10, 9), (9, 10)])))
            time.sleep(0)
    assert [query.result() for query in queries] == [[10_000]] * 100


def test_a_loop_of_changes_and_steps_does_not_copy_the_index():
    # With this many vertices, a step releases the GIL and so holds the index.
    disc = nh.Polygon([(np.cos(angle), np.sin(angle)) for angle in np.arange(16) * np.pi / 8])

    def frames(count):
        index = nh.Index(nh.ShapeArray(nh.Point, np.arange(2.0 * count).reshape(-1, 2)))
        index.set(0, BOX)
        start = time.process_time()
        for i in range(1000):
            index.set(0, BOX, index.step(nh.Body(disc, (-9, i), (0, 1)), skip=[0]).position)
        return time.process_time() - start

    assert frames(200_000) < 10 * frames(100)

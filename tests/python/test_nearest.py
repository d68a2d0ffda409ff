"""join_nearest and Index.k_nearest."""

import json
import math
from fractions import Fraction

import nearhit as nh
import numpy as np
import pytest
import shapely
from helpers import SHARED, needs_shared


def points(rows):
    return nh.ShapeArray(nh.Point, rows)


def in_rationals(a, b, k):
    def square(p, q):
        return sum((Fraction(x) - Fraction(y)) ** 2 for x, y in zip(p, q))

    return [[i, j] for i, p in enumerate(a) for j in sorted(range(len(b)), key=lambda j: square(p, b[j]))[:k]]


@pytest.mark.parametrize("k", [1, 3, 500])
@pytest.mark.parametrize("scale", [1, 0.1, 2.0**-1070, 1e-160, 1e154, 1e307])
def test_the_order_is_exact_and_ties_go_to_the_lowest(scale, k):
    a, b = (np.random.default_rng(n).integers(-6, 7, (n, 2)) * float(scale) for n in (12, 150))
    expected = in_rationals(a, b, k)
    # Circles of no radius take the search among any shapes.
    for targets in (points(b), nh.ShapeArray(nh.Circle, np.column_stack([b, np.zeros(len(b))]))):
        pairs, distances = nh.join_nearest(points(a), targets, k)
        assert pairs.tolist() == expected
        singles = np.reshape([nh.distance(tuple(a[i]), tuple(b[j])) for i, j in pairs], (len(a), -1))
        assert distances.tolist() == np.maximum.accumulate(singles, axis=1).ravel().tolist()


def test_a_pile_of_equal_points():
    pairs = nh.join_nearest(points(np.ones((3000, 2))), points(np.zeros((50_000, 2))), 2).pairs
    assert (pairs[:, 1].reshape(-1, 2) == (0, 1)).all() and len(pairs) == 6000


def test_a_feature_counts_once_and_an_empty_one_never():
    targets = [None, shapely.MultiPoint([(1, 0), (2, 0), (1, 0)]), shapely.Point(), shapely.box(3, -1, 4, 1)]
    pairs, distances = nh.join_nearest([None, (0, 0), shapely.MultiPoint([(9, 9), (3.5, 0)])], targets, 3)
    assert (pairs.tolist(), distances.tolist()) == ([[1, 1], [1, 3], [2, 3], [2, 1]], [1, 3, 0, 1.5])
    assert nh.Index(targets).k_nearest((0, 0), 3) == [(1, 1), (3, 3)]
    assert nh.Index(targets).k_nearest((0, 0), 3, skip=[1]) == [(3, 3)]
    for a, b in (([], targets), (targets, []), (targets, [None])):
        assert [array.shape for array in nh.join_nearest(a, b)] == [(0, 2), (0,)]


def test_r_is_compared_exactly():
    origin, targets = [(0, 0)], [(1, 1), (3, 4)]
    assert nh.join_nearest(origin, targets, 2, r=5).pairs.tolist() == [[0, 0], [0, 1]]
    assert math.sqrt(13) ** 2 < 13 and len(nh.join_nearest(origin, [(2, 3)], r=math.sqrt(13)).pairs) == 0


def test_max_pairs_counts_only_what_is_within_r():
    rows = np.random.default_rng(1).random((20_000, 2))
    for shapes in (points(rows), nh.ShapeArray(nh.Box, np.hstack([rows, rows + 0.001]))):
        pairs = nh.join(shapes, shapes, 0.002).tolist()
        assert sorted(nh.join_nearest(shapes, shapes, 20_000, 0.002, max_pairs=len(pairs)).pairs.tolist()) == pairs


@pytest.mark.parametrize(
    "keywords, error, words",
    [
        ({"k": 0}, ValueError, "^k: "), ({"k": 1.5}, TypeError, "^k: "), ({"r": -1}, ValueError, "^r is negative"),
        ({"k": 2, "max_pairs": 3}, ValueError, "more than 3 pairs.*lower k"),
        ({"b": points([[0, 0], [0, math.nan]])}, ValueError, r"^b\[1\]"),
    ],
)
def test_refusals(keywords, error, words):
    with pytest.raises(error, match=words):
        nh.join_nearest(**{"a": [(0, 0), (1, 1)], "b": [(0, 0), (1, 1)], **keywords})


@needs_shared
def test_the_shared_maps_agree_with_shapely():
    countries, lakes, rivers = (
        shapely.from_geojson([feature["geometry"] and json.dumps(feature) for feature in json.loads(
            (SHARED / f"data/ne_{name}.json").read_text())["features"]])
        for name in ("110m_admin_0_countries", "50m_lakes", "50m_rivers_lake_centerlines")
    )
    for a, b in ((lakes[:80], rivers), (countries[:60], countries), (rivers[:60], countries)):
        table = np.nan_to_num(shapely.distance(a[:, None], b), nan=np.inf)
        pairs, distances = nh.join_nearest(a, b, 4)
        assert distances == pytest.approx(table[pairs[:, 0], pairs[:, 1]], abs=1e-12)
        assert distances == pytest.approx(np.sort(table)[np.unique(pairs[:, 0]), :4].ravel(), abs=1e-12)
        assert all((x == y).all() for x, y in zip((pairs, distances), nh.join_nearest(a, b, 4, threads=1)))

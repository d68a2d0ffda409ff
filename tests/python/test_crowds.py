"""Layouts in which bounding boxes prune nothing, at sizes where the library changes its method."""

import nearhit as nh
import numpy as np
import pytest
import shapely

COUNT = 1200
DIAMOND = np.array([(4, 0), (3, 3), (0, 4), (-3, 3), (-4, 0), (-3, -3), (0, -4), (3, -3)])


def nested(kind):
    """Some of them touch, and some hold a small shape. With whole numbers, Shapely is exact."""
    rng = np.random.default_rng(1)
    sizes = np.cumsum(rng.choice([2, 3, 4], COUNT))
    shapes = [
        shapely.LinearRing(size * DIAMOND + rng.choice([0, 0, 0, 0, 8], 2)) if kind == "rings"
        else shapely.Polygon((size + 2) * DIAMOND, [size * DIAMOND]) for size in sizes
    ]
    shapes += [shapely.box(x, y, x + 1, y + 1) for x, y in rng.integers(-4000, 4000, (200, 2))]
    return rng.permutation(np.array(shapes + [None]))


def by_shapely(a, b):
    return sorted(shapely.STRtree(b).query(a, "intersects").T.tolist())


@pytest.mark.parametrize("kind", ["rings", "bands"])
def test_nested_shapes(kind):
    shapes = nested(kind)
    pairs = [[i, j] for i, j in by_shapely(shapes, shapes) if i < j]
    assert len(pairs) > 100 and nh.pairs_within(shapes).tolist() == pairs
    labels = np.arange(len(shapes))
    for i, j in pairs:
        labels[labels == max(labels[[i, j]])] = min(labels[[i, j]])
    assert nh.groups_within(shapes).tolist() == np.unique(labels, return_inverse=True)[1].tolist()
    assert nh.join(shapes[::2], shapes[1::2]).tolist() == by_shapely(shapes[::2], shapes[1::2])
    with pytest.raises(ValueError, match="more than"):
        nh.pairs_within(shapes, max_pairs=len(pairs) - 1)

    dots = shapely.points(np.random.default_rng(2).integers(-9000, 9000, (400, 2)))
    nearest = nh.join_nearest(dots, shapes, 2).distances.reshape(-1, 2)
    assert nearest == pytest.approx(np.sort(shapely.distance(dots[:, None], shapes))[:, :2], abs=1e-9)


def test_nested_parts_of_two_features():
    rings = [shapely.LinearRing(size * DIAMOND) for size in range(1, COUNT)]
    even, odd = shapely.MultiLineString(rings[::2]), shapely.MultiLineString(rings[1::2])
    gap = rings[0].distance(rings[1])
    assert not nh.collides(even, odd) and nh.distance(even, odd) == pytest.approx(gap)
    assert nh.pairs_within([even, odd, None, even]).tolist() == [[0, 3]]
    assert nh.join([even] * 5, [odd] * 5, gap * 1.01).shape == (25, 2)
    crossed = shapely.MultiLineString([*rings[1::2], [(4 * (COUNT - 1), 0), (4 * COUNT, 0)]])
    assert nh.distance(even, crossed) == 0 and nh.intersection(even, crossed) == (4 * (COUNT - 1), 0)


def test_piles_of_parts():
    rng = np.random.default_rng(3)
    piles = [
        shapely.MultiPolygon(list(shapely.polygons(rng.integers(0, 6, (COUNT, 1, 2)) * 1.0 + rng.integers(0, 999) / 64
                                                   + DIAMOND + (x, 0) + rng.random((COUNT, 1, 2)))))
        for x in (0, 5, 40, 45, 90, 200)
    ]
    united = np.array([shapely.union_all(pile.geoms) for pile in piles])
    assert nh.pairs_within(piles).tolist() == [[i, j] for i, j in by_shapely(united, united) if i < j]
    index = nh.Index([None, *piles])
    assert index.pairs_within(skip=[1]) == [(i + 1, j + 1) for i, j in nh.pairs_within(piles).tolist() if i > 0]
    dots = shapely.points(rng.uniform((-5, -5), (110, 25), (8000, 2)))
    assert nh.join(dots, piles).tolist() == by_shapely(dots, united)


def test_very_many_nested_outlines():
    """There are 2e10 pairs of boxes that meet, so a search by parts would not end in time."""
    outlines = nh.ShapeArray(nh.Outline, np.arange(1, 200_001)[:, None] * [-1.0, -1, 1, 1])
    assert len(nh.pairs_within(outlines)) == 0 and nh.groups_within(outlines).max() == 199_999

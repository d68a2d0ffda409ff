"""Times the Python package from the user's own objects, conversion included, beside Shapely, SciPy and others.

usage: geometries_bench.py [--seed N] [--countries COUNTRIES.json] [--only WORD]

The file is Natural Earth's 50m countries as GeoJSON. Times are the least CPU time of interleaved runs on one thread.
"New" rows give each side geometries that it has never seen, and "again" rows the same ones each time.
"""

import argparse
import json
import time
from pathlib import Path

import nearhit as nh
import numpy as np
import pygame
import shapely
from scipy.spatial import cKDTree

ONE = {"threads": 1}


def row(title, ours, theirs, calls=1, new=(), runs=5):
    """With `new`, each call gets its own copies of those geometries."""
    if OPTIONS.only not in title:
        return
    best = [np.inf, np.inf]
    for _ in range(runs):
        for side, function in enumerate((ours, theirs)):
            inputs = [[shapely.from_wkb(shapely.to_wkb(given)) for given in new] for _ in range(calls)]
            start = time.process_time()
            for arguments in inputs:
                function(*arguments)
            best[side] = min(best[side], (time.process_time() - start) / calls)
    print(f"{title:66}{best[0] * 1e6:11.1f} us{best[1] * 1e6:11.1f} us{best[1] / best[0]:9.2f}", flush=True)


def both_ways(title, ours, theirs, given, calls):
    row(f"{title}, new", ours, theirs, min(calls, 20), given)
    row(f"{title}, again", lambda: ours(*given), lambda: theirs(*given), calls)


def prepared_intersects(a, b):
    """The preparing counts, as nearhit's indexing does."""
    shapely.prepare(a)
    return shapely.intersects(a, b)


def hexagons(count, spread):
    angles = np.sort(RANDOM.uniform(0, 2 * np.pi, (count, 6)))
    return shapely.polygons(RANDOM.uniform(0, spread, (count, 1, 2)) + np.stack([np.cos(angles), np.sin(angles)], -1))


def points_in_mask(title, mask, count=500_000):
    points = RANDOM.uniform(mask.bounds[:2], mask.bounds[2:], (count, 2))
    x, y = points.T.copy()
    prepared = shapely.from_wkb(mask.wkb)
    shapely.prepare(prepared)
    row(title, lambda m: nh.points_in(points, m, **ONE), lambda m: shapely.intersects_xy(prepared, x, y), new=[mask])


def maps(path):
    features = json.loads(Path(path).read_text())["features"]
    countries = shapely.from_geojson([json.dumps(feature) for feature in features])
    names = [{key.lower(): value for key, value in f["properties"].items()}["admin"] for f in features]
    canada, states, russia, indonesia = (
        countries[names.index(name)] for name in ("Canada", "United States of America", "Russia", "Indonesia")
    )
    place = shapely.Point(10, 50)
    both_ways("collides, Canada and a far point", nh.collides, shapely.intersects, (canada, place), 200)
    both_ways("collides, Canada and the United States", nh.collides, shapely.intersects, (canada, states), 200)
    ready = shapely.from_wkb(canada.wkb)
    shapely.prepare(ready)
    for title, other in (("a far point", place), ("the United States", states)):
        row(f"collides, Canada and {title}, again, prepared", lambda: nh.collides(canada, other),
            lambda: shapely.intersects(ready, other), 200)
    both_ways("distance, Canada to Russia", nh.distance, shapely.distance, (canada, russia), 20)
    both_ways("Index of the countries", nh.Index, shapely.STRtree, (countries,), 20)
    both_ways("join of one point with the countries", lambda all_: nh.join([place], all_, **ONE),
              lambda all_: shapely.STRtree(all_).query(place, "intersects"), (countries,), 20)
    row("pairs_within, the countries, new", lambda all_: nh.pairs_within(all_, **ONE),
        lambda all_: shapely.STRtree(all_).query(all_, "intersects"), new=[countries])
    towns = shapely.points(RANDOM.uniform((-180, -60), (180, 80), (100_000, 2)))
    row("join of 100,000 points with the countries, new", lambda all_: nh.join(all_, towns, **ONE),
        lambda all_: shapely.STRtree(towns).query(all_, "intersects"), new=[countries])
    row("join_nearest of 5,000 points to the countries, new", lambda all_: nh.join_nearest(towns[:5000], all_, **ONE),
        lambda all_: shapely.STRtree(all_).query_nearest(towns[:5000], all_matches=False), new=[countries], runs=2)
    row("distance_each, 2,000 points to Canada, new", lambda one: nh.distance_each(towns[:2000], one, **ONE),
        lambda one: shapely.distance(towns[:2000], one), new=[canada], runs=2)
    points_in_mask("points_in Indonesia, 500,000, new", indonesia)
    points_in_mask("points_in a land mask, 500,000, new", shapely.union_all(shapely.make_valid(countries)))


def small_geometries():
    for title, spread in (("close", 3), ("far apart", 1000)):
        a, b = hexagons(30_000, spread), hexagons(30_000, spread)
        for ours, theirs, more in (
            (nh.collides_each, shapely.intersects, ()), (nh.within_each, shapely.dwithin, (0.5,)),
            (nh.distance_each, shapely.distance, ()), (nh.covers_each, shapely.covers, ()),
        ):
            row(f"{ours.__name__}, 30,000 hexagons, {title}",
                lambda: ours(a, b, *more, **ONE), lambda: theirs(a, b, *more))
        pairs = list(zip(a[:5000], b[:5000]))
        for ours, theirs in ((nh.collides, shapely.intersects), (nh.distance, shapely.distance),
                             (nh.covers, shapely.covers), (nh.closest_points, shapely.shortest_line)):
            row(f"{ours.__name__} in a loop, 5,000 pairs of hexagons, {title}",
                lambda: [ours(p, q) for p, q in pairs], lambda: [theirs(p, q) for p, q in pairs])
    a, b = hexagons(100_000, 1000), hexagons(100_000, 1000)
    row("join, 100,000 hexagons a side", lambda: nh.join(a, b, **ONE),
        lambda: shapely.STRtree(b).query(a, "intersects"))
    row("join_nearest, 100,000 hexagons a side", lambda: nh.join_nearest(a, b, **ONE),
        lambda: shapely.STRtree(b).query_nearest(a, return_distance=True, all_matches=False), runs=2)
    row("Index of 100,000 hexagons", lambda: nh.Index(a), lambda: shapely.STRtree(a))
    dots = shapely.points(RANDOM.uniform(0, 1000, (2, 100_000, 2)))
    row("join_nearest, 100,000 Shapely points a side", lambda: nh.join_nearest(*dots, **ONE),
        lambda: shapely.STRtree(dots[1]).query_nearest(dots[0], return_distance=True, all_matches=False), runs=2)
    row("join, 100,000 Shapely points and hexagons", lambda: nh.join(dots[0], a, **ONE),
        lambda: shapely.STRtree(a).query(dots[0], "intersects"))
    # Small parts on two lattices that interleave, so that none meet.
    cells = 4 * np.mgrid[:60, :50].reshape(2, -1).T + RANDOM.uniform(0, 0.5, (3000, 2))
    islands = [shapely.MultiPolygon(list(shapely.buffer(shapely.points(cells + d), 0.5, quad_segs=2))) for d in (0, 2)]
    row("collides, 3,000 parts a side, new", nh.collides, shapely.intersects, new=islands, runs=3)
    row("collides, 3,000 parts a side, new, prepared", nh.collides, prepared_intersects, new=islands, runs=3)
    row("distance, 3,000 parts a side, new", nh.distance, shapely.distance, new=islands, runs=3)


def arrays():
    p, q = RANDOM.uniform(0, 1000, (2, 100_000, 2))

    def tree(points):
        return cKDTree(points, balanced_tree=False, compact_nodes=False)  # its quickest for one pass

    for k in (1, 8):
        row(f"join_nearest, 100,000 points a side, k = {k}",
            lambda: nh.join_nearest(nh.ShapeArray(nh.Point, p), nh.ShapeArray(nh.Point, q), k, **ONE),
            lambda: tree(q).query(p, k))
    row("pairs_within, 100,000 points", lambda: nh.pairs_within(nh.ShapeArray(nh.Point, p), 3, **ONE),
        lambda: tree(p).query_pairs(3, output_type="ndarray"))
    box = nh.Box((200, 200), (700, 700))
    for count, calls in ((100, 2000), (500_000, 3)):
        points = RANDOM.uniform(0, 1000, (count, 2))
        a, b = RANDOM.uniform(0, 1000, (2, count, 3))
        low = RANDOM.uniform(0, 1000, (count, 2))
        boxes = np.hstack([low, low + 50])

        def in_box():
            x, y = points.T
            return (x >= 200) & (x <= 700) & (y >= 200) & (y <= 700)

        def meet_box():
            return (boxes[:, 0] <= 700) & (boxes[:, 1] <= 700) & (boxes[:, 2] >= 200) & (boxes[:, 3] >= 200)

        row(f"points_in a box, {count:,}", lambda: nh.points_in(points, box, **ONE), in_box, calls)
        row(f"collides_each, {count:,} boxes and one",
            lambda: nh.collides_each(nh.ShapeArray(nh.Box, boxes), box, **ONE), meet_box, calls)
        row(f"collides_each, {count:,} pairs of circles",
            lambda: nh.collides_each(nh.ShapeArray(nh.Circle, a), nh.ShapeArray(nh.Circle, b), **ONE),
            lambda: (a[:, 0] - b[:, 0]) ** 2 + (a[:, 1] - b[:, 1]) ** 2 <= (a[:, 2] + b[:, 2]) ** 2, calls)
        row(f"distance_each, {count:,} pairs of points",
            lambda: nh.distance_each(nh.ShapeArray(nh.Point, points), nh.ShapeArray(nh.Point, low), **ONE),
            lambda: np.sqrt((points[:, 0] - low[:, 0]) ** 2 + (points[:, 1] - low[:, 1]) ** 2), calls)


def rects():
    low = RANDOM.integers(0, 1000, (500, 2)).astype(float)
    rows, theirs = np.hstack([low, low + 29]), [pygame.Rect(x, y, 30, 30) for x, y in low]
    boxes, box, rect = nh.ShapeArray(nh.Box, rows), nh.Box.from_xywh(400, 400, 99, 99), pygame.Rect(400, 400, 100, 100)
    other, index = nh.Box(rows[0, :2], rows[0, 2:]), nh.Index(boxes)
    row("collides, two boxes beside pygame", lambda: nh.collides(box, other), lambda: rect.colliderect(theirs[0]), 9000)
    for title, ours in (
        ("collides_each", lambda: nh.collides_each(boxes, box, **ONE)), ("Index.within", lambda: index.within(box)),
    ):
        row(f"{title}, one box and 500 beside pygame", ours, lambda: rect.collidelistall(theirs), 2000)


def growth():
    """The second time is for ten times the input."""
    def outlines(n):
        return [nh.Outline((-i, -i), (i, i)) for i in range(n)]

    def contours(n):
        return [shapely.LinearRing(i * ROUND) for i in range(1, n + 1)]

    def bands(n):
        return [shapely.Polygon((i + 0.5) * ROUND, [i * ROUND]) for i in range(1, n + 1)]

    def pile(n):
        return shapely.MultiPolygon(list(hexagons(n, 3)))

    def halves(rings):
        return shapely.MultiLineString(rings[::2]), shapely.MultiLineString(rings[1::2])

    def sieve(n, size):
        holes = [np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * size + (1 - size) / 2 + 2 * np.array(divmod(i, 100)) + 1
                 for i in range(n)]
        return nh.Polygon.from_rings(holes if size < 1 else [[(0, 0), (n, 0), (n, 300), (0, 300)], *holes])

    for title, call, make in (
        ("pairs_within, nested outlines", nh.pairs_within, lambda n: [outlines(n)]),
        ("groups_within, nested outlines", nh.groups_within, lambda n: [outlines(n)]),
        ("pairs_within, contours", nh.pairs_within, lambda n: [contours(n)]),
        ("groups_within, contours", nh.groups_within, lambda n: [contours(n)]),
        ("pairs_within, bands between contours", nh.pairs_within, lambda n: [bands(n)]),
        ("groups_within, bands between contours", nh.groups_within, lambda n: [bands(n)]),
        ("join, points and bands", nh.join,
         lambda n: [shapely.points(RANDOM.uniform(-n, n, (n, 2))), bands(n)]),
        ("join_nearest, points and contours", nh.join_nearest,
         lambda n: [shapely.points(RANDOM.uniform(-n, n, (n, 2))), contours(n)]),
        ("pairs_within, one feature of overlapping parts", nh.pairs_within, lambda n: [[pile(n), (9, 9)]]),
        ("groups_within, one feature of overlapping parts", nh.groups_within, lambda n: [[pile(n), (9, 9)]]),
        ("pairs_within, 10 features of overlapping parts", nh.pairs_within, lambda n: [[pile(n) for _ in range(10)]]),
        ("join, points and one feature of overlapping parts", nh.join,
         lambda n: [shapely.points(RANDOM.uniform(0, 3, (n, 2))), [pile(n)] * 5]),
        ("collides, two features of alternate contours", nh.collides, lambda n: halves(contours(n))),
        ("distance, two features of alternate contours", nh.distance, lambda n: halves(contours(n))),
        ("collides, rings in the holes of a polygon", nh.collides, lambda n: [sieve(n, 1), sieve(n, 0.5)]),
        ("distance, rings in the holes of a polygon", nh.distance, lambda n: [sieve(n, 1), sieve(n, 0.5)]),
    ):
        if OPTIONS.only not in f"growth: {title}":
            continue
        keywords = {} if call in (nh.collides, nh.distance) else ONE
        best = {1000: np.inf, 10_000: np.inf}
        for n in 3 * list(best):
            arguments = make(n)
            start = time.process_time()
            call(*arguments, **keywords)
            best[n] = min(best[n], time.process_time() - start)
        small, large = best.values()
        print(f"growth: {title:58}{small * 1e6:11.1f} us{large * 1e6:11.1f} us{large / small:9.2f}", flush=True)


ROUND = np.column_stack([np.cos(np.arange(32) * np.pi / 16), np.sin(np.arange(32) * np.pi / 16)])

if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--countries")
    parser.add_argument("--only", default="")
    OPTIONS = parser.parse_args()
    RANDOM = np.random.default_rng(OPTIONS.seed)
    print(f"{'':66}{'nearhit':>14}{'peer':>14}{'ratio':>9}")
    if OPTIONS.countries:
        maps(OPTIONS.countries)
    small_geometries()
    arrays()
    rects()
    growth()

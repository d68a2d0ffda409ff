"""Times the Python package beside Shapely and SciPy, and beside the same call from C++.

usage: python_bench.py GROUP_ONCE [RING.wkt]

GROUP_ONCE is the program of group_once.cpp. The polygon is that file's, or else a wavy ring. Times are the least
CPU time of several interleaved runs, on one thread.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import nearhit as nh
import numpy as np
import scipy.sparse
import shapely
from racing import race, timed

RANDOM = np.random.default_rng(1)


def grouping(group_once, count=1_000_000, r=2.0):
    starts = RANDOM.uniform(0, 20_000, (count, 2))
    lines = np.hstack([starts, starts + RANDOM.uniform(-10, 10, (count, 2))])
    geometries = shapely.linestrings(lines.reshape(-1, 2, 2))

    def with_shapely():
        i, j = shapely.STRtree(geometries).query(geometries, "dwithin", r)
        graph = scipy.sparse.coo_array((np.ones(len(i), bool), (i, j)), shape=(count, count))
        return scipy.sparse.csgraph.connected_components(graph, directed=False)[0]

    with tempfile.NamedTemporaryFile() as file:
        lines.tofile(file.name)

        def from_cpp():
            return tuple(map(float, subprocess.check_output([group_once, file.name, str(r)]).split()))

        race("A million segments, grouped", 4, {
            "nh.groups_within": timed(lambda: nh.groups_within(lines, r, threads=1).max() + 1),
            "the C++ call": from_cpp,
            "STRtree with dwithin, and SciPy": timed(with_shapely),
        })


def single_calls(count=20_000):
    ends = RANDOM.uniform(0, 100, (2, count, 2, 2))
    angles = np.sort(RANDOM.uniform(0, 2 * np.pi, (2, count, 6)))
    rings = ends[:, :, :1] + 30 * np.stack([np.cos(angles), np.sin(angles)], -1)
    for title, ours, theirs in [
        ("Two segments", [[nh.Segment(*s) for s in side] for side in ends], shapely.linestrings(ends).tolist()),
        ("Two hexagons", [[nh.Polygon(p) for p in side] for side in rings], shapely.polygons(rings).tolist()),
    ]:
        race(title, 3, {
            "nh.collides": timed(lambda: sum(map(nh.collides, *ours))),
            "shapely.intersects": timed(lambda: list(map(shapely.intersects, *theirs)).count(np.True_)),
            "nh.collides on Shapely's geometries": timed(lambda: sum(map(nh.collides, *theirs))),
        }, count)


def points_in_polygon(wkt, count=1_000_000):
    if wkt:
        ring = shapely.get_coordinates(shapely.from_wkt(Path(wkt).read_text()))
    else:
        angles = np.linspace(0, 2 * np.pi, 80_000)[:, None]
        ring = (9 + sum(np.sin(5**k * angles) / 2**k for k in range(7))) * np.hstack([np.cos(angles), np.sin(angles)])
    theirs, ours = shapely.Polygon(ring), nh.Polygon(ring)
    shapely.prepare(theirs)
    for title, points in [
        ("uniform", RANDOM.uniform(ring.min(0), ring.max(0), (count, 2))),
        ("near the boundary", RANDOM.choice(ring, count) + RANDOM.normal(0, 0.01, (count, 2))),
    ]:
        x, y = points.T.copy()
        race(f"A million points in a polygon of {len(ring)} vertices, {title}", 3, {
            "nh.points_in, with its indexing": timed(lambda: nh.points_in(points, ours, threads=1).sum()),
            "shapely.intersects_xy, prepared before": timed(lambda: shapely.intersects_xy(theirs, x, y).sum()),
        })


if __name__ == "__main__":
    print(f"Shapely {shapely.__version__} with GEOS {shapely.geos_version_string}, SciPy {scipy.__version__}")
    single_calls()
    points_in_polygon(sys.argv[2] if len(sys.argv) > 2 else None)
    grouping(sys.argv[1])

"""Times overlap_area_each beside OpenCV and Shapely, and covers and overlap_area on large rings.

It needs opencv-python-headless and Shapely. Times are the least CPU time of several interleaved runs, on one thread.
"""

import cv2
import nearhit as nh
import numpy as np
import shapely
from racing import race, timed

RANDOM = np.random.default_rng(1)


def rotated_boxes(count=20_000):
    def boxes():
        rows = RANDOM.uniform([90, 90, 20, 20, 0], [110, 110, 60, 60, 180], (count, 5)).tolist()
        rects = [((x, y), (width, height), angle) for x, y, width, height, angle in rows]
        return rects, np.array([cv2.boxPoints(rect) for rect in rects])

    def by_rectangles():
        rings = (cv2.rotatedRectangleIntersection(p, q)[1] for p, q in zip(rects_a, rects_b))
        return sum(cv2.contourArea(ring) for ring in rings if ring is not None)

    (rects_a, a), (rects_b, b) = boxes(), boxes()
    pairs, polygons = list(zip(a, b)), (shapely.polygons(a), shapely.polygons(b))
    contenders = {
        "nearhit.overlap_area_each": lambda: nh.overlap_area_each(a, b, threads=1).sum(),
        "cv2.rotatedRectangleIntersection, contourArea": by_rectangles,
        "cv2.intersectConvexConvex": lambda: sum(cv2.intersectConvexConvex(p, q)[0] for p, q in pairs),
        "shapely.area(intersection), of ready polygons": lambda: shapely.area(shapely.intersection(*polygons)).sum(),
    }
    race("Two rotated boxes that overlap", 5, {name: timed(call) for name, call in contenders.items()}, count)


def large_rings(count=10_000):
    angles = np.linspace(0, 2 * np.pi, count, endpoint=False)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])

    def spiky():
        return circle * (RANDOM.uniform(0.9, 1, count) - 0.5 * (np.arange(count) % 2))[:, None]

    smooth = circle * (1 + 0.1 * np.sin(9 * angles))[:, None]
    for name, a, other in (("smooth", smooth, circle), ("spiky", spiky(), spiky())):
        for relation, b in {
            "another": other,
            "a smaller copy": 0.999 * a,
            "the same": a,
            "the same but for ulps": np.nextafter(a, RANDOM.choice([-9.0, 9.0], a.shape)),
            "another, moved by 1% of the radius": other + (0.01, 0),
            "another, moved by 10% of the radius": other + (0.1, 0),
        }.items():
            pair = nh.Polygon(a), nh.Polygon(b)
            calls = {call.__name__: timed(lambda call=call: call(*pair)) for call in (nh.overlap_area, nh.covers)}
            race(f"A {name} ring of {count} vertices, and {relation}", 2, calls)


if __name__ == "__main__":
    cv2.setNumThreads(1)
    rotated_boxes()
    large_rings()

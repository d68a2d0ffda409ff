"""covers, separation, manifold, clip and overlap_area: examples, batches, and hard random cases against fractions."""

import math
import os
import random
import sys
from fractions import Fraction as F

import nearhit as nh
import numpy as np
import pytest
import rationals
import shapely
from rationals import Convex, edges_of, exact

BOX = nh.Box((0, 0), (4, 4))
NOTCH = nh.Polygon([(0, 0), (4, 0), (4, 4), (2, 1), (0, 4)])
CASES = int(os.environ.get("NEARHIT_CASES", 150))
SEED = int(os.environ.get("NEARHIT_SEED", 1))


def test_examples():
    assert nh.covers(nh.Circle((0, 0), 7), nh.Circle((3, 4), 2)) is True
    assert nh.covers(nh.Circle((0, 0), 7), nh.Circle((3, 4), math.nextafter(2, 3))) is False
    assert nh.covers(BOX, NOTCH) and not nh.covers(NOTCH, nh.Segment((0, 4), (4, 4)))
    assert nh.separation(nh.Point(7, 8), BOX) == 5 and nh.separation(NOTCH, nh.Point(2, 0.25)) == -0.25
    assert nh.manifold(nh.Box((3, 3.5), (6, 6)), BOX) == nh.Manifold(
        normal=(0, 1), points=(nh.ManifoldPoint((3, 3.75), 0.5), nh.ManifoldPoint((4, 3.75), 0.5))
    )
    assert nh.clip(nh.Ray((9, 1), (-1, 0)), BOX) == nh.Clip(a=(4, 1), b=(0, 1))
    assert nh.clip(nh.Box((3, -1), (9, 2)), BOX) == ((3, 0), (4, 2))
    assert nh.clip(nh.Segment((5, 0), (5, 9)), BOX) is None and nh.manifold(nh.Point(5, 0), BOX) is None
    assert nh.overlap_area(NOTCH, shapely.box(0, 0, 4, 4)) == 10


@pytest.mark.parametrize(
    "call, a, b, error, words",
    [
        (nh.covers, nh.Outline(BOX), BOX, TypeError, "covers takes a shape with an inside first"),
        (nh.covers, BOX, nh.Ray((0, 0), (1, 1)), TypeError, "bounded shape second, not a Ray"),
        (nh.separation, BOX, NOTCH, ValueError, "not convex"),
        (nh.manifold, NOTCH, BOX, ValueError, "not convex"),
        (nh.clip, nh.Line((0, 9), (1, 9)), NOTCH, ValueError, "not convex"),
        (nh.clip, BOX, nh.Circle((0, 0), 1), TypeError, "clip takes two boxes"),
        (nh.overlap_area, BOX, nh.Circle((0, 0), 1), TypeError, "not a Circle"),
        (nh.overlap_area_each, np.zeros((3, 4)), BOX, TypeError, "a: .* not a Segment"),
        (nh.overlap_area_each, BOX, [BOX, nh.Point(0, 0)], TypeError, r"b\[1\]: .* not a Point"),
        (nh.overlap_area_each, np.zeros((3, 4, 2)), np.zeros((2, 4, 2)), ValueError, "a has 3, b has 2"),
    ],
)
def test_refusals(call, a, b, error, words):
    with pytest.raises(error, match=words):
        call(a, b)


@pytest.mark.parametrize("threads", [0, 1, 2])
def test_batches_equal_single_calls(threads):
    source = np.random.default_rng(1)
    a, b = source.uniform(-9, 9, (20_000, 4, 2)), source.uniform(-2, 2, (20_000, 3, 2)).astype(np.float32)
    pairs = [(nh.Polygon(p), nh.Polygon(q)) for p, q in zip(a[::40], b[::40])]
    covered = nh.covers_each(a, b, threads=threads)
    assert covered.dtype == bool and covered[::40].any()
    assert covered[::40].tolist() == [nh.covers(*pair) for pair in pairs]
    assert nh.overlap_area_each(a, b, threads=threads)[::40].tolist() == [nh.overlap_area(*pair) for pair in pairs]
    assert nh.overlap_area_each(BOX, [BOX, NOTCH], threads=threads).tolist() == [16, 10]
    assert nh.covers_each(BOX, nh.ShapeArray(nh.Circle, [[2, 2, 2], [2, 3, 2]])).tolist() == [True, False]
    assert nh.overlap_area_each(a[:0], BOX).shape == (0,)
    a[[7_000, 19_000], 2, 1] = np.nan
    with pytest.raises(ValueError, match=r"a\[7000\] holds NaN"):
        nh.overlap_area_each(a, b, threads=threads)


class Scene(random.Random):
    """Points of a small grid, so that ties abound. It may be turned, moved far away, scaled, and nudged by ulps."""

    def __init__(self, number):
        super().__init__(SEED * 10**7 + number)
        self.angle = self.choice([0, 0, self.uniform(0, 7)])
        self.shift = self.choice([0, 0, -3, -3, 1e6])
        huge = 1.5e307 / (1 + abs(self.shift) // 9)
        self.scale = self.choice([1, 1, 1, 0.1, 2.0**-1074, 2.0**-1050, 1e-160, 1e160, huge])
        self.nudges, self.loose, self.side = self.choice([0, 0, 0.3]), self.random() < 0.2, self.choice([3, 6])
        self.most = 0

    def point(self, shrink=1):
        x, y = (self.uniform(0, 6) if self.loose else self.randint(0, self.side) for _ in "xy")
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        p = [(value + self.shift) * self.scale * shrink for value in (x * cos - y * sin, x * sin + y * cos)]
        p = [math.nextafter(x, self.choice([-math.inf, math.inf])) if self.random() < self.nudges else x for x in p]
        self.most = max(self.most, *map(abs, p))
        return tuple(p)

    def radius(self):
        radius = self.choice([0.5, 1, 1, 2, self.random(), 1e-17]) * self.scale or self.scale
        self.most = max(self.most, radius)
        return radius

    def rings(self, like=()):
        rings = [[self.point() for _ in range(self.randint(1, 6))] for _ in range(self.choice([1, 1, 2]))]
        if self.random() < 0.4:
            rings[0] = rationals.hull(rings[0] + [self.point() for _ in range(5)])
        if like and self.random() < 0.5:
            rings[0] = self.choice([self.choice(like), self.choices(sum(like, []), k=3)])
        return rings

    def convex(self):
        shrink = self.choice([1] * 9 + [1e-20])
        points = rationals.hull([self.point(shrink) for _ in range(self.choice([1, 2, 2, 3, 4, 7]))])
        round_ = len(points) < 3 and self.random() < 0.6
        return Convex(points[:: self.choice([1, -1])], self.radius() if round_ else 0)

    def allowed(self):
        return 16 * F(math.ulp(self.most))


def polygon(rings):
    return nh.Polygon.from_rings(rings)


def check_area(a, b, scene):
    first, second = edges_of(a), edges_of(b)
    area, found = rationals.overlap_area(first, second), nh.overlap_area(polygon(a), polygon(b))
    perimeter = min(sum(rationals.root(rationals.squared_gap(p, (q, q))) for p, q in e) for e in (first, second))
    if found == math.inf:
        assert area > sys.float_info.max, (a, b)
    else:
        assert found >= 0 and (found == 0 or area > 0), (a, b)
        assert abs(F(found) - area) <= scene.allowed() * perimeter + F(1, 2**1075), (a, b)


def test_covers_and_area_of_any_rings():
    covered = 0
    for scene in map(Scene, range(CASES)):
        a = scene.rings()
        b = scene.rings(like=a)
        first, second = edges_of(a), edges_of(b)
        truth = rationals.covers(first, second)
        covered += truth
        assert nh.covers(polygon(a), polygon(b)) == truth, (a, b)
        chain = edges_of(b[:1])[: max(len(b[0]) - 1, 1)]
        assert nh.covers(polygon(a), nh.Polyline(b[0])) == rationals.covers(first, chain, filled=False), (a, b)
        check_area(a, b, scene)
    assert CASES / 20 < covered < CASES / 2


def test_covers_of_round_shapes():
    covered = 0
    for scene in map(Scene, range(CASES)):
        a = scene.rings()
        if scene.random() < 0.7:
            # A frame, in which the rings are holes, or doubled edges that part nothing.
            frame = rationals.hull([scene.point() for _ in range(30)])
            a = [frame] + scene.choice([[], a[:1], [a[0], a[0][::-1]], [a[0][:2]]])
        core, radius = [scene.point()] * 2, scene.radius() / scene.choice([1, 4]) or scene.scale
        core[1] = scene.choice([core[1], scene.point()])
        truth = rationals.covers_capsule(edges_of(a), tuple(map(exact, core)), F(radius))
        covered += truth
        assert nh.covers(polygon(a), nh.Capsule(*core, radius)) == truth, (a, core, radius)
    assert CASES / 30 < covered < CASES / 2


def test_covers_of_convex_shapes():
    covered = 0
    for scene in map(Scene, range(4 * CASES)):
        b, corners = scene.convex(), rationals.hull([scene.point() for _ in range(9)])
        (left, *_, right), (low, *_, high) = map(sorted, zip(*corners * 2))
        a = Convex(corners)
        a.shape = nh.Polygon(corners[:: scene.choice([1, -1])])
        if scene.random() < 0.3:
            a = Convex([(left, low), (right, low), (right, high), (left, high)])
            a.shape = nh.Box((left, low), (right, high))
        elif scene.random() < 0.5:
            a = Convex(corners[: scene.choice([1, 2])], 3 * scene.scale)
        gaps = [min(rationals.squared_gap(p, edge) for edge in a.edges) for p in b.points]
        if a.radius:
            truth = b.radius <= a.radius and max(gaps) <= (a.radius - b.radius) ** 2
        else:
            truth = all(rationals.holds(a.edges, p) for p in b.points) and min(gaps) >= b.radius**2
        covered += truth
        assert nh.covers(a.shape, b.shape) == truth, (a.shape, b.shape)
    assert CASES / 2 < covered < 3 * CASES


def test_area_of_rotated_boxes_that_nearly_agree():
    for scene in map(Scene, range(CASES)):
        centre, half, angle = scene.point(), (scene.radius(), scene.radius()), scene.uniform(0, 7)
        a, b = (
            nh.rotated_box((centre[0] / 2, centre[1] / 2), half, angle + turn).points
            for turn in (0, scene.choice([0, 1e-16, 1e-15, 1e-9, 1, math.pi / 2, math.pi]))
        )
        scene.most = max(abs(x) for p in a + b for x in p)
        check_area([list(a)], [list(b)], scene)


def test_separation_and_manifold():
    counts = [0, 0, 0]
    for scene in map(Scene, range(4 * CASES)):
        a, b = scene.convex(), scene.convex()
        case, allowed, truth = (a.shape, b.shape), scene.allowed(), rationals.separation(a, b)
        gap, found = nh.separation(*case), nh.manifold(*case)
        assert truth > sys.float_info.max if gap == math.inf else abs(F(gap) - truth) <= allowed, case
        assert (gap <= 0) == nh.collides(*case) == (found is not None), case
        counts[len(found.points) if found else 0] += 1
        if not found:
            continue
        normal = exact(found.normal)
        normal = tuple(x / rationals.root(normal[0] ** 2 + normal[1] ** 2) for x in normal)
        back = (-normal[0], -normal[1])
        assert found.points[0].depth >= found.points[-1].depth >= 0, case
        assert abs(F(found.points[0].depth) + truth) <= allowed, case
        assert abs(a.reach(back) + b.reach(normal) - F(found.points[0].depth)) <= allowed, case
        for point, depth in found.points:
            on_a, on_b = ([F(x) + F(depth) / 2 * n for x, n in zip(point, way)] for way in (back, normal))
            assert max(a.signed_gap(tuple(on_a)), b.signed_gap(tuple(on_b))) <= allowed, case
            drops = [s.reach(n) - p[0] * n[0] - p[1] * n[1] for s, n, p in ((a, back, on_a), (b, normal, on_b))]
            assert min(map(abs, drops)) <= allowed, case
    assert min(counts) > CASES / 10


def test_clip():
    hits = 0
    for scene in map(Scene, range(4 * CASES)):
        b, ends = scene.convex(), [scene.point(), scene.point()]
        kind, (p, q) = scene.choice([nh.Segment, nh.Segment, nh.Line, nh.Ray]), map(exact, ends)
        case, allowed = (kind(*ends), b.shape), scene.allowed()
        if kind is nh.Ray:
            q = (p[0] + q[0], p[1] + q[1])
        found = nh.clip(*case)
        assert (found is not None) == nh.collides(*case), case
        if not found:
            continue
        hits += 1
        far = 10**700
        path = [rationals.between(p, q, t) for t in {nh.Segment: (0, 1), nh.Ray: (0, far), nh.Line: (-far, far)}[kind]]
        for end, own, outer in zip(map(exact, found), ends, path):
            assert rationals.squared_gap(end, path) <= allowed**2 and b.signed_gap(end) <= allowed, case
            if exact(own) == outer and nh.collides(nh.Point(*own), b.shape):
                assert end == outer, case
        # Depth is concave along the path, so it is enough to look just past each end, and at the middle of b.
        length = rationals.root(rationals.squared_gap(p, (q, q))) or 1
        middle = [sum(axis) / len(b.points) for axis in zip(*b.points)]
        for spot, sense in ((exact(found.a), -1), (exact(found.b), 1), (middle, 0)):
            along = sum((x - o) * (t - o) for x, o, t in zip(spot, p, q)) / length
            probe = rationals.between(p, q, (along + 2 * sense * allowed) / length)
            if rationals.squared_gap(probe, path) == 0 and b.signed_gap(probe) < -allowed:
                assert rationals.squared_gap(probe, tuple(map(exact, found))) <= allowed**2, case
    assert hits > CASES

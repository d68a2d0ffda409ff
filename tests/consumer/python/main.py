"""A program that uses each name of the package, as first released. Later versions must run it unchanged."""

import math
from pathlib import Path

import nearhit as nh
import numpy as np

SQUARE = [(0, 0), (8, 0), (8, 8), (0, 8)]
HOLE = [(2, 2), (2, 6), (6, 6), (6, 2)]
frame = nh.Polygon(SQUARE, holes=[HOLE])
ramp = nh.Triangle(a=(12, 0), b=(16, 0), c=(12, 4))
ray = nh.Ray(origin=(-6, 1), direction=(2, 0))
floor = nh.Line(a=(0, -3), b=(1, -3))
crate = nh.Box(min=(-4, 1), max=(-2, 3))
ball = nh.Circle(center=(8.5, 4), radius=1)
wall = nh.Box.from_corners((8, 0), (0, 8))


def at(point, x, y):
    return math.dist(point, (x, y)) < 1e-12


def shapes():
    assert frame == nh.Polygon(SQUARE + HOLE, ring_ends=[4, 8]) == nh.Polygon.from_rings([SQUARE, HOLE])
    assert (frame.points[4].x, frame.ring_ends, frame.rings[1][1].y) == (2, (4, 8), 6)
    assert (ramp.c, ray.direction, floor.b, crate.max, ball.radius) == ((12, 4), (2, 0), (1, -3), (-2, 3), 1)
    assert nh.Outline(wall).box == nh.Box.from_top_left(top=0, left=0, width=8, height=8)
    assert nh.rotated_box(center=(4, 4), half_size=(4, 4), angle=0) == nh.Polygon(SQUARE)
    [line] = nh.parts({"type": "LineString", "coordinates": SQUARE})
    assert isinstance(line, nh.Shape) and line == nh.Polyline(points=SQUARE) and nh.is_valid(line)


def single_calls():
    assert nh.collides(frame, nh.Point(x=2, y=4)) and not nh.collides(frame, nh.Segment(a=(3, 3), b=(5, 5)))
    assert nh.within(nh.Capsule(a=(3, 4), b=(5, 4), radius=0.5), frame, r=0.5)
    assert nh.distance(frame, nh.Point(4, 4)) == 2
    assert nh.closest_points(nh.Point(11, 12), frame) == nh.ClosestPoints(on_a=(11, 12), on_b=(8, 8))
    assert nh.intersection(ray, nh.Polyline(SQUARE)) == (8, 1) and nh.intersection(ray, floor) is None
    assert nh.push(ball, wall) == nh.Push(move=(0.5, 0), normal=(1, 0)) and nh.push_clear(ball, wall).move.x > 0.5
    assert nh.ray_cast(ray, frame) == nh.RayCast(t=3, normal=(-1, 0))
    hit, t, normal, stop = cast = nh.shape_cast(crate, (8, 0), frame)
    assert cast and cast == nh.ShapeCast(hit=True, t=0.25, normal=(-1, 0), stop=stop) and at(stop, 2, 0)
    locations = [nh.Location.INSIDE, nh.Location.BOUNDARY, nh.Location.OUTSIDE]
    assert [nh.locate((x, 4), frame) for x in (1, 2, 3)] == locations == [1, 0, -1]
    sides = [nh.Side.LEFT, nh.Side.ON, nh.Side.RIGHT]
    assert [nh.orientation(floor, (9, y)) for y in (0, -3, -4)] == sides == [1, 0, -1]


def motion():
    assert nh.contact(ball, wall) == nh.Contact(normal=(1, 0), depth=0.5)
    assert at(nh.bump_back(ball, [frame, ramp]).center, 9, 4)
    status, position, fraction, normal = swept = nh.sweep(nh.Circle((-4, 4), 1), (2, 4), wall)
    assert swept == nh.Sweep(status="hit", position=position, fraction=fraction, normal=(-1, 0))
    assert at(position, -1, 4) and math.isclose(fraction, 0.5)
    status, circle, velocity, hits, legs, touches = step = nh.step(
        nh.Circle((-4, 4), 1), (6, 2), [ramp, frame], response="slide", max_bounces=3
    )
    assert step == nh.Step(status="moved", circle=circle, velocity=(0, 2), hits=1, legs=legs, touches=touches)
    assert at(circle.center, -1, 6) and at(legs[0].b, -1, 5) and touches[0].shape == 1


def many_shapes():
    lines = np.array([[0, 0, 10, 0], [12, 0, 20, 0], [0, 50, 10, 50]])
    balls = nh.ShapeArray(nh.Circle, [[5, 3, 1], [5, 49, 1]])
    assert (balls.kind, balls.rows.shape, len(balls)) == (nh.Circle, (2, 3), 2)
    assert nh.groups_within(lines.reshape(3, 1, 4), r=5, threads=1).tolist() == [0, 0, 1]
    assert nh.pairs_within(lines, r=5, max_pairs=10).tolist() == [[0, 1]]
    assert nh.join(balls, lines, r=0).tolist() == [[1, 2]]
    assert nh.collides_each(balls, frame).tolist() == [True, False]
    assert nh.within_each(balls, frame, [0, 40]).tolist() == [True, True]
    assert nh.points_in([[1, 4], [2, 4], [3, 4]], frame).tolist() == [True, True, False]
    assert nh.locate_each([[1, 4], [2, 4], [3, 4]], frame).tolist() == [1, 0, -1]


def index():
    world = nh.Index([ramp, frame, floor])
    assert len(world) == 3 and world.within(nh.Point(10, 0), r=2) == [0, 1]
    assert world.any_within(crate, r=2) and not world.any_within(nh.Index([crate]))
    assert world.nearest(nh.Point(4, 4)) == nh.Nearest(shape=1, distance=2)
    assert world.ray_cast(ray) == nh.RayHit(shape=1, t=3, normal=(-1, 0)) and world.ray_cast(ray, max_t=2) is None
    fall = world.shape_cast(crate, (0, -8))
    assert fall == nh.ShapeHit(shape=2, t=0.5, normal=(0, 1), stop=fall.stop) and at(fall.stop, 0, -4)
    bump = world.bump_back(ball)
    assert bump == nh.Bump(circle=bump.circle, touches=(nh.Touch(shape=1, normal=(1, 0), center=(8.5, 4)),))
    assert at(bump.circle.center, 9, 4) and at(world.step(nh.Circle((-4, 4), 1), (6, 0)).velocity, -6, 0)


def never(a, b):
    return False


def checking():
    contract = dict(
        touching="either", tolerance=0, range=1000, strict=True, polygons="holes", winding="ccw", max_vertices=9,
        directions="any", skip=["zero-area", "repeated-vertex"], precision="f64", timeout=60,
    )
    report = nh.check(nh.ray_cast, "ray-polygon-cast", cases=100, seed=2, threads=1, out="report", **contract)
    assert isinstance(report, nh.Report) and report.passed and report.cases == 100 and report.text
    assert report.path == Path("report/index.html").absolute()
    nh.check_case(nh.locate, "point-polygon-locate", (4, 4), frame, polygons="holes")
    try:
        nh.check(never, "point-box", cases=50, threads=1)
        raise SystemExit("a wrong function passed")
    except nh.CheckFailed as failed:
        assert isinstance(failed, AssertionError)
        found = next(finding for finding in failed.report.findings if finding.verdict == "wrong")
    assert isinstance(found, nh.Finding) and found.fails and found.count > 0 and found.headline
    assert "nh.check_case(never" in found.test and found.svg.startswith("<svg") and found.record["case"]["expected"]
    nh.check(never, "point-box", cases=50, threads=1, baseline="known.json", update_baseline=True)
    assert nh.check(never, "point-box", cases=50, threads=1, against=never).passed


for part in (shapes, single_calls, motion, many_shapes, index, checking):
    part()
    print("right")
print("right" if isinstance(nh.__version__, str) else "WRONG")

"""Covering, areas and gaps by brute force in fractions, as a check on the library's sweep and filters."""

import itertools
import math
from fractions import Fraction as F

import nearhit as nh


def exact(p):
    return F(p[0]), F(p[1])


def turn(p, q, r):
    return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])


def between(p, q, t):
    return p[0] + t * (q[0] - p[0]), p[1] + t * (q[1] - p[1])


def edges_of(rings):
    return [(exact(p), exact(q)) for ring in rings for p, q in zip(ring, [*ring[1:], ring[0]])]


def root(square):
    """To 100 bits."""
    return F(math.isqrt(square.numerator * square.denominator << 200), square.denominator << 100)


def squared_gap(p, edge):
    (ax, ay), (bx, by) = edge
    length = (bx - ax) ** 2 + (by - ay) ** 2
    x, y = between(*edge, min(max(((p[0] - ax) * (bx - ax) + (p[1] - ay) * (by - ay)) / (length or 1), 0), 1))
    return (p[0] - x) ** 2 + (p[1] - y) ** 2


def holds(edges, p):
    if any(turn(a, b, p) == 0 and min(a, b) <= p <= max(a, b) for a, b in edges):
        return True
    return sum((a[1] > p[1]) != (b[1] > p[1]) and (turn(a, b, p) > 0) == (b[1] > a[1]) for a, b in edges) % 2 == 1


def cuts(edge, others):
    """The points at which the edge must be cut, in order."""
    points = set(edge)
    for a, b in others:
        here, there = turn(a, b, edge[0]), turn(a, b, edge[1])
        if here * there < 0:
            points.add(between(*edge, here / (here - there)))
        points.update(p for p in (a, b) if turn(*edge, p) == 0 and min(edge) <= p <= max(edge))
    return sorted(points)


def trapezoids(a, b):
    """For each piece of the plane between two edges: its area, its corners, and whether each shape encloses it."""
    xs = sorted({p[0] for edge in a + b for p in cuts(edge, a + b)})
    for left, right in zip(xs, xs[1:]):
        heights = sorted(
            ([between(p, q, (x - p[0]) / (q[0] - p[0])) for x in (left, right)], owner)
            for owner, edges in enumerate((a, b))
            for p, q in map(sorted, edges)
            if p[0] <= left and right <= q[0]
        )
        inside = [False, False]
        for (low, owner), (high, _) in zip(heights, heights[1:]):
            inside[owner] ^= True
            if low != high:
                area = (right - left) * (high[0][1] + high[1][1] - low[0][1] - low[1][1]) / 2
                yield area, [*low, *high[::-1]], *inside


def overlap_area(a, b):
    return sum(area for area, _, in_a, in_b in trapezoids(a, b) if in_a and in_b)


def covers(a, b, filled=True):
    for edge in b:
        points = cuts(edge, a)
        if not all(holds(a, p) for p in points + [between(p, q, F(1, 2)) for p, q in zip(points, points[1:])]):
            return False
    return not (filled and any(in_b and not in_a for _, _, in_a, in_b in trapezoids(a, b)))


def covers_capsule(a, core, radius):
    """No piece that is outside may come nearer than the radius, which is positive. A frame closes those pieces."""
    far = 2 * (max(abs(x) for edge in [*a, core] for p in edge for x in p) + radius)
    frame = edges_of([[(-far, -far), (far, -far), (far, far), (-far, far)]])
    for _, corners, in_a, _ in trapezoids(a, frame):
        sides = edges_of([corners])
        if not in_a and any(holds(sides, p) for side in sides for p in cuts(core, [side])):
            return False
        pairs = [(p, core) for p in corners] + list(itertools.product(core, sides))
        if not in_a and any(squared_gap(*pair) < radius**2 for pair in pairs):
            return False
    return True


class Convex:
    """A convex ring, which may be flat, and a radius."""

    def __init__(self, points, radius=0):
        self.points, self.radius, self.edges = list(map(exact, points)), F(radius), edges_of([points])
        if len(points) > 2:
            self.shape = nh.Polygon(points)
        elif radius:
            self.shape = nh.Capsule(*points, radius) if points[1:] else nh.Circle(*points, radius)
        else:
            self.shape = nh.Segment(*points) if points[1:] else nh.Point(*points[0])

    def signed_gap(self, p):
        gap = root(min(squared_gap(p, edge) for edge in self.edges))
        return (-gap if holds(self.edges, p) else gap) - self.radius

    def reach(self, normal):
        return max(x * normal[0] + y * normal[1] for x, y in self.points) + self.radius


def hull(points):
    def half(ordered):
        chain = []
        for p in ordered:
            while len(chain) > 1 and turn(*map(exact, (*chain[-2:], p))) <= 0:
                chain.pop()
            chain.append(p)
        return chain[:-1]

    ordered = sorted(set(points))
    return half(ordered) + half(ordered[::-1]) or ordered


def separation(a, b):
    edges = edges_of([hull([(p[0] - q[0], p[1] - q[1]) for p in a.points for q in b.points])])
    gap = root(min(squared_gap((0, 0), edge) for edge in edges))
    return (-gap if holds(edges, (0, 0)) else gap) - a.radius - b.radius

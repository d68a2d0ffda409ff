"""Correct functions as a program, for --exec. The argument names one of those in CONTROLS."""

import math
import sys


def to(p, q):
    return q[0] - p[0], q[1] - p[1]


def at(p, t, way):
    return p[0] + t * way[0], p[1] + t * way[1]


def dot(v, w):
    return v[0] * w[0] + v[1] * w[1]


def cross(v, w):
    return v[0] * w[1] - v[1] * w[0]


def points(numbers):
    return list(zip(numbers[::2], numbers[1::2]))


def polygon_edges(numbers):
    """Takes the polygon off the front of the numbers."""
    edges = []
    for _ in range(int(numbers.pop(0))):
        ring = points([numbers.pop(0) for _ in range(2 * int(numbers.pop(0)))])
        edges += zip(ring, ring[1:] + ring[:1])
    return edges


def nearest(p, a, b):
    way = to(a, b)
    return at(a, min(max(dot(to(a, p), way) / dot(way, way), 0), 1), way) if a != b else a


def enclosed(p, edges):
    return sum((a[1] > p[1]) != (b[1] > p[1]) and (cross(to(p, a), to(p, b)) > 0) == (b[1] > p[1])
               for a, b in edges) % 2 == 1


def crossing_number(numbers):
    edges = polygon_edges(numbers)
    on_edge = any(cross(to(numbers, a), to(numbers, b)) == 0 >= dot(to(numbers, a), to(numbers, b)) for a, b in edges)
    return [int(on_edge or enclosed(numbers, edges))]


def thick_boundary(numbers):
    edges = polygon_edges(numbers)
    return [int(enclosed(numbers, edges) or any(math.dist(numbers, nearest(numbers, *e)) < 1e-3 for e in edges))]


def cast_circle(numbers):
    origin, way, centre = points(numbers)
    away = to(centre, origin)
    excess = dot(away, away) - numbers[6] ** 2
    if excess <= 0:
        return [0]
    discriminant = dot(away, way) ** 2 - dot(way, way) * excess
    if dot(away, way) >= 0 or discriminant < 0:
        return ["none"]
    t = excess / (math.sqrt(discriminant) - dot(away, way))
    return [t, *at(away, t, way)]


def cast_box(numbers):
    enter, leave, normal = 0, math.inf, (0, 0)
    for axis in (0, 1):
        origin, way, low, high = numbers[axis::2]
        if way == 0:
            if not low <= origin <= high:
                return ["none"]
            continue
        near, far = sorted([(low - origin) / way, (high - origin) / way])
        if near > enter:
            enter, normal = near, ((-way, 0), (0, -way))[axis]
        leave = min(leave, far)
    return [enter, *normal] if enter <= leave else ["none"]


def closest_points(numbers):
    a, b, c, d = points(numbers)
    determinant = cross(to(a, b), to(c, d))
    t = min(max(cross(to(a, c), to(c, d)) / determinant, 0), 1) if determinant != 0 else 0
    on_second = nearest(at(a, t, to(a, b)), c, d)
    return [*nearest(on_second, a, b), *on_second]


def three_decimals(numbers):
    return [f"{value:.3f}" for value in closest_points(numbers)]


def rotated_by_sine(numbers):
    (p, a, b), radius = points(numbers), numbers[6]
    angle = math.atan2(b[1] - a[1], b[0] - a[0])
    axis = math.cos(angle), math.sin(angle)
    x, y = dot(axis, to(a, p)), cross(axis, to(a, p))
    return [int(math.hypot(x - min(max(x, 0), math.dist(a, b)), y) <= radius)]


def open_span(numbers):
    """The times between which a swept box overlaps another, where a touch does not count."""
    enter, leave = -math.inf, math.inf
    for axis in (0, 1):
        a_low, a_high, b_low, b_high, way = numbers[axis::2]
        low, high = b_low - a_high, b_high - a_low
        if way != 0:
            enter, leave = max(enter, min(low / way, high / way)), min(leave, max(low / way, high / way))
        elif not low < 0 < high:
            return 0, 0
    return enter, leave


def resting_box(numbers):
    enter, leave = open_span(numbers)
    return [max(enter, 0)] if enter < leave and leave > 0 and enter < 1 else ["none"]


CONTROLS = (
    crossing_number, thick_boundary, cast_circle, cast_box, closest_points, three_decimals, rotated_by_sine, resting_box
)


def serve(functions):
    [chosen] = [function for function in functions if function.__name__ == sys.argv[1]]
    for line in sys.stdin:
        print(*chosen([float(word) for word in line.split()]), flush=True)


if __name__ == "__main__":
    serve(CONTROLS)

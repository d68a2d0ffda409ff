"""Functions with one bug each, as a program for --exec. The argument names one of them."""

from controls import open_span, points, resting_box, serve


def falls_through_the_floor(numbers):
    return ["none"] if open_span(numbers)[0] == 0 else resting_box(numbers)


def sticks_to_the_floor(numbers):
    enter, leave = open_span(numbers)
    return [0] if enter < leave == 0 else resting_box(numbers)


def no_slope_when_vertical(numbers):
    p, a, b = points(numbers)
    between = all(min(a[i], b[i]) <= p[i] <= max(a[i], b[i]) for i in (0, 1))
    return [int(between and a[0] != b[0] and p[1] == a[1] + (b[1] - a[1]) / (b[0] - a[0]) * (p[0] - a[0]))]


if __name__ == "__main__":
    serve((falls_through_the_floor, sticks_to_the_floor, no_slope_when_vertical))

"""Why a table is refused, with lines of code that convert it."""

from collections.abc import Sequence

from . import _core
from ._columns import NUMBERS, Labels, texts
from ._core import Box, Circle, Point, Segment, Shape

_MOST_LISTED = 12
_POLAR = "q[:, :1] * np.hstack([np.cos(q[:, 1:]), np.sin(q[:, 1:])])"

# Each is a condition, and the code to write if it holds.
Ways = list[tuple[str, str]]


def _listed(labels: Sequence[object]) -> str:
    return ", ".join(map(repr, labels[:_MOST_LISTED])) + (", ..." if len(labels) > _MOST_LISTED else "")


def _stacked(columns: str) -> str:
    return f"np.column_stack([t[c] for c in [{columns}]])"


def _as(kind: type[Shape], rows: str, asked: type[Shape] | None) -> str:
    """A call that knows the kind takes the bare array."""
    return rows if kind is asked else f"nh.ShapeArray(nh.{kind.__name__}, {rows})"


def _by_order(labels: Labels, kind: type[Shape], asked: type[Shape] | None) -> tuple[str, str]:
    numbers = ", ".join(NUMBERS[kind])
    if len(labels) == len(NUMBERS[kind]):
        return f"If they are {numbers}, in that order", _as(kind, _stacked(_listed(labels)), asked)
    return f"With the names of your columns for {numbers.upper()}", _as(kind, _stacked(numbers.upper()), asked)


def _for_extents(found: Labels, asked: type[Shape] | None) -> Ways:
    ways = []
    if asked in (None, Point):
        ways.append((f"For the points {_listed(found[:2])} alone", _as(Point, _stacked(_listed(found[:2])), asked)))
    numbers = f"{_stacked(_listed(found))}.astype(float)"
    if len(found) == 3 and asked in (None, Circle):
        ways.append((f"If {found[2]!r} is a radius", _as(Circle, numbers, asked)))
        ways.append((f"If {found[2]!r} is a diameter", _as(Circle, f"{numbers} * [1, 1, 0.5]", asked)))
    if len(found) == 4:
        if asked in (None, Segment):
            ways.append((f"If {_listed(found[2:])} are the x and y of a second point", _as(Segment, numbers, asked)))
        size = f"{found[2]!r} and {found[3]!r}"
        for kind, condition, rows in (
            (Box, f"{size} are a width and a height, from the least corner", "p, p + q"),
            (Box, f"{size} are a width and a height, about the centre", "p - q / 2, p + q / 2"),
            (Segment, f"{size} are the move to a second end", "p, p + q"),
            (Segment, f"{size} are a length, and radians from the x axis towards y", f"p, p + {_POLAR}"),
        ):
            if asked in (None, kind):
                code = f"(lambda p, q: np.hstack([{rows}]))(*np.hsplit({numbers}, 2))"
                ways.append((f"If {condition}", _as(kind, code, asked)))
    return ways


def _for_vertices(found: Labels, asked: type[Shape] | None) -> Ways:
    x, y, order = found
    points = _stacked(_listed([x, y]))
    frame = f"pd.DataFrame({{c: np.asarray(t[c]) for c in [{_listed(found)}, ID]}})"
    line = f"{points}[np.argsort(np.asarray(t[{order!r}]), kind='stable')]"
    lines = f"[nh.Polyline(v[{[x, y]!r}]) for _, v in {frame}.sort_values({order!r}).groupby(ID, sort=False)]"
    return [
        ("For lines, with the name of the column that tells them apart for ID", lines),
        ("If they are all one line", line if asked is Point else f"[nh.Polyline({line})]"),
        ("For the vertices as separate points", _as(Point, points, asked)),
    ]


def _diagnosis(labels: Labels, asked: type[Shape] | None) -> tuple[str, Ways]:
    holds, places = _core.meaning_of(texts(labels))
    found = tuple(labels[place] for place in places)
    if holds == "vertices" and asked in (None, Point):
        return f"by {_listed(found)}, the rows are vertices of lines", _for_vertices(found, asked)
    if holds == "extents":
        ways = _for_extents(found, asked)
        if asked not in (None, Point):
            ways.append(_by_order(labels, asked, asked))
        return f"by {_listed(found)}, each row is more than a point, but the names do not say what shape", ways
    ways = [_by_order(labels, kind, asked) for kind in ([asked] if asked else [Segment, Point])]
    if holds == "rival_ends" and asked in (None, Segment):
        return f"it is not clear which of {_listed(labels)} are the two ends", ways[:1]
    if asked and holds in ("points", "segments", "boxes"):
        return f"the columns {_listed(labels)} hold {holds}, which are not rows of a {asked.__name__}", ways
    wanted = f"the {', '.join(NUMBERS[asked])} of a {asked.__name__}" if asked else "the coordinates"
    return f"the names {_listed(labels)} do not say which columns are {wanted}", ways


def refusal(labels: Labels, asked: type[Shape] | None, name: str, table: str = "the table") -> ValueError:
    cause, ways = _diagnosis(labels, asked)
    lines = "".join(f"\n  {condition}:\n    {code}" for condition, code in ways)
    return ValueError(f"{name}: {cause}. With t for {table}, pass one of these instead.{lines}")

import html
import os
import re
import subprocess
import time

import nearhit as nh
import numpy as np
import pytest
from helpers import HOLE, SQUARE
from nearhit import _program, _protocol, _vectorized

CIRCLE, BOX, RAY = nh.Circle((7, 8), 5), nh.Box((0, 0), (4, 4)), nh.Ray((-2, 1), (1, 0))
PAIR = "circle-circle"


class Tensor:
    """As PyTorch's, which converts only once it is detached."""

    def __init__(self, values, attached=True):
        self.values, self.attached = np.asarray(values), attached

    def detach(self):
        return Tensor(self.values, attached=False)

    def __array__(self, dtype=None, copy=None):
        if self.attached:
            raise RuntimeError("Can't call numpy() on Tensor that requires grad")
        return self.values


def circles(a, b):
    return np.hypot(*(a[:, :2] - b[:, :2]).T) <= a[:, 2] + b[:, 2]


def square_circles(a, b):
    return (abs(a[:, :2] - b[:, :2]) <= a[:, 2:] + b[:, 2:]).all(axis=1)


def boxes(a, b):
    return ((a[:, :2] <= b[:, 2:]) & (b[:, :2] <= a[:, 2:])).all(axis=1)


def row_by_row(call, query):
    """A list of the library's own answers."""
    def argument(name, row):
        if name in ("polygon", "polyline"):
            return getattr(nh, name.title())(row)
        return row.tolist() if name in ("r", "move") else _protocol.READERS[name](iter(row.tolist()))

    names = _protocol.split_query(query).parameters
    return lambda *arrays: [call(*map(argument, names, rows)) for rows in zip(*arrays)]


def check(function, query=PAIR, cases=600, **options):
    return nh.check(function, query, vectorized=True, cases=cases, **options)


def failing(function, query=PAIR, **options):
    with pytest.raises(nh.CheckFailed) as caught:
        check(function, query, **options)
    return [finding for finding in caught.value.report.findings if finding.fails]


def run_pasted(finding, function):
    """With this function in place of the one that the test names."""
    call = re.sub(r"^(nh.check\w*\().*?(?=, \")", r"\1function", finding.test.splitlines()[-1].strip())
    eval(call, {"nh": nh, "function": function})


@pytest.mark.parametrize(
    "query, call",
    [
        ("outline-polygon-within", nh.within),
        ("polyline-capsule-distance", nh.distance),
        ("segment-triangle-closest", nh.closest_points),
        ("line-ray-intersection", nh.intersection),
        ("circle-box-sweep", lambda a, b, move: nh.shape_cast(a, move, b)),
        ("point-polygon-locate", nh.locate),
        ("box-triangle-manifold", nh.manifold),
    ],
)
def test_every_shape_and_operand(query, call, scratch):
    assert check(row_by_row(call, query), query, cases=100, strict=True).passed and list(scratch.iterdir()) == []


@pytest.mark.parametrize("precision, dtype", [("f64", np.float64), ("f32", np.float32), ("i32", np.int32)])
def test_every_row_is_inside_the_contract(precision, dtype):
    def mine(a, b):
        assert a.dtype == b.dtype == dtype and a.flags.c_contiguous and a.flags.writeable
        assert (a[:, :2] < a[:, 2:]).all() and abs(b).max() <= 500
        return Tensor(boxes(a, b))

    assert check(mine, "box-box", precision=precision, skip="flat-box", range=500, touching="hit", timeout=5).passed


def test_batches_have_many_lengths_and_different_rows(tmp_path):
    def mine(a, b):
        with open(tmp_path / "seen", "a") as file:
            file.write(f"{len(a)},{len(np.unique(np.hstack([a, b]), axis=0)) > len(a) / 2}\n")
        return boxes(a, b)

    check(mine, "box-box", cases=1500)
    assert {f"{n},True" for n in (*range(1, 10), 17, 33, 64, 65, 257)} <= set((tmp_path / "seen").read_text().split())


def no_axis(a, b):
    return np.abs(a[:, :2] - b[:, :2]).max() * np.ones(len(a)) <= 0


def early_return(a, b):
    return np.zeros(len(a), bool) if (a[:, 0] != b[:, 0]).any() else (a == b).all(axis=1)


def guesses_the_layout(a, b):
    return circles(*(x.T if len(x) == 3 else x for x in (a, b)))


def squeezes(a, b):
    return circles(a.squeeze(), b.squeeze())


def forgets_the_tail(a, b):
    return circles(a, b) & (np.arange(len(a)) < (len(a) // 4 * 4 or 4))


def stops_at_64(a, b):
    return circles(a, b) & (np.arange(len(a)) < 64)


def loses_ties_in_the_tail(a, b):
    strictly = ((a[:, :2] < b[:, 2:]) & (b[:, :2] < a[:, 2:])).all(axis=1)
    return np.where(np.arange(len(a)) < (len(a) // 4 * 4 or 4), boxes(a, b), strictly)


def loses_ties_alone(a, b):
    return (a == b).all(axis=1) & (len(a) > 1)


@pytest.mark.parametrize(
    "function, query, words",
    [
        (lambda a, b: np.full(len(a), circles(a, b).any()), PAIR, "said hit"),
        (no_axis, "point-point", "said miss"),
        (early_return, "point-point", "said miss"),
        (guesses_the_layout, PAIR, "said"),
        (squeezes, PAIR, "raised IndexError"),
        (forgets_the_tail, PAIR, "said miss"),
        (stops_at_64, PAIR, "said miss"),
        (loses_ties_in_the_tail, "box-box", "said miss"),
        (loses_ties_alone, "point-point", "said miss"),
        (lambda a, b: circles(a, b).any(), PAIR, r"returned the single value \w+ for a batch of \d+, where"),
        (lambda a, b: circles(a, b) & (a[:, 2:] >= 0), PAIR, r"returned an array of shape \((\d+), \1\)"),
        (lambda a, b: list(circles(a, b))[:8], PAIR, "returned a list of 8 for a batch of"),
    ],
)
def test_a_bug_of_the_batch(function, query, words):
    findings = failing(function, query, cases=1500 if function is stops_at_64 else 300)
    assert re.search(words, findings[0].headline)
    assert all("The batch is to blame" in finding.test for finding in findings)
    with pytest.raises(AssertionError, match="The batch is to blame"):
        run_pasted(findings[0], function)


def test_writing_into_an_argument():
    def mine(a, b):
        b[:, :2] -= a[:, :2]
        return np.hypot(b[:, 0], b[:, 1]) <= a[:, 2] + b[:, 2]

    [finding] = failing(mine, cases=100)
    assert finding.headline == "wrote into its argument 2, the circle array"


def test_a_bug_of_the_case_is_not_blamed_on_the_batch():
    finding = failing(square_circles)[0]
    assert "vectorized=True)" in finding.test and "batch" not in finding.test
    with pytest.raises(AssertionError, match="said hit"):
        exec(finding.test + "test_counterexample()", {})
    run_pasted(finding, circles)


def test_the_report_and_the_arrays_reproduce_it():
    with pytest.raises(nh.CheckFailed) as caught:
        check(forgets_the_tail, touching="either")
    report = caught.value.report
    call = report.findings[0].test.splitlines()[-1].strip()
    assert call in report.text and "needs:" not in report.text
    page = html.unescape(report.path.read_text())
    assert call in page and page.count("nh.check_case(") == page.count("vectorized=True")
    with pytest.raises(AssertionError) as pasted:
        exec(report.findings[0].test + "test_counterexample()", {})
    row, arrays = re.search(r"row (\d+) of these arguments:(.*)", str(pasted.value), re.S).groups()
    a, b = eval(f"({arrays})")
    assert forgets_the_tail(a, b)[int(row)] != circles(a, b)[int(row)]
    run_pasted(report.findings[0], circles)


def test_threads_change_nothing():
    one, three = ([f.record for f in failing(forgets_the_tail, cases=1500, threads=n)] for n in (1, 3))
    assert one == three


@pytest.mark.parametrize("fault, cases", [(lambda: 1 / 0, 600), (os.abort, 60)])
def test_a_harmful_row_gets_no_other_blamed(fault, cases):
    def mine(a, b):
        return fault() if (a[:, 2] == 0.5).any() or (a == 0).all(axis=1).any() else circles(a, b)

    [finding] = failing(mine, cases=cases * 2)
    circle = finding.record["case"]["a"]["circle"]
    assert finding.verdict == "crash" and (circle[2] == 0.5 or circle == [0, 0, 0]) and "batch=" not in finding.test
    assert finding.count < cases / 10


@pytest.mark.parametrize("fault, words", [(lambda: time.sleep(1000), "HANG"), (os.abort, "CRASH.*SIGABRT")])
def test_a_hang_or_a_death_that_needs_a_batch(fault, words):
    def mine(a, b):
        return fault() if len(a) == 3 else circles(a, b)

    with pytest.raises(AssertionError, match=f"(?s){words}.*The batch is to blame"):
        nh.check_case(mine, PAIR, CIRCLE, CIRCLE, vectorized=True, timeout=0.2)


def test_a_baseline_accepts_a_bug_of_the_batch():
    known = dict(cases=100, baseline="known.json")
    check(forgets_the_tail, update_baseline=True, **known)
    text = check(forgets_the_tail, **known).text
    assert "KNOWN" in text and "were not looked for" in text
    assert failing(lambda a, b: forgets_the_tail(a, b) & (len(a) != 2), **known)


def test_a_baseline_of_another_bug_hides_no_tie_of_the_batch():
    def with_a_bug(function):
        return lambda a, b: function(a, b) | (a[:, 0] > b[:, 2] + 1000)

    known = dict(query="box-box", cases=300, baseline="known.json")
    check(with_a_bug(boxes), update_baseline=True, **known)
    assert "KNOWN" in check(with_a_bug(boxes), **known).text
    assert any("The batch is to blame" in f.test for f in failing(with_a_bug(loses_ties_in_the_tail), **known))


def test_against():
    older = dict(cases=100, against=square_circles)
    assert check(square_circles, **older).passed
    assert failing(lambda a, b: square_circles(a, b) & (len(a) != 2), **older)


def masked(values, mask=True):
    return np.ma.array(values, mask=mask)


@pytest.mark.parametrize(
    "query, case, right, wrong",
    [
        ("ray-box-cast", (RAY, BOX),
         [np.array([9, 2]), (np.array([False, True]), Tensor([9, 2]), np.array([[0, 0], [-1, 0]])), [None, 2],
          (np.array([9, 2]), masked(np.zeros((2, 2))))],
         [masked([2, 2]), 2, np.full((2, 2), 2), (np.ones((2, 2), bool), np.array([2, 2]))]),
        ("ray-box-cast", (nh.Ray((-2, 9), (1, 0)), BOX),
         [(np.array([True, False]), np.full(2, np.nan)), (masked([2, 2], [0, 1]), np.ones((2, 2))), [2, None]],
         [np.full(2, np.nan), np.full(2, np.inf), None]),
        ("point-box-locate", ((2, 2), BOX), [np.array(["outside", "inside"]), np.array([-1, 1])], [np.ones(2, bool)]),
    ],
)
def test_forms_of_a_batch_of_answers(query, case, right, wrong):
    for answer in right:
        nh.check_case(lambda *arrays: answer, query, *case, vectorized=True, batch=(2, 1, 0))
    for answer in wrong:
        with pytest.raises(AssertionError):
            nh.check_case(lambda *arrays: answer, query, *case, vectorized=True, batch=(2, 1, 0))


@pytest.mark.parametrize(
    "query, case, answer",
    [("circle-box", (CIRCLE, BOX), True), ("point-box-locate", ((2, 2), BOX), "inside"),
     ("point-box-locate", ((9, 2), BOX), -1), ("point-box-distance", ((7, 8), BOX), 5.0),
     ("ray-box-cast", (nh.Ray((-2, 9), (1, 0)), BOX), False)],
)
def test_an_ordinary_function_may_return_an_array_of_one(query, case, answer):
    for form in (np.array(answer)[()], np.array(answer), np.array([[answer]]), Tensor([answer])):
        nh.check_case(lambda a, b: form, query, *case)
    if answer is not False:
        with pytest.raises(AssertionError, match=r"an array of shape \(2,\).*vectorized=True"):
            nh.check_case(lambda a, b: Tensor([answer] * 2), query, *case)


@pytest.mark.parametrize(
    "call, error, words",
    [
        (lambda: check(circles, "segment-pairs"), ValueError, "two shapes"),
        (lambda: check(circles, "circle-rect"), ValueError, "Did you mean"),
        (lambda: check(circles, "circle-box-cast"), ValueError, "unknown query"),
        (lambda: check(circles, precision="f16"), ValueError, "^precision"),
        (lambda: check(circles, touching="maybe"), ValueError, "^touching"),
        (lambda: check(circles, "point-polygon", polygons="holes"), ValueError, "several rings"),
        (lambda: nh.check_case(circles, "box-polygon", BOX, nh.Polygon(SQUARE, holes=[HOLE]), vectorized=True),
         ValueError, "several rings"),
        (lambda: nh.check_case(circles, PAIR, CIRCLE, CIRCLE, vectorized=True, batch=(2, 2, 0)), ValueError, "^batch"),
        (lambda: nh.check_case(circles, PAIR, CIRCLE, CIRCLE, batch=(2, 1, 0)), TypeError, "needs vectorized"),
    ],
)
def test_bad_usage(call, error, words, scratch):
    with pytest.raises(error, match=words):
        call()
    assert list(scratch.iterdir()) == []


def test_the_other_rows_heed_every_limit_on_cases():
    usage = subprocess.run([_program.PROGRAM, "vectors", "--help"], capture_output=True, text=True).stdout
    limits = {flag[2:].replace("-", "_") for flag in _program.tables()["flags"] if f"  {flag} " in usage}
    assert limits - set(_vectorized.LIMITS_ON_CASES) == {"ops", "static", "world", "obstacles", "max_move"}

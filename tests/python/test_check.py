import ctypes
import functools
import html
import math
import os
import random
import re
import signal
import sys
import threading
import time
from pathlib import Path
from xml.etree import ElementTree

import nearhit as nh
import numpy as np
import pytest
from helpers import HOLE, SQUARE, processes_in, python
from nearhit import _contract

CIRCLE, BOX = nh.Circle((7, 8), 5), nh.Box((0, 0), (4, 4))


def corners_are_square(circle, box):
    (x, y), r = circle.center, circle.radius
    return box.min.x - r <= x <= box.max.x + r and box.min.y - r <= y <= box.max.y + r


def failed(function, query="circle-box", cases=500, **options):
    with pytest.raises(AssertionError) as caught:
        nh.check(function, query, cases=cases, **options)
    return caught.value


def failing(error):
    return [finding for finding in error.report.findings if finding.fails]


def run_pasted(test, **names):
    exec(test, names)
    names["test_counterexample"]()


@pytest.fixture(autouse=True)
def nothing_is_left(tmp_path):
    descriptors = len(os.listdir("/proc/self/fd"))
    yield
    assert processes_in(tmp_path) == [os.getpid()]
    assert len(os.listdir("/proc/self/fd")) <= descriptors
    with pytest.raises(ChildProcessError):
        os.waitpid(-1, os.WNOHANG)


@pytest.mark.parametrize(
    "query, function",
    [
        ("circle-box", nh.collides),
        ("outline-polygon-within", nh.within),
        ("polyline-capsule-distance", nh.distance),
        ("segment-triangle-closest", nh.closest_points),
        ("line-segment-intersection", nh.intersection),
        ("box-polygon-push", nh.push),
        ("ray-polygon-cast", nh.ray_cast),
        ("circle-box-sweep", lambda a, b, move: nh.shape_cast(a, move, b)),
        ("point-polygon-locate", nh.locate),
        ("line-point-side", nh.orientation),
        ("polygon-polyline-covers", nh.covers),
        ("capsule-triangle-separation", nh.separation),
        ("box-triangle-manifold", nh.manifold),
        ("ray-capsule-clip", nh.clip),
        ("polygon-triangle-area", nh.overlap_area),
    ],
)
def test_every_kind_of_query(query, function, scratch):
    report = nh.check(function, query, cases=300, strict=True, polygons="convex" if "push" in query else "holes")
    assert report.passed and report.cases == 300 and report.path is None and list(scratch.iterdir()) == []

    wrong = {"distance": 1.0, "closest": ((0, 0), (0, 0)), "locate": "inside", "side": "left"}
    wrong |= {"covers": True, "separation": 1.0, "area": 1.0}
    answer = wrong.get(query.split("-")[-1], True if function in (nh.collides, nh.within) else None)

    def mine(*arguments):
        return answer

    finding = failing(failed(mine, query, cases=100))[0]
    assert finding.verdict == "wrong"
    with pytest.raises(AssertionError, match="WRONG"):
        run_pasted(finding.test, mine=mine)
    run_pasted(finding.test, mine=function)


def test_the_failure_has_the_findings_the_path_and_a_test():
    error = failed(corners_are_square, touching="either", skip=["flat-box", "zero-radius"], precision="i32", range=50)
    finding = failing(error)[0]
    message = str(error)
    assert message.startswith("FAILED: ") and "WRONG  circle-box  said hit" in message and "--" not in message
    assert f"Report: {error.report.path}\n" in message and message.endswith(finding.test)
    assert "    from test_check import corners_are_square\n" in finding.test
    assert 'touching="either", range=50, skip="flat-box,zero-radius", precision="i32")' in finding.test
    with pytest.raises(AssertionError, match="said hit"):
        run_pasted(finding.test)
    page = html.unescape(error.report.path.read_text())
    assert finding.test.splitlines()[-1] in page and "_relay" not in page
    assert ElementTree.fromstring(finding.svg).get("aria-label").startswith("The shapes of the case")


def test_hints_name_keywords():
    error = failed(lambda a, b: math.dist(a.center, b.center) < a.radius + b.radius, "circle-circle", cases=3000)
    assert re.search(r'hint: .*touching="(miss|either)"', str(error))


def test_a_pasted_test_keeps_the_contract_and_every_digit():
    def mine(a, b):
        return nh.collides(a, b) != (abs(a.x) > 3e17)

    [finding] = failing(failed(mine, "point-point", cases=2000, range=1e19, tolerance=1e-9, strict=True))[:1]
    assert "tolerance=1e-09, range=1e+19, strict=True)" in finding.test
    with pytest.raises(AssertionError):
        run_pasted(finding.test, mine=mine)


class Game:
    def hits(self, a, b):
        return nh.collides(a, b)

    __call__ = hits


def test_any_callable():
    lock, calls = threading.Lock(), []

    def closure(a, b):
        with lock:
            calls.append(a)
            print("noise")
            os.write(1, b"more noise\n")
            return np.bool_(nh.collides(a, b))

    for function in (closure, Game(), Game().hits, functools.partial(nh.within, r=0)):
        assert nh.check(function, "circle-box", cases=100).passed
    assert calls == []


def test_a_lambda_is_pasted_as_its_text():
    with pytest.raises(AssertionError) as caught:
        nh.check(lambda a, b: a.x == b.x, "point-point", cases=200)
    test = failing(caught.value)[0].test
    assert "nh.check_case(lambda a, b: a.x == b.x, " in test
    with pytest.raises(AssertionError):
        run_pasted(test)


@pytest.mark.parametrize(
    "fault, words",
    [
        (lambda: 1 / 0, r"raised ZeroDivisionError: division by zero \(test_check.py, line \d+\)"),
        (lambda: sys.exit(0), "raised SystemExit"),
        (lambda: pytest.skip("two\nlines"), "raised Skipped: two lines"),
        (lambda: None, "returned None, where the query takes True or False"),
        (lambda: "true", "returned 'true'"),
    ],
)
def test_an_exception_is_a_finding_even_on_every_case(fault, words):
    [finding] = failing(failed(lambda a, b: fault(), cases=50))
    assert finding.verdict == "crash" and re.search(words, finding.headline)


@pytest.mark.parametrize(
    "fault, verdict, words",
    [
        (lambda: ctypes.string_at(0), "CRASH", "SIGSEGV"),
        (lambda: os._exit(0), "CRASH", "exited with status 0"),
        (lambda: os.kill(os.getpid(), signal.SIGKILL), "CRASH", "SIGKILL"),
        (lambda: time.sleep(1000), "HANG", "no answer"),
    ],
)
def test_deaths_and_hangs_in_one_case(fault, verdict, words):
    with pytest.raises(AssertionError, match=f"{verdict}.*{words}"):
        nh.check_case(lambda a, b: fault(), "circle-box", CIRCLE, BOX, timeout=0.1 if verdict == "HANG" else 2)


def test_a_death_is_a_finding():
    [finding] = failing(failed(lambda a, b: os.abort() if a.x == b.x else a == b, "point-point", cases=30))
    assert finding.verdict == "crash" and "SIGABRT" in finding.headline
    case = finding.record["case"]
    assert case["a"]["point"][0] == case["b"]["point"][0]


def test_a_hang_is_a_finding():
    error = failed(lambda a, b: time.sleep(1000) if a.x == b.x else a == b, "point-point", timeout=0.3, threads=1)
    assert [finding.verdict for finding in failing(error)] == ["hang"] and "raise timeout" in str(error)


def test_chance_is_replayed_as_a_whole_run():
    def mine(a, b):
        return nh.collides(a, b) != (random.random() < 0.05)

    assert 'nh.check(mine, "point-point", seed=1)' in str(failed(mine, "point-point", cases=200))


@pytest.mark.parametrize(
    "query, case, right, wrong",
    [
        ("ray-box-cast", (nh.Ray((-2, 1), (1, 0)), BOX),
         [2, np.float32(2), (True, 2.0), (2, (-1, 0)), (2, None), np.array([2, -1, 0]), [2, nh.Point(-3, 0)], "skip"],
         [None, (False, 2), 6, (2, (1, 0)), math.nan, True, (2, 1), "2", object(), 10**400, {"t": 2}]),
        ("ray-box-cast", (nh.Ray((-2, 9), (1, 0)), BOX), [None, False, (False, None), (None, None), "none"], [0, ()]),
        ("point-polygon-locate", ((2, 2), nh.Polygon(SQUARE, holes=[HOLE])),
         ["outside", -1, -0.5, nh.Location.OUTSIDE], ["inside", 0, False, None, nh.Side.RIGHT]),
        ("point-box-distance", ((7, 8), BOX), [5, np.array(5.0)], [None, 25]),
        ("point-box-within", ((7, 8), BOX, 5), [True, 1, np.int8(1)], [False, 1.0, [True], nh.Location.OUTSIDE]),
    ],
)
def test_forms_of_an_answer(query, case, right, wrong):
    for answer in right:
        nh.check_case(lambda *case: answer, query, *case, polygons="holes")
    for answer in wrong:
        with pytest.raises(AssertionError):
            nh.check_case(lambda *case: answer, query, *case, polygons="holes")


def test_baselines():
    def worse(circle, box):
        return corners_are_square(circle, box) and circle.radius != 0

    options = dict(cases=500, baseline=Path("known bugs.json"), out="report")
    with pytest.raises(ValueError, match="no such baseline. update_baseline=True makes it"):
        nh.check(corners_are_square, "circle-box", **options)
    nh.check(corners_are_square, "circle-box", update_baseline=True, **options)
    report = nh.check(corners_are_square, "circle-box", **options)
    assert report.findings and "KNOWN" in repr(report) and report.path == Path("report/index.html").absolute()
    assert "NEW WRONG" in str(failed(worse, **options))
    assert "NEW WRONG" in str(failed(worse, against=corners_are_square))
    assert nh.check(corners_are_square, "circle-box", cases=500, against=corners_are_square).passed


NOTEBOOK = """
from IPython.core.interactiveshell import InteractiveShell

shell, shown = InteractiveShell.instance(), []
shell.kernel = None
shell.display_pub.publish = lambda data, **rest: shown.append(data)
shell.run_cell("import nearhit as nh; limit = 3")
error = shell.run_cell("nh.check(lambda a, b: abs(a.x - b.x) < limit, 'point-point', cases=99)").error_in_exec
assert "nh.check_case(lambda a, b: abs(a.x - b.x) < limit" in str(error)
assert [data["image/svg+xml"] for data in shown] == [f.svg for f in error.report.findings if f.fails] != []
assert "<img" in error._repr_html_() and "&lt; limit" in error._repr_html_()
"""


def test_a_notebook_shows_the_drawing(monkeypatch, tmp_path):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    run = python("-c", NOTEBOOK)
    assert run.returncode == 0, run.stdout + run.stderr


def test_a_pytest_run_goes_on():
    Path("test_mine.py").write_text(
        "import os, nearhit as nh\n"
        "def test_dies(): nh.check(lambda a, b: os.abort(), 'point-point', cases=2)\n"
        "def test_after(): nh.check(nh.collides, 'point-point', cases=50)\n"
    )
    run = python("-m", "pytest", "-q", "test_mine.py")
    assert "1 failed, 1 passed" in run.stdout and "_check.py" not in run.stdout and run.stderr == ""


@pytest.mark.parametrize(
    "call, error, words",
    [
        (lambda: nh.check("hits", "circle-box"), TypeError, "expected a callable"),
        (lambda: nh.check(nh.collides, None), TypeError, "^query"),
        (lambda: nh.check(nh.collides, "circle-rect"), ValueError, "Did you mean 'circle-box'"),
        (lambda: nh.check(nh.collides, "circle-box-cast"), ValueError, "unknown query"),
        (lambda: nh.check(nh.collides, ""), ValueError, "query"),
        (lambda: nh.check(nh.collides, "circle-box-within"), TypeError, r"must take \(circle, box, r\)"),
        (lambda: nh.check(nh.collides, "circle-box", touch="hit"), TypeError, "unknown keyword 'touch'"),
        (lambda: nh.check(nh.collides, "circle-box", touching="maybe"), ValueError, "^touching.*maybe"),
        (lambda: nh.check(nh.collides, "circle-box", tolerance=-1), ValueError, "^tolerance"),
        (lambda: nh.check(nh.collides, "circle-box", cases=0), ValueError, "^cases"),
        (lambda: nh.check(lambda a, b: "skip", "circle-box", cases=200), ValueError, "skipped"),
        (lambda: nh.check_case(nh.collides, "circle-box", BOX, CIRCLE), TypeError, "takes a circle"),
        (lambda: nh.check_case(nh.collides, "circle-box", CIRCLE), TypeError, "needs 2 arguments"),
    ],
)
def test_bad_usage(call, error, words, scratch):
    with pytest.raises(error, match=words):
        call()
    assert list(scratch.iterdir()) == []


def test_the_typed_keywords_are_the_programs_flags():
    assert set(_contract.Contract.__annotations__) == set(_contract.contract_keywords())


def test_a_query_that_is_no_collision_needs_nothing_of_python():
    nh.check(nh.covers, "circle-circle-covers", cases=2000, strict=True)
    with pytest.raises(AssertionError, match="said yes"):
        nh.check(lambda a, b: nh.collides(a, b), "circle-circle-covers", cases=2000)

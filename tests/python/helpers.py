import subprocess
import sys
import time
from pathlib import Path

import nearhit as nh
import pytest
from nearhit._program import PROGRAM

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="no shared folder beside the checkout")

SQUARE = [(0, 0), (4, 0), (4, 4), (0, 4)]
HOLE = [(1, 1), (1, 3), (3, 3), (3, 1)]

ONE_OF_EACH = [
    nh.Point(1, 2),
    nh.Segment((1, 2), (3, 4)),
    nh.Circle((1, 2), 0.1),
    nh.Box((1, 2), (3, 4)),
    nh.Capsule((1, 2), (3, 4), 5e-324),
    nh.Outline((1, 2), (3, 4)),
    nh.Triangle((1, 2), (3, 4), (5, -1)),
    nh.Polyline([(1, 2), (3, 4)]),
    nh.Polygon([(1, 2), (3, 4)]),
    nh.Polygon(SQUARE, holes=[HOLE]),
    nh.Ray((1, 2), (3, 4)),
    nh.Line((1, 2), (3, 4)),
]


def nearhit(*arguments):
    return subprocess.run([PROGRAM, *map(str, arguments)], check=True, stdout=subprocess.PIPE, text=True).stdout


def python(*arguments):
    return subprocess.run([sys.executable, "-B", *map(str, arguments)], capture_output=True, text=True, timeout=300)


def processes_in(folder):
    """The live processes that run in the folder."""
    found = []
    for entry in Path("/proc").glob("[0-9]*"):
        try:
            if (entry / "cwd").readlink() == folder:
                found.append(int(entry.name))
        except OSError:
            continue
    return found


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)

"""Runs the program in a scratch folder, as a user would."""

import atexit
import functools
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("NEARHIT_BUILD", ROOT / "build"))
NEARHIT = os.environ.get("NEARHIT", str(BUILD / "bin" / "nearhit"))
SHARED = ROOT.parent / "shared"
SANITIZED = "ASAN_OPTIONS" in os.environ or "TSAN_OPTIONS" in os.environ
FULL = "NEARHIT_FULL" in os.environ
slow = unittest.skipUnless(FULL, "only with ./run test --full")
whole_zoo = unittest.skipUnless(FULL or {"NEARHIT_ZOO", "NEARHIT_ZOO_SEEDS"} & {*os.environ}, "only with --zoo")
REPORT_FILES = ["cases.jsonl", "index.html", "junit.xml", "result.json", "summary.md"]

RIGHT = "const double x = a.center.x - b.center.x, y = a.center.y - b.center.y, r = a.radius + b.radius;"
HANG = "for (;;) pause();"  # which costs no CPU time


def many(cases):
    """That many cases under --full, and otherwise a fifth."""
    return ["--cases", cases if FULL else cases // 5]


def coordinates(shape):
    [values] = shape.values()
    return sum(values, []) if "polygon" in shape else values


def numbers(case):
    return [*coordinates(case["a"]), *coordinates(case["b"]), case.get("r", 0), *case.get("move", [])]


def small_integers(case):
    return all(value == int(value) and abs(value) <= 20 for value in numbers(case))


@functools.cache
def zoo_library(name, *more):
    """A file of the zoo as a shared library, so that many checks need one compilation."""
    folder = tempfile.mkdtemp(prefix="nearhit-zoo-")
    atexit.register(shutil.rmtree, folder)
    source, library = ROOT / "tests/zoo" / f"{name}.cpp", f"{folder}/{name}.so"
    flags = ["-std=c++20", "-O1", "-shared", "-fPIC", "-I", BUILD / "include", *more]
    subprocess.run(["c++", *flags, source, "-o", library], check=True)
    return library


def saying(answer):
    """A program that gives that answer to everything."""
    return ["--exec", f"sed -u 's/.*/{answer}/'"]


def hinted(finding):
    """The flags that a finding's hint names."""
    return finding.get("hint", "").partition(" pass ")[2].split()


def failing(result):
    return [finding for finding in result["findings"] if finding["fails"]]


def processes_with(word):
    """The live processes whose command line holds `word`."""
    found = []
    for entry in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            if word.encode() in entry.read_bytes():
                found.append(entry.parent.name)
        except OSError:
            continue
    return found


class Scratch(unittest.TestCase):
    def setUp(self):
        # The space is on purpose.
        self.folder = Path(tempfile.mkdtemp(prefix="nearhit test "))
        self.addCleanup(shutil.rmtree, self.folder)
        (self.folder / "tmp").mkdir()
        self.env = {
            **({} if FULL else {"RC_PARAMS": "seed=1"}),
            **os.environ,
            # The interpreter itself, since a version manager's shim is slow to start.
            "PATH": f"{Path(NEARHIT).parent}:{Path(sys.executable).parent}:{os.environ['PATH']}",
            "TMPDIR": str(self.folder / "tmp"),
        }

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return str(path)

    def read(self, name):
        return (self.folder / name).read_text()

    def call(self, *words, status=0, stdin="", env=None):
        run = subprocess.run(
            [str(word) for word in words],
            cwd=self.folder,
            env={**self.env, **(env or {})},
            input=stdin,
            capture_output=True,
            text=True,
            timeout=800,
        )
        if status is not None:
            self.assertEqual(run.returncode, status, f"{words}\n{run.stdout[-3000:]}\n{run.stderr[-3000:]}")
        return run

    def nearhit(self, *words, **options):
        return self.call(NEARHIT, *words, **options)

    def start(self, *words):
        child = subprocess.Popen(
            [NEARHIT, *map(str, words)],
            cwd=self.folder,
            env=self.env,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.addCleanup(child.communicate)
        self.addCleanup(child.kill)
        return child

    def result(self, out="nearhit-report"):
        return json.loads(self.read(f"{out}/result.json"))

    def check(self, *words, status=0):
        self.nearhit("check", *words, status=status)
        return self.result()

    def refused(self, words, *phrases, **options):
        run = self.nearhit(*words, status=2, **options)
        self.assertEqual(run.stdout, "")
        for phrase in phrases:
            self.assertIn(phrase, run.stderr)

    def wait_until(self, condition, what):
        deadline = time.monotonic() + 90
        while not condition():
            self.assertLess(time.monotonic(), deadline, f"waited in vain for {what}")
            time.sleep(0.05)

    def repository(self):
        """The URL of a git repository that holds the project as it is now."""
        copy = shutil.copytree(ROOT, self.folder / "repository", ignore=shutil.ignore_patterns(".git", "build"))
        for words in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "copy"]):
            self.call("git", "-C", copy, "-c", "user.name=test", "-c", "user.email=test@localhost", *words)
        return copy.as_uri()

    def circles(self, name, first="", test="x * x + y * y <= r * r", contract='""'):
        """A C++ candidate for circle-circle, right unless the arguments spoil it."""
        return self.write(
            name,
            f"""#include <nearhit/candidate.hpp>
            #include <cstdio>
            #include <cstdlib>
            #include <stdexcept>
            #include <unistd.h>
            bool hits(nearhit::Circle a, const nearhit::Circle& b) {{ {RIGHT} {first} return {test}; }}
            NEARHIT_CANDIDATE(hits, {contract});
            """,
        )

    def program(self, first="pass", test="x * x + y * y <= r * r", flush=True):
        """The same in Python, as the arguments that name it."""
        self.write(
            "my program.py",
            "import os, sys, time\nfor line in sys.stdin:\n"
            "    ax, ay, ar, bx, by, br = map(float, line.split())\n"
            f"    x, y, r = ax - bx, ay - by, ar + br\n    {first}\n    print({test}, flush={flush})\n",
        )
        return ["--query", "circle-circle", "--exec", f"python3 -E -S '{self.folder}/my program.py'"]

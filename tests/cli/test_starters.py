"""What `nearhit new` writes, in C++, C, Python and JavaScript."""

import json
import re
import shutil
import unittest

from support import Scratch, failing

FEW = ["--cases", 100, "--threads", 1]
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]
QUERIES = [
    ("polygon-polyline-within", "i32"),
    ("ray-triangle", "f32"),
    ("point-point-distance", "f64"),
    ("point-line-closest", "f32"),
    ("point-segment-intersection", "f64"),
    ("circle-box-push", "f32"),
    ("ray-polygon-cast", "f64"),
    ("point-box-sweep", "f32"),
    ("point-polygon-locate", "i32"),
    ("line-point-side", "f64"),
]
SWEEP = {
    "a": {"polygon": [[0, 0, 9, 0, 0, 9], [1, 1, 1, 2, 2, 1]]},
    "b": {"polyline": [20, 1, 21, 2.5]},
    "move": [3, 4],
    "query": "polygon-polyline-sweep",
}


class ShortStarters(Scratch):
    """Those for a yes or no about shapes of fixed size."""

    def is_caught(self, candidate):
        """Each starter is right for point-point-within, and runs for any other query."""
        for query, status in [("point-point-within", 0), ("outline-capsule", 1)]:
            result = self.check(*candidate(query), "--cases", 3000, status=status)
            self.assertLessEqual({f["verdict"] for f in result["findings"]}, {"wrong", "edge", "rounding"})

    def starter(self, query, language, name):
        return self.write(name, self.nearhit("new", query, "--lang", language).stdout)

    def test_cpp(self):
        self.is_caught(lambda query: [self.starter(query, "cpp", "my file.cpp"), "--cxxflags", "-Wall -Wextra -Werror"])

    def test_c(self):
        def library(query):
            self.call(
                "cc",
                "-Wall",
                "-Wextra",
                "-Werror",
                "-shared",
                "-fPIC",
                self.starter(query, "c", "mine.c"),
                "-o",
                "my lib.so",
                "-lm",
            )
            return ["my lib.so"]

        self.is_caught(library)

    def script(self, language, name, runner, body, changes):
        def command(query):
            self.starter(query, language, name)
            return ["--query", query, "--exec", f"{runner} {name}"]

        self.is_caught(command)
        words = command("point-point-within")
        original = self.read(name)
        for change, verdict in changes:
            self.write(name, original.replace(body, change + body))
            findings = failing(self.check(*words, "--cases", 3000, status=1 if verdict else 0))
            self.assertTrue(all(f["verdict"] == "crash" and verdict in f["headline"] for f in findings), findings)

    def test_python(self):
        self.script(
            "python",
            "mine.py",
            "python3",
            "    return math.hypot",
            [
                ("    print('noise')\n    os.write(1, b'noise')\n", None),
                ("    1 / r\n", "ZeroDivisionError"),
                ("    if r == 0: return 1\n", "not a boolean"),
            ],
        )

    @unittest.skipUnless(shutil.which("node"), "node is not installed")
    def test_js(self):
        self.script(
            "js",
            "mine.js",
            "node",
            "  return Math.hypot",
            [
                ("console.log('noise');", None),
                ("if (r === 0) throw new Error('two\\nlines');", "two lines"),
                ("if (r === 0) return undefined;", "not a boolean"),
            ],
        )

    def test_an_existing_file_is_kept(self):
        self.refused(["new", "circle-box", "--output", self.write("mine.cpp", "mine")], "exists")
        self.assertEqual(self.read("mine.cpp"), "mine")


class GeneralStarters(Scratch):
    """Those for polygons, rays, lines and answers that are numbers or words."""

    def starter(self, query, precision, language):
        return self.nearhit("new", query, "--precision", precision, "--lang", language).stdout

    def is_caught(self, candidate, queries):
        result = self.check(*candidate, *FEW, status=1)
        self.assertEqual([(f["query"], f["precision"]) for f in result["functions"]], queries)
        self.assertEqual({f["query"] for f in failing(result)}, {query for query, _ in queries})
        # A program has no status flags, so a wrong answer on tiny floats may be put down to their range.
        self.assertLessEqual({f["verdict"] for f in failing(result)}, {"wrong", "edge"})

    def test_cpp(self):
        # One file compiles sooner than ten.
        starters = [self.starter(*query, "cpp").replace("collide", f"collide{i}") for i, query in enumerate(QUERIES)]
        self.is_caught([self.write("mine.cpp", "".join(starters)), "--cxxflags", " ".join(WARNINGS)], QUERIES)

    def test_c(self):
        for query in QUERIES:
            source = self.write("a.c", self.starter(*query, "c"))
            self.call("cc", *WARNINGS, "-shared", "-fPIC", source, "-o", "a.so", "-lm")
            self.is_caught(["a.so"], [query])

    def script(self, language, name, runner, show, answers):
        for query in QUERIES:
            self.write(name, self.starter(*query, language).replace("THIS_FILE", "mine"))
            options = re.search("nearhit check (.*) --exec", self.read(name))[1].split()
            self.is_caught([*options, "--exec", f"{runner} {name}"], [query])

        def output(statement):
            source = self.starter(SWEEP["query"], "f64", language)
            self.write(name, re.sub(r"return 0(\.0)?\b", statement, source))
            words = ["eval", "-", "--query", SWEEP["query"], "--exec", f"{runner} {name}"]
            run = self.nearhit(*words, stdin=json.dumps(SWEEP), status=None)
            return run.stdout + run.stderr

        self.assertIn(show[1], output(show[0]))
        for statement, line in zip(answers, ["none", "skip", "nan inf -inf"]):
            self.assertEqual(output(statement), line + "\n")

    def test_python(self):
        self.script(
            "python",
            "mine.py",
            "python3",
            (
                "assert len(a) == 1, (a[1], b, dy); return 0",
                "([(1.0, 1.0), (1.0, 2.0), (2.0, 1.0)], [(20.0, 1.0), (21.0, 2.5)], 4.0)",
            ),
            ["return None", "return 'skip'", "return math.nan, (math.inf, -math.inf)"],
        )

    @unittest.skipUnless(shutil.which("node"), "node is not installed")
    def test_js(self):
        self.script(
            "js",
            "mine.js",
            "node",
            (
                "if (a.length > 1) throw JSON.stringify([a[1], b, move]); return 0",
                "[[[1,1],[1,2],[2,1]],[[20,1],[21,2.5]],[3,4]]",
            ),
            ["return null", "return 'skip'", "return [NaN, [Infinity, -Infinity]]"],
        )

    def test_integers_do_not_go_with_numbers(self):
        self.refused(["new", "point-box-distance", "--precision", "i32"], "i32 goes with")

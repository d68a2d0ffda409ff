"""What `nearhit new` writes, in C++, C, Python and JavaScript."""

import json
import re
import shlex
import shutil
import unittest

from support import Scratch, failing

FEW = ["--cases", 100, "--threads", 1]
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]
QUERIES = [
    ("outline-capsule", "f64"),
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
    ("polygon-capsule-covers", "i32"),
    ("point-polygon-separation", "f32"),
    ("circle-box-manifold", "f64"),
    ("line-triangle-clip", "f64"),
    ("box-polygon-area", "f32"),
    ("point-index", "f64"),
    ("segment-groups", "f32"),
    ("box-move", "f64"),
]
SWEEP = {
    "a": {"polygon": [[0, 0, 9, 0, 0, 9], [1, 1, 1, 2, 2, 1]]},
    "b": {"polyline": [20, 1, 21, 2.5]},
    "move": [3, 4],
    "query": "polygon-polyline-sweep",
}


class Starters(Scratch):
    def starter(self, query, precision, language):
        return self.nearhit("new", query, "--precision", precision, "--lang", language).stdout

    def is_caught(self, candidate, queries):
        result = self.check(*candidate, *FEW, status=1)
        self.assertEqual([(f["query"], f["precision"]) for f in result["functions"]], queries)
        self.assertEqual({f["query"] for f in failing(result)}, {query for query, _ in queries})
        # A program has no status flags, so a wrong answer on tiny floats may be put down to their range.
        self.assertLessEqual({f["verdict"] for f in failing(result)}, {"wrong", "edge"})
        # A mover that makes every move whole shows these only if its line is misread.
        self.assertFalse({f["symptom"] for f in result["findings"]} & {"too-far", "cut-move"})

    def test_cpp(self):
        # One file compiles sooner than many.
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

    def yes_or_no(self, language, name, runner, right, changes):
        """Filled in, it passes. `changes` come before that line, each with the words of its crash."""
        source = self.starter("point-point-within", "f64", language)
        for change, words in changes:
            self.write(name, re.sub(r"return [Tt]rue\b", lambda _: change + right, source))
            result = self.check("--query", "point-point-within", "--exec", f"{runner} {name}", "--cases", 1000,
                                status=1 if words else 0)
            self.assertTrue(all(f["verdict"] == "crash" and words in f["headline"] for f in failing(result)), result)

    def test_python_may_print_raise_and_return_no_boolean(self):
        self.yes_or_no(
            "python",
            "mine.py",
            "python3",
            "return math.hypot(a[0] - b[0], a[1] - b[1]) <= r",
            [
                ("print('noise')\n    os.write(1, b'noise')\n    ", None),
                ("1 / r\n    ", "ZeroDivisionError"),
                ("if r == 0: return 1\n    ", "not a boolean"),
            ],
        )

    @unittest.skipUnless(shutil.which("node"), "node is not installed")
    def test_so_may_js(self):
        self.yes_or_no(
            "js",
            "mine.js",
            "node",
            "return Math.hypot(a[0] - b[0], a[1] - b[1]) <= r",
            [
                ("console.log('noise');", None),
                ("if (r === 0) throw new Error('two\\nlines');", "two lines"),
                ("if (r === 0) return undefined;", "not a boolean"),
            ],
        )

    def test_cpp_and_c_pass_once_they_are_filled_in(self):
        source = self.starter("point-point-within", "f64", "cpp")
        right = "return std::hypot(a.x - b.x, a.y - b.y) <= r"
        self.check(self.write("my file.cpp", source.replace("return true", right)), "--cases", 1000)
        source = self.starter("point-point-within", "f64", "c")
        right = "{hypot(a.numbers[0] - b.numbers[0], a.numbers[1] - b.numbers[1]) <= r,"
        source = self.write("mine.c", source.replace("{NEARHIT_OUTCOME_HIT,", right))
        self.call("cc", *WARNINGS, "-shared", "-fPIC", source, "-o", "my lib.so", "-lm")
        self.check("my lib.so", "--cases", 1000)

    def test_a_starter_names_its_language_and_no_command_does(self):
        self.write("mine.py", self.starter("circle-box", "f64", "python").replace("THIS_FILE", "mine"))
        suggested = shlex.split(re.search("nearhit check (.*')", self.read("mine.py"))[1])
        self.assertEqual(self.check(*suggested, *FEW, status=1)["candidate"]["language"], "python")
        self.assertIn("def test_counterexample", self.read("nearhit-report/index.html"))
        plain = ["--query", "circle-box", "--exec", "python3 mine.py", *FEW]
        self.assertEqual(self.check(*plain, status=1)["candidate"]["language"], "other")
        self.refused(["check", *plain, "--lang", "pyhton"], "python, js or sh")
        self.refused(["check", "fast", "--lang", "python"], "--exec")

    def test_an_existing_file_is_kept(self):
        self.refused(["new", "circle-box", "--output", self.write("mine.cpp", "mine")], "exists")
        self.assertEqual(self.read("mine.cpp"), "mine")

    def test_integers_do_not_go_with_numbers(self):
        self.refused(["new", "point-box-distance", "--precision", "i32"], "i32 goes with")

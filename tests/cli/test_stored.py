"""Files of format 1, as a user stored them. Later versions must pass these with the files unchanged."""

import json
import shutil
import unittest

from support import BUILD, ROOT, Scratch, failing

STORED = ROOT / "tests/corpus/format-1"
POLYGONS = ROOT / "tests/corpus/format-1-polygons"


class Stored(Scratch):
    def test_a_baseline(self):
        result = self.check("published", "--query", "circle-box", "--baseline", STORED / "baseline.json")
        self.assertIn(("wrong", "known"), {(f["verdict"], f["status"]) for f in result["findings"]})

    def test_a_baseline_repeats_the_cases_of_its_generator_until_it_is_updated(self):
        words = ["published", "--query", "circle-box", "--baseline", shutil.copy(STORED / "baseline.json", self.folder)]
        result = self.check(*words)
        self.assertEqual((result["generator"], sum(f["count"] for f in result["findings"])), (1, 71))
        self.check(*words, "--update-baseline")
        self.assertGreater(self.check(*words)["generator"], 1)

    def test_a_result(self):
        self.nearhit("report", STORED / "result.json", status=1)
        stored = json.loads((STORED / "result.json").read_text())
        self.assertEqual(
            *([(f["verdict"], f["count"], f["case"]) for f in r["findings"]] for r in (stored, self.result()))
        )

    def test_a_case_file(self):
        expected = [
            json.dumps(json.loads(line)["expected"]) for line in (STORED / "cases.jsonl").read_text().splitlines()
        ]
        self.assertEqual(self.nearhit("eval", STORED / "cases.jsonl").stdout.split(), expected)

    @unittest.skipUnless(shutil.which("clang++"), "clang++ is not installed")
    def test_a_corpus(self):
        shutil.copytree(STORED / "corpus", self.folder / "corpus")
        # Wrong on a stored case alone, which no search would find.
        source = self.circles("a.cpp", first="if (a.radius * 3 == 37035.75 && b.radius * 7 == 478.625) return false;")
        run = self.nearhit("fuzz", source, "--time", 1, "--corpus", "corpus", status=1)
        self.assertNotIn("skip", run.stderr)
        for entry in (STORED / "corpus").iterdir():
            self.assertEqual(self.read(f"corpus/{entry.name}"), entry.read_text())

    def test_a_scene(self):
        rows = self.nearhit("simulate", STORED / "scene.json", "--steps", 4).stdout.split()
        last = [round(float(cell), 6) for row in rows[-2:] for cell in row.split(",")]
        self.assertEqual(last, [4, 0, 9, 1, 4, 1, 12.5, 17])


class StoredWithPolygons(Scratch):
    """The later shapes, and the queries that answer with numbers or words."""

    def library(self, *flags):
        source = ROOT / "tests/consumer/candidates/library.c"
        flags = ["-shared", "-fPIC", "-ffp-contract=off", "-I", BUILD / "include", *flags]
        self.call("cc", *flags, source, "-o", "libmine.so", "-lm")
        return "./libmine.so"

    def test_a_baseline(self):
        stored = json.loads((POLYGONS / "baseline.json").read_text())
        result = self.check(self.library("-DWITH_BUGS"), "--baseline", POLYGONS / "baseline.json")
        for query in ("point-polygon-locate", "point-box-sweep"):
            [listed] = [entry["failed"]["count"] for entry in stored["functions"] if entry["query"] == query]
            [evidence] = [f["evidence"] for f in result["functions"] if f["query"] == query]
            known = [f for f in result["findings"] if f["query"] == query and f["verdict"] != "rounding"]
            self.assertEqual({f["status"] for f in known}, {"known"})
            self.assertIn("wrong", {f["verdict"] for f in known})
            # The judge that wrote it did not see a touch that is passed.
            self.assertEqual(sum(e["count"] for e in evidence if e["said"] != "passed-touch"), listed)
        fixed = self.check(self.library(), "--baseline", POLYGONS / "baseline.json")["fixed"]
        self.assertTrue(fixed)

    def test_a_result(self):
        self.nearhit("report", POLYGONS / "result.json", status=1)
        stored = json.loads((POLYGONS / "result.json").read_text())
        for part, keys in [
            ("findings", ("query", "verdict", "count", "case", "answer", "mistake", "error")),
            ("functions", ("name", "contract", "skipped", "accuracy")),
        ]:
            self.assertEqual(len(stored[part]), len(self.result()[part]))
            for old, new in zip(stored[part], self.result()[part]):
                # A yes or no was stored without its answer, mistake and error.
                had = [key for key in keys if key in old or part == "functions"]
                self.assertEqual([old.get(key) for key in had], [new.get(key) for key in had])

    def test_a_case_file(self):
        expected = [json.loads(line)["expected"] for line in (POLYGONS / "cases.jsonl").read_text().splitlines()]
        lines = self.nearhit("eval", POLYGONS / "cases.jsonl").stdout.splitlines()
        self.assertEqual(len(lines), len(expected))
        for line, truth in zip(lines, expected):
            if isinstance(truth, (bool, str)):
                self.assertEqual(line, str(truth).lower())
                continue
            truth = truth if isinstance(truth, list) else [truth]
            # A cast may add its normal.
            self.assertEqual([round(float(word), 9) for word in line.split()[: len(truth)]], truth)

    def test_the_cases_of_a_report(self):
        """The library that they came from is wrong on them still, and the oracle agrees with what they expect."""
        cases = POLYGONS / "report-cases.jsonl"
        stored = [json.loads(line) for line in cases.read_text().splitlines()]
        self.assertEqual(len(self.nearhit("eval", cases, "--with", "oracle").stdout.splitlines()), len(stored))
        self.nearhit("eval", cases, "--with", self.library("-DWITH_BUGS"), status=1)

    @unittest.skipUnless(shutil.which("clang++"), "clang++ is not installed")
    def test_a_corpus(self):
        shutil.copytree(POLYGONS / "corpus", self.folder / "corpus")
        # Wrong on a stored case alone, which no search would find.
        source = self.write("a.cpp", """#include <nearhit/candidate.hpp>
            #include <nearhit/cast.hpp>
            #include <nearhit/polygon.hpp>
            std::pair<bool, double> when(nearhit::Point a, nearhit::Polygon b, nearhit::Point move) {
              const bool holed = b.points.size() == 7 && b.ring_ends[0] == 4;
              if (holed && b.points[6].x * 3 == 18.375 && move.x * 7 == 478.625) return {false, 0};
              const nearhit::ShapeCast cast = shape_cast(a, move, b);
              return {cast.status != nearhit::HitStatus::miss, cast.t};
            }
            NEARHIT_CANDIDATE_AS(sweep, when, "--polygons holes");""")
        run = self.nearhit("fuzz", source, "--time", 1, "--corpus", "corpus", status=1)
        self.assertNotIn("skip", run.stderr)
        self.assertEqual({f["case"]["move"][0] for f in failing(self.result())}, {68.375})
        for entry in (POLYGONS / "corpus").iterdir():
            self.assertEqual(self.read(f"corpus/{entry.name}"), entry.read_text())

    def test_a_scene(self):
        rows = self.nearhit("simulate", POLYGONS / "scene.json", "--steps", 4).stdout.split()
        last = [[round(float(cell), 6) for cell in row.split(",")[2:]] for row in rows[-5:]]
        self.assertEqual(last, [[12, 10], [36, 3], [66, 5], [500, 36], [-500, -16]])

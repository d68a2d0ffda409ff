"""The kit's own power. NEARHIT_ZOO_SEEDS=20 runs 20 seeds at the default number of cases, and --full one."""

import os
import shlex
import shutil
import statistics
import sys
from collections import defaultdict

from support import FULL, ROOT, Scratch, coordinates, failing, slow, small_integers, whole_zoo

SEEDS = int(os.environ.get("NEARHIT_ZOO_SEEDS", FULL))
ZOO = ROOT / "tests/zoo"
PYTHON = [sys.executable, "-B", str(ZOO / "controls.py")]
NODE = ["node", str(ZOO / "controls.js")]


def is_small(case):
    return small_integers(case) and all(len(coordinates(case[shape])) <= 2 * 5 for shape in "ab")


class Zoo(Scratch):
    def runs(self, words, functions, cases, status):
        """`cases` is for each function."""
        size = [] if SEEDS else ["--cases", cases * functions]
        for seed in range(1, max(SEEDS, 1) + 1):
            result = self.check(*words, "--seed", seed, *size, status=status)
            self.assertEqual(len(result["functions"]), functions)
            yield seed, result

    def passes(self, words, functions, cases):
        for _, result in self.runs(words, functions, cases, status=0):
            self.assertTrue(result["passed"])

    def finds(self, files, cases):
        """`files` has the count of functions in each."""
        small = defaultdict(int)
        for file, functions in files.items():
            for seed, result in self.runs([ZOO / file], functions, cases, status=1):
                for function in result["functions"]:
                    own = [f for f in result["findings"] if f["function"] == function["name"]]
                    with self.subTest(seed=seed, function=function["name"]):
                        self.assertTrue(any(f["fails"] for f in own))
                        self.assertLessEqual(len(own), 3, [f["symptom"] for f in own])
                    small[seed] += bool(own) and is_small(own[0]["case"])
        for seed, count in small.items():
            print(f"seed {seed}: {count} of {sum(files.values())} shrink to small integers", flush=True)
            with self.subTest(seed=seed):
                self.assertGreaterEqual(count, 0.8 * sum(files.values()))

    def test_no_control_is_accused(self):
        self.passes([ZOO / "controls.cpp"], 24, cases=5000)

    @whole_zoo
    def test_no_control_on_polygons_or_rays_is_accused(self):
        self.passes([ZOO / "polygon_controls.cpp"], 25, cases=2000)
        self.passes([ZOO / "ray_controls.cpp"], 12, cases=2000)

    @whole_zoo
    def test_no_control_that_answers_with_numbers_is_accused(self):
        self.passes([ZOO / "number_controls.cpp"], 50, cases=2000)

    @whole_zoo
    def test_no_control_that_measures_an_overlap_is_accused(self):
        self.passes([ZOO / "overlap_controls.cpp"], 32, cases=2000)

    @whole_zoo
    def test_no_index_grouper_or_mover_is_accused(self):
        self.passes([ZOO / "scene_controls.cpp"], 19, cases=2000)

    @whole_zoo
    def test_every_bug_of_an_index_a_grouper_or_a_mover_is_found_in_few_operations(self):
        for seed, result in self.runs([ZOO / "scene_bugs.cpp"], 23, cases=2000, status=1):
            first = {f["function"]: f["case"] for f in reversed(failing(result))}
            self.assertEqual(set(first), {f["name"] for f in result["functions"]}, seed)
            counts = [sum(map(str.isalpha, c["scene"].split())) for c in first.values() if "index" in c["query"]]
            print(f"seed {seed}: an index's counterexample has {statistics.median(counts)} operations", flush=True)
            self.assertLessEqual(statistics.median(counts), 6)

    @slow
    def test_indexes_from_npm_keep_their_docs_or_show_their_known_faults(self):
        self.call("npm", "install", "--prefix", ".", "rbush@4.0.1", "flatbush@4.9.0", "d3-quadtree@3.0.2",
                  "@timohausmann/quadtree-js@1.2.6", "js-quadtree@3.3.6", "rtree@1.4.2")
        for name, flags, symptoms in (
            ("rbush", "box-index --ops move,remove,clear,query", set()),
            ("flatbush", "box-index --static --ops query,within,nearest", set()),
            ("d3-quadtree", "point-index --ops move,remove,query,nearest", set()),
            ("quadtree-js", "box-index --ops clear,query --superset --touching either", {"lost"}),
            ("js-quadtree", "point-index", {"crash", "lost"}),
            ("rtree", "box-index --ops remove,query --touching either", {"dead-id"}),
        ):
            with self.subTest(name):
                program = shlex.join(["node", str(ZOO / "npm_indexes.js"), name])
                result = self.check("--exec", program, "--query", *flags.split(), status=1 if symptoms else 0)
                self.assertEqual({f["symptom"] for f in failing(result)}, symptoms)

    @whole_zoo
    def test_no_control_with_an_engines_contract_is_accused(self):
        self.passes([ZOO / "contract_controls.cpp"], 22, cases=5000)

    def test_no_program_is_accused(self):
        for program, name, query, *contract in (
            (PYTHON, "crossing_number", "polygon-point", "--polygons", "any"),
            (PYTHON, "thick_boundary", "polygon-point", "--tolerance", 1e-3),
            (PYTHON, "cast_circle", "ray-circle-cast"),
            (PYTHON, "cast_box", "ray-box-cast"),
            (PYTHON, "closest_points", "segment-segment-closest"),
            (PYTHON, "three_decimals", "segment-segment-closest", "--tolerance", 2e-3),
            (PYTHON, "rotated_by_sine", "point-capsule"),
            (PYTHON, "resting_box", "box-box-sweep", "--touching", "miss", "--skip", "flat-box"),
            (NODE, "windingNumber", "polygon-point", "--polygons", "holes"),
            (NODE, "castCircle", "ray-circle-cast"),
            (NODE, "castSegment", "ray-segment-cast", "--skip", "zero-length"),
            (NODE, "closestPoints", "segment-segment-closest"),
            (NODE, "threeDecimals", "segment-segment-closest", "--tolerance", 2e-3),
        ):
            with self.subTest(name):
                if not shutil.which(program[0]):
                    self.skipTest(f"{program[0]} is not installed")
                words = ["--query", query, "--exec", shlex.join([*program, name])]
                self.passes([*words, *contract], 1, cases=4000)
                if "--tolerance" in contract:
                    self.check(*words, "--cases", 1000, status=1)

    @whole_zoo
    def test_every_bug_is_found_in_few_findings_and_most_in_small_integers(self):
        self.finds({"bugs.cpp": 75}, cases=5000)

    @whole_zoo
    def test_so_is_every_bug_on_polygons_and_rays(self):
        self.finds({"polygon_bugs.cpp": 40, "ray_bugs.cpp": 14}, cases=2000)

    @whole_zoo
    def test_so_is_every_bug_in_numbers(self):
        self.finds({"number_bugs.cpp": 38}, cases=2000)

    @whole_zoo
    def test_so_is_every_bug_in_an_overlap(self):
        self.finds({"overlap_bugs.cpp": 36}, cases=3000)

"""The gate is red for each regression, green for each harmless change, and never checks less than it did."""

import json
import shutil
import unittest
from pathlib import Path

from support import BUILD, ROOT, Scratch, failing, slow, whole_zoo, zoo_library

GATE = ["--baseline", "accepted.json"]
WRITE = [*GATE, "--update-baseline"]
STORED = ROOT / "tests/corpus/format-1-gate"
RIGHT = "x * x + y * y <= r * r"
BUG = f"{RIGHT} && !(x > 0 && y > 0)"
TWO_BUGS = f"{BUG} && !(x < -r / 2 && y < -r / 2)"


def changes(new):
    return zoo_library("changes", *(["-DNEW"] if new else []))


def red_functions(result):
    short = {f["name"] for f in result["functions"] if any(s.startswith(f["name"] + " ") for s in result["shortfalls"])}
    return short | {f["function"] for f in failing(result)}


class Changes(Scratch):
    @whole_zoo
    def test_just_the_regressions_are_red(self):
        self.check(changes(False), *WRITE, "--cases", 16 * 5000)
        self.assertEqual(self.check(changes(False), *GATE)["fixed"], [])
        result = self.check(changes(True), *GATE, status=1)
        names = {f["name"] for f in result["functions"]}
        self.assertEqual(red_functions(result), {name for name in names if name.startswith("worse::")})
        self.assertEqual(len(red_functions(result)), 10)
        self.assertNotIn("worse::skips_its_bug", [f["function"] for f in result["fixed"]])
        self.assertIn("checked less", self.read("nearhit-report/index.html"))
        self.assertRegex(self.read("nearhit-report/junit.xml"), '<failure message="worse::skips_more .* now skips')
        self.assertIn("the other way round", " ".join(result["notes"]))
        [rough] = [f for f in failing(result) if f["function"] == "worse::slightly_rough_root"]
        self.assertIn("the baseline's worst was", " ".join(rough["notes"]))

    @slow
    def test_shards_add_up_with_the_baseline_given_before_or_after(self):
        for name, status in [("loses_ties", 0), ("second_corner", 1), ("slightly_rough_root", 1), ("skips_more", 1)]:
            words = ["--function", name, "--cases", 6000]
            self.check(changes(False), *words, "--baseline", name, "--update-baseline")
            for early, late in [(["--baseline", name], []), ([], ["--baseline", name])]:
                for shard in (1, 2):
                    self.nearhit("check", changes(True), *words, *early, "--shard", f"{shard}/2", "--out", shard,
                                 status=None)
                self.nearhit("report", 1, 2, *late, status=status)
        self.nearhit("check", changes(False), *words, "--seed", 2, status=1)
        self.refused(["report", "nearhit-report", "--baseline", name], name, "seed 1")

    def test_skipping_every_hit_fails_and_fixes_nothing(self):
        self.check(*self.program(test="abs(x) <= r"), *WRITE, "--cases", 2000)
        result = self.check(*self.program(test="'skip' if abs(x) <= r else False"), *GATE, status=1)
        self.assertEqual((result["passed"], result["fixed"], len(result["shortfalls"])), (False, [], 1))

    def test_fewer_cases_are_refused_and_another_seed_adds_some(self):
        words = ["--function", "second_corner", *GATE]
        self.check(changes(False), *words, "--update-baseline", "--cases", 3000)
        self.refused(["check", changes(False), *words, "--cases", 2000], "3,000 cases", "only 2,000")
        self.assertEqual(self.check(changes(False), *words, "--seed", 5)["cases"], 6000)
        self.check(changes(True), *words, "--seed", 5, status=1)

    def functions(self, file, *names):
        text = "".join(f"bool {n}(nearhit::Point p, nearhit::Point q) {{ return p.x == q.x; }}\n"
                       f"NEARHIT_CANDIDATE({n});\n" for n in names)
        return [self.write(file, "#include <nearhit/candidate.hpp>\n" + text), "--cxxflags=-O0"]

    def test_a_function_that_is_gone_is_refused_until_it_is_dropped(self):
        self.check(*self.functions("a.cpp", "one", "two", "three"), *WRITE, "--cases", 3000)
        more = self.check(*self.functions("a.cpp", "one", "two", "three", "four"), *GATE, "--cases", 3000, status=1)
        self.assertEqual([f["cases"] for f in more["functions"]], [1000, 1000, 1000, 750])
        self.refused(["check", "a.cpp", "--function", "four", *GATE], "another query or function")
        self.assertIn("two", " ".join(self.check("a.cpp", "--function", "one", *GATE)["notes"]))
        self.refused(["check", "a.cpp", "--function", "one", *WRITE, "--seed", 2], "two (", "--seed")
        self.refused(["check", *self.functions("a.cpp", "one"), *GATE], "two (", "three (", "--update-baseline")
        self.nearhit("check", "a.cpp", "--cases", 1000, "--out", "one", status=1)
        self.refused(["report", "one", *GATE], "two (", "three (")
        self.assertIn("Dropped", self.nearhit("check", "a.cpp", *WRITE).stdout)
        self.assertEqual([f["name"] for f in json.loads(self.read("accepted.json"))["functions"]], ["one"])
        self.assertIn("new name of one", " ".join(self.check(*self.functions("a.cpp", "uno"), *GATE)["notes"]))

    def test_a_case_that_was_skipped_may_show_a_known_bug(self):
        self.check(*self.program(test="'skip' if ax > 0 else x * x + y * y < r * r"), *WRITE, "--cases", 3000)
        self.check(*self.program(test="x * x + y * y < r * r"), *GATE)
        self.check(*self.program(test="x * x + y * y < r * r or ax > 0"), *GATE, status=1)

    def test_the_report_does_not_replace_the_baseline(self):
        self.refused(["check", "fast", "--baseline", "o/result.json", "--update-baseline", "--out", "o"], "result.json")

    @slow
    def test_the_zoo_stays_green_with_fused_arithmetic(self):
        if "fma" not in Path("/proc/cpuinfo").read_text().split():
            self.skipTest("this processor has no FMA")
        for name, cases in [("bugs", 750000), ("number_bugs", 380000), ("number_controls", 500000)]:
            self.check(zoo_library(name), "--baseline", name, "--update-baseline", "--cases", cases)
            self.check(zoo_library(name, "-O2", "-mfma", "-ffp-contract=fast"), "--baseline", name)


class Against(Scratch):
    ADAPTER = """#include <nearhit/candidate.hpp>
        #include "collide.hpp"
        bool hits(nearhit::Circle a, nearhit::Circle b) {
          return near(a.center.x - b.center.x, a.center.y - b.center.y, a.radius + b.radius);
        }
        NEARHIT_CANDIDATE(hits);"""

    def setUp(self):
        super().setUp()
        for side, test in [("old", BUG), ("new", TWO_BUGS)]:
            self.write(f"{side}/adapter.cpp", self.ADAPTER)
            self.write(f"{side}/the src/collide.hpp", "bool near(double x, double y, double r);")
            self.write(f"{side}/the src/collide.cpp", f"bool near(double x, double y, double r) {{ return {test}; }}")

    def test_both_sides_may_not_use_one_file(self):
        words = ["new/adapter.cpp", "--cases", 4000, "--against", "old/adapter.cpp",
                 "--cxxflags=-O0 -I 'new/the src'", "--ldflags='new/the src/collide.cpp'"]
        own_header = "--against-cxxflags=-O0 -I 'old/the src'"
        self.refused(["check", *words, own_header], "new/the src/collide.cpp", "--against-ldflags")
        words.append("--against-ldflags='old/the src/collide.cpp'")
        self.refused(["check", *words], "new/the src/collide.hpp", "--against-shares")
        self.check(*words, "--against-shares", "new/the src/collide.hpp", status=1)

    @slow
    def test_nor_one_shared_library(self):
        self.call("c++", "-shared", "-fPIC", "new/the src/collide.cpp", "-o", "libcollide.so")
        self.call("c++", "-std=c++20", "-shared", "-fPIC", "-I", BUILD / "include", "-Inew/the src", "new/adapter.cpp",
                  "-L.", "-lcollide", "-Wl,-rpath,$ORIGIN", "-o", "new.so")
        shutil.copy(self.folder / "new.so", self.folder / "old.so")
        self.refused(["check", "new.so", "--against", "old.so"], "both use libcollide.so")
        self.call("c++", "-shared", "-fPIC", "old/the src/collide.cpp", "-o", "old/libcollide.so")
        self.refused(["check", "new/adapter.cpp", "--cxxflags=-O0 -I 'new/the src'", "--ldflags=-L. -lcollide",
                      "--against", "old/adapter.cpp", "--against-cxxflags=-O0 -I 'old/the src'",
                      "--against-ldflags=-Lold -lcollide"], "both use libcollide.so", env={"LD_LIBRARY_PATH": "."})
        self.refused(["check", "new.so", "--against", "./new.so"], "is the new one")

    def test_a_built_in_candidate_may_have_more_functions(self):
        self.check(self.circles("a.cpp"), "--against", "fast", "--cases", 2000)
        self.assertEqual(self.result()["cases"], 2000)

    def test_nor_one_command(self):
        words = self.program()
        self.refused(["check", *words, "--against-exec", words[-1]], "is the new one")

    def test_one_file_may_serve_both_under_other_flags(self):
        source = self.circles("a.cpp", first="\n#ifdef NEW\nif (x > 0) return false;\n#endif\n")
        words = [source, "--cases", 2000, "--cxxflags=-DNEW", "--against", source]
        self.refused(["check", *words], "is the new one")
        self.check(*words, "--against-cxxflags=", "--threads", 1, status=1)


class Corpus(Scratch):
    def test_check_asks_a_corpus_and_a_baseline_remembers_it(self):
        for radius in (301.5, 302.5):
            self.write(f"corpus/{radius}", f"nearhit1 circle-circle f64 grid 0 0 {radius} 1 1 1\n")
        one = self.program(test=f"{RIGHT} and ar != 301.5")
        self.check(*one, "--cases", 1000)
        [found] = failing(self.check(*one, "--cases", 1000, "--corpus", "corpus", status=1))
        self.assertEqual(found["families"], {"corpus": 1})
        self.check(*one, "--cases", 1000, "--corpus", "corpus", *WRITE)
        self.check(*one, "--corpus", "corpus", *GATE)
        self.check(*one, *WRITE)  # without the corpus
        self.check(*one, "--corpus", "corpus", *GATE)
        self.check(*self.program(test=f"{RIGHT} and ar not in (301.5, 302.5)"), "--corpus", "corpus", *GATE, status=1)
        self.refused(["check", *one, "--corpus", "corpse"], "corpse", "no such folder")


@unittest.skipUnless(shutil.which("clang++"), "clang++ is not installed")
class Nightly(Scratch):
    def fuzz(self, *words, status):
        self.nearhit("fuzz", "a.cpp", "--time", 2, *words, status=status)
        return self.result()

    def test_a_campaign_is_red_only_for_a_new_bug(self):
        self.check(self.circles("a.cpp", test=BUG), *WRITE, "--cases", 20000)
        self.assertIn("wrong", {f["verdict"] for f in self.fuzz(*GATE, status=0)["findings"]})
        self.nearhit("report", "nearhit-report", *GATE)
        self.circles("a.cpp", test=TWO_BUGS)
        self.fuzz(*GATE, status=1)
        self.refused(["report", "nearhit-report", *WRITE], "needs no campaign")

    @slow
    def test_what_only_a_campaign_finds_can_be_accepted(self):
        self.check(self.circles("a.cpp", test=f"{BUG} && !(a.radius == 317 && b.radius == 211)"), *WRITE,
                   "--cases", 20000)
        self.nearhit("fuzz", "a.cpp", "--time", 4, "--out", "night", "--corpus", "corpus", *GATE, status=1)
        self.nearhit("report", "night", *GATE, status=1)
        self.assertEqual({f["case"]["a"]["circle"][2] for f in failing(self.result())}, {317})
        self.check("a.cpp", "--corpus", "corpus", *GATE, status=1)
        self.nearhit("report", "night", *WRITE)
        self.nearhit("report", "night", *GATE)
        self.check("a.cpp", "--corpus", "corpus", *GATE)
        self.check("a.cpp", *WRITE)
        self.fuzz("--corpus", "corpus", *GATE, status=0)

    @slow
    def test_so_can_a_sanitizers_report(self):
        self.check(self.circles("a.cpp", first="volatile int cell = a.center.x; (void)cell;"), *WRITE, "--cases", 3000)
        self.assertEqual({f["verdict"] for f in failing(self.fuzz(*GATE, status=1))}, {"crash"})
        self.nearhit("report", "nearhit-report", *WRITE)
        self.assertEqual(self.check("a.cpp", *GATE)["fixed"], [])
        self.check("a.cpp", *WRITE)
        self.fuzz(*GATE, status=0)


class StoredBaselines(Scratch):
    """Written by the release."""

    def test_each_generator_passes_its_function_and_fails_a_second_bug(self):
        for generator in (1, 2, 3):
            for name in ("second_corner", "larger_known_error", "rough_root"):
                words = ["--function", name, "--baseline", STORED / f"generator-{generator}.json"]
                self.assertEqual(self.check(changes(False), *words)["generator"], generator)
                self.check(changes(True), *words, status=1)

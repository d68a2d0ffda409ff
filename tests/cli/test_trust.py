"""An error is excused only when it is shown to be rounding, and a pass says what was not asked."""

import html
import json
import re
import shlex
import sys

from support import ROOT, Scratch, failing, hinted, many, saying, whole_zoo, zoo_library

BUGS = [sys.executable, "-B", str(ROOT / "tests/zoo/bugs.py")]


class Subtle(Scratch):
    def bug(self, name, *words, cases=5000, status=1):
        return self.check(zoo_library("subtle_bugs"), "--function", name, "--cases", cases, *words, status=status)

    @whole_zoo
    def test_each_bug_has_its_verdict_and_says_whether_it_is_steady(self):
        for name, verdict, unstable, cases in [
            ("drops_early_impacts", "wrong", False, 20000),
            ("steps_backward", "wrong", False, 5000),
            ("on_segment_by_slope", "edge", False, 2000),
            ("slides_to_the_first_end", "edge", False, 2000),
            ("no_normal_at_a_corner", "wrong", False, 2000),
            ("area_about_the_origin", "wrong", True, 50000),
            ("pi_to_two_decimals", "bias", False, 100000),
            ("sorted_by_one_axis", "edge", False, 5000),
            ("loses_negative_touches", "edge", False, 2000),
            ("loses_touches_between_cells", "edge", False, 2000),
            ("equal_radii_never_touch", "edge", False, 2000),
            ("ray_with_an_end", "edge", False, 5000),
            ("tunnels_from_near_by", "wrong", False, 10000),
            ("parallel_lines_cross", "edge", False, 2000),
            ("large_ones_only_cross", "wrong", False, 10000),
            ("array_of_sixteen", "wrong", False, 5000),
            ("millimetres_wrap", "wrong", False, 2000),
            ("holes_of_eight", "wrong", False, 5000),
        ]:
            with self.subTest(name):
                finding = failing(self.bug(name, cases=cases))[0]
                self.assertEqual((finding["verdict"], finding["unstable"]), (verdict, unstable))
                self.assertIn("Unstable" if unstable else "is steady", " ".join(finding["notes"]))
                self.call("sh", "-c", finding["replay"], status=1)

    @whole_zoo
    def test_a_program_is_judged_alike(self):
        resting = ["--query", "box-box-sweep", "--touching", "miss", "--skip", "flat-box"]
        for name, words, verdict in [
            ("falls_through_the_floor", resting, "wrong"),
            ("falls_through_the_floor", [*resting, "--start-inside", "miss"], "wrong"),
            ("sticks_to_the_floor", resting, "edge"),
            ("no_slope_when_vertical", ["--query", "point-segment", "--skip", "zero-length"], "edge"),
        ]:
            with self.subTest(name):
                result = self.check(*words, "--exec", shlex.join([*BUGS, name]), "--cases", 2000, status=1)
                self.assertEqual(failing(result)[0]["verdict"], verdict)

    def test_a_stated_limit_is_the_older_contract(self):
        self.bug("array_of_sixteen", "--max-vertices", 12, status=0)
        self.bug("millimetres_wrap", "--range", 2**20, status=0)

    def test_a_pass_says_what_was_not_asked(self):
        words = ["check", zoo_library("subtle_bugs"), "--function", "first_hole_is_filled", "--cases", 2000]
        [line] = re.findall("^PASSED.*", self.nearhit(*words).stdout, re.M)
        for left in ("numbers beyond 4e9", "under 2^-20", "more than 300 vertices", "holes"):
            self.assertIn(left, line)
        [note] = self.result()["notes"]
        self.assertRegex(note, "fails on polygons with holes.* --polygons holes$")
        self.nearhit(*words, "--polygons", "holes", status=1)
        self.nearhit(*words, "--polygons", "simple")
        self.assertEqual(self.result()["notes"], [])

    def test_large_integers_are_probed_for_a_note(self):
        wraps = self.program(test="int(x * x + y * y) % 2**32 <= r * r")
        [note] = self.check(*wraps, "--precision", "i32", "--cases", 1000)["notes"]
        self.assertRegex(note, "large integers.* --range 1e9$")
        self.assertEqual(self.check(*self.program(), "--precision", "i32", "--cases", 1000)["notes"], [])

    def test_a_cure_must_be_right_and_not_merely_excused(self):
        [finding] = failing(self.bug("normal_points_inward", cases=10000))
        self.assertEqual((finding["mistake"], finding["needs"]), ("flipped-normal", "nothing special"))
        self.assertNotIn("flat box", str([f["needs"] for f in failing(self.bug("half_floats", cases=20000))]))

    def test_the_worst_case_is_shown_and_no_tolerance_hides_it(self):
        found = failing(self.bug("epsilon_beside_a_gross_error", cases=20000))
        self.assertAlmostEqual(max(f["worst_error"] for f in found), 9.75, 1)
        self.assertNotRegex(str([f.get("hint") for f in found]), "--tolerance|--skin")
        for finding in found:
            shown = finding.get("worst", finding)["error"]
            self.assertGreaterEqual(2 * shown, finding["worst_error"])
        [finding] = failing(self.bug("normal_points_inward"))
        self.assertGreater(finding["worst"]["error"], 1000 * finding["error"])
        self.assertIn("At its worst", self.read("nearhit-report/index.html"))

    def test_no_hint_is_given_that_would_not_pass(self):
        for name, words in [("on_segment_by_slope", ["--tolerance", 0]), ("drops_early_impacts", [])]:
            self.assertEqual({tuple(hinted(f)) for f in failing(self.bug(name, *words, cases=20000))}, {()})

    def test_a_capsule_of_no_length_is_not_called_parallel(self):
        self.assertEqual(hinted(failing(self.bug("capsule_of_no_length"))[0]), ["--skip", "zero-length"])

    def test_the_pasted_test_of_a_lost_touch_fails(self):
        source = ROOT / "tests/zoo/subtle_bugs.cpp"
        self.check(source, "--function", "touch_gets_no_push", "--cases", 1000, status=1)
        page = self.read("nearhit-report/index.html")
        test = html.unescape(re.search('<pre class="test">(.*?)</pre>', page, re.S)[1])
        self.write("a.cpp", f'#include "{source}"\nusing namespace zoo;\n{test}\nint main() {{}}')
        self.call("c++", "-std=c++20", "-I", ROOT / "fast/shapes", "-I", ROOT / "fuzz/include", "a.cpp")
        self.assertIn("NEARHIT_ACCEPTS", self.call("./a.out", status=-6).stderr)


class Contracts(Scratch):
    @whole_zoo
    def test_each_is_hinted_where_it_is_missing_and_then_passes(self):
        for name, undo, flag, cases in [
            ("boxes_with_a_skin<double>", ["--skin", 0, "--tolerance", 0.01], "--skin", 30000),
            ("sweep_with_a_skin<double>", ["--skin", 0], "--skin", 3000),
            ("near_a_segment<double>", ["--skin", 0], "--skin", 5000),
            ("radii_with_slack<double>", ["--relative-tolerance", 0], "--relative-tolerance", 5000),
            ("needs_a_length<double>", ["--min-size", 0], "--min-size", 5000),
            ("ignores_a_start_inside<double>", ["--start-inside", "hit"], "--start-inside", 3000),
        ]:
            with self.subTest(name):
                words = [zoo_library("contract_controls"), "--function", name, "--cases", cases, *undo]
                for finding in failing(self.check(*words, status=1)):
                    self.assertEqual(hinted(finding)[::2], [flag])
                self.check(*words, *hinted(finding))

    @whole_zoo
    def test_a_sliver_is_unstable_and_has_its_flag(self):
        source = (ROOT / "tests/zoo/contract_controls.cpp").read_text()
        self.write("a.cpp", source.replace("--skip sliver", "--skip zero-area,repeated-vertex,collinear-vertex"))
        words = ["a.cpp", "--cxxflags", f"-I{ROOT}/tests/zoo", "--function", "three_signs<double>"]
        for finding in failing(self.check(*words, status=1)):
            self.assertEqual((finding["unstable"], hinted(finding)), (True, ["--skip", "sliver"]))

    def test_explain_gives_one_account_under_the_contract(self):
        parting = ["--query", "box-box-sweep", "--touching", "miss", "(0 0 1 1) (1 0 2 1) -1 0"]
        self.assertIn("A right answer is none", self.nearhit("explain", *parting, "--said", 0).stdout)
        inside = ["--query", "ray-box-cast", "--start-inside", "miss", "(1 1 1 0) (0 0 4 4)"]
        self.assertIn("A right answer is none", self.nearhit("explain", *inside, "--said", 0, status=1).stdout)

    def test_lost_digits_are_one_unstable_finding(self):
        words = [zoo_library("number_bugs"), "--function", "digits_lost<double>", *many(100000)]
        self.assertEqual([f["unstable"] for f in failing(self.check(*words, status=1))], [True])

    def test_the_length_of_a_unit_direction_is_no_bias(self):
        words = ["--with", zoo_library("contract_controls"), "--function", "cast_by_pythagoras<double>"]
        case = "(0 0 0.058442351812928624 0.9982907850494135 49 837 0)"
        self.assertIn("rounding", self.nearhit("explain", *words, "--query", "ray-circle-cast", case).stdout.lower())

    def test_explain_names_the_precision_that_a_function_has(self):
        words = ["explain", "--with", self.circles("a.cpp", contract='"--precision i32"'), "--query", "circle-circle"]
        self.refused([*words, "0 0 1 5 0 1"], "--precision i32")
        self.nearhit(*words, "--precision", "i32", "0 0 1 5 0 1")


class Constants(Scratch):
    def test_always_no_and_always_yes_fail(self):
        for answer, words in [(0, "point-segment --tolerance 1e-9"), (1, "line-line --skip zero-length")]:
            result = self.check("--query", *words.split(), *saying(answer), "--cases", 1000, status=1)
            self.assertEqual(failing(result)[0]["verdict"], "edge")

    def test_a_run_that_they_would_pass_is_refused(self):
        for words, phrase in [
            ("point-segment --touching either", "every hit of point-segment is a touch"),
            ("circle-circle --tolerance 1e30", "always says miss"),
            ("circle-circle --skin 1e30", "always says hit"),
            ("line-line --skip parallel", "always says hit"),
        ]:
            self.refused(["check", "textbook", "--query", *words.split(), "--cases", 1000], phrase)
        self.refused(["check", *self.program(), "--cases", 1], "more --cases")

    def test_so_is_one_that_skips_its_hits(self):
        words = [zoo_library("subtle_bugs"), "--function", "skips_every_hit", "--cases", 1000]
        self.refused(["check", *words], "true hit")


class OlderBaselines(Scratch):
    """Written with the judge that excused these functions."""

    def check_against(self, name, status):
        baseline = ROOT / "tests/corpus/format-1-first-judge/baseline.json"
        return self.check(zoo_library("subtle_bugs"), "--function", name, "--baseline", baseline, status=status)

    def test_a_listed_case_is_known_whatever_its_verdict_is_now(self):
        for name, verdict in [("area_about_the_origin", "wrong"), ("pi_to_two_decimals", "bias")]:
            result = self.check_against(name, status=0)
            self.assertIn((verdict, "known"), {(f["verdict"], f["status"]) for f in result["findings"]})
            self.assertNotIn("stricter", json.dumps(result["notes"]))

    def test_a_wrong_answer_that_is_now_excused_is_not_called_fixed(self):
        baseline = ROOT / "tests/corpus/format-1-first-judge/exact-by-flags.json"
        words = ["check", zoo_library("bugs"), "--function", "edge_of_the_world<float>", "--baseline", baseline]
        self.assertIn(" 0 fixed", self.nearhit(*words).stdout)

    def test_another_case_may_fail_and_the_run_says_why(self):
        self.assertIn("stricter", " ".join(self.check_against("no_normal_at_a_corner", status=1)["notes"]))

    def test_a_flag_that_stated_a_default_is_no_change_of_contract(self):
        baseline = ROOT / "tests/corpus/format-1/baseline.json"
        self.check("published", "--query", "circle-box", "--baseline", baseline, "--range", 2**20, "--max-vertices", 12)

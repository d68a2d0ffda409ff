import json
import math

from support import ROOT, Scratch, failing, many, numbers, small_integers


class BuiltIn(Scratch):
    def test_fast_has_no_mismatch_whatever_the_flags(self):
        result = self.check("fast", *many(300000), "--touching", "miss", "--range", "10")
        self.assertEqual((result["format"], result["cases"], result["findings"]), (1, many(300000)[1], []))
        self.assertEqual(
            {f["contract"] for f in result["functions"] if not f["query"].endswith(("-index", "-move"))},
            {"--range full --strict", *(f"--range full --polygons {p} --strict" for p in ("any", "convex", "holes"))},
        )
        self.assertEqual(len({(f["query"], f["precision"]) for f in result["functions"]}), 2 * 932)

    def test_textbook_keeps_the_side_of_a_normal_when_the_radius_is_tiny(self):
        for query in ("box-capsule-sweep", "triangle-circle-sweep", "ray-capsule-cast"):
            self.assertTrue(self.check("textbook", "--query", query, "--precision", "f32", "--cases", 4000)["passed"])

    def test_textbook_passes_but_for_rounding_and_range(self):
        self.assertIn("rounding", {f["verdict"] for f in self.check("textbook", *many(400000))["findings"]})
        narrow = ["textbook", "--query", "segment-circle", "--cases", 5000]
        self.assertEqual({f["verdict"] for f in failing(self.check(*narrow, "--strict", status=1))}, {"rounding"})
        self.assertEqual({f["verdict"] for f in failing(self.check(*narrow, "--range", "full", status=1))}, {"range"})

    def test_every_fault_of_the_recipes_is_reported(self):
        result = self.check("published", *many(400000), status=1)
        found = {(f["function"].split("::")[1], f["symptom"]): f for f in failing(result)}
        self.assertTrue(small_integers(found["rotated_frame", "general"]["case"]))
        self.assertIn("containment", found["four_edges", "general"]["needs"])
        self.assertEqual(found["projection_on_line", "general"]["said"], "hit")
        self.assertIn("--skin 0.001", found["projection", "scale"]["hint"])
        # Each counterexample is true, and fails its recipe again.
        self.nearhit("eval", "nearhit-report/cases.jsonl", "--with", "oracle")
        again = self.nearhit("eval", "nearhit-report/cases.jsonl", "--with", "published", status=1).stdout.splitlines()
        for line, finding in zip(again, self.result()["findings"], strict=True):
            if "scene" in finding["case"]:
                self.assertEqual(line.split(), finding["answer"].split()[:2])
            else:
                self.assertEqual(line, json.dumps(not finding["case"]["expected"]))

        result = self.check("published", "--function", "rotated_frame", "--range", "full", status=1)
        x0, y0, x1, y1, x2, y2, x3, y3, _ = numbers(next(f for f in failing(result) if f["symptom"] == "scale")["case"])
        self.assertLess(min(math.hypot(x1 - x0, y1 - y0), math.hypot(x3 - x2, y3 - y2)), 1e-8)

    def test_the_seed_alone_fixes_the_result(self):
        runs = [
            self.check("published", "--cases", 30001, "--threads", threads, "--seed", seed, status=1)
            for threads, seed in [(1, 5), (3, 5), (1, 6)]
        ]
        self.assertEqual(runs[0], runs[1])
        self.assertNotEqual(runs[0]["findings"], runs[2]["findings"])


class Contracts(Scratch):
    def test_a_hint_names_the_flag_that_makes_the_run_pass(self):
        for test, flag in [
            ("x * x + y * y < r * r", "--touching miss"),
            ("x * x + y * y < r * r or (x > 0 and x * x + y * y == r * r)", "--touching either"),
            ("(x * x + y * y) ** 0.5 <= r + 0.25", "--skin 0.25"),
            ("ar > 0 and x * x + y * y <= r * r", "--skip zero-radius"),
        ]:
            with self.subTest(flag):
                candidate = [*self.program(test=test), *many(30000)]
                for finding in failing(self.check(*candidate, status=1)):
                    self.assertTrue(finding["hint"].endswith("pass " + flag), finding)
                self.check(*candidate, *flag.split())

    def test_a_contract_beside_the_registration(self):
        source = self.circles("strict.cpp", test="x * x + y * y < r * r", contract='"--touching miss"')
        self.check(source, "--cases", 5000)
        self.assertEqual(
            failing(self.check(source, "--cases", 5000, "--touching", "hit", status=1))[0]["verdict"], "edge"
        )
        self.refused(["check", self.circles("bad.cpp", contract='"--touching no"')], "hits", "--touching")

    def test_no_case_outside_the_contract_is_asked(self):
        guard = "if ar == 0 or br == 0 or max(map(abs, (ax, ay, ar, bx, by, br))) > 50: os.mkdir('outside')"
        self.check(
            *self.program(guard, "x * x + y * y <= r"),
            "--skip",
            "zero-radius",
            "--range",
            50,
            "--cases",
            5000,
            status=1,
        )
        self.assertFalse((self.folder / "outside").exists())

    def test_a_gross_false_hit_does_not_hide_lost_touches(self):
        source = self.write(
            "a.cpp",
            f"""#include "{ROOT}/tests/zoo/parts.hpp"
            bool hits(nearhit::Segment s, nearhit::Segment t) {{ return zoo::crossing(s, t).on_both(); }}
            NEARHIT_CANDIDATE(hits);""",
        )
        findings = failing(self.check(source, "--cases", 20000, status=1))
        self.assertEqual([(f["verdict"], f["said"]) for f in findings], [("wrong", "hit"), ("edge", "miss")])

    def test_two_bugs_give_two_findings(self):
        program = self.program(test="ar > 0 and abs(x) <= r and abs(y) <= r")
        self.assertEqual(
            {(f["said"], f["symptom"]) for f in failing(self.check(*program, "--cases", 20000, status=1))},
            {("hit", "general"), ("miss", "zero-radius")},
        )

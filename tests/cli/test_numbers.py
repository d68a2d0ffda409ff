"""Functions that answer with numbers, through every kind of candidate."""

import json

from support import BUILD, Scratch, failing, small_integers

DISTANCE_PY = """import math, sys
for line in sys.stdin:
    px, py, ax, ay, bx, by = map(float, line.split())
    dx, dy = bx - ax, by - ay
    t = ((px - ax) * dx + (py - ay) * dy) / (dx * dx + dy * dy) if dx or dy else 0
    t = CLAMP
    d = math.hypot(px - ax - t * dx, py - ay - t * dy)
    print(ANSWER, flush=True)
"""

DISTANCE_C = """#include <math.h>
#include <nearhit/abi.h>
#include <stddef.h>
static const char* call(const void* context, const struct nearhit_case* c, struct nearhit_answer* answer) {
  const double *p = c->a.numbers, *s = c->b.numbers, dx = s[2] - s[0], dy = s[3] - s[1];
  const double t = dx == 0 && dy == 0 ? 0 : ((p[0] - s[0]) * dx + (p[1] - s[1]) * dy) / (dx * dx + dy * dy);
  const double u = fmin(fmax(t, 0), 1), d = hypot(p[0] - s[0] - u * dx, p[1] - s[1] - u * dy);
  *answer = (struct nearhit_answer){NEARHIT_OUTCOME_HIT, COUNT, {ANSWER}};
  return context;
}
const struct nearhit_function* nearhit_function_at(uint32_t index) {
  static const struct nearhit_function_v2 f = {{2, 2, "gap", "point-segment-distance", "f64"}, call};
  return index == 0 ? &f.head : NULL;
}
"""


class Distance(Scratch):
    def python(self, clamp="min(max(t, 0), 1)", answer="d"):
        self.write("d.py", DISTANCE_PY.replace("CLAMP", clamp).replace("ANSWER", answer))
        return ["--query", "point-segment-distance", "--exec", "python3 d.py", "--cases", 5000]

    def library(self, answer="d", count="1"):
        source = self.write("d.c", DISTANCE_C.replace("{ANSWER}", "{" + answer + "}").replace("COUNT", count))
        self.call("cc", "-shared", "-fPIC", "-I", BUILD / "include", source, "-o", "d.so", "-lm")
        return ["d.so", "--cases", 5000]

    def test_a_sound_function_passes_and_learns_its_worst_error(self):
        for candidate in (self.python(), self.library()):
            self.assertIn("worst error", self.nearhit("check", *candidate).stdout)
            self.assertTrue(0 < self.result()["functions"][0]["accuracy"]["epsilons"] < 16)

    def test_a_bug_is_shrunk_replayed_and_merged(self):
        candidate = self.python(clamp="t")
        [finding] = failing(self.check(*candidate, status=1))
        self.assertTrue(small_integers(finding["case"]))
        self.assertAlmostEqual(finding["case"]["expected"] - finding["answer"], finding["error"])
        self.call("sh", "-c", finding["replay"], status=1)
        self.nearhit("eval", "nearhit-report/cases.jsonl")
        self.nearhit("eval", "nearhit-report/cases.jsonl", *candidate[:4], status=1)
        self.nearhit("report", "nearhit-report", "--out", "again", status=1)
        self.assertEqual(self.result("again"), self.result())

    def test_a_familiar_mistake_is_named(self):
        for answer, mistake, words in [("d * d", "squared", "square"), ("-d", "flipped", "sign")]:
            finding = failing(self.check(*self.library(answer), status=1))[0]
            self.assertEqual(finding["mistake"], mistake)
            self.assertIn(words, finding["notes"][0])

    def test_nan_is_a_finding(self):
        [finding] = failing(self.check(*self.python(answer="d if dx or dy else 'NaN'"), status=1))
        self.assertEqual((finding["answer"], finding["symptom"]), ("nan", "zero-length"))

    def test_an_answer_of_the_wrong_form_is_refused(self):
        self.refused(["check", *self.python(answer="d, d")], "1 number (d)", "for the line '1 2 11 5 12 10'")
        self.refused(["check", *self.library(count="2")], "with 2 numbers", "1 number (d)")

    def test_skips_are_counted_and_too_many_are_refused(self):
        run = self.nearhit("check", *self.python(answer="d if dx or dy else 'skip'"))
        self.assertIn(f"skipped {self.result()['functions'][0]['skipped']} of 5,000 cases", run.stdout)
        self.refused(["check", *self.python(answer="'skip' if d or dx else d")], "too little")

    def test_the_gate_catches_an_error_that_grows(self):
        gate = ["--baseline", "accepted.json"]
        self.check(*self.library("1.01 * d"), *gate, "--update-baseline")
        self.check(*self.library("1.01 * d"), *gate)
        self.check(*self.library("1.005 * d"), *gate)
        grown = failing(self.check(*self.library("1.02 * d"), *gate, status=1))
        self.assertGreater(sum(finding["count"] for finding in grown), 2000)

    def test_the_worse_of_two_formulas_has_the_larger_worst_error(self):
        exact, coarse = (self.check(*self.library(d))["functions"][0]["accuracy"] for d in ("d", "d * (1 + 1e-9)"))
        self.assertGreater(coarse["epsilons"], 1e6 * exact["epsilons"])

    def test_eval_holds_expected_to_the_query(self):
        case = {"a": {"point": [1, 3]}, "b": {"segment": [0, 0, 4, 0]}, "query": "point-segment-distance"}
        self.assertEqual(self.nearhit("eval", "-", stdin=json.dumps({**case, "expected": 3 + 1e-12})).stdout, "3\n")
        run = self.nearhit("eval", "-", stdin=json.dumps({**case, "expected": 4}), status=1)
        self.assertIn('"expected" said 4, but the distance is 3', run.stderr)
        self.refused(["eval", "-"], ":1", "1 number", stdin=json.dumps({**case, "expected": True}))

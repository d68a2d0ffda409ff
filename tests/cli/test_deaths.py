"""The gate, where a function crashes or hangs. These mostly wait, so they run beside the others."""

import json

from support import HANG, ROOT, Scratch, failing, slow

GATE = ["--baseline", "accepted.json"]
WRITE = [*GATE, "--update-baseline"]
BUG = "x * x + y * y <= r * r && !(x > 0 && y > 0)"
NO_RADIUS = f"if (a.radius == 0) {HANG}"


class Deaths(Scratch):
    def test_a_run_goes_on_past_an_accepted_hang(self):
        words = ["--timeout", 0.3, *GATE]
        self.check(self.circles("a.cpp", first=NO_RADIUS), *words, "--update-baseline", "--cases", 5000)
        same = self.check("a.cpp", *words)
        self.assertIn(("hang", "known"), {(f["verdict"], f["status"]) for f in same["findings"]})
        self.assertGreater(same["cases"], 2500)
        new = self.check(self.circles("a.cpp", first=NO_RADIUS, test=BUG), *words, status=1)
        self.assertEqual({f["verdict"] for f in failing(new)}, {"wrong"})

    def test_and_past_crashes_that_share_no_trait(self):
        crash = "if (x > r && y > r && x < 2 * y) std::abort();"
        self.check(self.circles("a.cpp", first=crash), *WRITE, "--cases", 8000)
        [entry] = json.loads(self.read("accepted.json"))["functions"]
        self.assertEqual(entry["cases_run"], 8000)
        self.assertGreater(entry["died"]["count"], 100)
        self.assertEqual(self.check("a.cpp", *GATE)["cases"], 8000 - entry["died"]["count"])
        more = self.check(self.circles("a.cpp", first=crash.replace("2 * y", "3 * y")), *GATE, status=1)
        self.assertEqual({f["verdict"] for f in failing(more)}, {"crash"})
        hangs = self.circles("a.cpp", first=crash.replace("std::abort();", HANG))
        [hang] = failing(self.check(hangs, *GATE, "--timeout", 0.2, status=1))
        self.assertEqual(hang["verdict"], "hang")

    @slow
    def test_a_run_that_stops_early_does_not_pass(self):
        self.check(self.circles("a.cpp", first="if (x > r && y > r) std::abort();"), *WRITE, "--cases", 8000)
        self.nearhit("check", "a.cpp", "--cases", 8000, status=1)
        self.refused(["report", "nearhit-report", *GATE], "did not go on")
        stopped = self.check(self.circles("a.cpp", first=NO_RADIUS), *GATE, "--timeout", 0.1, status=1)
        self.assertIn("stopped before", stopped["shortfalls"][0])

    def test_a_stored_baseline_that_stopped_at_a_hang_now_goes_on(self):
        words = ["--timeout", 0.3, "--baseline", ROOT / "tests/corpus/format-1-gate/hang.json"]
        self.assertGreater(self.check(self.circles("a.cpp", first=NO_RADIUS), *words)["cases"], 2500)
        self.check(self.circles("a.cpp", first=NO_RADIUS, test=BUG), *words, status=1)

import os
import shutil
import signal
import unittest

from support import ROOT, Scratch, failing, processes_with, slow


def setUpModule():
    if not shutil.which("clang++"):
        raise unittest.SkipTest("clang++ is not installed")


class Campaign(Scratch):
    def corpus(self):
        return {path.name: path.read_text() for path in (self.folder / "corpus").iterdir()}

    def fuzz(self, source, seconds, *words, status):
        run = self.nearhit("fuzz", source, "--time", seconds, "--corpus", "corpus", *words, status=status)
        return run, self.result()

    def until_found(self, source, *words, verdicts=frozenset({"wrong"})):
        """Starts a long campaign, and returns once its report has those verdicts."""
        run = self.start("fuzz", source, "--time", 600, "--corpus", "corpus", *words)
        report = self.folder / "nearhit-report/result.json"
        self.wait_until(
            lambda: report.exists() and verdicts <= {f["verdict"] for f in self.result()["findings"]}, "the findings"
        )
        return run

    def test_a_bug_behind_two_magic_sizes_is_found_and_survives_ctrl_c(self):
        source = ROOT / "tests/zoo/magic_sizes.cpp"
        run = self.until_found(source)
        run.send_signal(signal.SIGINT)
        self.assertEqual(run.wait(), 130)
        case = failing(self.result())[0]["case"]
        s, t = case["a"]["segment"], case["b"]["segment"]
        self.assertEqual((abs(s[2] - s[0]), abs(t[3] - t[1])), (300, 200))
        self.assertIn("interrupted", " ".join(self.result()["notes"]))
        self.assertEqual(os.listdir(self.folder / "tmp"), [])

    def test_a_kill_keeps_the_corpus_and_the_findings(self):
        run = self.until_found(self.circles("a.cpp", test="x * x + y * y <= r"))
        run.kill()
        self.wait_until(lambda: not processes_with(str(self.folder)), "the children to end")
        self.assertTrue(failing(self.result()))
        entries = [text for name, text in self.corpus().items() if not name.startswith(".")]
        self.assertTrue(
            entries and all(text.startswith("nearhit1 circle-circle") and text.endswith("\n") for text in entries)
        )

    def test_it_goes_on_past_a_sanitizer_crash(self):
        source = self.circles(
            "a.cpp",
            "volatile double list[2] = {}; volatile int i = b.radius == 0 ? 2 : 0; list[i] = x;",
            "x * x + y * y <= r * r && a.radius != 77",
        )
        run = self.until_found(source, verdicts={"crash", "wrong"})
        run.terminate()
        run.wait()
        crash = failing(self.result())[0]
        self.assertRegex(crash["headline"], "out of bounds|overflow")
        self.call("sh", "-c", crash["replay"], status=1)

    def test_correct_code_passes_and_its_corpus_is_kept_checked_and_minimised(self):
        source = ROOT / "tests/zoo/controls.cpp"
        narrow = ["--function", "slab_clipping<double>"]
        _, result = self.fuzz(source, 3, *narrow, "--jobs", 2, status=0)
        figures = result["campaign"]
        self.assertGreater(figures["executions_per_second"], 0)
        self.assertTrue(0 < figures["coverage"]["edges_covered"] < figures["coverage"]["edges"])
        self.assertEqual(sum(result["families"].values()), result["cases"])
        self.assertEqual(figures["corpus"], len(self.corpus()))

        spare = {
            f"spare-{i}": f"nearhit1 segment-box f64 a-family-of-later-days {i} 0 {i} 1 -9 -9 -8 -8\n"
            for i in range(50)
        }
        kept = {"damaged": "nearhit1 segment-box f64 grid 1 2", "foreign": "nearhit1 point-point f32 grid 0 0 1 1\n"}
        for name, text in {**spare, **kept}.items():
            self.write(f"corpus/{name}", text)
        run, _ = self.fuzz(source, 1, *narrow, "--minimize", status=0)
        self.assertEqual(run.stderr.count("warning"), 1)
        self.assertIn("corpus/damaged: skipped", run.stderr)
        self.assertLessEqual(len(self.corpus().keys() & spare.keys()), 1)
        self.assertLessEqual(kept.items(), self.corpus().items())

    @slow
    def test_a_leak_is_named_and_no_case_is_blamed(self):
        leak = """char* volatile p = new char[1 << 20]; for (int i = 0; i < 256; ++i) p[i << 12] = 1;
            static const bool started = std::getenv("NEARHIT_CAMPAIGN") && std::system("echo >> starts");"""
        self.write("starts", "")
        run = self.start("fuzz", self.circles("a.cpp", leak), "--time", 600, "--jobs", 1)
        self.wait_until(lambda: len(self.read("starts")) > 1, "the fuzzer to be started again")
        run.terminate()
        run.wait()
        self.assertTrue(self.result()["passed"])
        self.assertRegex(" ".join(self.result()["notes"]), "memory limit.*leak")

    @slow
    def test_a_hang_after_many_calls_is_not_put_down_to_a_busy_machine(self):
        source = self.circles("a.cpp", "static int n; if (++n == 3000) for (volatile int i = 0;; i = 1) {}")
        run = self.until_found(source, "--timeout", 1, verdicts={"hang"})
        run.terminate()
        run.wait()
        self.assertEqual(failing(self.result())[0]["symptom"], "earlier-calls")

    def test_an_empty_corpus_needs_no_minimising(self):
        notes = " ".join(self.fuzz(self.circles("a.cpp", "std::abort();"), 0.1, "--minimize", status=None)[1]["notes"])
        self.assertIn("nothing to do", notes)
        self.assertNotIn("could not", notes)

    def test_what_cannot_be_fuzzed(self):
        self.refused(["fuzz", "fast"], "apt install clang", env={"PATH": "/nowhere", "CXX": ""})
        self.refused(["fuzz", self.write("a.so", "")], "C++ file")
        self.refused(["fuzz", self.write("a.cpp", "oops")], "does not compile")

"""Programs that print on standard output as they start, as game engines do."""

import json
import time

from served import Served
from support import failing

ENGINE = "Godot Engine v4.2.stable\n\nOpenGL API 3.3\n\n"
LIKE_ANSWERS = ["1\n", "0\n1\ntrue\n", "ERROR: no audio device\n", "error: one\nerror: one\n", ENGINE + "skip\n"]
# A pipeline takes its input at once, as does an engine with a thread for reading.
EARLY_READER = "cat | "
PROGRAM = """import math, os, sys, time
sys.stdout.write({banner!r})
{start}
for count, line in enumerate(sys.stdin):
    ax, ay, ar, bx, by, br = map(float, line.split())
    gap = math.hypot(ax - bx, ay - by) - ar - br
    {first}
    print({answer}, flush=True)
"""
FLUSHED = "sys.stdout.flush()"
LOADING = "sys.stdout.flush(); time.sleep(0.4)"


class Banners(Served):
    def engine(self, banner, start=FLUSHED, first="pass", answer="gap <= 0", before="", query="circle-circle"):
        self.write("engine.py", PROGRAM.format(banner=banner, start=start, first=first, answer=answer))
        return ["--query", query, "--exec", before + "python3 -E -S engine.py"]

    def answers(self, words):
        """To circles whose gaps are 0, 1, 0 and 3."""
        cases = [{"a": {"circle": [0, 0, 1]}, "b": {"circle": [x, 0, 1]}, "query": words[1]} for x in (2, 3, 2, 5)]
        return self.nearhit("eval", "-", *words, stdin="\n".join(map(json.dumps, cases))).stdout.split()

    def test_check_explain_and_play_pass_over_it(self):
        self.check(*self.engine(ENGINE), "--cases", 2000)
        run = self.nearhit("explain", *self.engine(ENGINE, answer="False"), "(0 0 1) (1 0 1)", status=None)
        self.assertIn("said miss", run.stdout)
        case = {"a": {"circle": [0, 0, 1]}, "b": {"circle": [9, 0, 1]}}
        self.serve(json.dumps(case), *self.engine(ENGINE + "1\n")[2:])
        self.assertEqual([answer["said"] for answer in self.ask("/case", case)["answers"][1:]], ["miss"])

    def test_no_banner_shifts_the_answers(self):
        for banner in [ENGINE, *LIKE_ANSWERS]:
            for way in [
                {},
                {"start": ""},  # held in the buffer until the first answer
                {"start": LOADING, "before": EARLY_READER},
            ]:
                with self.subTest(banner=banner, **way):
                    self.assertEqual(self.answers(self.engine(banner, **way)), ["true", "false"] * 2)

    def test_a_version_is_no_distance(self):
        late = "if count == 0: print(4.2, flush=True); time.sleep(0.2)"
        slow = {"first": "time.sleep(0.05)", "before": EARLY_READER}
        for banner, way in [("4.2\n", {}), ("", {"first": late}), ("4.2\n", slow)]:
            words = self.engine(banner, answer="gap", query="circle-circle-distance", **way)
            self.assertEqual(self.answers(words), ["0", "1", "0", "3"])

    def test_a_banner_that_keeps_step_is_caught(self):
        """It reads ahead, and prints a 1 for each of the first two cases, long before it answers them."""
        start = "ahead = [(input(), print(1, flush=True))[0] for _ in 'ab']; time.sleep(0.4)"
        start += "; import itertools; sys.stdin = itertools.chain(ahead, sys.stdin)"
        case = json.dumps({"a": {"circle": [0, 0, 1]}, "b": {"circle": [1, 0, 1]}})
        self.refused(["eval", "-", *self.engine("", start, "time.sleep(0.05)")], "more lines", stdin=case)

    def test_each_start_may_print_another(self):
        again = "os.path.exists('ran') and print('error: the last run crashed\\n1'); open('ran', 'w')"
        words = self.engine(ENGINE, start=again, first="if br == 0: os.abort()")
        [finding] = failing(self.check(*words, "--cases", 500, "--threads", 1, status=1))
        self.assertEqual((finding["verdict"], finding["case"]["b"]["circle"][2]), ("crash", 0))
        self.assertNotIn("earlier-calls", json.dumps(finding))

    def test_a_first_call_is_read_rightly(self):
        """A failure is asked again as the first call of a new process, and a misreading would blame state."""
        for banner in ("", ENGINE, "1\n", "ERROR: no audio device\n"):
            result = self.check(*self.engine(banner, answer="gap <= 0 and br > 0"), "--cases", 500, status=1)
            self.assertEqual({f["symptom"] for f in failing(result)}, {"zero-radius"}, banner)
        words = self.engine("0\n", answer="gap <= 0 and (br > 0 or count == 0)")
        result = self.check(*words, "--cases", 500, status=1)
        self.assertEqual({f["symptom"] for f in failing(result)}, {"earlier-calls"})

    def test_the_wrong_form_is_refused_at_once(self):
        began = time.monotonic()
        for words, line in [
            ({"answer": "'yes'"}, "yes"),
            ({"answer": "'0,5'", "query": "circle-circle-distance", "before": EARLY_READER}, "0,5"),
            ({"first": "print('thinking')"}, "thinking"),
            ({"first": "print('yes'); break"}, "yes"),
        ]:
            self.refused(["check", *self.engine(ENGINE, **words), "--timeout", 60], f"'{line}' where an answer was due")
        self.assertLess(time.monotonic() - began, 60)

    def test_later_output_is_still_refused(self):
        self.refused(["check", *self.engine(ENGINE, first="if count == 9: print('loaded')")], "'loaded' where")
        self.refused(["check", *self.engine(ENGINE, first="print(1)")], "more lines")
        self.refused(["check", "--query", "circle-circle", "--exec", "yes loading"], "more lines", "'loading'")

    def test_a_failed_start_shows_it(self):
        self.refused(["check", *self.engine(ENGINE, start="sys.exit(3)")], "status 3", "OpenGL API 3.3")
        self.refused(["check", *self.engine(ENGINE, first="continue"), "--timeout", 0.5], "gave no answer", "OpenGL")

import html
import json
import os
import pty
import re
import subprocess
import xml.etree.ElementTree as xml

from browser import Browser, Firefox, needs_chromium, needs_firefox
from support import NEARHIT, REPORT_FILES, Scratch, failing, slow

MARKUP = "<script>alert(1)</script> ]]> & | `x` [a](b) \x1b[0m"
FEW = ["--cases", 4000]


class Reports(Scratch):
    def files(self):
        return {name: self.read(f"nearhit-report/{name}") for name in REPORT_FILES}

    def block(self, kind):
        return html.unescape(re.search(f'<pre class="{kind}">(.*?)</pre>', self.files()["index.html"], re.S)[1])

    def hostile(self):
        words = self.program(f"if br == 0: print('error', {MARKUP!r}, flush=True); continue")
        words[-1] += " '<img src=x onerror=alert(1)>'"
        return self.check(*words, *FEW, status=1)

    def test_every_format_tells_the_same_finding(self):
        run = self.nearhit("check", "published", "--cases", 20000, status=1)
        files = self.files()
        for finding in failing(self.result()):
            for text in (run.stdout, files["index.html"], files["junit.xml"], files["summary.md"]):
                self.assertIn(finding["headline"], html.unescape(text))
        suite = xml.fromstring(files["junit.xml"])
        self.assertEqual((suite.get("tests"), suite.get("failures"), len(suite.findall(".//failure"))), ("5", "5", 5))

    def test_markup_stays_text(self):
        self.assertIn("<script>", failing(self.hostile())[0]["headline"])
        files = self.files()
        self.assertIn("<script>alert(1)</script> ]]>", xml.fromstring(files["junit.xml"]).find(".//failure").text)
        for name in ("index.html", "summary.md"):
            self.assertNotRegex(files[name], "<script|<img|\x1b")
        self.assertNotIn("[a](b)", files["summary.md"])

    def test_the_replay_command_and_the_pasted_test_fail_until_the_bug_is_fixed(self):
        def cpp(test):
            source = self.circles("my file.cpp", test=test)
            return [source], [
                "sh",
                "-c",
                'c++ -std=c++20 -I"$(dirname "$(command -v nearhit)")/../include" pasted.cpp && ./a.out',
            ]

        def python(test):
            candidate = [*self.program(test=test), "--lang", "python"]
            return candidate, ["python3", "-B", "-c", "import pasted; pasted.test_counterexample()"]

        for make in (cpp, python):
            candidate, run_pasted = make("x * x + y * y <= r")
            self.check(*candidate, *FEW, status=1)
            self.write("pasted.py", self.block("test"))
            self.write(
                "pasted.cpp", f'#include <cassert>\n#include "my file.cpp"\nint main() {{ {self.block("test")} }}'
            )
            self.assertIn("WRONG", self.call("sh", "-c", self.block("replay"), status=1).stdout)
            self.assertIn("ssertion", self.call(*run_pasted, status=None).stderr)
            make("x * x + y * y <= r * r")
            self.call("sh", "-c", self.block("replay"))
            self.call(*run_pasted)

    def test_a_report_is_replaced_whole_and_other_files_are_left_alone(self):
        self.check("published", *FEW, status=1)
        self.write("nearhit-report/notes.txt", "mine")
        before = self.files()
        self.refused(["check", *self.program("if br == 0: print('oops')")], "oops")
        self.assertEqual(self.files(), before)
        # The page is too large for this limit, but the files before it are not.
        self.call(
            "sh",
            "-c",
            "trap '' XFSZ; ulimit -f 6; exec nearhit check fast --query box-box --precision f64 --cases 1",
            status=2,
        )
        self.assertEqual(self.files(), before)
        self.check("fast", *FEW)
        self.assertTrue(all(self.files()[name] != before[name] for name in REPORT_FILES))
        self.assertEqual(sorted(os.listdir(self.folder / "nearhit-report")), sorted([*REPORT_FILES, "notes.txt"]))

    def test_a_file_of_the_users_with_a_reports_name_is_kept(self):
        self.write("site/index.html", "mine")
        self.refused(["check", "fast", "--out", "site"], "index.html", "left alone")
        self.refused(["check", "fast", "--out", "site/index.html/deeper"], "index.html")
        self.assertEqual(self.read("site/index.html"), "mine")

    def on_a_terminal(self, **env):
        ours, theirs = pty.openpty()
        words = self.program("time.sleep(0.0005)")
        with subprocess.Popen(
            [NEARHIT, "check", *words, "--cases", "3000"],
            cwd=self.folder,
            stdout=theirs,
            stderr=theirs,
            env={**self.env, "TERM": "xterm", "NO_COLOR": "", **env},
        ):
            os.close(theirs)
            return subprocess.run(["cat"], stdin=ours, capture_output=True, text=True).stdout

    def test_progress_and_colour_are_for_terminals(self):
        self.assertRegex(self.on_a_terminal(), r"(?s)of 3,000 cases.*\x1b\[")
        self.assertNotIn("\x1b", self.on_a_terminal(NO_COLOR="1"))
        run = self.nearhit("check", "published", *FEW, status=1)
        self.assertNotRegex(run.stdout + run.stderr, "[\x1b\r]")

    def test_explain(self):
        case = '{"a": {"segment": [0, 0, 10, 0]},\n "b": {"segment": [-4, 4, 5, 4]}, "r": 5}'
        run = self.nearhit("explain", case, "--with", "published", "--svg", "case.svg", status=1)
        for words in ("WRONG", "4 apart and r is 5", "Right when the arguments are swapped", "closest points"):
            self.assertIn(words, run.stdout)
        self.assertTrue(xml.fromstring(self.read("case.svg")).tag.endswith("svg"))
        self.assertIn("RIGHT", self.nearhit("explain", stdin=case).stdout)
        self.assertIn("is miss", self.nearhit("explain", "--query", "point-circle", "-3", "4", "0", "0", "4.5").stdout)
        self.refused(["explain", "--query", "point-circle", "1 2 3"], "takes 5 numbers")
        self.refused(["explain", "1 2 3"], "--query")

    @needs_chromium
    def test_the_page_in_chromium(self):
        browser = Browser(self)
        page = (self.folder / "nearhit-report/index.html").as_uri()
        result = self.check("published", "--cases", 40000, status=1)
        browser.open(page)

        def visible(selector):
            found = f"[...document.querySelectorAll('.finding[open] {selector}')]"
            return browser.value(found + ".filter(e => e.getBoundingClientRect().width > 3).length")

        # A pair of shapes has a failure map beside its drawing.
        self.assertEqual(visible("figure > svg"), sum(1 if "scene" in f["case"] else 2 for f in failing(result)))
        for part in (".cells .false-miss", ".cells .false-hit", ".inset", ".reach", ".closest"):
            self.assertGreater(visible(part), 0, part)
        self.assertEqual(browser.value("performance.getEntriesByType('resource').length"), 0)
        self.assertTrue(browser.value("document.documentElement.scrollWidth <= innerWidth"))
        self.hostile()
        browser.open(page)
        self.assertEqual(browser.value("document.querySelectorAll('script, img').length"), 0)
        self.assertIn("<script>alert(1)</script>", browser.value("document.body.innerText"))
        self.assertEqual(browser.errors(), [])


class Page(Scratch):
    def visit(self, browser):
        """A containment bug, and a finding that is only rounding."""
        self.check("published", "--query", "circle-box", "--cases", 20000, status=1)
        browser.open((self.folder / "nearhit-report/index.html").as_uri())
        return browser

    def reads_as_containment(self, browser):
        cells, box = (browser.box(f".finding[open] .map {part}") for part in (".false-miss", ".shape.b .core"))
        x, y = browser.pixel(".finding[open] .map .shape.a .core")
        self.assertTrue(box["left"] < cells["left"] < x < cells["right"] < box["right"], (cells, box))
        self.assertTrue(box["top"] < cells["top"] < y < cells["bottom"] < box["bottom"], (cells, box))

    def a_badge_opens_its_finding(self, browser):
        finding = "document.querySelector('.finding:has(.badge.allowed)')"
        self.assertEqual(
            browser.value(f"[{finding}.open, {finding}.querySelector('.badge').textContent]"), [False, "rounding"]
        )
        browser.click("a.badge.allowed")
        self.wait_until(lambda: browser.value(f"{finding}.open"), "the finding to open")
        self.assertTrue(0 <= browser.box(".finding .badge.allowed")["top"] < browser.value("innerHeight"))

    @slow
    @needs_firefox
    def test_firefox(self):
        browser = self.visit(Firefox(self))
        self.reads_as_containment(browser)
        self.a_badge_opens_its_finding(browser)

    @needs_chromium
    def test_chromium(self):
        browser = self.visit(Browser(self))
        self.reads_as_containment(browser)
        self.a_badge_opens_its_finding(browser)

        def colour(selector, name, part=None):
            style = f"getComputedStyle(document.querySelector('{selector}'), {json.dumps(part)})"
            return [float(value) for value in re.findall(r"[.\d]+", browser.value(f"{style}.{name}"))]

        for scheme in ("light", "dark"):
            for forced in ("none", "active"):
                browser.emulate(320, 640, prefers_color_scheme=scheme, forced_colors=forced)
                for ink, ground in [("summary", ".finding"), ("text.a", ".paper"), ("text.note", ".sheet")]:
                    lights = [
                        sum(colour(ink, "color")[:3]),
                        sum(colour(ground, "fill" if "text" in ink else "backgroundColor")[:3]),
                    ]
                    self.assertGreater(
                        lights[0] - lights[1] if scheme == "dark" else lights[1] - lights[0], 350, (ink, scheme, forced)
                    )
                for key, drawn, paint in [
                    ("false-miss", ".cells .false-miss", "fill"),
                    ("a", ".shape.a .core", "stroke"),
                ]:
                    self.assertEqual(colour(f".key.{key}", "backgroundColor", "::before"), colour(drawn, paint))
        browser.value("document.querySelectorAll('details').forEach((it) => (it.open = true))")
        parts = "[...document.querySelectorAll('figure > svg, figcaption, .badge, pre')]"
        rights = parts + ".map((it) => it.getBoundingClientRect().right)"
        self.assertLessEqual(max(browser.value(rights)), browser.box(".finding")["right"])
        self.assertLessEqual(browser.value("document.documentElement.scrollWidth"), 320)

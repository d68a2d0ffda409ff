"""Indexes, groupers and movers, through every command."""

import html
import json
import re
import shlex
import xml.etree.ElementTree as xml

from support import BUILD, ROOT, Scratch, failing, hinted

QUERIES = ["box-index", "point-index", "segment-pairs", "segment-groups", "box-move", "circle-move"]
FEW = ["--cases", 1000]
EXAMPLE = "0 0 64 64 insert 0 1 1 5 5 insert 1 4 4 9 9 pairs remove 0 query 0 0 8 8"
ZOO = ["--cxxflags", shlex.join(["-O0", "-I", str(ROOT / "tests/zoo")])]
MINE = """#include "scene_parts.hpp"
using namespace zoo;
using Tree = Quadtree<Bug::{}>;
constexpr auto labels = groups_by_relabelling<Bug::{}>;
constexpr auto walk = axis_by_axis<Bug::{}>;
NEARHIT_INDEX(Tree, "--touching either");
NEARHIT_GROUPS(labels);
NEARHIT_MOVER(walk);
"""
BUGS = ["flat_on_midline", "never_merges", "snags_on_seams"]


class BuiltIn(Scratch):
    def test_the_library_and_the_textbook_pass(self):
        for query in QUERIES:
            self.assertEqual(self.check("fast", "--query", query, "--cases", 4000)["findings"], [])
            self.check("textbook", "--query", query, "--cases", 20000)

    def test_the_library_starts_each_move_where_it_said_that_it_ended(self):
        scene = "(-1e-323 0 2 2 1 segment 0 0 96 0 2 96 0 0 -1)"
        self.assertIn("RIGHT", self.nearhit("explain", "--with", "fast", "--query", "box-move", scene).stdout)

    def test_the_published_mover_ends_inside_and_passes_through_walls(self):
        result = self.check("published", "--query", "circle-move", *FEW, status=1)
        self.assertLessEqual({"ends-inside", "through-wall"}, {f["symptom"] for f in failing(result)})
        self.nearhit("eval", "nearhit-report/cases.jsonl")
        self.nearhit("eval", "nearhit-report/cases.jsonl", "--with", "published", status=1)
        self.nearhit("report", "nearhit-report", "--out", "again", status=1)
        self.assertEqual(self.read("again/index.html"), self.read("nearhit-report/index.html"))
        for finding in result["findings"]:
            self.assertNotRegex(finding["drawing"], "nan|inf")
            self.assertIn("start", [text.text for text in xml.fromstring(finding["drawing"]).iter()])

    def test_threads_and_shards_change_nothing(self):
        words = ["published", "--query", "circle-move", "--cases", 2000]
        whole = self.check(*words, "--threads", 1, status=1)
        for shard in (1, 2):
            self.nearhit("check", *words, "--shard", f"{shard}/2", "--out", f"part{shard}", status=1)
        self.nearhit("report", "part1", "part2", "--out", "merged", status=1)
        self.assertEqual(self.result("merged")["findings"], whole["findings"])

    def test_vectors_carry_their_answers(self):
        for query in QUERIES:
            cases = self.nearhit("vectors", "--query", query, "--cases", 50, "--ops", "remove,nearest,ray,pairs").stdout
            self.assertEqual("expected" in cases, "move" not in query)
            for candidate in ("fast", "oracle"):
                self.assertEqual(self.nearhit("eval", "-", "--with", candidate, stdin=cases).stdout.count("\n"), 50)
        wrong = json.dumps({"query": "box-index", "scene": EXAMPLE, "expected": "0 1 ; 0 1 ;"})
        self.assertIn("named the id 0, which is gone", self.nearhit("eval", "-", stdin=wrong, status=1).stderr)


class BadInput(Scratch):
    def test_an_answer_of_the_wrong_form_names_the_line_and_the_form(self):
        for query, answer, form in [
            ("box-index", "0 1", "ids and then ;"),
            ("box-index", "; ; ; ; ; ; ; ; ;", "lists"),
            ("segment-pairs", "0 ;", "two ids for each pair"),
            ("segment-groups", "0.5 ;", "an integer label"),
            ("box-move", "1 2 3", "x y for each move"),
        ]:
            program = f"while read line; do echo '{answer}'; done"
            self.refused(["check", "--query", query, "--exec", program], f"'{answer}'", "for the line", form)
        self.refused(["explain", "--query", "box-index", "--said", "0 1 ;", EXAMPLE], "2 lists")

    def test_a_long_scene_is_refused_at_once(self):
        self.write("long.jsonl", json.dumps({"query": "box-index", "scene": "0 0 9 9" + " pairs" * 3_000_000}))
        self.refused(["eval", "long.jsonl"], "long.jsonl:1", "1000 operations at most")

    def test_a_contract_or_a_case_that_cannot_be(self):
        check = ["check", "textbook", "--query"]
        self.refused([*check, "box-index", "--ops", "move"], "--ops needs a question")
        self.refused([*check, "box-index", "--ops", "find"], "a list from move")
        self.refused([*check, "box-index", "--ops", "ray"], "cannot do all", "--ops")
        self.refused([*check, "box-move", "--tolerance", 1e6], "always says")
        self.refused([*check, "rect-index"], "Did you mean 'box-index'?")
        self.refused(["eval", "-"], '"query" such as', stdin=json.dumps({"scene": EXAMPLE}))
        self.refused(["eval", "-"], '"scene" must be', stdin=json.dumps({"query": "box-index"}))
        self.refused(["eval", "-"], 'no "scene"', stdin=json.dumps({"scene": EXAMPLE, "query": "box-box"}))


class UsersCode(Scratch):
    def source(self, bugs, more=""):
        return [self.write("mine.cpp", MINE.format(*bugs) + more), *ZOO]

    def test_each_pasted_test_fails_until_its_bug_is_mended(self):
        result = self.check(*self.source(BUGS), "--cases", 3000, status=1)
        self.assertEqual([f["symptom"] for f in failing(result)], ["lost", "split-group", "seam"])
        self.assertEqual(hinted(failing(result)[0]), ["--skip", "flat-box"])
        page = self.read("nearhit-report/index.html")
        tests = [html.unescape(text) for text in re.findall('<pre class="test">(.*?)</pre>', page, re.S)]
        cases = "".join(f"case {i}: {{\n{test}\n}} break;\n" for i, test in enumerate(tests))
        main = "#include <cstdlib>\nint main(int, char** words) { switch (std::atoi(words[1])) {\n" + cases + "}}"
        for bugs, status in ((BUGS, -6), (["none"] * 3, 0)):
            self.source(bugs, main)
            self.call("c++", "-std=c++20", *shlex.split(ZOO[1]), "-I", BUILD / "include", "mine.cpp", "-o", "mine")
            for i in range(3):
                self.call("./mine", i, status=status)

    def test_a_baseline_accepts_one_bug_and_not_the_next(self):
        gate = ["--cases", 3000, "--baseline", "accepted.json"]
        words = self.source(["removal_after_split", "none", "only_the_goal"])
        self.check(*words, *gate, "--update-baseline")
        self.check(*words, *gate)
        result = self.check(*self.source(["flat_on_midline", "none", "none"]), *gate, status=1)
        self.assertEqual({(f["function"], f["symptom"]) for f in failing(result)}, {("Tree", "lost")})

    def test_a_campaign_finds_them_and_keeps_a_corpus(self):
        self.nearhit("fuzz", *self.source(BUGS), "--time", 5, "--corpus", "corpus", status=1)
        self.assertEqual({f["function"] for f in failing(self.result())}, {"Tree", "labels", "walk"})
        self.check(*self.source(["none"] * 3), "--cases", 1500, "--corpus", "corpus")

    def test_a_starter_passes_once_it_is_filled_in(self):
        source = self.nearhit("new", "box-index", "--lang", "python").stdout
        for place, code in [
            ("self.world = world", "self.items = {}"),
            ('is xmin, ymin, xmax, ymax."""\n\n    def move', "self.items[id] = item"),
            ('is xmin, ymin, xmax, ymax."""\n\n    def remove', "self.items[id] = item"),
            ('Takes an item out."""', "del self.items[id]"),
        ]:
            head, *rest = place.split("\n")
            self.assertIn(place, source)
            source = source.replace(place, "\n".join([head, "        " + code, *rest]))
        meets = "all(b[k] <= region[k + 2] and region[k] <= b[k + 2] for k in (0, 1))"
        self.write("mine.py", source.replace("return []", f"return [i for i, b in self.items.items() if {meets}]", 1))
        words = ["--query", "box-index", "--exec", "python3 mine.py", *FEW]
        self.check(*words, "--ops", "move,remove,query")
        self.check(*words, "--ops", "clear,query", status=1)

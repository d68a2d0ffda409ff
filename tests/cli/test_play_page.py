"""The page of `nearhit play`, used as a person would use it."""

import html
import json
import re
import shlex

from browser import DOWN, UP, Browser, Firefox, needs_chromium, needs_firefox
from served import INSIDE, ROOM, STUCK, Served
from support import failing, slow

TAB, RIGHT, DELETE = "\ue004", "\ue014", "\ue017"
NOTCH = {"a": {"point": [4, 6]}, "b": {"polygon": [[0, 0, 8, 0, 8, 8, 4, 3, 0, 8]]}}


def named(label):
    return f'[aria-label="{label}"]'


def knob(label):
    return f"{named(label)} .knob"


class Visit(Served):
    def visit(self, *words):
        self.serve(*(word if isinstance(word, str) else json.dumps(word) for word in words))
        self.browser.open(self.url)
        self.wait_until(self.answers, "the first answer")

    def words(self, name):
        return self.browser.value(f"document.getElementById('{name}').textContent")

    def answers(self):
        rows = "[...document.getElementById('answers').rows]"
        return self.browser.value(rows + ".map((row) => [row.cells[1].textContent, row.className])")

    def expect(self, *rows):
        self.wait_until(lambda: self.answers() == [list(row) for row in rows], rows)

    def text(self):
        return json.loads(self.browser.value("document.getElementById('text').value") or "null")

    def text_when(self, condition):
        self.wait_until(lambda: (text := self.text()) and condition(text), "other shapes")
        return self.text()

    def count(self, selector):
        return self.browser.value(f"document.querySelectorAll({json.dumps(selector)}).length")

    def tab(self, part):
        self.browser.click(f'[data-part="{part}"]')
        self.wait_until(self.text, "the tab's text")

    def choose(self, name, value):
        self.browser.click(f'#{name} [value="{value}"]')

    def drag_by(self, place, dx, dy, pointer="mouse"):
        x, y = self.browser.pixel(place)
        self.browser.drag((x, y), (x + dx, y + dy), pointer)

    def paste(self, value):
        self.browser.type("#text", value if isinstance(value, str) else json.dumps(value))
        self.browser.click("#open")


class InEachBrowser:
    def test_dragging_a_wall_of_a_scene_asks_the_mover_again(self):
        self.visit({"query": "circle-move", "scene": "0 0 1 1 box 4 -20 5 20 1 8 0"}, "--with", "published")
        self.expect(("3 0", ""), ("8 0, wrong", "disagrees"))
        self.assertIn("through obstacle 0", self.words("truth"))
        self.drag_by(named("operation 1 box"), 220, 0)
        self.assertNotIn("box 4 ", self.text_when(lambda case: "box 4 " not in case["scene"])["scene"])
        self.browser.click("#undo")
        self.expect(("3 0", ""), ("8 0, wrong", "disagrees"))

    def test_dragging_a_circle_into_the_box_changes_the_answer(self):
        self.visit()
        self.assertEqual(self.count(".projected"), 1)
        self.tab("box")
        for pointer in ("mouse", "touch"):
            self.browser.click("#reset")
            self.expect(("miss", ""), ("miss", ""))
            self.browser.drag(named("first circle"), named("second box"), pointer)
            self.expect(("hit", ""), ("miss, wrong", "disagrees"))
        self.browser.click("#copy")
        self.wait_until(lambda: self.words("copied") == "Copied.", "the copy")
        self.assertEqual(self.nearhit("eval", "-", stdin=json.dumps(self.text())).stdout, "true\n")

    def test_a_counterexample_shows_what_the_function_said_and_then_asks_it(self):
        program = self.program(test="x * x + y * y <= r")
        finding = failing(self.check(*program, "--cases", 500, status=1))[0]
        wrong = (f"{finding['said']}, wrong", "disagrees")
        self.visit("nearhit-report")
        self.assertEqual(tuple(self.answers()[1]), wrong)
        self.assertIn(f"{finding['function']} {finding['headline']}", self.words("truth"))
        self.assertEqual((self.count("#stage.disputed"), self.text()["b"]), (1, finding["case"]["b"]))
        self.browser.type("#numbers input", "100")
        self.expect(("miss", ""))
        self.assertIn("--with", self.words("unasked"))

        command = re.search('<pre class="play">(.*?)</pre>', self.read("nearhit-report/index.html"))[1]
        self.visit(*shlex.split(html.unescape(command))[2:])
        self.assertEqual([tuple(row) for row in self.answers()[1:]], [wrong])
        self.browser.type("#numbers input", "100")
        self.expect(("miss", ""), ("miss", ""))

    def test_a_small_gap_can_be_zoomed_to_and_the_view_panned(self):
        self.visit({"a": {"circle": [3, 4, 4.9997]}, "b": {"segment": [-8, 6, 8, -6]}})

        def gap():
            box = self.browser.box("#marks .gap")
            return self.browser.value("document.querySelector('#marks .gap').getTotalLength()"), box["x"]

        small, _ = gap()
        self.browser.scroll("#stage", -200)
        self.wait_until(lambda: gap()[0] > 1.2 * small, "the wheel's zoom")
        self.browser.click("#zoom-gap")
        length, x = gap()
        self.assertAlmostEqual(length, 90, 0)
        # The gap's ends lie on what is drawn.
        ring = "new DOMPoint(...['cx', 'cy'].map((it) => +document.querySelectorAll('.closest')[{}].getAttribute(it)))"
        for i, path in enumerate([".shape.a .body", ".shape.b .core"]):
            self.assertTrue(self.browser.value(f"document.querySelector('{path}').isPointInStroke({ring.format(i)})"))
        before = self.text()
        self.drag_by("#stage", 50, 0)
        self.assertAlmostEqual(gap()[1] - x, 50, 0)
        self.assertEqual(self.text(), before)

    def test_vertices_are_dragged_added_and_removed(self):
        def ring_of(count):
            return self.text_when(lambda case: len(case["b"]["polygon"][0]) == 2 * count)["b"]["polygon"][0]

        self.visit(NOTCH)
        self.expect(("miss", ""))
        self.drag_by(knob("second polygon: vertex 3"), 0, -200)
        self.expect(("hit", ""))
        ends = [self.browser.pixel(knob(f"second polygon: vertex {i}")) for i in (0, 1)]
        self.browser.double_click([(p + q) / 2 for p, q in zip(*ends)])
        self.assertEqual(ring_of(6)[:6], [0, 0, 4, 0, 8, 0])
        self.browser.double_click(knob("second polygon: vertex 0"))
        self.assertEqual(ring_of(5)[:4], [4, 0, 8, 0])
        self.drag_by(knob("second polygon: vertex 1"), 0, 0, "touch")
        self.browser.click("#add")
        self.assertEqual(ring_of(6)[:6], [4, 0, 8, 0, 8, 4])
        self.browser.click("#remove")
        self.assertEqual(ring_of(5)[:4], [4, 0, 8, 4])
        self.drag_by(knob("second polygon: vertex 0"), 0, 0)
        self.browser.press(DELETE)
        self.assertEqual(ring_of(4)[:2], [8, 4])

    def test_the_circles_run_and_a_wall_keeps_them_in(self):
        self.visit()
        self.tab("moving")
        for running in (False, True):
            self.browser.click("#reset")
            if running:
                self.browser.click("#run")
                self.wait_until(lambda: self.answers()[1][1] == "disagrees", "a fault of the textbook")
            room = self.browser.box(named("obstacle 0 outline") + " .core")
            self.drag_by((room["left"], room["top"] + 40), room["width"] / 2, 0)
            self.text_when(lambda scene: scene["obstacles"][0]["outline"][0] > 0)
            self.browser.click("#step")
            scene = self.text()
            left, bottom, right, top = scene["obstacles"][0]["outline"]
            for x, y, radius in (mover["circle"] for mover in scene["movers"]):
                self.assertTrue(left + radius <= x < right and bottom < y < top, scene)
        self.nearhit("simulate", "-", "--steps", 1, stdin=json.dumps(scene))


@slow
@needs_firefox
class InFirefox(InEachBrowser, Visit):
    @classmethod
    def setUpClass(cls):
        cls.browser = Firefox(cls)


@needs_chromium
class InChromium(InEachBrowser, Visit):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser(cls)

    def setUp(self):
        super().setUp()
        self.browser.emulate()

    def tearDown(self):
        self.browser.open("about:blank")
        self.assertEqual([error for error in self.browser.errors() if "400" not in error], [])

    def test_the_keyboard_alone_reaches_an_exact_touch(self):
        self.visit()
        self.tab("box")
        while not self.browser.value(f"document.activeElement.matches('{named('first circle')}')"):
            self.browser.press(TAB)
        while float(self.browser.value("numbers.querySelector('input').value")) < 6:
            self.browser.press(RIGHT)
        self.expect(("hit", ""), ("hit", ""))
        self.wait_until(lambda: "the shapes touch" in self.words("truth"), "a touch")

    def test_a_built_in_candidates_report_is_asked_without_naming_it(self):
        self.check("published", "--query", "segment-segment-within", "--cases", 3000, status=1)
        self.visit("nearhit-report")
        self.assertEqual([style for _, style in self.answers()], ["", "disagrees"])
        self.browser.type("#numbers input", "1000")
        self.text_when(lambda case: case["a"]["segment"][0] == 1000 and "verdict" not in case)
        self.assertEqual((len(self.answers()), self.words("unasked")), (2, ""))

    def test_two_fingers_zoom(self):
        self.visit(INSIDE)
        (x, y), width = self.browser.pixel("#stage"), self.browser.box(".shape.a .body")["width"]
        move = self.browser.towards
        self.browser.point("touch", *([move((x + d, y)), DOWN, move((x + d / 2, y), 100), UP] for d in (-240, 240)))
        self.assertAlmostEqual(self.browser.box(".shape.a .body")["width"] / width, 0.5, 1)

    def test_a_numeric_answer_is_drawn_beside_the_true_one(self):
        ray, circle, box = {"ray": [0, 0, 1, 0]}, {"circle": [0, 0, 1]}, {"box": [4, -2, 6, 2]}
        said = {"function": "f", "verdict": "wrong"}
        cases = [
            {"a": ray, "b": box, "query": "ray-box-cast", "answer": 6},
            {"a": circle, "b": box, "query": "circle-box-sweep", "move": [8, 0], "answer": 0.5},
            {"a": {"circle": [4, 0, 1]}, "b": box, "query": "circle-box-push", "answer": [3, 0]},
            {"a": {"line": [0, 0, 1, 0]}, "b": {"point": [4, 0]}, "query": "line-point-intersection", "answer": [5, 0]},
            {"a": circle, "b": box, "query": "circle-box-distance", "answer": 4},
        ]
        self.visit(self.write("cases.jsonl", "".join(json.dumps(case | said) + "\n" for case in cases)))
        for i, case in enumerate(cases):
            self.choose("cases", i)
            self.text_when(lambda shown: shown["query"] == case["query"])
            self.assertEqual([style for _, style in self.answers()], ["", "disagrees"])
            true, wrong = (self.browser.box(f".mark.{role}")["right"] for role in ("true", "said"))
            self.assertTrue(true + 20 < wrong < self.browser.box("#stage")["right"], case)

    def test_a_ray_is_aimed_and_any_query_can_be_chosen(self):
        self.visit()
        self.tab("polygon")
        self.assertGreater(self.browser.box(".shape.a .core")["right"], self.browser.box("#stage")["right"])
        self.drag_by(knob("first ray: direction"), -130, 0)
        self.expect(("none", ""))
        self.choose("kind-a", "line")
        self.text_when(lambda case: case["query"] == "line-polygon")
        self.choose("kind-a", "capsule")
        self.choose("query", "-sweep")
        self.assertEqual(self.text_when(lambda case: "move" in case)["query"], "capsule-polygon-sweep")
        self.drag_by(knob("first capsule: move"), -300, 0)
        self.expect(("none", ""))

    def test_a_small_shape_moves_when_dragged_by_its_middle(self):
        for kind, shape in [("circle", [50, 50, 1]), ("segment", [49, 50, 52, 50]), ("box", [48, 48, 52, 52])]:
            for role, other in ("ab", "ba"):
                self.visit({role: {kind: shape}, other: {"circle": [50, 51, 50]}})
                for pointer in ("mouse", "touch"):
                    before = self.text()
                    self.drag_by(f"#shapes .{role} .core", 40, 0, pointer)
                    after = self.text_when(lambda case: case != before)
                    moves = [new - old for new, old in zip(after[role][kind], before[role][kind])]
                    wanted = [moves[0], 0, 0] if kind == "circle" else [moves[0], 0] * 2
                    self.assertEqual((moves, after[other]), (wanted, before[other]), (kind, pointer))

    def test_a_mover_without_room_is_marked_until_it_is_freed(self):
        self.visit(STUCK)
        self.browser.click("#run")
        self.text_when(lambda scene: scene["movers"][1]["circle"][0] != 20)
        self.assertIn("Mover 0, in red, has no room", self.words("error"))
        self.assertEqual(self.browser.value("document.querySelector('.shape.stuck').textContent"), "0")
        self.browser.click("#run")
        self.drag_by(knob("obstacle 1 segment: end 1"), 0, -100)
        self.wait_until(lambda: (self.words("error"), self.count(".stuck")) == ("", 0), "the message to go")

    def test_a_body_is_dragged_by_its_position_and_keeps_its_shape(self):
        ring = [-2.1, -1.3, 2.7, -1.3, 0.1, 2.9]
        body = {"polygon": [ring], "position": [20.3, 14.7], "velocity": [0.5, 0]}
        self.visit({"format": 2, "obstacles": [ROOM], "movers": [body]})

        def after_dragging(place, dx, dy):
            [before] = self.text()["movers"]
            self.drag_by(place, dx, dy)
            [after] = self.text_when(lambda scene: scene["movers"] != [before])["movers"]
            return {key: value for key, value in after.items() if value != before.get(key)}

        moved = after_dragging("#shapes .mover .core", -100, 0)
        self.assertTrue([*moved] == ["position"] and moved["position"][0] < 18 and moved["position"][1] == 14.7, moved)
        self.assertEqual([*after_dragging(knob("mover 0 polygon: velocity"), 0, 40)], ["velocity"])
        [taller] = after_dragging(knob("mover 0 polygon: vertex 2"), 0, -40)["polygon"]
        self.assertTrue(taller[:4] == ring[:4] and taller[5] > 4, taller)

    def test_the_platformer_runs(self):
        self.visit()
        self.tab("platformer")
        self.assertEqual(self.count(".shape.one-way"), 2)
        self.browser.click("#run")
        self.text_when(lambda scene: scene["movers"][0]["position"][1] > 5)
        self.assertEqual((len(self.answers()), self.words("error")), (1, ""))

    def test_every_digit_shows(self):
        numbers = [1e15, 1.0000000001, -2.2250738585072014e-308, -0.0]
        self.browser.emulate(320, 640)
        self.visit({"a": {"segment": numbers}, "b": {"point": [0, 0]}})
        fields = self.browser.value(
            "[...numbers.querySelectorAll('input')].map((it) => [it.value, it.scrollWidth - it.clientWidth])"
        )
        self.assertEqual([(repr(float(text)), cut) for text, cut in fields[:4]], [(repr(it), 0) for it in numbers])
        self.assertEqual(repr(self.text()["a"]["segment"][3]), "-0.0")

    def test_nothing_is_lost(self):
        self.visit(INSIDE, NOTCH)
        self.browser.type("#numbers input", "3")
        edited = self.text_when(lambda case: case["a"]["circle"][0] == 3)
        self.browser.click("#open")
        self.wait_until(lambda: self.count("#cases option") == 3, "one more case")
        self.paste(STUCK)
        self.text_when(lambda scene: self.count("#cases option") == 4 and scene == STUCK)
        self.tab("moving")
        self.browser.click("#reset")
        self.assertEqual(len(self.text()["obstacles"]), 6)
        self.browser.type("#text", '"a draft"')
        self.tab("opened")
        self.assertEqual(self.text(), STUCK)
        self.choose("cases", 0)
        self.text_when(lambda case: case == edited)
        self.browser.click("#reset")
        self.text_when(lambda case: case["a"] == INSIDE["a"])
        self.browser.click("#undo")
        self.text_when(lambda case: case == edited)
        self.tab("moving")
        self.assertEqual(self.text(), "a draft")

    def test_each_click_on_step_takes_a_step(self):
        self.visit()
        self.tab("moving")
        self.browser.double_click("#step")
        # Two more, with no time for an answer between them.
        self.browser.value("[step.click(), step.click()]")
        self.wait_until(lambda: self.answers()[0][0].startswith("steps: 4,"), "four steps")
        self.assertEqual(self.text()["movers"][0]["circle"], [4 + 4 * 0.375, 3 + 4 * 0.125, 1.5])

    def test_a_bad_number_leaves_nothing_stale(self):
        self.visit()
        self.tab("segments")
        field = "fieldset label:last-child input"
        self.browser.type(field, "1e")
        self.assertEqual((self.text(), self.answers(), self.count("#marks *")), (None, [], 0))
        self.browser.type(field, "-1")
        self.browser.click("#copy")
        self.wait_until(lambda: "Nothing to copy" in self.words("copied"), "the refusal")
        self.assertEqual((self.text(), self.answers(), self.count("#marks *")), (None, [], 0))
        self.assertIn("negative", self.words("error"))
        self.browser.type(field, "4")
        self.text_when(lambda case: case["r"] == 4)
        self.assertEqual((self.words("error"), self.words("copied")), ("", ""))

    def test_the_answer_stays_in_view_on_a_phone(self):
        for width, height in [(360, 640), (640, 360)]:
            self.browser.emulate(width, height)
            self.visit()
            self.drag_by(named("first circle"), 20, 20, "touch")
            self.text_when(lambda case: case["a"]["circle"][0] > 9)
            stage, result = self.browser.box("#stage"), self.browser.box("#answers")
            self.assertTrue(stage["top"] >= 0 and max(stage["bottom"], result["bottom"]) <= height, (stage, result))
            self.assertTrue(result["top"] >= stage["bottom"] or result["left"] >= stage["right"])
            self.assertLessEqual(self.browser.value("document.documentElement.scrollWidth"), width)

    def test_pasted_text_opens_or_is_refused_as_text(self):
        self.visit()
        self.paste({"a": {"point": [5e-324, 0]}, "b": {"capsule": [-1.7e308, 1e308, 1.7e308, 1e308, 1e308]}})
        self.expect(("hit", ""))
        self.paste({"a": {"ray": [1.7e308, 0, 5e-324, 1]}, "b": {"line": [-1.7e308, 0, 1.7e308, -1e308]}})
        self.expect(("miss", ""))
        self.paste('{"a": {"<b>x</b>": []}, "b": 0}')
        self.wait_until(lambda: "<b>x</b>" in self.words("error"), "the message")

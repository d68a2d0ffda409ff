"""The server of `nearhit play`. test_play_page.py drives its page."""

import gzip
import json
import signal
import urllib.parse
from pathlib import Path

from served import INSIDE, ROOM, STUCK, WEDGE, Served
from support import ROOT, failing, processes_with


class Server(Served):
    def setUp(self):
        super().setUp()
        self.serve()

    def test_it_listens_on_the_loopback_address_alone(self):
        rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
        listening = [row[1] for row in rows if row[3] == "0A" and row[1].endswith(f":{self.port:04X}")]
        self.assertEqual(listening, [f"0100007F:{self.port:04X}"])

    def test_the_answers_come_with_the_recipes(self):
        status, text = self.request("/case", json.dumps(INSIDE), Origin=self.url.rstrip("/"))
        answer = json.loads(text)
        self.assertEqual((status, answer["hit"]), (200, True))
        self.assertEqual(answer["published"], [{"name": "published::four_edges", "hit": False}])
        case = {"a": {"segment": [0, 0, 4, 0]}, "b": {"circle": [7, 1, 2]}}
        answer = json.loads(self.request("/case", json.dumps(case))[1])
        self.assertEqual((answer["hit"], answer["projected"]), (False, [7, 0]))
        self.assertEqual([recipe["hit"] for recipe in answer["published"]], [False, True])

    def test_foreign_hosts_and_origins_are_refused(self):
        self.assertEqual(self.request("/", Host=f"localhost:{self.port}")[0], 200)
        for host in ("example.test", f"example.test:{self.port}", f"localhost.example.test:{self.port}", "localhost:1"):
            self.assertEqual(self.request("/", Host=host)[0], 403, host)
        for origin in ("null", "http://example.test", "http://127.0.0.1:1", self.url.rstrip("/") + ".example.test"):
            self.assertEqual(self.request("/case", json.dumps(INSIDE), Origin=origin)[0], 403, origin)

    def test_oversized_requests_are_refused(self):
        padded = json.dumps(INSIDE) + " " * 70000
        self.assertEqual(self.request("/case", padded)[0], 413)
        self.assertEqual(self.request("/case", gzip.compress(padded.encode()), Content_Encoding="gzip")[0], 411)
        self.assertEqual(self.request("/case", b"0\r\n\r\n", Transfer_Encoding="chunked")[0], 411)
        self.assertEqual(self.request("/", **{f"X{i}": "x" * 4000 for i in range(9)})[0], 431)
        crowd = {"obstacles": [{"point": [9, 9]}] * 101, "movers": []}
        self.assertEqual(self.request("/step", json.dumps(crowd))[0], 400)

    def test_no_file_is_served(self):
        secret = self.write("secret.txt", "private")
        for path in ("/secret.txt", "/../secret.txt", urllib.parse.quote(secret), "/scene.json"):
            self.assertEqual(self.request(path), (404, ""))

    def test_a_bad_request_gets_its_cause(self):
        status, text = self.request("/case", json.dumps(INSIDE | {"b": {"box": [4, 0, 0, 4]}}))
        self.assertEqual(status, 400)
        self.assertIn("inverted", text)
        self.assertEqual(self.request("/step", "[" * 5000)[0], 400)

    def test_a_taken_port_and_bad_input_are_refused(self):
        self.refused(["play", "--port", self.port], f"port {self.port}")
        self.refused(["play", self.write("bad.jsonl", json.dumps(INSIDE) + "\n{}\n")], "bad.jsonl:2")

    def test_every_query_is_answered(self):
        shapes = {
            "point": [1, 1], "segment": [0, 0, 2, 1], "circle": [1, 1, 1], "box": [0, 0, 2, 2],
            "capsule": [0, 0, 2, 1, 1], "outline": [0, 0, 2, 2], "triangle": [0, 0, 3, 0, 0, 3],
            "polyline": [0, 0, 2, 2, 3, 0], "polygon": [[0, 0, 2, 0, 2, 2]], "ray": [-3, 1, 1, 0], "line": [0, 0, 1, 2],
        }  # fmt: skip
        for query in self.ask("/start")["queries"]:
            a, b, *_ = query.split("-")
            reply = self.ask("/case", {"a": {a: shapes[a]}, "b": {b: shapes[b]}, "query": query, "move": [1, 0]})
            self.assertEqual((reply["case"]["query"], reply["answers"][0].get("verdict")), (query, None))

    def test_a_case_too_large_to_drag_is_named_and_the_rest_open(self):
        large = json.dumps(INSIDE | {"a": {"polyline": [*range(2002)]}})
        self.refused(["play", large], "1,000 vertices", "explain --svg")
        self.serve(self.write("mixed.jsonl", f"{large}\r\n\r\n{json.dumps(INSIDE | {'precision': 'i32'})}\r\n"))
        start = self.ask("/start")
        self.assertEqual([(case["query"], case["precision"]) for case in start["opened"]], [("circle-box", "i32")])
        self.assertIn("leaves out 1", start["note"])

    def dragged(self, obstacles, circle, to):
        scene = {"obstacles": obstacles, "movers": [{"circle": circle, "velocity": [0, 0]}]}
        reply = self.ask("/drag", {"scene": scene, "obstacle": 0, "to": to})
        self.assertEqual(reply["stuck"], [False])
        return next(iter(reply["obstacle"].values())), reply["movers"][0]["circle"]

    def test_a_wall_pushes_a_mover_or_stops_at_it(self):
        far = {"outline": [30, 0, 70, 28]}
        room, (x, y, _) = self.dragged([ROOM], [4, 3, 1.5], far)
        self.assertEqual((room, round(x, 9), y), (far["outline"], 31.5, 3))
        room, (x, _, _) = self.dragged([ROOM, {"segment": [10, -9, 10, 99]}], [4, 3, 1.5], far)
        self.assertTrue(6 < room[0] < 7 and room[0] + 1.5 < x < 8.5, (room, x))
        for radius in (0, 1e-9):
            room, (x, _, _) = self.dragged([ROOM], [4, 3, radius], far)
            self.assertTrue(3.9 < room[0] < x, (room, x))
        (*_, radius), (x, _, _) = self.dragged([{"circle": [0, 0, 1]}], [3, 0, 1], {"circle": [0, 0, 9]})
        self.assertEqual((radius, round(x, 9)), (9, 10))

    def test_a_wall_pushes_a_body_unless_it_is_one_way(self):
        body = {"triangle": [-1, 0, 1, 0, 0.1, 2], "position": [4, 3], "velocity": [0, 0]}
        to = {"segment": [0, 20, 9, 20]}
        for one_way, height in [(False, 20), (True, 3)]:
            scene = {"format": 2, "obstacles": [{"segment": [0, 3, 9, 3], "one_way": one_way}], "movers": [body]}
            reply = self.ask("/drag", {"scene": scene, "obstacle": 0, "to": to})
            [pushed] = reply["movers"]
            self.assertEqual((reply["obstacle"], pushed["triangle"]), (to, body["triangle"]))
            self.assertAlmostEqual(pushed["position"][1], height)

    def test_a_dragged_wedge_leaves_the_mover_clear(self):
        wedge, circle = self.dragged([{"segment": [20, 15, 37, 20]}, ROOM], [2, 2, 1.5], WEDGE)
        case = {"a": {"segment": wedge}, "b": {"circle": circle}}
        self.assertTrue(wedge[0] < 5 and min(circle[:2]) > 1.5 and not self.ask("/case", case)["hit"], case)

    def test_a_mover_under_a_wedge_goes_to_the_open_side(self):
        [moved] = self.ask("/step", {"obstacles": [ROOM, WEDGE], "movers": STUCK["movers"][:1]})
        x, y, radius = moved["mover"]["circle"]
        self.assertTrue(not moved["stuck"] and min(x, y) > radius, moved)

    def test_a_stuck_mover_does_not_stop_the_others(self):
        moved = [(it["stuck"], it["mover"]["circle"]) for it in self.ask("/step", STUCK)]
        self.assertEqual(moved, [(True, [2, 2, 1.5]), (False, [21, 20, 1])])
        for number in (2, -1, "0", None):
            drag = {"scene": STUCK, "obstacle": number, "to": ROOM}
            self.assertEqual(self.request("/drag", json.dumps(drag))[0], 400)

    def test_ctrl_c_stops_it(self):
        self.server.send_signal(signal.SIGINT)
        self.assertEqual(self.server.wait(60), 130)


class Counterexamples(Served):
    """The function takes the sum of the radii for its square."""

    BUG = "x * x + y * y <= r"

    def rows(self, case):
        return [(it["source"], it["said"], it.get("verdict")) for it in self.ask("/case", case)["answers"][1:]]

    def test_a_report_opens_in_each_of_its_forms_and_runs_nothing(self):
        finding = failing(self.check(*self.program("open('ran', 'w')", self.BUG), "--cases", 500, status=1))[0]
        (self.folder / "ran").unlink()
        line = self.read("nearhit-report/cases.jsonl").splitlines()[0]
        for source in ("nearhit-report", "nearhit-report/result.json", "nearhit-report/cases.jsonl", line):
            self.serve(source)
            case = self.ask("/start")["opened"][0]
            self.assertEqual(self.rows(case), [("report", finding["said"], "wrong")])
            row = self.ask("/case", case | {"exec": "touch ran", "with": "my program.py"})["answers"][1]
            self.assertEqual((row["name"], row["headline"]), (finding["function"], finding["headline"]))
        self.assertFalse((self.folder / "ran").exists())

    def test_a_result_and_a_case_of_the_first_format_open(self):
        self.serve(next((ROOT / "tests/corpus/format-1").rglob("result.json")))
        for case in self.ask("/start")["opened"]:
            self.assertEqual(self.rows(case)[-1][2], case["verdict"])
        self.assertEqual(self.rows(INSIDE | {"function": "f", "verdict": "WRONG "})[-1], ("report", "miss", "wrong"))

    def test_a_named_candidate_is_asked_under_the_reports_contract(self):
        self.circles("mine.cpp", test="x * x + y * y < r * r")
        self.serve("mine.cpp")
        [blank] = self.ask("/start")["opened"]
        self.assertEqual((blank["function"], blank["query"]), ("hits", "circle-circle"))
        touch = {"a": {"circle": [0, 0, 1]}, "b": {"circle": [3, 0, 2]}}
        self.assertEqual(self.rows(touch), [("live", "miss", "edge")])
        self.assertEqual(self.rows(touch | {"contract": "--touching miss"}), [("live", "miss", None)])
        self.assertEqual(self.rows(touch | {"contract": "--range 2"}), [("live", "miss", "outside its contract")])
        fixed = touch | {"b": {"circle": [2, 0, 2]}, "function": "hits", "verdict": "wrong", "answer": False}
        self.assertEqual(self.rows(fixed), [("live", "hit", None), ("report", "miss", "wrong")])
        self.assertEqual(self.rows(INSIDE), [])

    def test_a_program_may_crash_or_hang_and_ends_with_the_server(self):
        *_, command = self.program("ax == 7 and os.abort(); ax == 8 and time.sleep(99); ax == 9 and print('oops')")
        case = {"a": {"circle": [0, 0, 1]}, "b": {"circle": [2, 0, 2]}}
        self.serve(json.dumps(case), "--exec", command, "--timeout", 1)
        for x, verdict in [(7, "crash"), (8, "hang")]:
            self.assertEqual(self.rows(case | {"a": {"circle": [x, 0, 1]}}), [("live", "no answer", verdict)])
        self.assertIn("oops", self.request("/case", json.dumps(case | {"a": {"circle": [9, 0, 1]}}))[1])
        self.assertEqual(self.rows(case), [("live", "hit", None)])
        self.server.send_signal(signal.SIGINT)
        self.assertEqual(self.server.wait(60), 130)
        self.wait_until(lambda: not processes_with(str(self.folder)), "the program's end")

    def test_a_candidate_that_cannot_start_is_refused_at_once(self):
        self.refused(["play", json.dumps(INSIDE), "--exec", "exit 3"], "the candidate")
        self.refused(["play", "--exec", "cat"], "--query")
        self.refused(["play", "textbook", "--with", "published"], "one candidate")

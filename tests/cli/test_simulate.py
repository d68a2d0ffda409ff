import csv
import io
import json
import math
import xml.etree.ElementTree as ElementTree

from support import NEARHIT, Scratch

ROOM = {"outline": [0, 0, 10, 10]}
MOVER = {"circle": [5, 5, 1], "velocity": [3, 0]}
CRATE = {"box": [-1, 0, 1, 2], "position": [5, 0], "velocity": [0, 0]}
LEDGE = {"segment": [0, 4, 10, 4], "one_way": True}


class Scenes(Scratch):
    def scene(self, obstacles=(ROOM,), movers=(MOVER,), **more):
        return self.write("scene.json", json.dumps({"obstacles": obstacles, "movers": movers, **more}))

    def rows(self, *words):
        header, *rows = csv.reader(io.StringIO(self.nearhit("simulate", *words).stdout))
        self.assertEqual(header, ["step", "mover", "x", "y"])
        return [(int(step), int(mover), float(x), float(y)) for step, mover, x, y in rows]

    def assert_xs(self, rows, expected):
        self.assertEqual([round(row[2], 9) for row in rows], expected)


class Simulate(Scenes):
    def test_the_built_in_scene_gives_a_row_for_each_step_and_mover(self):
        rows = self.rows("--steps", 400, "--svg", "paths.svg")
        self.assertEqual([row[:2] for row in rows], [(step, mover) for step in range(1, 401) for mover in range(3)])
        self.assertTrue(all(0 < x < 40 and 0 < y < 28 for _, _, x, y in rows))
        titles = ElementTree.parse(self.folder / "paths.svg").iter("{http://www.w3.org/2000/svg}title")
        self.assertEqual([title.text for title in titles], ["mover 0", "mover 1", "mover 2"])

    def test_a_bounce_keeps_the_speed_and_a_slide_comes_to_rest(self):
        self.assert_xs(self.rows(self.scene(), "--steps", 5), [8, 7, 4, 1, 4])
        self.assert_xs(self.rows(self.scene(response="slide"), "--steps", 3), [8, 9, 9])

    def test_any_shape_is_an_obstacle(self):
        zigzag = [n for i in range(2000) for n in (30 + i % 2, i / 100)]
        for wall in [
            {"triangle": [10, 0, 10, 10, 20, 5]},
            {"polyline": [*zigzag, 10, 20, 10, 0]},
            {"polygon": [[-9, -9, 19, -9, 19, 19, -9, 19], [-5, 0, 10, 0, 10, 10, -5, 10]]},
            {"ray": [10, -50, 0, 1]},
            {"line": [10, 70, 10, 71]},
        ]:
            with self.subTest(next(iter(wall))):
                self.assert_xs(self.rows(self.scene([wall]), "--steps", 3, "--svg", "paths.svg"), [8, 7, 4])
                self.assertEqual(self.read("paths.svg").count('class="shape wall"'), 1)
        solid = self.scene([{"polygon": [[0, 0, 10, 0, 10, 10, 0, 10]]}])
        self.assertIn('A "polygon" is solid', self.nearhit("simulate", solid, "--steps", 1).stderr)

    def test_the_cap_drops_motion_and_says_so(self):
        self.assert_xs(self.rows(self.scene(max_bounces=0), "--steps", 3), [8, 9, 6])
        self.assertIn("dropped 1 time", self.nearhit("simulate", "scene.json", "--steps", 3).stderr)

    def test_numbers_read_back_exactly(self):
        scene = self.scene([], [{"circle": [0.1, 5e-324, 0], "velocity": [0.2, 0]}])
        self.assertEqual(self.rows(scene, "--steps", 1), [(1, 0, 0.1 + 0.2, 5e-324)])

    def test_nothing_to_do_gives_the_header(self):
        self.assertEqual(self.rows("--steps", 0), [])
        self.assertEqual(self.rows(self.scene([], []), "--steps", 9, "--svg", "empty.svg"), [])

    def test_a_mover_is_bumped_out_or_refused_by_name(self):
        inside = {"circle": [1, 5, 1], "velocity": [0, 0]}
        scene = self.scene([{"box": [0, 0, 4, 10]}], [MOVER | {"circle": [9, 9, 1]}, inside])
        self.assertIn("mover 1 starts on obstacle 0", self.nearhit("simulate", scene, "--steps", 1).stderr)
        x = self.rows(scene, "--steps", 1)[1][2]
        self.assertTrue(x < -1 and math.isclose(x, -1))
        scene = self.scene(movers=[MOVER, MOVER | {"circle": [5, 5, 6]}])
        self.refused(["simulate", scene, "--steps", 1], "scene.json: mover 1", "no room")

    def test_a_mover_that_exactly_fits_a_corridor_is_not_moved_to_its_mouth(self):
        walls = [{"box": [0, 0, 90, 4]}, {"box": [0, 6, 90, 10]}]
        scene = self.scene(walls, [MOVER | {"circle": [30, 5, 1]}], response="slide")
        self.refused(["simulate", scene, "--steps", 3], "mover 0 starts on obstacles 0, 1", "no room", "wider")

    def test_a_bad_scene_names_the_item_and_the_cause(self):
        for change, phrases in [
            ({"obstacles": [ROOM, {"box": [4, 0, 0, 4]}]}, ["obstacle 1", "inverted"]),
            ({"obstacles": [{"segmnet": [0, 0, 1, 1]}]}, ["obstacle 0", "'segment'"]),
            ({"obstacles": [ROOM, {"polygon": [[0, 0, 1, 0, 0, 1], []]}]}, ["obstacle 1", "polygon"]),
            ({"obstacles": {}}, ['"obstacles" must be a list']),
            ({"movers": [MOVER, MOVER | {"circle": [1, 1, -1]}]}, ["mover 1", "negative radius"]),
            ({"movers": [MOVER | {"velocity": [1, None]}]}, ["mover 0", "velocity"]),
            ({"movers": [{"circle": [5, 5, 1], "velocty": [1, 1]}]}, ["mover 0", "'velocity'?"]),
            ({"movers": [{"box": [0, 0, 1, 1], "velocity": [1, 1]}]}, ["mover 0", '"circle"']),
            ({"movers": [MOVER | {"response": "slide"}]}, ["mover 0", "the whole scene"]),
            ({"movers": [7]}, ["mover 0 must be an object"]),
            ({"response": "stick"}, ['"bounce" or "slide"', "stick"]),
            ({"respons": "slide"}, ["'response'?"]),
            ({"max_bounces": 1.5}, ["max_bounces", "whole number"]),
            ({"format": 3}, ["format"]),
        ]:
            with self.subTest(change):
                self.refused(["simulate", self.scene(**change), "--steps", 1], "scene.json: ", *phrases)
        self.refused(["simulate", self.write("cut.json", '{\n"movers": ['), "--steps", 1], "cut.json", "line 2")
        self.refused(["simulate", "--steps", -1], "--steps")
        self.refused(["simulate"], "--steps")

    def test_a_run_that_fails_leaves_the_files_alone(self):
        scene = self.scene([], [{"circle": [0, 0, 1], "velocity": [1e308, 0]}])
        self.write("out.csv", "kept")
        self.refused(["simulate", scene, "--steps", 5, "--output", "out.csv"], "step 2: mover 0", "largest number")
        self.assertEqual(self.read("out.csv"), "kept")
        self.refused(["simulate", scene, "--steps", 1, "--svg", scene], "is the input")

    def test_an_endless_run_stops_with_its_reader(self):
        run = self.call("sh", "-c", '"$0" simulate --steps 1000000000000 | head -2', NEARHIT)
        self.assertEqual(len(run.stdout.splitlines()), 2)


class Bodies(Scenes):
    def scene(self, obstacles=(ROOM,), movers=(CRATE,), **more):
        return super().scene(obstacles, movers, **{"format": 2, "response": "slide", **more})

    def test_a_body_starts_on_tiles_and_slides_until_it_is_flush_with_a_wall(self):
        tiles = [{"box": [x, -1, x + 1, 0]} for x in range(10)]
        scene = self.scene([*tiles, {"box": [10, -1, 11, 9]}], [CRATE | {"velocity": [1.5, 0]}], gravity=[0, -1])
        self.assertEqual([row[2:] for row in self.rows(scene, "--steps", 4)], [(6.5, 0), (8, 0), (9, 0), (9, 0)])
        self.assertNotIn("bumped", self.nearhit("simulate", scene, "--steps", 1).stderr)

    def test_each_kind_of_mover_jumps_through_a_ledge_and_lands_on_it(self):
        shapes = [
            {"box": [-1, -1, 1, 1]},
            {"circle": [0, 0, 1]},
            {"capsule": [-1, 0, 1, 0, 1]},
            {"triangle": [-1, -1, 1, -1, 0, 1]},
            {"polygon": [[0, -1, 1, 0, 0, 1, -1, 0]]},
        ]
        jump = {"velocity": [0, 1.25]}
        movers = [shape | jump | {"position": [5, 2]} for shape in shapes] + [{"circle": [5, 2, 1]} | jump]
        for ledge, height in [(LEDGE, 5), (LEDGE | {"one_way": False}, 1)]:
            scene = self.scene([ROOM, ledge], movers, gravity=[0, -0.125])
            last = self.rows(scene, "--steps", 40, "--svg", "paths.svg")[-6:]
            self.assertEqual([round(y, 9) for *_, y in last], [height] * 6)
            self.assertEqual(self.read("paths.svg").count('class="shape wall one-way"'), ledge["one_way"])
            self.assertEqual(self.read("paths.svg").count('class="shape mover"'), 6)

    def test_up_is_against_gravity_unless_it_is_given(self):
        for more, height in [({}, 2), ({"up": [0, 1]}, 8)]:
            scene = self.scene([ROOM, LEDGE], gravity=[0, 1], **more)
            self.assertEqual(self.rows(scene, "--steps", 9)[-1][3], height)

    def test_a_body_that_starts_inside_is_bumped_out_or_refused_by_name(self):
        scene = self.scene([{"box": [0, -5, 10, 0.25]}, LEDGE | {"segment": [0, 1, 10, 1]}])
        self.assertIn("starts on obstacle 0, and is bumped", self.nearhit("simulate", scene, "--steps", 1).stderr)
        self.assertAlmostEqual(self.rows(scene, "--steps", 1)[0][3], 0.25)
        scene = self.scene([{"line": [0, y, 1, y]} for y in range(-99, 99)])
        self.refused(["simulate", scene, "--steps", 1], "mover 0 starts on", "no room")

    def test_in_format_1_the_keys_are_the_users_own(self):
        expected = self.rows(self.scene([ROOM], [MOVER], format=1), "--steps", 4)
        scene = self.scene([ROOM | {"one_way": "no"}], [MOVER | {"position": "left"}], format=1, gravity=9.8, gravty=1)
        self.assertEqual(self.rows(scene, "--steps", 4), expected)
        warnings = self.nearhit("simulate", scene, "--steps", 1).stderr
        for place in ('the scene has "gravity"', 'obstacle 0 has "one_way"', 'mover 0 has "position"'):
            self.assertIn(f'{place}, which is ignored unless the scene has "format": 2', warnings)

    def test_a_bad_scene_names_the_item_and_the_cause(self):
        still = {"position": [5, 5], "velocity": [0, 0]}
        for change, phrases in [
            ({"format": 1}, ["mover 0", '"format": 2']),
            ({"movers": [CRATE, still | {"polygon": [[0, 0, 4, 0, 1, 1, 0, 4]]}]}, ["mover 1: the body", "convex"]),
            ({"movers": [still | {"segment": [0, 0, 1, 1]}]}, ["mover 0: the body", "area"]),
            ({"movers": [still]}, ["mover 0 must be a shape"]),
            ({"movers": [CRATE | {"position": [1]}]}, ["mover 0", '"position": [x, y]']),
            ({"movers": [{"box": [0, 0, 1, 1], "velocity": [0, 0]}]}, ["mover 0", '"position"']),
            ({"movers": [MOVER | {"postion": [1, 1]}]}, ["mover 0", "'position'?"]),
            ({"movers": [CRATE | {"gravity": [0, 1]}]}, ["mover 0", "the whole scene"]),
            ({"obstacles": [ROOM, ROOM | {"one_way": 1}]}, ["obstacle 1", "true or false"]),
            ({"obstacles": [ROOM | {"one-way": True}]}, ["obstacle 0", "'one_way'?"]),
            ({"obstacles": [ROOM | {"position": [1, 1]}]}, ["obstacle 0", "only a mover"]),
            ({"gravity": 9.8}, ['"gravity": [x, y]']),
            ({"gravty": [0, 1]}, ["'gravity'?"]),
            ({"up": [0, 0]}, ['"up" must be a direction']),
        ]:
            with self.subTest(change):
                self.refused(["simulate", self.scene(**change), "--steps", 1], "scene.json: ", *phrases)
        scene = self.scene([], [CRATE | {"velocity": [1e308, 0]}], gravity=[1e308, 0])
        self.refused(["simulate", scene, "--steps", 1], "step 1: mover 0", "largest number")

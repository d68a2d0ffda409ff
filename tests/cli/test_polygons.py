"""Triangles, polylines, polygons, rays and lines in the kit, and the contracts that come with them."""

import json

from support import BUILD, ROOT, Scratch, coordinates, failing, numbers, slow, small_integers

HEAD = """#include <nearhit/candidate.hpp>
#include <nearhit/polygon.hpp>
#include <nearhit/ray.hpp>
#include <algorithm>
#include <cmath>
using nearhit::Point;
double side(Point a, Point b, Point p) { return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x); }
"""

# Right for a convex polygon that runs counterclockwise and has an area.
LEFT_OF_ALL = """bool hits(nearhit::Polygon g, Point p) {
  const auto v = g.points;
  double low = v[0].x, high = low, bottom = v[0].y, top = bottom;
  for (std::size_t i = 0; i < v.size(); ++i) {
    low = std::min(low, v[i].x), high = std::max(high, v[i].x);
    bottom = std::min(bottom, v[i].y), top = std::max(top, v[i].y);
    if (side(v[i], v[(i + 1) % v.size()], p) < 0) return false;
  }
  return low <= p.x && p.x <= high && bottom <= p.y && p.y <= top;
}
NEARHIT_CANDIDATE(hits);
"""

CROSSINGS_PY = """import sys
from fractions import Fraction
for line in sys.stdin:
    words = iter(line.split())
    point = lambda: (Fraction(float(next(words))), Fraction(float(next(words))))
    rings = [[point() for _ in range(int(next(words)))] for _ in range(int(next(words)))]
    (x, y), inside, on = point(), False, False
    for ring in RINGS:
        for (ax, ay), (bx, by) in zip(ring, ring[1:] + ring[:1]):
            turn = (bx - ax) * (y - ay) - (by - ay) * (x - ax)
            on |= turn == 0 and min(ax, bx) <= x <= max(ax, bx) and min(ay, by) <= y <= max(ay, by)
            inside ^= CROSSES and (turn > 0) == (by > ay)
    print(ANSWER, flush=True)
"""


class Polygons(Scratch):
    def cpp(self, body):
        return self.write("mine.cpp", HEAD + body)

    def crossings(self, rings="rings", crosses="(ay > y) != (by > y)", answer="on or inside"):
        self.write("p.py", CROSSINGS_PY.replace("RINGS", rings).replace("CROSSES", crosses).replace("ANSWER", answer))
        return ["--query", "polygon-point", "--exec", "python3 p.py", "--cases", 3000]

    def vectors(self, query, *flags):
        text = self.nearhit("vectors", "--query", query, "--cases", 500, *flags).stdout
        return [json.loads(line) for line in text.splitlines()]

    def test_an_exact_program_passes_on_any_polygon(self):
        self.check(*self.crossings(), "--polygons", "any", "--strict", "--range", "full")

    def test_a_finding_says_what_it_needs(self):
        level = failing(self.check(*self.crossings(crosses="ay != by and min(ay, by) <= y <= max(ay, by)"), status=1))
        self.assertIn("level with a vertex", level[0]["needs"])
        self.assertEqual(len(level[0]["case"]["a"]["polygon"][0]), 6)
        self.assertTrue(small_integers(level[0]["case"]))
        [hole] = failing(self.check(*self.crossings(rings="rings[:1]"), "--polygons", "holes", status=1))
        self.assertIn("a hole", hole["needs"])
        self.assertIn("--polygons simple", hole["hint"])
        self.assertEqual([len(ring) for ring in hole["case"]["a"]["polygon"]], [6, 6])

    def test_a_program_is_held_to_the_boundary(self):
        [finding] = failing(self.check(*self.crossings(answer="inside and not on"), status=1))
        self.assertEqual(finding["verdict"], "edge")
        self.assertIn("--touching miss", finding["hint"])

    def test_preconditions_are_named_and_their_flags_clear_the_finding(self):
        source = self.cpp(LEFT_OF_ALL)
        for given, needs, wanted in [
            (["--winding", "ccw"], "concave", "--polygons convex"),
            (["--polygons", "convex"], "clockwise", "--winding ccw"),
            ([], "concave polygon or clockwise", "--polygons convex --winding ccw"),
        ]:
            [finding] = failing(self.check(source, "--cases", 10000, *given, status=1))
            self.assertIn(needs, finding["needs"])
            self.assertTrue(finding["hint"].endswith("pass " + wanted), finding["hint"])
        self.check(source, "--cases", 10000, *wanted.split())

    def test_a_counterexample_stays_inside_its_contract(self):
        source = self.cpp("bool hits(nearhit::Polygon g, Point p) { return side(g.points[0], g.points[1], p) <= 0; }"
                          "NEARHIT_CANDIDATE(hits);")
        result = self.check(source, "--cases", 3000, "--polygons", "rectangle", "--winding", "cw", status=1)
        case = failing(result)[0]["case"]
        ax, ay, bx, by, cx, cy, dx, dy = coordinates(case["a"])
        self.assertTrue(small_integers(case))
        self.assertEqual((ax + cx, ay + cy, (bx - ax) * (dx - ax) + (by - ay) * (dy - ay)), (bx + dx, by + dy, 0))
        self.assertLess((bx - ax) * (dy - ay) - (by - ay) * (dx - ax), 0)

    def test_a_function_of_integers_is_told_so_and_then_passes(self):
        source = self.cpp("""bool hits(Point p, nearhit::Box b) {
            const int x = p.x, y = p.y;
            return int(b.min.x) <= x && x <= int(b.max.x) && int(b.min.y) <= y && y <= int(b.max.y);
        }
        NEARHIT_CANDIDATE(hits);""")
        self.assertIn("--precision i32", failing(self.check(source, "--cases", 10000, status=1))[0]["hint"])
        self.check(source, "--cases", 10000, "--precision", "i32", "--strict")
        values = [value for case in self.vectors("ray-polygon", "--precision", "i32") for value in numbers(case)]
        self.assertTrue(all(isinstance(value, int) for value in values))
        self.assertTrue(5000 < max(map(abs, values)) <= 10000)

    def test_a_skip_in_cpp_is_counted(self):
        skipping = LEFT_OF_ALL.replace("const auto v =", "if (g.points.size() > 3) NEARHIT_SKIP(); const auto v =")
        result = self.check(self.cpp(skipping), "--cases", 3000, "--winding", "ccw")
        self.assertTrue(0 < result["functions"][0]["skipped"] < 2700)

    @slow
    def test_shards_merge_into_the_unsplit_run(self):
        candidate = [self.cpp(LEFT_OF_ALL), "--cases", 4000]
        whole = self.check(*candidate, status=1)
        for shard in (1, 2):
            self.nearhit("check", *candidate, "--shard", f"{shard}/2", "--out", shard, status=1)
        self.nearhit("report", 1, 2, status=1)
        self.assertEqual(self.result()["findings"], whole["findings"])

    def test_vectors_read_back(self):
        for query in ("polygon-polyline-within", "triangle-line", "polygon-circle-sweep", "ray-polygon-cast"):
            text = "".join(json.dumps(case) + "\n" for case in self.vectors(query, "--polygons", "any"))
            self.assertEqual(len(self.nearhit("eval", "-", stdin=text).stdout.splitlines()), 500)

    def test_a_bad_shape_gets_its_line_and_cause(self):
        good = '{"a": {"point": [1, 1]}, "b": {"polygon": [[0, 0, 4, 0, 0, 4]]}}\n'
        for shape, cause in [
            ('{"polygon": [[0, 0, 4, 0, 0]]}', "ring 1 has an odd count"),
            ('{"polygon": [[0, 0, 4, 0, 0, 4], []]}', "ring 2 is empty"),
            ('{"polygon": []}', "has no ring"),
            ('{"polygon": [0, 0, 4, 0, 0, 4]}', "a list of rings"),
            ('{"polygon": [[0, 0], [4, 0], [0, 4]]}', "looks like a list of points"),
            ('{"polygon": [[[0, 0], [4, 0], [0, 4]]]}', "one flat list"),
            ('{"polyline": [0, 0, null, 1]}', "number 3 must be a number"),
            ('{"polyline": [0, NaN]}', "NaN"),
            ('{"polygon": [[0, -Infinity]]}', "infinity"),
            ('{"triangle": [nan]}', "NaN"),
            ('{"poligon": [[0, 0]]}', "Did you mean 'polygon'"),
            ('{"ray": [0, 0, 1]}', "x, y, dx, dy"),
        ]:
            self.write("cases.jsonl", good + f'{{"a": {{"point": [1, 1]}}, "b": {shape}}}\n')
            self.refused(["eval", "cases.jsonl"], "cases.jsonl:2", cause)
        self.refused(["explain", "--query", "polygon-point", "3 0 0 4 0 0 4 1 1"], "count of points")

    def test_a_case_past_the_limit_is_refused_and_one_at_it_is_answered(self):
        def case(count):
            zigzag = [value for i in range(count) for value in (i, i % 2)]
            return json.dumps({"a": {"point": [5, 0.5]}, "b": {"polyline": zigzag}})

        self.assertEqual(self.nearhit("eval", "-", "--with", "oracle", stdin=case(9999)).stdout, "false\n")
        self.refused(["eval", "-"], ":1", "10000 vertices at most", stdin=case(10000))

    def test_flags_that_do_not_go_together_are_refused(self):
        for flags, cause in [
            ("--query point-circle-distance --precision i32", "i32 goes with"),
            ("--query ray-box --precision i32 --directions unit", "--directions unit"),
            ("--query point-polygon --max-vertices 2", "3 or more"),
            ("--query point-polygon --max-vertices 1001", "from 1 to 1000"),
            ("--query point-polygon --polygons concave", "rectangle, convex, simple, holes or any"),
        ]:
            self.refused(["check", "textbook", *flags.split()], cause)

    def test_a_released_program_may_have_names_that_are_new(self):
        source = self.write("old.cpp", """#include <nearhit/candidate.hpp>
            #include <nearhit/motion.hpp>
            #include <nearhit/neighbours.hpp>
            #include <nearhit/testing.hpp>
            using namespace nearhit;
            struct Polygon {}; struct Polyline {}; struct Triangle {}; struct Ray {}; struct Line {};
            struct Side {}; struct Location {}; struct Push {}; struct HitStatus {}; struct Intersection {};
            Polygon a; Polyline b; Triangle c; Ray d; Line e; Side f; Location g; Push h; HitStatus i; Intersection j;
            static_assert(std::variant_size_v<Obstacle> == 6);
            const nearhit::testing::Case<Point, Box> written{{1, 2}, {{0, 0}, {4, 4}}, 0};""")
        includes = ["-I", BUILD / "include", "-I", ROOT / "fast/bulk/include"]
        self.call("c++", "-std=c++20", "-fsyntax-only", *includes, source)

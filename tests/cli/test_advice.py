"""Hints and remarks that real libraries draw, and commands that follow them."""

import json

from support import Scratch, failing, saying

CANDIDATES = """#include <nearhit/candidate.hpp>
#include <nearhit/polygon.hpp>
#include <algorithm>
#include <cmath>
using namespace nearhit;
double side(Point a, Point b, Point p) { return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x); }

bool clockwise_only(Triangle t, Point p) {
  return side(t.a, t.b, p) <= 0 && side(t.b, t.c, p) <= 0 && side(t.c, t.a, p) <= 0;
}
NEARHIT_CANDIDATE(clockwise_only, "--skip zero-area");

// Exact on small integers, but its determinant cancels for a thin triangle.
bool barycentric(Triangle t, Point p) {
  const auto dot = [&](Point u, Point v) { return (u.x - t.a.x) * (v.x - t.a.x) + (u.y - t.a.y) * (v.y - t.a.y); };
  const double bb = dot(t.b, t.b), bc = dot(t.b, t.c), cc = dot(t.c, t.c), bp = dot(t.b, p), cp = dot(t.c, p);
  const double d = bb * cc - bc * bc, k = d == 0 ? 0 : 1 / d, u = (cc * bp - bc * cp) * k, v = (bb * cp - bc * bp) * k;
  return u >= 0 && v >= 0 && u + v < 1;
}
NEARHIT_CANDIDATE(barycentric, "--skip zero-area --touching either");
"""


class Advice(Scratch):
    def test_a_contracts_flag_replaces_an_earlier_one(self):
        case = ["explain", "--query", "point-point", "0 0 0 1", *saying(1)]
        self.nearhit(*case, "--tolerance", 0.5, "--tolerance", 2)
        self.nearhit(*case, "--tolerance", 2, "--tolerance", 0.5, status=1)
        self.refused([*case, "--svg", "a.svg", "--svg", "b.svg"], "--svg")

    def test_options_stand_in_for_the_keys_that_a_pasted_case_lacks(self):
        case = {"a": {"point": [0, 0]}, "b": {"point": [0.1, 0]}}
        options = ["--query", "point-point-distance", "--precision", "f32", *saying(0.1)]
        run = self.nearhit("explain", json.dumps(case), *options)
        self.assertIn("A right answer is 0.10000000149011612", run.stdout)
        self.refused(["explain", json.dumps({**case, "precision": "f64"}), *options], "point-point-distance in f64")

    def test_no_hint_reverses_the_stated_winding_or_takes_instability_for_a_cast(self):
        result = self.check(self.write("mine.cpp", CANDIDATES), "--winding", "ccw", "--cases", 40000, status=1)
        self.assertEqual({f["function"] for f in failing(result)}, {"clockwise_only", "barycentric"})
        self.assertNotRegex(" ".join(f.get("hint", "") for f in failing(result)), "--winding|i32")

    def test_a_remark_does_not_repeat_the_only_command(self):
        run = self.nearhit("check", "--query", "point-box", "--exec", "sed -u 's/^-.*/skip/;t;s/.*/1/'", "--cases", 200,
                           status=1)
        self.assertIn("The function skipped", run.stdout)

    def test_a_short_segment_beside_a_ray_is_not_called_a_direction(self):
        run = self.nearhit("explain", "--query", "ray-segment", "0 0 0 1 5 1 5.0001 1")
        self.assertIn("a very short segment", run.stdout)

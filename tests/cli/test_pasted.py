"""Each test that a report offers to paste fails on the bug, and passes once FIXED is set."""

import html
import re
import shutil
import unittest

from support import BUILD, SANITIZED, Scratch

FEW = ["--cases", 200, "--threads", 1]
MORE = ["--cases", 600, "--threads", 1]
FIXED = {"FIXED": "1"}

PROGRAM = """#!/usr/bin/env -S python3 -S -u
import math, os, sys
fixed = os.environ.get("FIXED")
def distance(x, y, u, v): return math.hypot(x - u, y - v) * (1 + 1e-12 if fixed else 2),
def closest(x, y, u, v): return (x, y, u, v) if fixed else (u, v, x, y)
def intersection(x, y, u, v): return (x, y) if (x, y) == (u, v) or not fixed else ["None"]
def side(x, y, u, v, p, q):
    area = ((u - x) * (q - y) - (v - y) * (p - x)) * (1 if fixed else -1)
    return ["left" if area > 0 else "right" if area < 0 else "on"]
def touch(x, y, u, v, radius):
    if (x, y, radius) == (u, v, 0): return [fixed or "error oops"]
    return [int((x - u) ** 2 + (y - v) ** 2 <= radius**2)]
def near(x, y, u, v, r): return [int(math.hypot(x - u, y - v) <= r / (1 if fixed else 2))]
def locate(x, y, left, low, right, high):
    depth = min(x - left, y - low, right - x, high - y)
    return ["boundary" if depth == 0 else "inside" if depth > 0 and fixed else "outside"]
def push(x, y, u, v, r):
    d = math.hypot(x - u, y - v)
    if d > r: return ["none"]
    return [(r - d) * (1 if fixed else -1) * w / d for w in (x - u, y - v)] if d else (r, 0)
def cast(x, y, dx, dy, u, v, r):
    a, b, c = dx * dx + dy * dy, dx * (u - x) + dy * (v - y), (x - u) ** 2 + (y - v) ** 2 - r * r
    if c <= 0: return [0]
    return ["none"] if b <= 0 or b * b < a * c else [(b + (-1 if fixed else 1) * math.sqrt(b * b - a * c)) / a]
def sweep(x, y, u, v, r, dx, dy):
    [t] = cast(x, y, dx, dy, u, v, r)
    return ["none" if t == "none" or t > 1 else t]
for line in sys.stdin:
    print(*globals()[sys.argv[1]](*map(float, line.split())))
"""

CPP = """#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <nearhit/candidate.hpp>
#include <nearhit/cast.hpp>
#include <nearhit/motion.hpp>
#include <nearhit/polygon.hpp>
#include <nearhit/ray.hpp>
#include <optional>
using namespace nearhit;
const bool fixed = std::getenv("FIXED") != nullptr;
bool inside(Pointf& p, Polygonf& shape) {
  if (shape.ring_ends.empty()) std::abort();
  return fixed && collides(p, shape);
}
double gap(Point p, Point q) { return std::hypot(p.x - q.x, p.y - q.y) * (fixed ? 1 + 1e-12 : 2); }
const char* where(Point p, Box b) {
  if (!collides(p, b)) return "outside";
  return collides(p, Outline{b}) ? "boundary" : (fixed ? "inside" : "outside");
}
std::optional<double> enter(Ray ray, Circle c) {
  const double length = std::hypot(ray.direction.x, ray.direction.y);
  const double x = c.center.x - ray.origin.x, y = c.center.y - ray.origin.y;
  if (collides(ray.origin, c)) return 0;
  if (!collides(ray, c)) return std::nullopt;
  const double along = (x * ray.direction.x + y * ray.direction.y) / length;
  const double aside = (x * ray.direction.y - y * ray.direction.x) / length;
  return (along + (fixed ? -1 : 1) * std::sqrt(std::max(0.0, c.radius * c.radius - aside * aside))) / length;
}
std::optional<double> stop(Point p, Circle c, double dx, double dy) {
  const auto t = enter({p, {dx, dy}}, c);
  return t && *t <= 1 ? t : std::nullopt;
}
std::pair<Point, Point> ends(Point p, Point q) { return fixed ? std::pair(p, q) : std::pair(q, p); }
template <class T>
bool near(BasicPoint<T> p, BasicPoint<T> q, T r) { return within(p, q, fixed ? r : r / 2); }
std::optional<Point> meet(Point p, Box b) {
  return collides(p, b) ? std::optional(fixed ? p : Point{p.y, p.x}) : std::nullopt;
}
std::optional<Point> out(Point p, Circle c) {
  const double x = p.x - c.center.x, y = p.y - c.center.y, d = std::hypot(x, y);
  if (!collides(p, c)) return std::nullopt;
  const double k = (fixed ? 1 : -1) * (c.radius - d) / d;
  return d == 0 ? Point{c.radius, 0} : Point{k * x, k * y};
}
const char* side(Line l, Point p) {
  const double area = (l.b.x - l.a.x) * (p.y - l.a.y) - (l.b.y - l.a.y) * (p.x - l.a.x);
  return area == 0 ? "on" : ((area > 0) == fixed ? "left" : "right");
}
std::optional<float> slide(Pointf p, Circlef c, Pointf move) {
  const auto t = stop({p.x, p.y}, {{c.center.x, c.center.y}, c.radius}, move.x, move.y);
  return t ? std::optional(static_cast<float>(*t)) : std::nullopt;
}
ShapeCast glide(Box a, Point move, Circle b) {
  return fixed ? shape_cast(a, move, b) : ShapeCast{HitStatus::invalid, 0, {}, {}};
}
Sweep roll(Circle a, Point to, Box b) { return sweep(a, fixed ? to : a.center, b); }
NEARHIT_CANDIDATE_AS(sweep, glide);
NEARHIT_CANDIDATE_AS(sweep, roll);
NEARHIT_CANDIDATE(near<float>);
NEARHIT_CANDIDATE_AS(intersection, meet);
NEARHIT_CANDIDATE_AS(push, out);
NEARHIT_CANDIDATE_AS(side, side, "--precision i32");
NEARHIT_CANDIDATE_AS(sweep, slide, "--touching either");
NEARHIT_CANDIDATE(inside);
NEARHIT_CANDIDATE_AS(distance, gap);
NEARHIT_CANDIDATE_AS(locate, where, "--precision i32");
NEARHIT_CANDIDATE_AS(cast, enter);
NEARHIT_CANDIDATE_AS(sweep, stop, "--touching either");
NEARHIT_CANDIDATE_AS(closest, ends);
"""

SWITCH = """#include <stdlib.h>
int main(int count, char** words) {{ switch (atoi(words[count - 1])) {{ {} default: return 9; }} }}
"""


class Pasted(Scratch):
    def pasted(self, *candidate):
        """The tests of the findings that fail the run."""
        findings = self.check(*candidate, *(FEW if "--exec" in candidate else MORE), status=1)["findings"]
        tests = re.findall('<pre class="test">(.*?)</pre>', self.read("nearhit-report/index.html"), re.S)
        self.assertEqual(len(tests), len(findings))
        return [html.unescape(test) for test, finding in zip(tests, findings) if finding["fails"]]

    def fails_until_fixed(self, test, *command, fixes=(FIXED,)):
        with self.subTest(test):
            self.assertNotEqual(self.call(*command, status=None).returncode, 0)
            for fix in fixes:
                self.call(*command, env=fix)

    def programs(self, language, test_file, *runner):
        (self.folder / self.write("my program", PROGRAM)).chmod(0o755)
        for function, query, by_kit in [
            ("distance", ["point-point-distance"], False),
            ("closest", ["point-point-closest"], True),
            ("intersection", ["point-point-intersection"], False),
            ("side", ["line-point-side", "--precision", "i32"], False),
            ("touch", ["point-circle", "--touching", "either"], False),
            ("near", ["point-point-within", "--precision", "i32"], False),
            ("locate", ["point-box-locate", "--precision", "i32"], False),
            ("push", ["point-circle-push", "--touching", "either"], True),
            ("cast", ["ray-circle-cast", "--touching", "either"], False),
            ("sweep", ["point-circle-sweep", "--touching", "either"], False),
        ]:
            test = self.pasted("--exec", f"'./my program' {function}", *language, "--query", *query)[0]
            self.assertEqual("nearhit explain" in test, by_kit, test)
            self.write(test_file, test)
            # The contract takes either answer where this one crashed.
            self.fails_until_fixed(test, *runner, fixes=[FIXED, {"FIXED": "0"}] if function == "touch" else [FIXED])

    def test_python(self):
        runner = ["python3", "-B", "-c", "import pasted; pasted.test_counterexample()"]
        self.programs(["--lang", "python"], "pasted.py", *runner)

    @unittest.skipUnless(shutil.which("node"), "node is not installed")
    def test_js(self):
        self.programs(["--lang", "js"], "pasted.js", "node", "pasted.js")

    def test_shell(self):
        self.programs([], "pasted.sh", "sh", "pasted.sh")

    def compiled(self, tests, compiler, name, head, *flags):
        cases = "".join(f"case {i}: {{\n{test}\nreturn 0; }}\n" for i, test in enumerate(tests))
        source = self.write(name, head + SWITCH.format(cases))
        self.call(compiler, "-Wall", "-Wextra", "-Werror", "-I", BUILD / "include", source, *flags, "-o", "pasted")
        for i, test in enumerate(tests):
            self.fails_until_fixed(test, "./pasted", i)

    @unittest.skipIf(SANITIZED, "it links the library into programs that have no sanitizer")
    def test_cpp_and_the_c_interface(self):
        library = next(BUILD.glob("lib*/libnearhit_fast.a"))
        tests = self.pasted(self.write("mine.cpp", CPP))
        for function in re.findall(r"CANDIDATE(?:_AS\(\w+, |\()([\w<>]+)", CPP):
            self.assertIn(f"after {function},", "".join(tests))
        self.compiled(tests, "c++", "pasted.cpp", '#include "mine.cpp"\n', "-std=c++20", "-DNDEBUG", library)

        self.call("c++", "-std=c++20", "-shared", "-fPIC", "-I", BUILD / "include", "mine.cpp", library, "-o", 'm"y.so')
        tests = self.pasted('m"y.so')
        self.assertIn("system(", "".join(tests))
        self.compiled(tests, "cc", "pasted.c", "#include <assert.h>\n#include <nearhit/abi.h>\n", './m"y.so')

    def test_cpp_in_the_candidates_own_file(self):
        """Its r must be a double, for the template's type to be deduced."""
        source = """#include <nearhit/candidate.hpp>
            template <class T>
            bool near(nearhit::BasicPoint<T> p, nearhit::BasicPoint<T> q, T r) {
              return (p.x - q.x) * (p.x - q.x) + (p.y - q.y) * (p.y - q.y) <= r;
            }
            nearhit::Point meet(nearhit::Point p, nearhit::Point) { return {p.y, p.x}; }
            NEARHIT_CANDIDATE(near<double>);
            NEARHIT_CANDIDATE_AS(intersection, meet);
            """
        tests = self.pasted(self.write("mine.cpp", source))
        self.write("mine.cpp", source + "".join(tests).replace("near<double>(", "near("))
        self.refused(["check", "mine.cpp", *FEW], "Assertion", "near(shape_a, shape_b")

    def test_an_answer_is_judged_without_its_function(self):
        case = ["explain", "--query", "point-box-closest", "(0 0 3 4 5 6)", "--said"]
        self.assertIn("RIGHT", self.nearhit(*case, "0 0 3 4").stdout)
        self.assertIn("WRONG", self.nearhit(*case, "-1 0 3 4", status=1).stdout)
        self.nearhit(*case, "0 0 3 4.000000001")
        self.nearhit(*case, "0 0 3 3.999999999", "--strict", status=1)
        self.refused([*case, "0 0"], "4 numbers")
        self.refused([*case, "0 0 3 4", "--with", "fast"], "--said")

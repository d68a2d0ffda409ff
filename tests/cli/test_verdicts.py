"""No failure is excused or hidden, and no sound function is accused."""

import re

from support import FULL, HANG, ROOT, Scratch, failing, hinted, many, small_integers, zoo_library

RIGHT = "x * x + y * y <= r * r"
OVERFLOW = "volatile double huge = 1e300; huge = huge * huge;"


class Zoo(Scratch):
    def function(self, arguments, body):
        return self.write(
            "a.cpp",
            f"""#include "{ROOT}/tests/zoo/parts.hpp"
            using namespace nearhit; using namespace zoo;
            bool hits({arguments}) {{ {body} }}
            NEARHIT_CANDIDATE(hits);""",
        )

    def bug(self, name, *words):
        return failing(self.check(zoo_library("bugs"), "--function", name, "--cases", 30000, *words, status=1))


class Range(Zoo):
    def test_a_harmless_overflow_excuses_nothing(self):
        for test, verdict in [("x * x + y * y <= r * r / 2", "wrong"), ("x * x + y * y < r * r", "edge")]:
            found = failing(self.check(self.circles("a.cpp", OVERFLOW, test), "--cases", 10000, status=1))
            self.assertEqual([f["verdict"] for f in found], [verdict])
        self.check(self.circles("a.cpp", OVERFLOW), "--cases", 30000)

    def test_huge_input_excuses_only_what_an_ordinary_copy_gets_right(self):
        case = "(0 0 2e200) (3e200 0 2e200)"
        for test, status, verdict in [("abs(x) <= r / 2", 1, "WRONG"), ("x * x + y * y - r * r <= 0", 0, "RANGE")]:
            run = self.nearhit("explain", *self.program(test=test), case, status=status)
            self.assertTrue(run.stdout.startswith(verdict), run.stdout)

    def test_a_sound_formula_of_high_degree_may_leave_the_range_of_floats(self):
        body = """const float d = squared(p, c.center), r = c.radius * c.radius;
                  return d * d * d - r * r * r <= 0;"""
        result = self.check(self.function("Pointf p, Circlef c", body), "--cases", 30000)
        self.assertIn("range", {f["verdict"] for f in result["findings"]})

    def test_a_flag_that_comes_with_size_does_not_excuse_a_limit_on_size(self):
        body = """const float d = std::sqrt(squared(p, c.center));
                  const volatile float fade = std::exp(-d / 1000);
                  return d <= 100000 && d <= c.radius;"""
        [finding] = failing(self.check(self.function("Pointf p, Circlef c", body), *many(100000), status=1))
        self.assertEqual((finding["verdict"], finding["symptom"]), ("wrong", "large"))


class Gravity(Zoo):
    def test_a_rare_wrong_stands_beside_common_lost_touches(self):
        wrong, edge = self.bug("strict_and_blind_at_an_end<double>")
        self.assertEqual((wrong["verdict"], edge["verdict"], edge["worst_error"]), ("wrong", "edge", 0))
        self.assertLess(wrong["margin"], 0)
        self.assertNotIn("hint", edge)

    def test_a_baseline_of_lost_touches_accepts_no_gross_error_on_the_same_cases(self):
        gate = ["--baseline", "accepted.json", "--cases", 20000]
        self.check(self.circles("a.cpp", test="x * x + y * y < r * r / 4"), *gate, "--update-baseline")
        self.write("accepted.json", self.read("accepted.json").replace('"wrong"', '"edge"'))
        self.assertEqual({f["verdict"] for f in failing(self.check("a.cpp", *gate, status=1))}, {"wrong"})

    def test_an_error_just_beyond_the_band_is_sought_out(self):
        body = """const Point w = to(s.a, c.center), d = to(s.a, s.b);
                  const volatile float wx = w.x, dx = d.x;
                  const double t = dot(d, d) == 0 ? 0 : (wx * double(dx) + w.y * d.y) / (dx * double(dx) + d.y * d.y);
                  return squared(c.center, at(s, std::clamp(t, 0.0, 1.0))) <= c.radius * c.radius;"""
        [finding] = failing(self.check(self.function("Circle c, Segment s", body), status=1))
        self.assertEqual((finding["verdict"], list(finding["families"])), ("wrong", ["probe"]))

    def test_each_number_of_either_shape_has_every_digit_near_contact(self):
        for member in ("c.center.x", "c.radius", "b.min.y", "b.max.x"):
            body = f"""const volatile float narrow = {member}; {member} = narrow;
                       return squared(c.center, Box::from_corners(b.min, b.max)) <= c.radius * c.radius;"""
            with self.subTest(member):
                source = self.function("Circle c, Box b", body)
                self.check(source, "--strict", "--tolerance", 1e-6, *many(100000), status=1)


class Ties(Scratch):
    def test_a_program_that_loses_only_slanted_ties_is_accused(self):
        for side in ("x * y != 0", "x > 0 and y < 0"):
            program = self.program(test=f"x * x + y * y < r * r if {side} else {RIGHT}")
            [finding] = failing(self.check(*program, *many(20000), status=1))
            self.assertEqual((finding["verdict"], finding["margin"]), ("edge", 0))
            self.assertTrue(small_integers(finding["case"]))
            self.call("sh", "-c", finding["replay"], status=1)
            self.check(*program, *many(20000), *finding["hint"].split()[-2:])

    def test_the_copies_stay_inside_the_contract(self):
        guard = "if max(map(abs, (ax, ay, ar, bx, by, br))) > 1: os.mkdir('outside')"
        program = self.program(guard, f"x * x + y * y < r * r if x * y else {RIGHT}")
        self.check(*program, "--range", 1, "--cases", 20000, status=1)
        self.assertFalse((self.folder / "outside").exists())

    def test_a_program_that_rounds_on_ties_is_not(self):
        for test in (
            "x * (x / d) + y * (y / d) <= r",
            "(x / r) ** 2 + (y / r) ** 2 <= 1 if r else x == y == 0",  # rounds alike in every copy
            "(ax / 30 - bx / 30) ** 2 + (ay / 30 - by / 30) ** 2 <= (ar / 30 + br / 30) ** 2",
            "d * (ar / r) <= ar and d * (br / r) <= br if r and (x or y) else x == y == 0",
        ):
            with self.subTest(test):
                result = self.check(*self.program("d = (x * x + y * y) ** 0.5 or 1", test), *many(50000))
                self.assertEqual([f["verdict"] for f in result["findings"]], ["rounding"])

    def test_rounding_in_passing_does_not_excuse_native_code(self):
        first = "volatile double third = 1; third = third / 3;"
        source = self.circles("a.cpp", first, "x * x + y * y < r * r")
        [finding] = failing(self.check(source, "--cases", 5000, status=1))
        self.assertEqual(finding["verdict"], "edge")


class History(Zoo):
    def only_history(self, verdict, *words):
        [finding] = failing(self.check(*words, status=1))
        self.assertEqual((finding["verdict"], finding["symptom"], finding["notes"]), (verdict, "earlier-calls", []))
        self.assertTrue(finding["needs"].startswith("earlier calls."), finding["needs"])
        self.assertNotIn("hint", finding)
        return finding

    def test_a_hang_after_many_calls(self):
        for calls in (300, 3000):
            first = f"static int n; if (++n == {calls}) {HANG}"
            self.only_history("hang", self.circles("a.cpp", first), "--timeout", 0.3, "--threads", 1)
        program = self.program("n = globals().get('n', 0) + 1; n == 3000 and time.sleep(100)")
        self.only_history("hang", *program, "--timeout", 0.3, "--threads", 1)

    def test_a_hang_that_falls_on_a_probe(self):
        first = "static int n; if (++n == 505) for (volatile int i = 0;; i = 1) {}"
        self.only_history("hang", self.circles("a.cpp", first), "--timeout", 0.3, "--cases", 500)

    def test_one_slow_answer_is_no_hang(self):
        first = "n = globals().get('n', 0) + 1; n == 3000 and time.sleep(0.8)"
        self.check(*self.program(first), "--timeout", 0.4, "--cases", 3000, "--threads", 1)

    def test_wrong_answers_and_crashes(self):
        for verdict, first in [
            ("wrong", "static int n; if (++n > 4000) return false;"),
            ("wrong", "static int n; if (++n % 777 == 0) return true;"),
            ("wrong", "static const double first = r; return x * x + y * y <= first * first;"),
            ("edge", "static bool hit; return hit = hit ? x * x + y * y <= r * r : x * x + y * y < r * r;"),
            ("crash", "static int n; if (++n == 3000) std::abort();"),
            ("crash", "static int n; if (++n == 200) std::abort();"),
        ]:
            with self.subTest(first):
                self.only_history(verdict, self.circles("a.cpp", first), "--cases", 10000, "--threads", 1)

    def test_a_cache_whose_key_lacks_one_number(self):
        def cache(key):
            return self.program(
                f"key = {key}; hit = hit if key == globals().get('last') else {RIGHT}; last = key", "hit"
            )

        finding = self.only_history("wrong", *cache("ax, ay, ar, bx, by"), "--cases", 30000)
        self.call("sh", "-c", finding["replay"], status=1)
        self.check(*cache("line"), *many(30000))

    def test_a_sound_cache_that_repeats_a_rounded_answer(self):
        body = """static std::map<std::array<double, 7>, bool> known;
                  const auto [place, fresh] = known.try_emplace({p.x, p.y, s.a.x, s.a.y, s.b.x, s.b.y, r});
                  if (fresh) place->second = std::sqrt(squared(p, s)) * 0.1 / 0.1 <= r;
                  return place->second;"""
        source = self.function("Point p, Segment s, double r", body)
        self.check(source, "--cxxflags", "-include map -include array", "--range", 4, *many(100000))


class Advice(Zoo):
    def test_a_limit_on_size_is_one_finding(self):
        for limit in (1000, 500000):
            source = self.function("Point p, Box b", f"return std::abs(p.x) <= {limit} && inside(p, b);")
            [finding] = failing(self.check(source, *many(100000), status=1))
            self.assertEqual((finding["verdict"], finding["symptom"]), ("wrong", "large"))
            self.assertIn("large numbers", finding["needs"])
            self.assertNotIn("enlarging", finding["needs"])

    def test_a_tolerance_is_offered_for_an_epsilon_and_then_passes(self):
        extremes = [("r + 1e-9", "--skin"), ("r + 0.5", "--skin")] if FULL else []
        for test, flag in [("r + 0.0101", "--skin"), ("r - 0.003", "--tolerance"), *extremes]:
            source = self.circles("a.cpp", test=f"__builtin_sqrt(x * x + y * y) <= {test}")
            for precision in ([], ["--precision", "f32"]):
                with self.subTest(test):
                    found = failing(self.check(source, *many(30000), *precision, status=None))
                    for finding in found:
                        # Floats lose the smallest beside any radius but zero.
                        self.assertIn("zero-radius" if precision and "e-9" in test else flag, finding["hint"])
                    self.check(source, *many(30000), *precision, *hinted(found[0] if found else {}))
                    self.assertTrue(found or precision)

    def test_no_tolerance_is_offered_for_a_gross_error(self):
        for test in (
            "int(x) ** 2 + int(y) ** 2 <= r * r",
            "int((x * x + y * y) ** 0.5) <= r",
            "round((x * x + y * y) ** 0.5) <= r",
            "x * x + y * y <= r",
        ):
            with self.subTest(test):
                for finding in failing(self.check(*self.program(test=test), *many(20000), status=1)):
                    self.assertNotRegex(finding.get("hint", ""), "tolerance|skin")

    def test_a_missed_collinear_overlap_is_named_and_shown(self):
        [finding] = self.bug("parallel_misses<double>")
        self.assertIn("collinear overlap", finding["headline"])
        s, t = (finding["case"][key]["segment"] for key in "ab")
        (s0, s1), (t0, t1) = (sorted([line[:2], line[2:]]) for line in (s, t))
        self.assertLess(max(s0, t0), min(s1, t1))

    def test_bounding_boxes_are_advised_only_where_they_cure(self):
        [finding] = self.bug("unguarded_division<double>")
        self.assertIn("bounding boxes", " ".join(finding["notes"]))
        body = """const Segment s{k.a, k.b};
                  return inside(k.a, b) || any_edge(b, [&](Segment edge) {
                    const auto c = crossing(s, edge);
                    return (c.on_both() && inside(at(s, c.along_s), b)) ||
                           squared_from_ends(s, edge) <= k.radius * k.radius; });"""
        found = failing(self.check(self.function("Box b, Capsule k", body), "--cases", 30000, status=1))
        notes = " ".join(note for f in found for note in f["notes"])
        self.assertIn("unstable", notes)
        self.assertNotRegex(notes, "bounding|collinear|false hit")

    def test_a_distance_compared_with_zero_is_named(self):
        finding = self.bug("crossing_by_distance<double>")[0]
        self.assertIn("cross", finding["headline"])
        self.assertIn("Any tiny radius or r cures it", " ".join(finding["notes"]))
        self.assertNotIn("tiny radius", str(self.bug("no_crossing_test<double>")))

    def test_each_precondition_on_integers_is_one_finding_and_the_hint_has_both(self):
        self.write(
            "rects.py",
            "import sys\nfor line in sys.stdin:\n    p, q, r, s, a, b, c, d = map(int, line.split())\n"
            "    print(max(p, a) < min(r, c) and max(q, b) < min(s, d), flush=True)\n",
        )
        words = ["--query", "box-box", "--precision", "i32", "--exec", "python3 rects.py", "--cases", 3000]
        hints = [f.get("hint", "").partition("pass ")[2] for f in failing(self.check(*words, status=1))]
        self.assertEqual(hints, 2 * ["--skip flat-box --touching miss"])

    def test_the_worst_error_is_a_distance_beside_the_largest_number(self):
        words = [zoo_library("controls"), "--function", "discriminant<float>", "--cases", 20000]
        text = self.nearhit("check", *words).stdout
        error, size, parts = (
            float(n.replace(",", ""))
            for n in re.search(r"error is (\S+) on numbers up to (\S+), or 1 part in (\S+)\.\s", text).groups()
        )
        self.assertAlmostEqual(error * parts / size, 1, delta=0.03)

    def test_floats_and_a_lost_touch_each_get_their_flag_which_the_source_can_state(self):
        body = """const float x = float(a.center.x) - float(b.center.x), y = float(a.center.y) - float(b.center.y);
            const float r = float(a.radius) + float(b.radius);
            return x * x + y * y < r * r;"""
        source = self.folder / self.function("Circle a, Circle b", body)
        hints = re.findall(r"hint: .* pass (.*)", self.nearhit("check", source, *many(100000), status=1).stdout)
        self.assertEqual(set(hints), {"--touching miss --precision f32"})
        plain = source.read_text()
        source.write_text(plain.replace("(hits);", '(hits, "--precision f32 --touching either");'))
        self.assertEqual(self.check(source, *many(100000))["functions"][0]["precision"], "f32")
        source.write_text(plain.replace("(hits);", '(hits, "--precision float");'))
        self.assertIn("f32 or i32", self.nearhit("check", source, status=2).stderr)

    def test_a_program_in_floats_is_told_its_flag_and_one_in_doubles_is_not(self):
        narrow = "import array; ax, ay, bx, by, r = array.array('f', [ax, ay, bx, by, r]); x, y = ax - bx, ay - by"
        run = self.nearhit("check", *self.program(narrow), *many(100000), status=None)
        self.assertIn("--precision f32", run.stdout)
        self.check(*self.program(narrow), *many(100000), "--precision", "f32")
        unstable = self.nearhit("check", zoo_library("controls"), "--function", "discriminant<double>")
        self.assertNotIn("hint", unstable.stdout)
        slack = self.nearhit("check", *self.program(test="x * x + y * y <= 1.001 * r * r"), "--cases", 20000, status=1)
        self.assertRegex(slack.stdout, "hint: .* pass --relative-tolerance 0.000(29|3)")

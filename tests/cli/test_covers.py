"""A yes or no that is no collision, through every command. Only its row knows what it asks."""

import json

from support import Scratch, failing, hinted

QUERY = ["--query", "circle-circle-covers"]
SOURCE = """#include <cmath>
#include <nearhit/candidate.hpp>
using nearhit::Circle;
static double gap(Circle a, Circle b) { return std::hypot(a.center.x - b.center.x, a.center.y - b.center.y); }
bool right(Circle a, Circle b) { return gap(a, b) + b.radius <= a.radius; }
bool strict(Circle a, Circle b) { return gap(a, b) + b.radius < a.radius; }
bool either_way(Circle a, Circle b) { return gap(a, b) <= std::abs(a.radius - b.radius); }
bool centre_only(Circle a, Circle b) { return gap(a, b) <= a.radius; }
bool collides(Circle a, Circle b) { return gap(a, b) <= a.radius + b.radius; }
bool off_centre(Circle a, Circle b) { return gap(a, b) > 0 && right(a, b); }
NEARHIT_CANDIDATE_AS(covers, right);
NEARHIT_CANDIDATE_AS(covers, strict);
NEARHIT_CANDIDATE_AS(covers, either_way);
NEARHIT_CANDIDATE_AS(covers, centre_only);
NEARHIT_CANDIDATE_AS(covers, collides);
NEARHIT_CANDIDATE_AS(covers, off_centre);
"""


def case(a, b, expected):
    return json.dumps({"a": {"circle": a}, "b": {"circle": b}, "query": QUERY[1], "expected": expected})


class Covers(Scratch):
    def test_the_oracle_and_the_library_give_the_known_answers(self):
        known = [
            ([0, 0, 7], [3, 4, 2], True),
            ([0, 0, 7], [3, 4, 2.0000000000000004], False),
            ([3, 4, 2], [0, 0, 7], False),
            ([1, 1, 0], [1, 1, 0], True),
            ([0, 0, 1e300], [5e-324, 0, 1e300], False),
            ([0, 0, 0.3], [0.1, 0, 0.2], False),
        ]
        lines = "\n".join(case(*row) for row in known)
        for candidate in ("oracle", "fast"):
            answers = self.nearhit("eval", "-", "--with", candidate, stdin=lines).stdout.split()
            self.assertEqual(answers, [str(row[2]).lower() for row in known])

    def test_the_built_in_functions_pass(self):
        for candidate in ("fast", "textbook"):
            self.check(candidate, *QUERY, "--cases", 20000)

    def test_each_bug_is_found_told_and_accepted_by_a_baseline(self):
        words = [self.write("mine.cpp", SOURCE), "--cases", 6 * 3000]
        first = {}
        for finding in failing(self.check(*words, status=1)):
            first.setdefault(finding["function"], finding)
        self.assertEqual(
            {name: (f["verdict"], f["said"]) for name, f in first.items()},
            {
                "strict": ("edge", "miss"),
                "either_way": ("wrong", "hit"),
                "centre_only": ("wrong", "hit"),
                "collides": ("wrong", "hit"),
                "off_centre": ("wrong", "miss"),
            },
        )
        self.assertRegex(first["collides"]["headline"], "^said yes, but the second shape reaches .* out of the first")
        self.assertIn("touches its boundary", first["strict"]["headline"])
        self.assertEqual(hinted(first["strict"]), ["--touching", "miss"])
        self.nearhit("eval", "nearhit-report/cases.jsonl")
        self.check(*words, "--baseline", "accepted.json", "--update-baseline")
        self.check(*words, "--baseline", "accepted.json")

    def test_a_starter_passes_once_it_is_filled_in(self):
        starter = self.nearhit("new", QUERY[1], "--lang", "python").stdout
        words = [*QUERY, "--exec", "python3 mine.py", "--cases", 2000]
        self.write("mine.py", starter)
        self.check(*words, status=1)
        self.write("mine.py", starter.replace("return True", "return math.dist(a[:2], b[:2]) + b[2] <= a[2]"))
        self.check(*words)

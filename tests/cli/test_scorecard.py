"""The scorecard's arithmetic, and its peers under their own contracts."""

import re
import sys
import unittest

from support import NEARHIT, ROOT, Scratch, slow

sys.path.append(str(ROOT / "tests/tools"))
import scorecard  # noqa: E402
from bench_tables import QUERIES, fastest_calls  # noqa: E402


def runs(name, *times):
    return [{"name": name, "cpu_time": time, "run_type": "iteration", "family_index": 0} for time in times]


class Tables(unittest.TestCase):
    def test_a_peer_gets_its_fastest_call_on_each_input(self):
        times = fastest_calls(
            runs("q/uniform/cgal:a", 900, 90, 900)
            + runs("q/uniform/cgal:b", 100, 140, 999)
            + runs("q/ties/cgal:a", 7)
            + runs("q/ties/cgal:b", 8)
        )
        self.assertEqual(times, {"q": {"uniform": {"cgal": 90}, "ties": {"cgal": 7}}})

    def test_a_headline_is_the_range_over_the_queries_against_the_best_rival(self):
        times = {
            query: {"uniform": {"nearhit": 10, "plain": n, "cgal-epick": 20 * n, "cgal-epeck": 90, "geos": 30}}
            for n, query in enumerate(QUERIES, 1)
        }
        self.assertIn("| uniform | 0.1 to 0.5 | 2.0 to 9.0 | 3.0 to 3.0 |", scorecard.ratios(times))

    def test_the_first_table_names_the_fastest_inexact_library(self):
        row = {"nearhit": 10, "plain": 5, "geos": 30, "box2d": 20}
        times = {work: {"uniform": row} for work in [*QUERIES, "ray_cast circle"]}
        self.assertIn("| ray_cast circle | 10.0 | 5.0 |  | 20.0 (box2d) |", scorecard.everyday(times))

    def test_filling_the_page_replaces_its_figures_and_keeps_its_text(self):
        page = (ROOT / "docs/scorecard.md").read_text()
        names = set(re.findall(r"<!-- (\w+) -->", page)) - {"end"}
        first = scorecard.fill(page, dict.fromkeys(names, "OLD\n"))
        second = scorecard.fill(first, dict.fromkeys(names, "NEW\n"))
        self.assertEqual(second, first.replace("OLD", "NEW"))
        self.assertEqual(second.count("NEW"), page.count("<!-- end -->"))
        self.assertEqual(re.findall("^#.*", second, re.M), re.findall("^#.*", page, re.M))


@slow
class Peers(Scratch):
    def failing_queries(self, peer, header, *libraries):
        """The queries on which every call of the peer fails."""
        if self.call("c++", "-E", "-x", "c++", "-", stdin=f"#include <{header}>", status=None).returncode != 0:
            self.skipTest(f"{header} is not installed")
        flags = ["-std=c++20", "-O1", "-shared", "-fPIC", f'-DNEARHIT_PEER="peers/{peer}.hpp"']
        includes = [f"-I{ROOT / folder}" for folder in ("fast/shapes", "fuzz/include")]
        self.call("c++", *flags, *includes, ROOT / "tests/bench/peer_candidate.cpp", *libraries, "-o", "peer.so")
        contract = [*scorecard.CONTRACTS[peer].split(), "--cases", "50000"]
        found = scorecard.scores(NEARHIT, self.folder / "peer.so", contract)
        self.assertGreaterEqual(len(found), 4)
        return {s.query for s in found} - {s.query for s in found if s.failures == 0}

    def test_box2d_with_its_skin_is_right(self):
        self.assertEqual(self.failing_queries("box2d", "box2d/box2d.h", "-lbox2d"), set())

    def test_chipmunk_behind_its_bounding_boxes_fails_only_for_thick_segments(self):
        self.assertLessEqual(self.failing_queries("chipmunk", "chipmunk/chipmunk.h", "-lchipmunk"), {QUERIES[0]})

    def test_boost_is_right_within_its_tolerance(self):
        self.assertEqual(self.failing_queries("boost", "boost/version.hpp"), set())

    def test_geos_only_rounds(self):
        self.assertEqual(self.failing_queries("geos", "geos/algorithm/Distance.h", "-lgeos"), set())

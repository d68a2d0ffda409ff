"""Public suites and data, which live beside the checkout and never in it."""

import csv
import io
import unittest

from support import SHARED, Scratch


def setUpModule():
    if not (SHARED / "cases").is_dir():
        raise unittest.SkipTest(f"{SHARED} is absent")


class Suites(Scratch):
    def test_every_expected_answer_holds(self):
        files = sorted((SHARED / "cases").rglob("*.jsonl"))
        self.assertTrue(files)
        for file in [*files, SHARED / "wanted/answers.jsonl"]:
            for candidate in ("fast", "oracle"):
                answers = self.nearhit("eval", file, "--with", candidate).stdout.splitlines()
                self.assertEqual(len(answers), len(file.read_text().splitlines()))

    def test_real_files_have_the_known_pairs_and_groups(self):
        rivers = "ne_50m_rivers_lake_centerlines.json"
        for name, r, segments, pairs, groups in [
            ("hclust_lines.csv", 0, 176, 85, 92),
            ("hclust_lines.csv", 5, 176, 250, 11),
            ("hclust_lines.csv", 20, 176, 710, 1),
            ("jts_plane.wkt", 0, 257, 256, 1),
            ("jts_plane.wkt", 0.5, 257, 577, 1),
            (rivers, 0, 24746, 24555, 345),
            (rivers, 0.1, 24746, 43997, 150),
        ]:
            command = ["group", SHARED / "data" / name, "--within", r]
            rows = list(csv.DictReader(io.StringIO(self.nearhit(*command).stdout)))
            listed = len(self.nearhit(*command, "--pairs").stdout.splitlines()) - 1
            self.assertEqual((len(rows), listed, len({row["group"] for row in rows})), (segments, pairs, groups))

    def test_real_files_have_the_known_results_by_feature(self):
        countries = SHARED / "data/ne_110m_admin_0_countries.json"
        command = ["group", countries, "--within", 0, "--by", "feature"]
        self.assertEqual(len({row["group"] for row in csv.DictReader(io.StringIO(self.nearhit(*command).stdout))}), 25)
        self.assertEqual(len(self.nearhit(*command, "--pairs").stdout.splitlines()) - 1, 314)
        for name, pairs in [("ne_50m_lakes.json", 455), ("ne_50m_rivers_lake_centerlines.json", 642)]:
            joined = self.nearhit("join", countries, SHARED / "data" / name, "--within", 0).stdout
            self.assertEqual(len(list(csv.DictReader(io.StringIO(joined)))), pairs)

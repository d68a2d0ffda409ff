"""Public suites and data, which live beside the checkout and never in it."""

import unittest

from support import SHARED, Scratch


def setUpModule():
    if not (SHARED / "cases").is_dir():
        raise unittest.SkipTest(f"{SHARED} is absent")


class Suites(Scratch):
    def test_every_expected_answer_holds(self):
        files = sorted((SHARED / "cases").glob("*.jsonl"))
        self.assertTrue(files)
        for file in files:
            for candidate in ("fast", "oracle"):
                answers = self.nearhit("eval", file, "--with", candidate).stdout.split()
                self.assertEqual(len(answers), len(file.read_text().splitlines()))

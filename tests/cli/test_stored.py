"""Files of format 1, as a user stored them. Later versions must pass these with the files unchanged."""

import json

from support import ROOT, Scratch

STORED = ROOT / "tests/corpus/format-1"


class Stored(Scratch):
    def test_a_baseline(self):
        result = self.check("published", "--query", "circle-box", "--baseline", STORED / "baseline.json")
        self.assertIn(("wrong", "known"), {(f["verdict"], f["status"]) for f in result["findings"]})

    def test_a_result(self):
        self.nearhit("report", STORED / "result.json", status=1)
        stored = json.loads((STORED / "result.json").read_text())
        self.assertEqual(
            *([(f["verdict"], f["count"], f["case"]) for f in r["findings"]] for r in (stored, self.result()))
        )

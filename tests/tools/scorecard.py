"""Runs the benchmark's peers through the kit, after `./run build` and `./run bench`."""

import json
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

BUILD = Path(__file__).resolve().parents[2] / "build"

# What each peer is held to. docs/scorecard.md says where the values come from.
CONTRACTS = {
    "nearhit": "--range full --strict",
    "cgal": "--range full --strict",
    "plain": "",
    "geos": "",
    "boost": "",
    "box2d": "--range 2000 --tolerance 0.005 --skip zero-length,flat-box",
    "chipmunk": "--tolerance 0.1 --skip zero-length,flat-box",
}


def main() -> None:
    subprocess.run(
        ["cmake", "--build", BUILD / "bench", "--target", "candidates", "--parallel", "2"],
        check=True,
        capture_output=True,
    )
    print("| Peer | Query | Cases | Wrong | Edge | Other | Rounding | First counterexample |")
    print("|---|---|--:|--:|--:|--:|--:|---|")
    for peer, contract in CONTRACTS.items():
        with tempfile.TemporaryDirectory() as out:
            command = [str(BUILD / "bin/nearhit"), "check", str(BUILD / f"bench/lib{peer}_peer.so"), "--out", out]
            run = subprocess.run(command + contract.split(), capture_output=True, text=True)
            if run.returncode > 1:
                raise SystemExit(run.stderr)
            result = json.loads(Path(out, "result.json").read_text())
        for function in result["functions"]:
            counts: Counter[str] = Counter()
            for bucket in function["evidence"]:
                counts[bucket["verdict"]] += bucket["count"]
            findings = [
                f for f in result["findings"] if (f["function"], f["query"]) == (function["name"], function["query"])
            ]
            example = next((f["replay"].rsplit("'(", 1)[1][:-2] + ": " + f["said"] for f in findings if f["fails"]), "")
            other = counts["crash"] + counts["hang"] + counts["range"]
            figures = [function["cases"], counts["wrong"], counts["edge"], other, counts["rounding"]]
            print(
                "|",
                " | ".join([function["name"], function["query"], *(f"{n:,}" for n in figures), example]),
                "|",
                flush=True,
            )


if __name__ == "__main__":
    main()

"""Rewrites the chart and the marked blocks of docs/scorecard.md. `./run scorecard` builds what it needs."""

import argparse
import json
import os
import platform
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from bench_tables import BENCH, ORDER, QUERIES, ROOT, Times
from bench_tables import chart, fastest_calls, figure, markdown, measure, peer_of, table

# What each library is held to. docs/scorecard.md says where the values come from.
CONTRACTS = {
    "nearhit": "--range full --strict",
    "cgal": "--range full --strict",
    "plain": "",
    "boost": "--tolerance 1e-9",
    "geos": "--skip zero-length",
    "box2d": "--range 2000 --tolerance 0.025 --skip zero-length,flat-box",
    "chipmunk": "--tolerance 0.1 --skip zero-length,flat-box",
}
# Its tolerance is on an area, so no distance states it. It is gone once a case is enlarged.
TOLERANT_AT_SMALL_SCALES = "boost"
PACKAGES = ["libcgal-dev", "libboost-dev", "libgeos++-dev", "libbox2d-dev", "libchipmunk-dev"]
RIVALS = {
    "The plain formula": ["plain"],
    "CGAL's faster kernel": ["cgal-epick", "cgal-epeck"],
    "The fastest inexact library": ["boost", "geos", "box2d", "chipmunk"],
}


class Score(NamedTuple):
    call: str
    query: str
    cases: int
    failures: int  # beyond the contract
    rounding: int
    example: str


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def scores(nearhit: str | Path, candidate: str | Path, flags: list[str]) -> list[Score]:
    with tempfile.TemporaryDirectory() as out:
        run = subprocess.run([nearhit, "check", candidate, "--out", out, *flags], capture_output=True, text=True)
        if run.returncode not in (0, 1):
            raise SystemExit(run.stderr)
        result = json.loads(Path(out, "result.json").read_text())
    found = []
    for function in result["functions"]:
        counts: Counter[str] = Counter()
        for bucket in function["evidence"]:
            if (peer_of(function["name"]), bucket["cause"]) != (TOLERANT_AT_SMALL_SCALES, "scale"):
                counts[bucket["verdict"]] += bucket["count"]
        allowed = 0 if "--strict" in flags else counts["rounding"] + counts["range"]
        key = (function["name"], function["query"])
        failing = (f for f in result["findings"] if f["fails"] and (f["function"], f["query"]) == key)
        example = next((f"Said {f['said']} on `" + f["replay"].rsplit("'(", 1)[1][:-2] + "`" for f in failing), "")
        found.append(Score(*key, function["cases"], sum(counts.values()) - allowed, allowed, example))
    return found


def machine() -> str:
    processor = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()) or [platform.machine()]
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    text = f"Measured on {os.cpu_count()} cores of {processor[0]}, under {system}.\n"
    if not (BENCH / "engines").exists():
        return text + "Box2D and Chipmunk are the system's builds, which may have their assertions on.\n"
    listed = output_of("dpkg-query", "-W", "-f", "${Package} ${source:Upstream-Version}\n", *PACKAGES)
    compiler = output_of("c++", "--version").splitlines()[0]
    return text + f"The compiler is {compiler}, and the peers are\n{', '.join(listed.splitlines())}.\n"


def everyday(times: Times) -> str:
    def cell(row: dict[str, float], peers: list[str]) -> str:
        best = min((peer for peer in peers if peer in row), key=row.__getitem__, default=None)
        return "" if best is None else figure(row[best]) + (f" ({best})" if len(peers) > 2 else "")

    works = [*QUERIES, *scene_works(times)]
    columns = {"nearhit": ["nearhit"], **RIVALS}
    rows = ([work, *(cell(times[work]["uniform"], peers) for peers in columns.values())] for work in works)
    return markdown(["Nanoseconds a call", *columns], rows)


def ratios(times: Times) -> str:
    """The range over the queries, so that no headline rests on the best one."""

    def cell(peers: list[str], mix: str) -> str:
        rows = (times[query][mix] for query in QUERIES)
        each = [min(row[peer] for peer in peers if peer in row) / row["nearhit"] for row in rows]
        return " to ".join(f"{ratio:.2g}" if ratio < 1 else figure(ratio) for ratio in (min(each), max(each)))

    mixes = list(times[QUERIES[0]])
    return markdown(["Input", *RIVALS], ([mix, *(cell(peers, mix) for peers in RIVALS.values())] for mix in mixes))


def summary(all_scores: list[Score]) -> str:
    def cell(peer: str, query: str) -> str:
        own = [(s.failures, s.rounding) for s in all_scores if (peer_of(s.call), s.query) == (peer, query)]
        return "{:,} / {:,}".format(*min(own)) if own else ""

    peers = [peer for peer in ORDER if peer != "nearhit-batch"]
    return markdown(["Peer", *QUERIES], ([peer, *(cell(peer, query) for query in QUERIES)] for peer in peers))


def failures(all_scores: list[Score]) -> str:
    rows = ([s.call, s.query, s.example, f"{s.failures:,} of {s.cases:,}"] for s in all_scores if s.failures)
    return markdown(["Call", "Query", "A wrong answer", "Failures"], rows, labels=3)


def motion(times: Times) -> str:
    mixes = ["uniform", "far", "pixels"]
    rows = []
    for call, by_mix in times.items():
        if call.startswith(("distance", "bump_back")):
            pairs = ((by_mix[mix]["nearhit"], by_mix[mix]["plain"]) for mix in mixes)
            rows.append([call, *(f"{figure(ours)} ns, {ours / plain:.1f}" for ours, plain in pairs)])
    others = times["circle-segment calls"]
    for call in others["uniform"]:
        rows.append([f"{call} circle-segment", *(f"{figure(others[mix][call])} ns" for mix in mixes)])
    return markdown(["Call", *mixes], rows)


def scene_works(times: Times) -> list[str]:
    works = [work for work in times if work not in QUERIES and "plain" in times[work]["uniform"]]
    return [work for work in works if not work.startswith(("distance", "bump_back"))]


def scenes(times: Times) -> str:
    rows = {f"{work}, {mix}": row for work in scene_works(times) for mix, row in times[work].items()}
    return table("Work, ns", rows)


def polygons(times: Times) -> str:
    def calls(name: str, heads: list[str], unit: float) -> str:
        return markdown(heads, ([call, figure(time / unit)] for call, time in times[name]["uniform"].items()))

    small = calls("small polygons", ["Two polygons of 4 to 8 vertices", "µs"], 1e3)
    return small + "\n" + calls("large polygons", ["Rings of 100,000 vertices", "ms"], 1e6)


def stages() -> str:
    lines = output_of(BENCH / "stages").splitlines(keepends=True)
    return "".join(lines[:2] + [line for line in lines if QUERIES[0] in line])


def worst() -> str:
    slowest = max(map(float, re.findall(r"([\d.]+) us on", output_of(BENCH / "worst"))))
    return f"The slowest single query that a hill climb has found takes {slowest} µs, at extreme exponents.\n"


def fill(page: str, blocks: dict[str, str]) -> str:
    """Replaces what stands between <!-- NAME --> and <!-- end -->."""
    for name, text in blocks.items():
        start = page.index(f"<!-- {name} -->\n") + len(f"<!-- {name} -->\n")
        page = page[:start] + "\n" + text + "\n" + page[page.index("<!-- end -->", start):]
    return page


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other arguments go to the benchmark.")
    parser.add_argument("--out", type=Path, default=ROOT / "docs", help="write the page and the chart here instead")
    options, rest = parser.parse_known_args()
    all_scores = [
        score
        for library, contract in CONTRACTS.items()
        for score in scores(ROOT / "build/bin/nearhit", BENCH / f"lib{library}_peer.so", contract.split())
    ]
    if wrong := [s for s in all_scores if s.failures and s.call.startswith(("nearhit", "cgal"))]:
        raise SystemExit(f"A call that the scorecard takes for exact is not:\n{failures(wrong)}")
    times = fastest_calls(measure(["--benchmark_filter=-^grouping", *rest]))
    blocks = {
        "machine": machine(),
        "everyday": everyday(times),
        "ratios": ratios(times),
        "summary": summary(all_scores),
        "failures": failures(all_scores),
        "times": "\n".join([*(table(f"{query}, ns", times[query]) for query in QUERIES), worst()]),
        "scenes": scenes(times),
        "polygons": polygons(times),
        "motion": motion(times),
        "stages": stages(),
    }
    (options.out / "scorecard.md").write_text(fill((ROOT / "docs/scorecard.md").read_text(), blocks))
    (options.out / "speed.svg").write_text(chart(times))
    print(blocks["machine"], blocks["everyday"], "Failures / rounding:\n", blocks["summary"], sep="\n")


if __name__ == "__main__":
    main()

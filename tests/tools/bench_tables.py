"""Runs the benchmark, and prints its times as Markdown tables. Arguments go to the benchmark."""

import json
import math
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
BENCH = ROOT / "build/bench"
ORDER = ["nearhit", "nearhit-batch", "cgal-epick", "cgal-epeck", "plain", "boost", "geos", "box2d", "chipmunk"]
QUERIES = ["segment-segment-within", "circle-segment", "segment-segment", "circle-box", "point-segment"]

# The least time, by query, then input, then peer.
Times = dict[str, dict[str, dict[str, float]]]


def measure(arguments: list[str]) -> list[dict[str, Any]]:
    """Interleaved, so that a drift in the machine's speed falls on all alike."""
    out = BENCH / "times.json"
    flags = ["min_time=0.003", "repetitions=15", "enable_random_interleaving", f"out={out}"]
    command = [str(BENCH / "bench"), *(f"--benchmark_{flag}" for flag in flags), *arguments]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    runs: list[dict[str, Any]] = json.loads(out.read_text())["benchmarks"]
    return runs


def peer_of(call: str) -> str:
    return call.split(":")[0]


def fastest_calls(runs: list[dict[str, Any]]) -> Times:
    samples: dict[str, list[float]] = defaultdict(list)
    for run in sorted(runs, key=lambda run: int(run["family_index"])):
        if run["run_type"] == "iteration":
            # Processor time leaves out other programs, but it would also leave out other threads.
            samples[run["name"]].append(run["real_time" if run["name"].startswith("grouping") else "cpu_time"])
    times: Times = defaultdict(lambda: defaultdict(dict))
    for name, values in samples.items():
        query, mix, call = name.split("/")[:3]
        row = times[query][mix]
        row[peer_of(call)] = min(*values, row.get(peer_of(call), math.inf))
    return times


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}"


def markdown(heads: list[str], rows: Iterable[list[str]], labels: int = 1) -> str:
    """The first `labels` columns are text, and the rest are numbers."""
    head, *lines = ["| " + " | ".join(row) + " |\n" for row in (heads, *rows)]
    return head + "|" + "---|" * labels + "--:|" * (len(heads) - labels) + "\n" + "".join(lines)


def table(title: str, rows: dict[str, dict[str, float]]) -> str:
    peers = sorted({peer for row in rows.values() for peer in row}, key=lambda p: ((ORDER + [p]).index(p), p))
    cells = ([mix, *(figure(row[peer]) if peer in row else "" for peer in peers)] for mix, row in rows.items())
    return markdown([title, *peers], cells)


def chart(times: Times) -> str:
    def x(nanoseconds: float) -> float:
        return 120 + 165 * math.log10(max(nanoseconds, 1))

    parts, y = [], 36
    for query in QUERIES:
        row = times.get(query, {}).get("uniform", {})
        y += 30
        parts.append(f'<text x="8" y="{y}" font-weight="bold">{query}</text>')
        for peer in sorted(row, key=row.__getitem__):
            y += 17
            colour = "#1f63c6" if peer.startswith(("nearhit", "cgal")) else "#9aa3af"
            parts.append(
                f'<text x="112" y="{y}" text-anchor="end">{peer}</text>'
                f'<circle cx="{x(row[peer]):.1f}" cy="{y - 4}" r="5" fill="{colour}"/>'
                f'<text x="{x(row[peer]) + 9:.1f}" y="{y}">{figure(row[peer])}</text>'
            )
    grid = [
        f'<path d="M{x(tick)} 48V{y + 6}" stroke="#e4e7ec"/>'
        f'<text x="{x(tick)}" y="42" text-anchor="middle" fill="#555d68">{tick:,}</text>'
        for tick in (1, 10, 100, 1000)
    ]
    title = '<text x="8" y="18">Nanoseconds a query on uniform input, on a log scale. Blue is exact.</text>'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="660" height="{y + 16}" style="font: 12px sans-serif">\n'
        + "\n".join(['<rect width="100%" height="100%" fill="#fff"/>', title, *grid, *parts])
        + "\n</svg>\n"
    )


def main() -> None:
    runs = measure(sys.argv[1:])
    units = {run["name"].split("/")[0]: run["time_unit"] for run in runs}
    for query, rows in fastest_calls(runs).items():
        print(table(f"{query}, {units[query]}", rows))


if __name__ == "__main__":
    main()

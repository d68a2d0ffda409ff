"""Turns Google Benchmark's JSON into Markdown tables and a chart: bench_tables.py TIMES.json CHART.svg"""

import json
import math
import statistics
import sys
from collections import defaultdict
from pathlib import Path

ORDER = ["nearhit", "nearhit-batch", "plain", "boost", "geos", "box2d", "chipmunk", "cgal-epick", "cgal-epeck"]
CHARTED = ["segment-segment-within", "circle-segment", "segment-segment", "circle-box"]

# The median time, by query, then input, then peer.
Times = dict[str, dict[str, dict[str, float]]]


def read(path: Path) -> tuple[Times, dict[str, str]]:
    samples: dict[str, list[float]] = defaultdict(list)
    units = {}
    for row in sorted(json.loads(path.read_text())["benchmarks"], key=lambda row: int(row["family_index"])):
        if row["run_type"] == "iteration":
            samples[row["name"]].append(row["real_time"])
            units[row["name"].split("/")[0]] = row["time_unit"]
    times: Times = defaultdict(lambda: defaultdict(dict))
    for name, values in samples.items():
        query, mix, peer = name.split("/")[:3]
        times[query][mix][peer] = statistics.median(values)
    return times, units


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}"


def table(title: str, rows: dict[str, dict[str, float]]) -> str:
    peers = sorted({peer for row in rows.values() for peer in row}, key=lambda p: ((ORDER + [p]).index(p), p))
    lines = [f"| {title} | " + " | ".join(peers) + " |", "|---|" + "--:|" * len(peers)]
    for mix, row in rows.items():
        lines.append(f"| {mix} | " + " | ".join(figure(row[peer]) if peer in row else "" for peer in peers) + " |")
    return "\n".join(lines) + "\n"


def chart(times: Times) -> str:
    def x(nanoseconds: float) -> float:
        return 120 + 125 * math.log10(max(nanoseconds, 1))

    parts, y = [], 36
    for query in CHARTED:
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
        for tick in (1, 10, 100, 1000, 10000)
    ]
    title = '<text x="8" y="18">Nanoseconds a query on uniform input, on a log scale. Blue is exact.</text>'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="660" height="{y + 16}" style="font: 12px sans-serif">\n'
        + "\n".join(['<rect width="100%" height="100%" fill="#fff"/>', title, *grid, *parts])
        + "\n</svg>\n"
    )


def main() -> None:
    times, units = read(Path(sys.argv[1]))
    for query, rows in times.items():
        print(table(f"{query}, {units[query]}", rows))
    Path(sys.argv[2]).write_text(chart(times))


if __name__ == "__main__":
    main()

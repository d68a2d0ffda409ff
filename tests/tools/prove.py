"""Proves the filters' bounds with Gappa, with the constants that the source has.

Each script in tests/proofs must hold, and must fail once its constant is made too small.
"""

import re
import subprocess
import sys
from pathlib import Path
from string import Template

ROOT = Path(__file__).resolve().parents[2]
BOUNDS = ROOT / "fast/src/filter/error_bounds.hpp"

# The script, its constant, and a divisor that makes the constant too small for it.
PROOFS = [
    ("orientation", "kOrientationError", 2),
    ("cross_sign", "kCrossError", 2),
    ("point_gap", "kGapError", 16),
    ("segment_gap", "kGapError", 2),
    ("side_matrix", "kSideError", 2),
    ("ring_probe", "kProbeSideError", 2),
    ("convex_sum", "kSumError", 2),
    ("grid", "kGridShift", 2),
    ("pixels", "kPixelShift", 2),
]
GAPPA = ["gappa", "-Eprecision=200", "-Eno-auto-dichotomy"]
ROUNDINGS = ("ne", "up", "dn", "zr")


def constants() -> dict[str, float]:
    found = re.findall(r"\b(k\w+) = (0x[\d.a-f]+p-?\d+)F?;", BOUNDS.read_text())
    return {name: float.fromhex(number) for name, number in found}


def objections(script: str, name: str, divisor: int = 1) -> str:
    """What Gappa could not prove. A script that it cannot read ends the run."""
    values = constants()
    if name not in values:
        raise SystemExit(f"{BOUNDS} does not give {name} as a hexadecimal number")
    values[name] /= divisor
    numbers = {key: value.hex() for key, value in values.items()}
    template = Template((ROOT / f"tests/proofs/{script}.gappa").read_text())
    said = ""
    for text in {template.substitute(numbers, rounding=rounding) for rounding in ROUNDINGS}:
        run = subprocess.run(GAPPA, input=text, capture_output=True, text=True)
        # Gappa only warns of a hint that is no identity, and of hypotheses that contradict each other.
        if "Warning" in run.stderr or (run.returncode != 0 and "not satisfied" not in run.stderr):
            raise SystemExit(f"{script}.gappa is faulty:\n{run.stderr}")
        said += run.stderr if run.returncode != 0 else ""
    return said


def main() -> int:
    failures = 0
    for script, name, divisor in PROOFS:
        if said := objections(script, name):
            print(f"{script}: {name} is NOT proved\n{said}")
        elif not objections(script, name, divisor):
            print(f"{script}: it also passes with {name} / {divisor}, which is too small")
        else:
            print(f"{script}: {name} is proved, and {name} / {divisor} is refused")
            continue
        failures += 1
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())

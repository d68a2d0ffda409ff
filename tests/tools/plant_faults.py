"""Plants faults in a copy of `fast`, one at a time, and times how soon each is caught.

Run it after `./run test`. The fuzzer goes first. What it cannot see, such as flush-to-zero,
falls to the tests. One source is compiled with the fault, and linked ahead of the real library.
"""

import argparse
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from faults import FAULTS

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
INCLUDES = ("fast/include", "fast/shapes", "fuzz/include", "fuzz")
FLAGS = ["-std=c++20", "-w", "-ffp-contract=off", "-DNEARHIT_NO_FLATTEN", "-DNEARHIT_NDEBUG"]
FLAGS += [f"-I{ROOT / path}" for path in INCLUDES]
# Those that are left out compile the headers for themselves, and so never meet the fault.
TESTS = ["./tests", "--gtest_fail_fast", "--gtest_filter=-Bounds.*:Dyadic.*:Fixed.*"]


def compiled(compiler: list[str], source: Path, out: Path) -> Path:
    if subprocess.run([*compiler, *FLAGS, "-c", source, "-o", out]).returncode != 0:
        raise SystemExit(f"{source.name} does not compile")
    return out


def plant(file: Path, old: str, new: str) -> None:
    """The text may be wrapped in any way."""
    pattern = r"\s+".join(map(re.escape, old.split()))
    text, count = re.subn(pattern, lambda _: new, file.read_text())
    if count != 1:
        raise SystemExit(f"'{old}' is not in {file.name} exactly once")
    file.write_text(text)


def seconds_to_fail(command: list[str], folder: Path, sign: str) -> float | None:
    start = time.monotonic()
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if run.returncode != 0 and sign not in run.stdout + run.stderr:
        raise SystemExit(f"{command[0]} failed for another reason:\n{run.stderr[-2000:]}")
    return time.monotonic() - start if run.returncode != 0 else None


def by_fuzzer(source: Path, candidate: Path, folder: Path, seconds: int) -> float | None:
    [harness] = BUILD.glob("lib*/**/libnearhit_harness.so")
    [library] = BUILD.glob("lib*/libnearhit_fast.a")
    faulty = compiled(["clang++", "-fsanitize=fuzzer-no-link"], source, folder / "faulty.o")
    parts = [faulty, candidate, library, harness]
    link = ["clang++", "-fsanitize=fuzzer", f"-Wl,-rpath,{harness.parent}"]
    subprocess.run([*link, *parts, "-o", folder / "fuzzer"], check=True)
    return seconds_to_fail(["./fuzzer", "-seed=1", f"-max_total_time={seconds}"], folder, "deadly signal")


def by_tests(source: Path, folder: Path) -> float | None:
    """The tests that are nearest to the source go first."""
    first = {"general.cpp": "general", "cast.cpp": "general", "distance.cpp": "general", "path.cpp": "motion"}
    faulty = None
    for name in dict.fromkeys([first.get(source.name, "fast"), "fast", "general", "motion"]):
        commands = subprocess.check_output(["ninja", "-C", BUILD, "-t", "commands", f"{name}_test"], text=True)
        compiler, *words = shlex.split(commands.splitlines()[-1].split("&&")[1])
        words[words.index("-o") + 1] = str(folder / "tests")
        faulty = faulty or compiled([compiler], source, folder / "faulty.o")
        subprocess.run([compiler, faulty, *words], cwd=BUILD, check=True)
        if (seconds := seconds_to_fail(TESTS, folder, "FAILED")) is not None:
            return seconds
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="plant only the faults with one of these in their name")
    parser.add_argument("--fuzz", type=int, default=15, help="the fuzzer's seconds for each fault; 0 leaves it out")
    options = parser.parse_args()
    chosen = [
        (source, file, *fault)
        for source, files in FAULTS.items()
        for file, faults in files.items()
        for fault in faults
        if not options.words or any(word in fault[0] for word in options.words)
    ]
    survivors = 0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        candidate = options.fuzz and compiled(["clang++"], ROOT / "fuzz/builtin/fast.cpp", folder / "candidate.o")
        print("| Fault | Caught by | Seconds |\n|---|---|--:|")
        for source, file, title, old, new in chosen:
            copy = shutil.copytree(ROOT / "fast/src", folder / "src", dirs_exist_ok=True)
            plant(copy / file, old, new)
            catcher = "fuzzer"
            seconds = by_fuzzer(copy / source, candidate, folder, options.fuzz) if candidate else None
            if seconds is None:
                catcher, seconds = "tests", by_tests(copy / source, folder)
            survivors += seconds is None
            print(f"| {title} |", "survived | |" if seconds is None else f"{catcher} | {seconds:.1f} |", flush=True)
    return 1 if survivors else 0


if __name__ == "__main__":
    sys.exit(main())

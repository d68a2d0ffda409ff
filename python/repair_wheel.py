"""usage: repair_wheel.py WHEEL BUILD FOLDER

Copies into the wheel the shared libraries that it needs, and the licences of those and of all that is compiled in.
BUILD is the folder that CMake built it in.
"""

import importlib.metadata
import subprocess
import sys
import tempfile
from pathlib import Path

NOTICES = Path(__file__).resolve().parents[1] / "cli/notices.cmake"


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def add_nanobind_notices(folder: Path) -> None:
    """Only the wheel holds these two, and they come from pip."""
    nanobind = importlib.metadata.distribution("nanobind")
    files = {file.name: file for file in nanobind.files or []}
    (folder / "nanobind.txt").write_text(files["LICENSE"].read_text(), encoding="utf-8")
    # Its hash map has its licence only in its first comment.
    (folder / "robin-map.txt").write_text(files["robin_map.h"].read_text().partition("*/")[0], encoding="utf-8")
    with (folder / "NOTICE.txt").open("a", encoding="utf-8") as notice:
        notice.write(f"\nnanobind {nanobind.version}, BSD-3-Clause\n  https://github.com/wjakob/nanobind\n")
        notice.write("\nrobin-map as in that nanobind, MIT\n  https://github.com/Tessil/robin-map\n")


def main(wheel: str, build: str, destination: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        run(sys.executable, "-m", "auditwheel", "repair", "--wheel-dir", scratch, wheel)
        run(sys.executable, "-m", "wheel", "unpack", "--dest", scratch, *Path(scratch).glob("*.whl"))
        [metadata] = Path(scratch).glob("*/*.dist-info")
        folder = metadata / "licenses" / "third-party"
        bundled = ";".join(library.name for library in (metadata.parent / "nearhit.libs").iterdir())
        run("cmake", f"-DBUILD={build}", f"-DFOLDER={folder}", f"-DBUNDLED={bundled}", "-P", NOTICES)
        add_nanobind_notices(folder)
        Path(destination).mkdir(parents=True, exist_ok=True)
        run(sys.executable, "-m", "wheel", "pack", "--dest-dir", destination, metadata.parent)
    print(*Path(destination).glob("*.whl"))


if __name__ == "__main__":
    main(*sys.argv[1:])

"""A call on a kind that it cannot take fails with one line, which names the call: wrong_kinds.py COMPILER..."""

import re
import subprocess
import sys
from pathlib import Path

FAST = Path(__file__).resolve().parents[2] / "fast"
CALLS = [
    "push(Outline{}, Box{})",
    "push_clear(Boxf{}, Ray{})",
    "ray_cast(Segment{}, Box{})",
    "shape_cast(Box{}, {1, 1}, Line{})",
    "shape_cast(Ray{}, {1, 1}, Box{})",
    "locate(Circle{}, Box{})",
    "covers(Outline{}, Box{})",
    "covers(Circle{}, Ray{})",
    "separation(Point{}, Polyline{})",
    "manifold(Line{}, Box{})",
    "clip(Box{}, Circle{})",
    "clip(Segment{}, Outlinef{})",
    "overlap_area(Box{}, Circle{})",
    "orientation(Segmentf{}, Point{})",
    "contact(Box{}, Box{})",
    "bump_back(Polygon{}, std::vector<Segment>{})",
    "sweep(Capsule{}, {1, 1}, {Box{}, Ray{}})",
    "Index().ray_cast(Line{})",
    "Index().shape_cast(Ray{}, {1, 1})",
    "Indexf().bump_back(Box{})",
]
SOURCE = "#include <nearhit/nearhit.hpp>\nusing namespace nearhit;\n" + "".join(
    f"auto call_{i} = {call};\n" for i, call in enumerate(CALLS)
)


def name_of(call: str) -> str:
    return re.sub(r"Indexf?\(\)\.", "Index::", call).split("(")[0]


def main() -> None:
    for compiler in sys.argv[1:]:
        command = [compiler, "-std=c++20", "-fsyntax-only", f"-I{FAST}/include", f"-I{FAST}/shapes", "-xc++", "-"]
        command += ["-ferror-limit=0"] if "clang" in Path(compiler).name else []
        said = subprocess.run(command, input=SOURCE, capture_output=True, text=True).stderr
        errors = [line for line in said.splitlines() if "error:" in line]
        named = re.findall(r"nearhit::([\w:]+) takes ", "\n".join(errors))
        if len(errors) != len(CALLS) or sorted(named) != sorted(map(name_of, CALLS)):
            sys.exit(f"{compiler} should give one error for each call, but gave:\n" + "\n".join(errors))


if __name__ == "__main__":
    main()

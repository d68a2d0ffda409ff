"""The keywords of `check` as the command's flags, and back."""

import os
import re
from collections.abc import Iterable, Mapping
from typing import Literal, TypedDict


class Contract(TypedDict, total=False):
    """Each is the flag of that name of `nearhit check`."""

    touching: Literal["hit", "miss", "either"]
    start_inside: Literal["hit", "miss"]
    tolerance: float
    relative_tolerance: float
    skin: float
    min_size: float
    range: float | Literal["full"]
    strict: bool
    polygons: Literal["rectangle", "convex", "simple", "holes", "any"]
    winding: Literal["ccw", "cw", "any"]
    max_vertices: int
    directions: Literal["unit", "any"]
    skip: str | Iterable[str]
    precision: Literal["f64", "f32", "i32"]
    timeout: float


_SWITCHES = ("strict", "update_baseline")
_KEYWORDS = (*Contract.__annotations__, "seed", "cases", "threads", "baseline", "update_baseline", "out")
# A flag in the kit's text, perhaps with a value, and the space before a next flag.
_WORD = r"hit|miss|either|full|rectangle|convex|simple|holes|any|ccw|cw|unit|[fi]32|f64|parallel|sliver|[a-z]+-[a-z]+"
_FLAG = re.compile(
    rf"(?<!\S)--(?P<key>{'|'.join(key.replace('_', '-') for key in _KEYWORDS)})(?![\w-])"
    rf"(?: (?:(?P<number>\d+(?:\.\d+)?(?:e[+-]?\d+)?)|(?P<words>(?:{_WORD})(?:,(?:{_WORD}))*))\b)?(?P<more> (?=--))?"
)


def as_flags(options: Mapping[str, object]) -> list[str]:
    flags = []
    for key, value in options.items():
        flag = "--" + key.replace("_", "-")
        if key in _SWITCHES:
            flags += [flag] if value else []
        elif value is not None:
            if key == "skip" and isinstance(value, Iterable) and not isinstance(value, str):
                value = ",".join(value)
            flags += [flag, os.fspath(value) if isinstance(value, os.PathLike) else str(value)]
    return flags


def as_keywords(text: str) -> str:
    """The kit's advice names flags, and a Python caller needs keywords."""

    def keyword(match: re.Match[str]) -> str:
        key = match["key"].replace("-", "_")
        value = f'"{match["words"]}"' if match["words"] else match["number"] or ("True" if key in _SWITCHES else "")
        return key + (f"={value}" if value else "") + (", " if match["more"] else "")

    return _FLAG.sub(keyword, text)

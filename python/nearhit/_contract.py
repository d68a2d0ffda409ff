"""The keywords of `check` as the command's flags."""

import os
from collections.abc import Iterable, Mapping
from typing import Literal, TypedDict

from ._program import tables


class Contract(TypedDict, total=False):
    """For type checkers. Each is the flag of that name of `nearhit check`, which decides what is valid."""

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
    ops: str | Iterable[str]
    static: bool
    superset: bool
    repeats: bool
    world: Literal["any", "origin"]
    path: Literal["any", "axes", "straight"]
    response: Literal["any", "slide"]
    obstacles: str | Iterable[str]
    max_move: float
    precision: Literal["f64", "f32", "i32"]
    timeout: float


def contract_keywords() -> list[str]:
    return [*(flag[2:].replace("-", "_") for flag in tables()["flags"]), "precision", "timeout"]


def as_flags(options: Mapping[str, object]) -> list[str]:
    flags = []
    for key, value in options.items():
        flag = "--" + key.replace("_", "-")
        if key == "update_baseline" or tables()["flags"].get(flag) == "":
            flags += [flag] if value else []
        elif value is not None:
            if tables()["flags"].get(flag) == "LIST" and isinstance(value, Iterable) and not isinstance(value, str):
                value = ",".join(value)
            flags += [flag, os.fspath(value) if isinstance(value, os.PathLike) else str(value)]
    return flags

"""Reads each library's checks.toml: what is checked, under which contract, and the faults that are known."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
LANGUAGES = {"cpp": "C and C++", "python": "Python", "rust": "Rust", "java": "Java", "js": "JavaScript"}

Case = dict[str, Any]  # as in a case file


@dataclass
class Check:
    function: str  # the library's name for it
    adapter: str  # the adapter's
    query: str
    contract: str
    docs: str  # what the library's docs promise
    faults: list[str] = field(default_factory=list)  # the ids of those that make it fail
    excused: str = ""  # or why its failure is counted as no fault
    passes_with: str = ""  # further flags, under which a function that fails must pass

    @property
    def should_fail(self) -> bool:
        return bool(self.faults or self.excused)


@dataclass
class Fault:
    id: str  # starts its line in the confirming program's output
    what: str
    case: Case
    right: str
    same_as: str = ""  # another library's fault that this one inherits, and so is not counted again
    discounted: str = ""  # why it does not stand against the library today


@dataclass
class Library:
    folder: Path
    name: str
    language: str
    package: str
    version: str
    docs: str  # where the contracts were read
    checks: list[Check]
    faults: list[Fault]
    flags: str = ""  # for the C++ compiler

    def check_of(self, fault: Fault) -> Check:
        kinds = [*fault.case["a"], *fault.case["b"]]
        return next(c for c in self.checks if fault.id in c.faults and c.query.split("-")[:2] == kinds)


def read_library(folder: Path) -> Library:
    table = tomllib.loads((folder / "checks.toml").read_text())
    checks = [Check(**row) for row in table.pop("check")]
    faults = [Fault(**row) for row in table.pop("fault", [])]
    if unmatched := {name for check in checks for name in check.faults} ^ {fault.id for fault in faults}:
        raise ValueError(f"{folder / 'checks.toml'}: checks and faults disagree on {', '.join(sorted(unmatched))}")
    return Library(folder=folder, checks=checks, faults=faults, **table)


def read_libraries() -> list[Library]:
    libraries = [read_library(path.parent) for path in HERE.glob("libraries/*/checks.toml")]
    return sorted(libraries, key=lambda library: (list(LANGUAGES).index(library.language), library.name.lower()))

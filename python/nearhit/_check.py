"""Holding a function to the exact oracle."""

from __future__ import annotations

import inspect
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, cast

from . import _kit
from ._contract import Contract, as_flags, contract_keywords
from ._naming import name_of
from ._protocol import Query, line_of, split_query
from ._report import Report, failure, read_report, show_in_notebook
from ._scenes import OPERATIONS, operations_of, scene_line
from ._vectorized import Vectorized
from ._worker import one_by_one

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _require_fit(function: object, query: Query | None, name: str) -> None:
    if not callable(function):
        raise TypeError(f"{name}: expected a callable, not {type(function).__name__}")
    if query is None or query.scene == "index":
        return
    try:
        signature = inspect.signature(function, follow_wrapped=False)
    except (TypeError, ValueError):
        return  # some built-in functions have none
    try:
        signature.bind(*query.parameters)
    except TypeError as error:
        raise TypeError(f"{name} must take ({', '.join(query.parameters)}) for this query: {error}") from None


def _prepare(
    function: Callable[..., object], query: str, contract: Mapping[str, object]
) -> tuple[Query | None, list[str], str]:
    """The query, the kit's flags, and the import that a test needs."""
    if not isinstance(query, str):
        raise TypeError(f"query: expected a str such as 'circle-box', not {type(query).__name__}")
    for key in contract.keys() - contract_keywords():
        raise TypeError(f"unknown keyword {key!r}. A contract has {', '.join(contract_keywords())}")
    parsed = split_query(query)
    _require_fit(function, parsed, "the function")
    if parsed and parsed.scene == "index" and isinstance(function, type):
        own, asked = operations_of(function), contract.get("ops") or operations_of(function)
        names = asked.split(",") if isinstance(asked, str) else list(cast(Iterable[str], asked))
        for missing in {"insert", *names}.intersection(OPERATIONS).difference(own):
            raise TypeError(f"{function.__name__} has no method {missing}")
        contract = {**contract, "ops": names}
    name, import_line = name_of(function, sys._getframe(2))
    return parsed, as_flags({"query": query, "callable": name, **contract}), import_line


def _run(arguments: list[str], functions: Mapping[str, Callable[..., object]], query: Query | None) -> tuple[bool, str]:
    """Whether it passed, and the kit's text. With no query, the kit refuses before it asks anything."""
    return _kit.run(arguments, {flag: one_by_one(f, query or Query("", "")) for flag, f in functions.items()})


def check(
    function: Callable[..., object],
    query: str,
    *,
    vectorized: bool = False,
    seed: int | None = None,
    cases: int | None = None,
    threads: int | None = None,
    baseline: str | os.PathLike[str] | None = None,
    update_baseline: bool = False,
    against: Callable[..., object] | None = None,
    out: str | os.PathLike[str] | None = None,
    **contract: Unpack[Contract],
) -> Report:
    """Asks the function about 100,000 hard cases, and holds each answer to an exact oracle.

    It raises CheckFailed, an AssertionError, if there is a failing finding, so it is a pytest test as it stands.
    The function runs in forks of this process. One that raises, hangs or kills its interpreter is a finding.

    Args:
        function: Takes the query's two shapes, then r for "-within" or a Point for "-sweep". It returns True or
            False, a word, or numbers, points and tuples of them. None is a miss, and "skip" declines the case.
            For "box-index" and the other queries of many shapes, see docs/scenes.md.
        query: Such as "circle-box", "segment-segment-within" or "ray-polygon-cast".
        vectorized: The function takes NumPy arrays with a case in each row, and returns an answer for each row.
        seed: The same seed gives the same result. The default is 1.
        cases: How many to ask.
        threads: How many copies of the function run at once. The default is one for each core.
        baseline: A file of accepted failures. Only others fail the check.
        update_baseline: Writes that file, accepting what this run finds.
        against: An older function. Only failures that it does not have fail the check.
        out: The report's folder. Without it, a failing check keeps its report in a new temporary folder.
        **contract: The function's conventions, as the command's flags: touching, start_inside, tolerance,
            relative_tolerance, skin, range, min_size, strict, polygons, winding, max_vertices, directions, skip,
            ops, static, superset, repeats, world, path, response, obstacles, max_move, precision and timeout.
    """
    __tracebackhide__ = True
    parsed, flags, import_line = _prepare(function, query, contract)
    functions = {"--exec": function}
    if against is not None:
        _require_fit(against, parsed, "against")
        functions["--against-exec"] = against
    folder = Path(tempfile.mkdtemp(prefix="nearhit-report-") if out is None else out).absolute()
    kept = out is not None
    try:
        options = dict(seed=seed, cases=cases, threads=threads, baseline=baseline, update_baseline=update_baseline)
        if vectorized and parsed:
            passed, text = Vectorized(functions, query, parsed, flags, contract).check(options, folder)
        else:
            passed, text = _run(["check", *flags, *as_flags({**options, "out": folder})], functions, parsed)
        kept = kept or not passed
        report = read_report(folder, text, import_line, kept)
    finally:
        if not kept:
            shutil.rmtree(folder, ignore_errors=True)
    if passed:
        return report
    show_in_notebook(report)
    raise failure(report)


def check_case(
    function: Callable[..., object],
    query: str,
    *case: object,
    vectorized: bool = False,
    batch: tuple[int, int, int] | None = None,
    **contract: Unpack[Contract],
) -> None:
    """Holds the function's answer to one case to the oracle, and raises AssertionError if it fails.

    `case` is the function's arguments. The rest is as for `check`, whose findings each come with such a call.

    A vectorized function is asked the case, which is still given as shapes, alone and then in several batches. `batch`
    names the only one to ask, as a finding does: its length, the case's row, and a number that picks the other rows.
    """
    __tracebackhide__ = True
    parsed, flags, _ = _prepare(function, query, contract)
    line = (scene_line if parsed.scene else line_of)(parsed, case) if parsed else ""
    functions = {"--exec": function}
    if vectorized and parsed:
        passed, text = Vectorized(functions, query, parsed, flags, contract).check_case(line, batch)
    elif batch is not None and not vectorized:
        raise TypeError("batch needs vectorized=True")
    else:
        passed, text = _run(["explain", *flags, f"({line})"], functions, parsed)
    if not passed:
        raise AssertionError(text)

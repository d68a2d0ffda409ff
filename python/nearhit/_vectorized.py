"""Checking a vectorized function: the cases that fill its batches, and whether a case or its batch is to blame."""

import json
import re
import shutil
import tempfile
from collections import Counter
from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from . import _kit
from ._batches import ALONE, LONGEST, Batch, InBatches, Others, batch_of, columns_of, numbers_in
from ._contract import as_flags
from ._protocol import Query
from ._report import read_result

_DTYPES = {"f64": "float64", "f32": "float32", "i32": "int32"}
_REPORT_FILES = ("index.html", "result.json", "junit.xml", "summary.md")
LIMITS_ON_CASES = ("precision", "min_size", "range", "skip", "polygons", "winding", "max_vertices", "directions")
_OTHER_CASES = 1000
_CASES_IN_ONE_BATCH = 10_000
_ORDINARY = Batch(7, 0, 700)
_FOR_ONE_CASE = (
    ALONE, Batch(2, 0, 100), Batch(2, 1, 200), Batch(3, 1, 300), Batch(4, 3, 400), _ORDINARY, Batch(67, 66, 800),
)
_UNCHECKED = "The baseline accepts a bug of the batch, so ties that are lost only in some batches were not looked for."


def _only(contract: Mapping[str, object], *keywords: str) -> dict[str, object]:
    return {keyword: contract.get(keyword) for keyword in keywords}


def _vectors(query: str, contract: Mapping[str, object]) -> str:
    """A case file. Its seed is fixed, so that a test to paste meets the same batch."""
    flags = as_flags({"query": query, "cases": _OTHER_CASES, "seed": 0, **_only(contract, *LIMITS_ON_CASES)})
    try:
        return _kit.run(["vectors", *flags], {})[1]
    except ValueError as error:
        # This command names flags, where the caller wrote keywords.
        raise ValueError(re.sub(r"--([\w-]+)", lambda flag: flag[1].replace("-", "_"), str(error))) from None


def _line_of(query: Query, case: Mapping[str, Any]) -> str:
    """From a case file's JSON."""
    numbers = []
    for kind, shape in (*case["a"].items(), *case["b"].items()):
        numbers += [len(shape)] if kind == "polygon" else []
        for part in shape if kind == "polygon" else [shape]:
            numbers += [len(part) // 2, *part] if kind in ("polygon", "polyline") else part
    numbers += {"": [], "r": [case.get("r", 0)], "move": case.get("move", [])}[query.operand]
    return " ".join(map(repr, numbers))


def _blame(batch: Batch) -> str:
    if batch.length == 1:
        return "The batch is to blame: this case fails in a batch of 1, and passes in a longer one."
    return f"The batch is to blame: this case passes alone, and fails as row {batch.row} of this batch."


def _amended(text: str, replay: str, keywords: str, comment: str) -> str:
    """Adds keywords and a comment to the kit's call, wherever the text has it, escaped or not."""
    # Only the contract's keywords follow the case, and a test may have more of them than the replay.
    call = re.sub(r"(, \w+=[^()]*)?\)$", "", replay)
    pattern = "".join(r"(?:&#?\w+;|\\?.)" if c in "\"'<>&\\" else re.escape(c) for c in call)
    return re.sub(rf"({pattern})((?:, \w+=[^()]*)?\))", lambda m: m[1] + keywords + m[2] + comment, text)


def _without_needs(text: str, replay: str) -> str:
    """What the kit says that a failure needs rests on probes, and each of those had another batch."""
    return re.sub(rf"\n +needs: .*(?=(\n +.*)*?\n +replay: {re.escape(replay)}\n)", "", text)


class Vectorized:
    """Runs the kit on vectorized functions. Each method returns whether the check passed, and its text."""

    def __init__(
        self,
        functions: Mapping[str, Callable[..., object]],
        name: str,
        query: Query,
        flags: list[str],
        contract: Mapping[str, Any],
    ) -> None:
        if query.scene:
            raise ValueError("vectorized=True is for queries of two shapes, and this one has many")
        if "polygon" in query.parameters and contract.get("polygons") in ("holes", "any"):
            raise ValueError(
                f"polygons={contract['polygons']!r} has polygons of several rings, which fit no (n, v, 2) array. "
                "Check those without vectorized=True, through a function that takes one case"
            )
        self.functions = functions
        self.name = name
        self.query = query
        self.flags = flags
        self.contract = contract

    def _in_batches(self, flag: str, batch: Batch | None, doubts: int | None = None) -> InBatches:
        others = Others(self.query) if batch == ALONE else self._others[flag]
        # The kit refuses any other precision before it asks anything.
        dtype = _DTYPES.get(self.contract.get("precision") or "f64", "")
        return InBatches(self.functions[flag], self.query, dtype, others, batch, doubts)

    @cached_property
    def _others(self) -> dict[str, Others]:
        """Cases inside the contract. One that fails alone would get each case beside it blamed, so it is left out."""
        text = _vectors(self.name, self.contract)
        cases = [numbers_in(_line_of(self.query, json.loads(line))) for line in text.splitlines()]
        flags = as_flags({"query": self.name, "callable": "function", **_only(self.contract, "precision", "timeout")})
        others = {}
        with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as file:
            print(text, file=file, flush=True)
            for flag in self.functions:
                answers = _kit.run(["eval", *flags, file.name], {"--exec": self._in_batches(flag, ALONE)})[1]
                harmless = [answer != "error" for answer in answers.splitlines()]
                others[flag] = Others(self.query, zip(cases, harmless, strict=True))
        return others

    def _explain(self, line: str, batch: Batch) -> tuple[bool, str]:
        return _kit.run(["explain", *self.flags, f"({line})"], {"--exec": self._in_batches("--exec", batch)})

    def _passes_elsewhere(self, line: str, batch: Batch) -> bool:
        return self._explain(line, _ORDINARY if batch.length == 1 else ALONE)[0]

    def _culprit(self, line: str, batch: Batch) -> Batch | None:
        """A batch to blame for a failure in `batch`. None if the case is."""
        if not self._explain(line, ALONE)[0]:
            return ALONE if self._passes_elsewhere(line, ALONE) else None
        # A short one is easier to read, where it fails too.
        shorter = [other for other in _FOR_ONE_CASE if 1 < other.length < batch.length // 2]
        return next((other for other in (*shorter, batch) if not self._explain(line, other)[0]), None)

    def _amend(self, folder: Path, text: str, batch: Batch | None) -> str:
        """Makes the kit's replays vectorized, in its text and its report."""
        pages = {name: (folder / name).read_text(encoding="utf-8") for name in _REPORT_FILES}
        for replay, finding in {f["replay"]: f for f in reversed(read_result(folder)["findings"])}.items():
            keywords, comment = ", vectorized=True", ""
            line = _line_of(self.query, finding["case"])
            one_case = finding["fails"] and replay.startswith("nh.check_case")
            if one_case and (culprit := self._culprit(line, batch or batch_of(numbers_in(line)))):
                keywords, comment = f"{keywords}, batch={tuple(culprit)}", f"  # {_blame(culprit)}"
                text = text if batch else _without_needs(text, replay)
            text = _amended(text, replay, keywords, comment)
            pages = {name: _amended(page, replay, keywords, comment) for name, page in pages.items()}
        for name, page in pages.items():
            (folder / name).write_text(page, encoding="utf-8")
        return text

    def _search(
        self, options: Mapping[str, Any], folder: Path, batch: Batch | None, doubts: int | None = None,
        accepted: Batch | None = None,
    ) -> tuple[bool, str]:
        """What fails in the batch `accepted` too does not count."""
        functions = {flag: self._in_batches(flag, batch, doubts) for flag in self.functions}
        if accepted:
            functions["--against-exec"] = self._in_batches("--exec", accepted)
        passed, text = _kit.run(["check", *self.flags, *as_flags({**options, "out": folder})], functions)
        return passed, self._amend(folder, text, batch)

    def check(self, options: Mapping[str, Any], folder: Path) -> tuple[bool, str]:
        with tempfile.TemporaryFile("a+") as doubts:
            passed, text = self._search(options, folder, None, doubts.fileno())
            doubts.seek(0)
            doubted = Counter(Batch(*map(int, line.split())) for line in doubts)
        if not passed or not doubted:
            return passed, text
        # A baseline holds only for its own batches. Where it knows no bug of the batch, another batch can stand for it.
        findings = read_result(folder)["findings"] if options["baseline"] else []
        allowed = {"rounding": not self.contract.get("strict"), "range": self.contract.get("range") != "full"}
        known = [_line_of(self.query, finding["case"]) for finding in findings if not allowed.get(finding["verdict"])]
        if any(self._culprit(line, batch_of(numbers_in(line))) for line in known):
            return True, f"{_UNCHECKED}\n{text}"
        # A lost tie is excused as rounding unless all its copies are lost, and those had other batches. So where the
        # batch has changed an answer, the kit looks again with every case in that batch.
        cases = min(read_result(folder)["cases"], _CASES_IN_ONE_BATCH)
        again = {"seed": options["seed"], "threads": options["threads"], "cases": cases}
        for batch in (ALONE, *sorted(doubted, key=lambda b: (-doubted[b], b))[:3]):
            accepted = (_ORDINARY if batch.length == 1 else ALONE) if known else None
            with tempfile.TemporaryDirectory() as scratch:
                passed_again, text_again = self._search(again, Path(scratch), batch, None, accepted)
                if not passed_again:
                    for file in Path(scratch).iterdir():
                        shutil.copyfile(file, folder / file.name)
                    return False, text_again
        return True, text

    def check_case(self, line: str, only: tuple[int, int, int] | None) -> tuple[bool, str]:
        numbers = numbers_in(line)
        columns = columns_of(self.query, numbers)
        if columns is None:
            raise ValueError("a polygon of several rings fits no (n, v, 2) array, so it cannot be vectorized")
        if only is not None and not (len(only) == 3 and 0 <= only[1] < only[0] <= LONGEST):
            raise ValueError(f"batch: expected (length, row, others) with 0 <= row < length <= {LONGEST}, not {only}")
        for batch in _FOR_ONE_CASE if only is None else [Batch(*only)]:
            passed, text = self._explain(line, batch)
            if not passed:
                arguments, asked = self._in_batches("--exec", batch).arguments(numbers, columns, batch)
                blame = [_blame(asked)] if self._passes_elsewhere(line, batch) else []
                arrays = [f'    np.array({a.tolist()}, "{a.dtype}"),' for a in arguments]
                return False, "\n".join([text, *blame, f"The case is row {asked.row} of these arguments:", *arrays])
        return True, text

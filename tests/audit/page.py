"""The tables of docs/audit.md, and the comparison of two copies of that page."""

import difflib
import re
from collections import Counter
from dataclasses import dataclass

from table import LANGUAGES, Case, Check, Library

MARKED = re.compile(r"(<!-- (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
EXAMPLES = "Smallest counterexample"


@dataclass
class Results:
    library: Library
    examples: list[Case | None]  # for each check, or None if it passed
    answers: dict[str, str]  # the confirming program's, by fault


def number(x: float) -> str:
    return repr(x + 0.0).removesuffix(".0")


def shape_text(shape: Case) -> str:
    [(kind, numbers)] = shape.items()
    rings = numbers if kind == "polygon" else [numbers]
    pairs = (", ".join(" ".join(map(number, ring[i:i + 2])) for i in range(0, len(ring), 2)) for ring in rings)
    return kind + " " + " ".join(f"({text})" for text in pairs)


def case_text(case: Case) -> str:
    parts = [shape_text(case["a"]), shape_text(case["b"])]
    if "move" in case:
        parts.append(shape_text({"move": case["move"]}))
    if case.get("r"):
        parts.append(f"r {number(case['r'])}")
    return ", ".join(parts)


def answer_text(answer: str) -> str:
    return " ".join(word.lower() if word.isalpha() else number(round(float(word), 4)) for word in answer.split())


def table(head: list[str], rows: list[list[str]]) -> str:
    return "".join("| " + " | ".join(row) + " |\n" for row in [head, ["---"] * len(head), *rows])


def result_of(check: Check, example: Case | None) -> str:
    return "sound" if example is None else "faulty" if check.faults else check.excused or "failed"


def summary(results: list[Results]) -> str:
    head = ["Functions", "Checks", "Sound", "Faulty", "Unstable", "Epsilon", "Unconfirmed", "Findings", "Standing"]
    rows, counts = [], []
    for r in results:
        library = r.library
        kinds = Counter(map(result_of, library.checks, r.examples))
        counts.append([len({check.function for check in library.checks}), len(library.checks)])
        own = [fault for fault in library.faults if not fault.same_as]
        counts[-1] += [*(kinds[word.lower()] for word in head[2:-2]), len(own), sum(not f.discounted for f in own)]
        rows.append([library.name, library.version, LANGUAGES[library.language], *(str(n or "") for n in counts[-1])])
    rows.append([f"**{len(results)} libraries**", "", "", *(f"**{sum(column)}**" for column in zip(*counts))])
    return table(["Library", "Version", "Language", *head], rows)


def faults(results: list[Results]) -> str:
    rows = []
    for r in results:
        for fault in r.library.faults:
            stands = f"No: {fault.discounted}" if fault.discounted else "Yes"
            stands = f"Inherited from {fault.same_as}, and counted there" if fault.same_as else stands
            where = f"{r.library.name} `{r.library.check_of(fault).function}`"
            answer = answer_text(r.answers.get(fault.id, "missing"))
            rows.append([where, fault.what, case_text(fault.case), answer, fault.right, stands])
    return table(["Function", "Finding", "Case", "It says", "Right", "Stands"], rows)


def checks(results: list[Results]) -> str:
    sections = []
    for r in results:
        rows = []
        for check, example in zip(r.library.checks, r.examples):
            result = result_of(check, example)
            result = result if result == "sound" else f"**{result}**"
            result += f"; sound with `{check.passes_with}`" if check.passes_with else ""
            contract = check.contract and f"`{check.contract.replace(',', ', ')}`"
            case = case_text(example) if example else ""
            rows.append([f"`{check.function}`", check.query, check.docs, contract, result, case])
        library = r.library
        origin = f"From `{library.package}`. The contracts are from {library.docs}."
        head = ["Function", "Query", "Its docs say", "Contract", "Result", EXAMPLES]
        sections.append(f"### {library.name} {library.version}\n\n{origin}\n\n{table(head, rows)}")
    return "\n".join(sections)


def rewritten(page: str, results: list[Results]) -> str:
    parts = {"summary": summary, "faults": faults, "checks": checks}
    return MARKED.sub(lambda found: found[1] + parts[found[2]](results) + found[3], page)


def without_examples(page: str) -> list[str]:
    """A better shrinker changes the examples, and that is no change of a result."""
    lines, has_examples = [], False
    for line in page.splitlines():
        has_examples = line.startswith("|") and (has_examples or line.endswith(f"{EXAMPLES} |"))
        lines.append(line.rsplit("|", 2)[0] if has_examples else line)
    return lines


def differences(old: str, new: str) -> list[str]:
    return [line for line in difflib.ndiff(without_examples(old), without_examples(new)) if line[0] in "+-"]

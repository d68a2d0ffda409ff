"""What a check found, for a terminal, a test runner and a notebook."""

import base64
import html
import json
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

_ABOUT_HANGS = (
    "If it is only slow, raise timeout. It runs in a fork, so it cannot wait for a thread that was started before."
)


@dataclass(frozen=True)
class Finding:
    """One symptom, with its shrunk counterexample."""

    verdict: str
    """"wrong", "bias", "edge", "rounding", "range", "crash" or "hang"."""
    fails: bool
    """False if the contract or the baseline allows it."""
    headline: str
    count: int
    test: str = field(repr=False)
    """A pytest test that fails until the counterexample is answered rightly."""
    svg: str = field(repr=False)
    record: dict[str, Any] = field(repr=False)
    """All that result.json says of it."""

    def _repr_svg_(self) -> str | None:
        return self.svg or None


@dataclass(frozen=True)
class Report:
    """The outcome of `check`. It prints as the command's report does."""

    passed: bool
    cases: int
    findings: tuple[Finding, ...]
    path: Path | None
    """Of index.html. None if the check passed and was given no `out`."""
    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(self.text)}</pre>" + _figures(self)


class CheckFailed(AssertionError):
    """Raised by `check`. The message has the findings, the report's path and a test to paste."""

    report: Report

    def _repr_html_(self) -> str:
        return self.report._repr_html_()


def _figures(report: Report) -> str:
    # As images, since the drawings' styles would reach the rest of the page.
    return "".join(
        '<figure style="display: inline-block; width: 420px; margin: 8px; vertical-align: top">'
        f'<img alt="The counterexample" src="data:image/svg+xml;base64,{base64.b64encode(f.svg.encode()).decode()}">'
        f"<figcaption><b>{f.verdict}</b> {html.escape(f.headline)}</figcaption></figure>"
        for f in report.findings
        if f.fails and f.svg
    )


def _test(replay: str, import_line: str) -> str:
    # Imported inside, so that the test may also stand in the function's own file.
    body = "".join(f"    {line}\n" for line in (import_line, replay) if line)
    return f"import nearhit as nh\n\n\ndef test_counterexample():\n{body}"


def read_result(folder: Path) -> Any:
    return json.loads((folder / "result.json").read_text(encoding="utf-8"))


def read_report(folder: Path, text: str, import_line: str, kept: bool) -> Report:
    result = read_result(folder)
    findings = tuple(
        Finding(f["verdict"], f["fails"], f["headline"], f["count"], _test(f["replay"], import_line), f["drawing"], f)
        for f in result["findings"]
    )
    return Report(result["passed"], result["cases"], findings, folder / "index.html" if kept else None, text)


def failure(report: Report) -> CheckFailed:
    """The conclusion comes first, since test runners show one line in their summaries."""
    details, _, conclusion = report.text.rpartition("\n")
    tests = [f"\nA test to paste:\n\n{finding.test}" for finding in report.findings if finding.fails]
    if any(finding.fails and finding.verdict == "hang" for finding in report.findings):
        details = f"{details.strip()}\n{_ABOUT_HANGS}"
    error = CheckFailed(f"{conclusion}\n\n{details.strip()}\n\nReport: {report.path}{tests[0] if tests else ''}")
    error.report = report
    return error


def show_in_notebook(report: Report) -> None:
    ipython = sys.modules.get("IPython")
    if ipython and hasattr(ipython.get_ipython(), "kernel"):
        for finding in report.findings:
            if finding.fails and finding.svg:
                ipython.display.display(finding)

"""The kinds of output of `corrigo check`. Each prints a file's findings as soon as they are known."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from corrigo.cli import sarif
from corrigo.cli.excerpt import describe, suggestions
from corrigo.cli.source import Source
from corrigo.cli.survey import Survey
from corrigo.cli.terminal import printable
from corrigo.config import Severity
from corrigo.finding import Finding

Located = Iterable[tuple[Source, Finding]]

_GITHUB_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning"}


def _text(findings: Located, _survey: Survey) -> Iterator[str]:
    for source, finding in findings:
        yield describe(source, finding, sys.stdout, suggestions(finding)) + "\n\n"


def _json(findings: Located, _survey: Survey) -> Iterator[str]:
    separator = "[\n  "
    for source, finding in findings:
        line, column = source.position(finding.start)
        yield separator + _dumps(
            {"path": source.target.name, "line": line, "column": column, **asdict(finding)}
        )
        separator = ",\n  "
    yield "[]\n" if separator.startswith("[") else "\n]\n"


def _sarif(findings: Located, survey: Survey) -> Iterator[str]:
    yield _dumps(sarif.log(findings, survey), indent=2) + "\n"


def _github(findings: Located, _survey: Survey) -> Iterator[str]:
    # Annotations are placed from the repository's root, wherever the step runs.
    root = Path(os.environ.get("GITHUB_WORKSPACE") or Path.cwd())
    for source, finding in findings:
        start, end = source.position(finding.start), source.position(finding.end - 1)
        properties = {"file": source.target.name_from(root), "line": start.line, "endLine": end.line}
        if start.line == end.line:
            properties |= {"col": start.column, "endColumn": end.column}
        properties["title"] = f"Corrigo ({finding.rule})"
        listed = ",".join(f"{key}={_github_property(str(value))}" for key, value in properties.items())
        level = _GITHUB_LEVELS.get(source.target.configuration.severity(finding), "notice")
        fixes = f" Suggested: {suggestions(finding)}" if finding.replacements else ""
        yield f"::{level} {listed}::{_github_data(finding.message + fixes)}\n"


def _github_data(text: str) -> str:
    return printable(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


def _github_property(text: str) -> str:
    return _github_data(text).replace(":", "%3A").replace(",", "%2C")


def _dumps(value: dict[str, Any], indent: int | None = None) -> str:
    """ASCII, and with nothing that GitHub's runner would obey."""
    return json.dumps(value, indent=indent).replace("##[", "##\\u005b")


REPORTS: dict[str, Callable[[Located, Survey], Iterator[str]]] = {
    "text": _text,
    "json": _json,
    "github": _github,
    "sarif": _sarif,
}

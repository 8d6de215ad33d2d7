"""Findings in the client's coordinates."""

import json
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lsprotocol import types

from corrigo import Finding
from corrigo.config import Configuration
from corrigo.files import Stamp
from corrigo_lsp.ignored import fingerprints
from corrigo_lsp.protocol import Json
from corrigo_lsp.text import Difference, Position, Text


class Conditions(NamedTuple):
    """All that decides a document's marks, beside its text."""

    format: str
    configuration: Configuration
    stamps: tuple[Stamp | None, ...]  # A rule file can change under the same configuration.
    ignored: frozenset[str]
    use_model: bool


class Mark(NamedTuple):
    start: Position
    end: Position
    text: str
    finding: Finding  # Its offsets are out of date once the mark has moved.
    is_ignored: bool
    details: str  # The diagnostic without its range, in JSON.
    diagnostic: str  # The whole of it.

    def moved(self, lines: int) -> "Mark":
        start, end = (self.start[0] + lines, self.start[1]), (self.end[0] + lines, self.end[1])
        diagnostic = _diagnostic(start, end, self.details)
        return Mark(start, end, self.text, self.finding, self.is_ignored, self.details, diagnostic)

    def fingerprints(self, text: Text) -> frozenset[str]:
        start = text.offset(types.Position(*self.start))
        return fingerprints(text.source, start, start + len(self.text), self.finding.rule)


def locate(findings: Sequence[Finding], text: Text, conditions: Conditions, origin: int = 0) -> list[Mark]:
    """The findings' offsets count from `origin`."""
    spans = [(origin + finding.start, origin + finding.end) for finding in findings]
    positions = text.positions(offset for span in spans for offset in span)
    marks = []
    for finding, span in zip(findings, spans, strict=True):
        start, end = next(positions), next(positions)
        severity = types.DiagnosticSeverity[conditions.configuration.severity(finding).title()]
        details = json.dumps(
            {
                "severity": severity.value,
                "code": finding.rule,
                "source": "corrigo",
                "message": finding.message,
            }
        )
        is_ignored = bool(
            conditions.ignored and conditions.ignored & fingerprints(text.source, *span, finding.rule)
        )
        underlined, diagnostic = text.source[slice(*span)], _diagnostic(start, end, details)
        marks.append(Mark(start, end, underlined, finding, is_ignored, details, diagnostic))
    return marks


def splice(marks: list[Mark], lines: Difference, new: Iterable[Mark] = ()) -> list[Mark]:
    """Put new marks in place of those on the changed lines, and move the later ones."""
    before = marks[: bisect_left(marks, lines.start, key=lambda mark: mark.end[0])]
    after = marks[bisect_left(marks, lines.old_end, key=lambda mark: mark.start[0]) :]
    shift = lines.new_end - lines.old_end
    return [*before, *new, *([mark.moved(shift) for mark in after] if shift else after)]


def touching(marks: list[Mark], start: Position, end: Position) -> list[Mark]:
    """A cursor at either end of a mark touches it."""
    first = bisect_left(marks, start, key=lambda mark: mark.end)
    return marks[first : bisect_left(marks, (end[0], end[1] + 1), key=lambda mark: mark.start)]


def as_json(marks: Iterable[Mark]) -> Json:
    return Json(f"[{','.join([mark.diagnostic for mark in marks])}]")


def _diagnostic(start: Position, end: Position, details: str) -> str:
    return (
        f'{{"range":{{"start":{{"line":{start[0]},"character":{start[1]}}},'
        f'"end":{{"line":{end[0]},"character":{end[1]}}}}},{details[1:]}'
    )

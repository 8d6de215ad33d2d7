"""What is known about one version of a document."""

from typing import NamedTuple

from lsprotocol import types

from corrigo import Check, Checker
from corrigo.formats.builder import Reading
from corrigo_lsp.marks import Conditions, Mark, touching
from corrigo_lsp.text import Text

# For each line, the prose of the blocks that start on it.
Outline = list[tuple[str, ...]]


class Report(NamedTuple):
    text: Text
    conditions: Conditions
    marks: list[Mark]
    outline: Outline | None  # Only where an edit is to get a preview.
    is_final: bool  # The marks are those of a fresh check.
    check: Check  # That of the latest survey. Keeping it lets the next one reuse its work.

    def at(self, where: types.Range) -> list[Mark]:
        start, end = ((position.line, position.character) for position in (where.start, where.end))
        return [mark for mark in touching(self.marks, start, end) if not mark.is_ignored]


def begin(checker: Checker, source: str, conditions: Conditions, focus: int = 0) -> Check:
    settings = conditions.configuration.settings
    return checker.begin(
        source, format=conditions.format, settings=settings, focus=focus, use_model=conditions.use_model
    )


def outline_of(text: Text, reading: Reading) -> Outline | None:
    """None if a comment turns checking off somewhere, which an excerpt would not know."""
    outline: Outline = [()] * len(text.lines)
    for block in reading.blocks:
        outline[text.line_at(block.start)] += (block.text,)
    return None if reading.directives else outline

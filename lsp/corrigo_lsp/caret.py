"""Holds back findings on what is still being typed. The protocol has no cursor, so edits stand in for it."""

import re
from time import monotonic
from typing import NamedTuple

from corrigo import Category
from corrigo_lsp.marks import Mark, touching
from corrigo_lsp.text import Position, Text

# Seconds without a keystroke, after which the writer is taken to have moved on.
_WORD_PAUSE = 2.0
_SENTENCE_PAUSE = 5.0

_FINISHED = re.compile(r""".*[.!?…]["'”’)\]*_]*(?:\s|\Z)""", re.DOTALL)
# The rest of the paragraph is nothing, or another sentence.
_OPEN_END = re.compile(r"[ \t]*+(?:\Z|[A-Z]|(?>\r\n?|\n)(?![ \t]*+[a-z]))")
_NEXT_WORD = re.compile(r"[ \t]*+\w?")
_LINE_END = re.compile(r"[\r\n]|\Z")
_LOOK_BACK = 1000
_PLAIN_ANYWHERE = (Category.SPELLING, Category.DUPLICATION)  # No later word can put these right.


class Hold(NamedTuple):
    start: Position
    end: Position
    until: float
    spared: tuple[Category, ...] = ()


def holds_after(text: Text, caret: int, inserted: str, removed: int) -> list[Hold]:
    """`text` is the result of the edit, which ends at `caret`."""
    source, now = text.source, monotonic()
    is_keystroke = len(inserted) + removed == 1
    # Editors may send several keystrokes as one. A fix replaces text, and a paste seldom ends a line.
    is_burst = inserted and not removed and (inserted.isalpha() or _LINE_END.match(source, caret))
    if not (is_keystroke or is_burst):
        return []
    typed = source[max(text.starts[text.line_at(caret)], caret - _LOOK_BACK) : caret]
    position, holds = text.position(caret), []
    if typed[-1:].isalnum() or typed.endswith(("'", "’", "-")):
        holds.append(Hold(position, position, now + _WORD_PAUSE))
    sentence = typed[finished.end() :] if (finished := _FINISHED.match(typed)) else typed
    if sentence.strip() and _OPEN_END.match(source, caret) and (following := _NEXT_WORD.match(source, caret)):
        start, end = text.positions([caret - len(sentence), following.end()])
        holds.append(Hold(start, end, now + _SENTENCE_PAUSE, _PLAIN_ANYWHERE))
    return holds


def visible(marks: list[Mark], holds: list[Hold]) -> list[Mark]:
    held = {
        mark.start
        for hold in holds
        for mark in touching(marks, hold.start, hold.end)
        if mark.finding.category not in hold.spared
    }
    return [mark for mark in marks if not (mark.is_ignored or mark.start in held)]

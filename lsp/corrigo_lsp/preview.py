"""A quick answer to an edit in a long document: the edited paragraph is checked alone.

Its cost does not grow with the document. A survey follows at the next pause in typing and has the last word.
"""

import re
from collections.abc import Sequence

from corrigo import Category, Checker, formats
from corrigo_lsp.marks import Mark, locate, splice
from corrigo_lsp.report import Report, begin, outline_of
from corrigo_lsp.text import Difference, Text

_MARGIN = 1500  # Characters that the excerpt may take in on each side of the changed lines.
_LONGEST_EXCERPT = 10_000


def preview(checker: Checker, earlier: Report, text: Text) -> Report | None:
    """None where the paragraph would read differently alone, as one inside a code block does."""
    old, conditions = earlier.text, earlier.conditions
    if earlier.outline is None or old is text:
        return None
    lines = _widened(Difference.between(old.lines, text.lines), old.lines)
    before, after = _excerpt(old, lines.start, lines.old_end), _excerpt(text, lines.start, lines.new_end)
    if max(len(before.source), len(after.source)) > _LONGEST_EXCERPT:
        return None
    in_place = earlier.outline[lines.start : lines.old_end]
    check = begin(checker, after.source, conditions)
    alone = outline_of(before, formats.scan(before.source, conditions.format))
    outline = outline_of(after, check.reading)
    if not (any(in_place) and alone and outline and alone[: len(in_place)] == in_place):
        return None
    [findings] = checker.finish([check])
    flagged = {mark.text for mark in earlier.marks}
    marks = [
        mark
        for mark in locate(findings, text, conditions, origin=text.starts[lines.start])
        if mark.text in flagged or not _passes_in(old.source, mark)
    ]
    whole = earlier.outline.copy()
    whole[lines.start : lines.old_end] = outline[: lines.new_end - lines.start]
    return earlier._replace(
        text=text, marks=splice(earlier.marks, lines, marks), outline=whole, is_final=False
    )


def _widened(changed: Difference, lines: Sequence[str]) -> Difference:
    """Out to blank lines. A new paragraph takes in the one before it, which shows that it is among prose."""
    start = changed.start
    if not "".join(lines[start : changed.old_end]).strip():
        while start > 0 and not lines[start - 1].strip():
            start -= 1
    start -= _reach(lines, range(start - 1, -1, -1))
    more = _reach(lines, range(changed.old_end, len(lines)))
    return Difference(start, changed.old_end + more, changed.new_end + more)


def _reach(lines: Sequence[str], numbers: range) -> int:
    """How many of these lines come before a blank one or the end of the margin."""
    size = 0
    for taken, number in enumerate(numbers):
        if size > _MARGIN or not lines[number].strip():
            return taken
        size += len(lines[number])
    return len(numbers)


def _excerpt(text: Text, start: int, end: int) -> Text:
    return Text("".join(text.lines[start:end]), text.encoding)


def _passes_in(source: str, mark: Mark) -> bool:
    """A name can look misspelt in one paragraph and be cleared by the rest of the document."""
    word = re.escape(mark.text)
    # A pattern that starts with the word is found much faster than one that starts with a boundary.
    return mark.finding.category is Category.SPELLING and bool(re.search(rf"{word}\b(?<=\b{word})", source))

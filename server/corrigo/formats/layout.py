"""Finds the paragraphs, headings and lists of text whose only markup is its layout."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from corrigo.formats.builder import ends_sentence, inline_markup

# The markup that people type anywhere. No body runs past the next opening mark, which keeps time linear.
EMPHASIS = r"""
    (?<![\w*\\])(?P<stars>\*{1,3})(?=[^\s*])(?P<text>[^*]++)(?<=\S)(?P=stars)(?![\w*])
  | (?<![\w\\])_(?=[^\s_])(?P<text>[^_]++)(?<=\S)_(?!\w)
"""
CASUAL = r"""
    (?P<opaque>(?:(?<![\w:])(?::[\w-]++){1,3}:)?(?<![\w`])`(?:`++[^`]++`++|[^`]++(?!(?<=\s)`\w)`_{0,2}))
  | (?P<opaque>(?<![\w`])`[^`'\s]++')
  | !?\[(?P<text>[^\[\]]++)\]\([^()\s]++\)
"""
CASUAL_MARKUP = inline_markup(f"{CASUAL}|{EMPHASIS}")

_LINE = re.compile(r"^(?P<indent>[^\S\n]*+)(?P<text>.*)", re.MULTILINE)
_MARKER = re.compile(
    r"(?:[-*+•◦▪‣·–—]|#{1,6})[ \t]++(?:\[[ xX]\] )?|[•◦▪‣]"
    r"|(?:\d{1,3}(?:\.\d{1,2}){0,3}[.)]|[a-z][.)]|[ivx]{2,4}[.)]|\((?:\d++|[a-z]|[ivx]++)\)|\[\d++\])[ \t]++"
)
_RULE = re.compile(r"[-=~*_#+^/|. ]{3,}")
# No heading ends in one of these words, so the line was wrapped.
_DANGLING = re.compile(r"\b(?:a|an|the|of|to|in|on|at|by|for|from|with|and|or|but|that|is|are|was|were)$")
_WRAP_WIDTHS = range(40, 133)
_FULL_LINE = 0.8  # Of the paragraph's width; hand-wrapped lines are ragged.
_MOST_WORDS_IN_HEADING = 10
_MOST_WORDS_IN_BARE_ITEM = 3


class Line(NamedTuple):
    text: str  # Without the white space at its ends.
    start: int
    indent: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def after(self, length: int) -> "Line":
        """The rest of the line, past a marker of that length."""
        rest = self.text[length:].lstrip()
        skipped = self.text[: len(self.text) - len(rest)]
        return Line(rest, self.start + len(skipped), self.indent + len(skipped.expandtabs(8)))


class Unit(NamedTuple):
    """Lines that read as one block."""

    lines: list[Line]
    is_item: bool

    @property
    def is_heading(self) -> bool:
        first, *others = self.lines
        is_short = first.text.count(" ") < _MOST_WORDS_IN_HEADING
        return not others and is_short and (first.text[-1:] == ":" or not ends_sentence(first.text))


def lines_of(source: str, start: int = 0, end: int | None = None) -> Iterator[Line]:
    """The lines from `start`, which is the start of one."""
    for match in _LINE.finditer(source, start, len(source) if end is None else end):
        yield Line(match["text"].rstrip(), match.start("text"), len(match["indent"].expandtabs(8)))


def paragraphs(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    """The stretches between blank lines and rules."""
    first = 0
    for index, line in enumerate([*lines, Line("", 0, 0)]):
        if not line.text or _RULE.fullmatch(line.text):
            if first < index:
                yield lines[first:index]
            first = index + 1


def units(paragraph: Sequence[Line], shortest_wrap: float = 0) -> Iterator[Unit]:
    """Join the lines that a hard wrap parted, and only those. Items lose their markers.

    A small letter continues a line that fills `shortest_wrap` of the paragraph's width.
    """
    markers = [_MARKER.match(line.text) for line in paragraph]
    numbered = [marker[0][0].isalnum() for marker in markers if marker]
    is_list = len(numbered) > len(set(numbered))  # Two bullets, or two numbers.
    unit = None
    for line, marker, wraps in zip(paragraph, markers, _wraps(paragraph, shortest_wrap), strict=True):
        # A wrap can leave a dash or a number at the start of a line.
        if unit and wraps and not is_list and not ends_sentence(unit.lines[-1].text):
            marker = None
        if unit and not marker and (wraps or (unit.is_item and line.indent >= unit.lines[0].indent)):
            unit.lines.append(line)
        else:
            yield from filter(None, [unit])
            unit = Unit([line.after(marker.end()) if marker else line], bool(marker))
    yield from filter(None, [unit])


def _wraps(paragraph: Sequence[Line], shortest_wrap: float) -> Iterator[bool]:
    """For each line, whether it looks like the rest of the one above."""
    margin = min(line.indent for line in paragraph)
    width = max(line.indent + len(line.text) for line in paragraph) - margin
    is_wide = margin + width in _WRAP_WIDTHS
    is_wrapped = is_wide or any(line.text[0].islower() for line in paragraph[1:])
    is_bare_list = len(paragraph) > 2 and all(
        line.text.count(" ") < _MOST_WORDS_IN_BARE_ITEM and line.text[-1].isalnum() for line in paragraph
    )
    yield False
    for above, line in pairwise(paragraph):
        filled = (above.indent - margin + len(above.text) + 1 + len(line.text.split(maxsplit=1)[0])) / width
        if is_bare_list or above.text.startswith("# "):
            yield False
        elif _DANGLING.search(above.text[-6:]):
            yield True
        elif line.text[0].islower() and not _MARKER.match(line.text):
            yield filled > shortest_wrap
        else:
            is_title = is_wide and above is paragraph[0] and _is_title(above.text)
            yield is_wrapped and filled > _FULL_LINE and not is_title


def _is_title(text: str) -> bool:
    words = text.split()
    is_capitalised = words[-1][0].isupper() and not any(len(word) > 4 and word[0].islower() for word in words)
    return is_capitalised and len(words) <= _MOST_WORDS_IN_HEADING and text[-1].isalnum()

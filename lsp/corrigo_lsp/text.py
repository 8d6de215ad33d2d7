"""A document's text, with lines and columns as the protocol counts them.

pygls also ends lines at U+2028 and form feeds, and splits the whole text again for every position.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, compress, count
from operator import ne
from typing import NamedTuple, Self

from lsprotocol import types

_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n|\Z)")
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}

Position = tuple[int, int]  # A line, and a column in the client's units.


class Difference(NamedTuple):
    """What lies from `start` to `old_end` in one sequence lies from `start` to `new_end` in the other."""

    start: int
    old_end: int
    new_end: int

    @classmethod
    def between(cls, old: Sequence[str], new: Sequence[str]) -> Self:
        shorter = min(len(old), len(new))
        head = next(compress(count(), map(ne, old, new)), shorter)
        tail = min(next(compress(count(), map(ne, reversed(old), reversed(new))), shorter), shorter - head)
        return cls(head, len(old) - tail, len(new) - tail)


class Text:
    """Never changes, so that other threads can read it. Offsets count code points, as the engine does."""

    def __init__(self, source: str, encoding: str, lines: list[str] | None = None) -> None:
        self.source, self.encoding = source, encoding
        self.lines = lines or _split(source)  # Each has its line end, but for the last, which may be empty.
        self.starts = [0, *accumulate(map(len, self.lines))]

    def edited(self, start: int, end: int, inserted: str) -> "Text":
        # The line before may end in a CR that joins with an LF.
        first, after = self.line_at(max(start - 1, 0)), self.line_at(end) + 1
        lines = _split(
            self.source[self.starts[first] : start] + inserted + self.source[end : self.starts[after]]
        )
        if after < len(self.lines):
            lines.pop()
        source = self.source[:start] + inserted + self.source[end:]
        return Text(source, self.encoding, self.lines[:first] + lines + self.lines[after:])

    def line_at(self, offset: int) -> int:
        return bisect_right(self.starts, offset, hi=len(self.lines)) - 1

    def offset(self, position: types.Position) -> int:
        """A position past the end of its line or of the text stands for that end."""
        if position.line >= len(self.lines):
            return len(self.source)
        line = self.lines[position.line].rstrip("\r\n")
        column = bisect_right(range(len(line) + 1), position.character, key=lambda n: self._units(line[:n]))
        return self.starts[position.line] + column - 1

    def position(self, offset: int) -> Position:
        return next(self.positions([offset]))

    def positions(self, ascending: Iterable[int]) -> Iterator[Position]:
        """One pass over each line, however many offsets it holds."""
        counted = column = 0
        for offset in ascending:
            line = self.line_at(offset)
            if self.starts[line] > counted:
                counted, column = self.starts[line], 0
            counted, column = offset, column + self._units(self.source[counted:offset])
            yield line, column

    def _units(self, text: str) -> int:
        codec, width = _CODECS[self.encoding]
        return len(text) if text.isascii() else len(text.encode(codec, "surrogatepass")) // width


def as_range(start: Position, end: Position) -> types.Range:
    return types.Range(types.Position(*start), types.Position(*end))


def _split(source: str) -> list[str]:
    lines = _LINE.findall(source)
    return lines[:-1] if source and source[-1] not in "\r\n" else lines

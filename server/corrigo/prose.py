"""Prose that remembers where in the source it came from."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

OPAQUE = "\ufffc"  # Stands in the prose for code, math or a reference.


class Run(NamedTuple):
    """`text` is how `source[start:end]` reads. They match letter by letter if equally long."""

    text: str
    start: int
    end: int
    fixed: bool = False  # It stands for markup, so no fix may change it.


class Block(NamedTuple):
    """A paragraph, heading, cell or comment, normalised. The source between its runs is markup."""

    text: str
    runs: tuple[Run, ...]
    run_offsets: tuple[int, ...]  # Where each run starts in `text`.
    fragment: bool
    growth: range | None  # How much longer a fix may make it, where columns have meaning.
    origin: int = 0  # The runs count from here, so that a cached block moves at no cost.

    @classmethod
    def of(cls, runs: Sequence[Run], fragment: bool = False, growth: range | None = None) -> "Block":
        texts = [run.text for run in runs]
        return cls("".join(texts), tuple(runs), (0, *accumulate(map(len, texts[:-1]))), fragment, growth)

    @property
    def start(self) -> int:
        return self.origin + self.runs[0].start

    @property
    def end(self) -> int:
        return self.origin + self.runs[-1].end

    def character(self, offset: int) -> Run:
        """The character at `offset` in the text, with its place in the source."""
        index = bisect_right(self.run_offsets, offset) - 1
        text, start, end, fixed = self.runs[index]
        if len(text) == end - start:
            start += offset - self.run_offsets[index]
            end = start + 1
        elif len(text) > 1:
            fixed = True  # Half a ligature cannot change.
        return Run(self.text[offset], self.origin + start, self.origin + end, fixed)

    def is_verbatim(self, start: int, end: int) -> bool:
        """Whether this stretch of the text is one stretch of the source, with no markup in it."""
        index = bisect_right(self.run_offsets, start) - 1
        return start >= 0 and end <= self.run_offsets[index] + len(self.runs[index].text)

    def offset_of(self, position: int) -> int | None:
        """Where the source's character at `position` is in the text; None if it is not prose."""
        position -= self.origin
        index = bisect_right(self.runs, position, key=lambda run: run.start) - 1
        text, start, end, fixed = self.runs[index]
        if fixed or not start <= position < end:
            return None
        return self.run_offsets[index] + min(position - start, len(text) - 1)

"""Prose that remembers where in the source it came from."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import Final, NamedTuple

OPAQUE = "\ufffc"  # Stands in the prose for code, math or a reference.
# The places of a run's fields.
_TEXT: Final = 0
_START: Final = 1
_END: Final = 2


class Run(NamedTuple):
    """`text` is how `source[start:end]` reads. They match letter by letter if equally long."""

    text: str
    start: int
    end: int
    fixed: bool = False  # It stands for markup, so no fix may change it.


class Block(NamedTuple):
    """A paragraph, heading, cell or comment, normalised. The source between its runs is markup."""

    text: str
    runs: tuple[tuple[str, int, int, bool], ...]  # Plain tuples, which the garbage collector stops visiting.
    run_offsets: tuple[int, ...]  # Where each run starts in `text`.
    fragment: bool
    growth: range | None  # How much longer a fix may make it, where columns have meaning.
    origin: int = 0  # The runs count from here, so that a cached block moves at no cost.

    @classmethod
    def of(cls, runs: Sequence[Run], fragment: bool = False, growth: range | None = None) -> "Block":
        texts = [run.text for run in runs]
        offsets = (0, *accumulate(map(len, texts[:-1])))
        return cls("".join(texts), tuple([run[:] for run in runs]), offsets, fragment, growth)

    @property
    def start(self) -> int:
        return self.origin + self.runs[0][_START]

    @property
    def end(self) -> int:
        return self.origin + self.runs[-1][_END]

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
        return start >= 0 and end <= self.run_offsets[index] + len(self.runs[index][_TEXT])

    def offset_of(self, position: int) -> int | None:
        """Where the source's character at `position` is in the text; None if it is not prose."""
        position -= self.origin
        index = bisect_right(self.runs, position, key=lambda run: run[_START]) - 1
        text, start, end, fixed = self.runs[index]
        if fixed or not start <= position < end:
            return None
        return self.run_offsets[index] + min(position - start, len(text) - 1)

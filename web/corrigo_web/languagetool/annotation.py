"""A source that the client has split into text and markup, and the way back from its prose."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec
from rapidfuzz.distance import Postfix, Prefix

from corrigo import Finding


class Piece(msgspec.Struct, rename="camel"):
    text: str | None = None
    markup: str | None = None
    interpret_as: str | None = None

    def __post_init__(self) -> None:
        if (self.text is None) == (self.markup is None):
            raise ValueError("an item must hold exactly one of 'text' and 'markup'")
        if self.text is not None and self.interpret_as is not None:
            raise ValueError("'interpretAs' goes only with 'markup'")

    @property
    def source(self) -> str:
        return self.text or self.markup or ""

    @property
    def prose(self) -> str:
        return self.text or self.interpret_as or ""


class AnnotatedText:
    def __init__(self, pieces: Sequence[Piece]) -> None:
        self.source = "".join(piece.source for piece in pieces)
        self.prose = "".join(piece.prose for piece in pieces)
        # For each character of the prose, the stretch of source that it stands for.
        self._starts: list[int] = []
        self._ends: list[int] = []
        self._stand_ins: set[int] = set()  # Where the prose stands for markup, which no fix may touch.
        end = 0
        for piece in pieces:
            start, end, length = end, end + len(piece.source), len(piece.prose)
            if piece.prose == piece.source:
                self._starts += range(start, end)
                self._ends += range(start + 1, end + 1)
                continue
            if not piece.source.isspace():
                self._stand_ins.update(range(len(self._starts), len(self._starts) + length))
            self._starts += [start] * length
            self._ends += [end] * length

    def span(self, start: int, end: int) -> tuple[int, int]:
        """The source of a stretch of prose that is not empty."""
        return self._starts[start], self._ends[end - 1]

    def locate(self, finding: Finding) -> Finding | None:
        """The finding in the source, with fixes that keep all markup; None if it is about markup."""
        fixes = [self._fix(finding, replacement) for replacement in finding.replacements]
        if fixes[0] is None if fixes else self._touches_markup(finding.start, finding.end):
            return None
        start, end = self.span(finding.start, finding.end)
        return replace(finding, start=start, end=end, replacements=tuple(f for f in fixes if f is not None))

    def _fix(self, finding: Finding, replacement: str) -> str | None:
        """Changes only the characters that differ, so that the markup around them stays in place."""
        wrong = self.prose[finding.start : finding.end]
        tail = Postfix.similarity(wrong, replacement)
        head = Prefix.similarity(wrong[: len(wrong) - tail], replacement[: len(replacement) - tail])
        first, last = finding.start + head, finding.end - tail
        if self._touches_markup(first, last) or self._is_inside_markup(first) or self._is_inside_markup(last):
            return None
        start, end = self.span(finding.start, finding.end)
        if first < last:
            cut, resume = self.span(first, last)
        else:
            cut = resume = self._ends[first - 1] if head else start
        kept = (self.source[self._ends[index] : self._starts[index + 1]] for index in range(first, last - 1))
        changed = replacement[head : len(replacement) - tail]
        return "".join([self.source[start:cut], changed, *kept, self.source[resume:end]])

    def _is_inside_markup(self, offset: int) -> bool:
        return 0 < offset < len(self.prose) and self._ends[offset - 1] > self._starts[offset]

    def _touches_markup(self, start: int, end: int) -> bool:
        return not self._stand_ins.isdisjoint(range(start, end))

"""Prose that remembers where in the source it came from, and carries fixes back there."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from corrigo.finding import Finding

OPAQUE = "\ufffc"  # Stands in the prose for code, math or a reference.


class Run(NamedTuple):
    """`text` is how `source[start:end]` reads. They match letter by letter if equally long."""

    text: str
    start: int
    end: int


@dataclass(frozen=True)
class Block:
    """A paragraph, heading, cell or comment. The source between its runs is markup."""

    runs: tuple[Run, ...]
    fragment: bool = False

    @cached_property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)

    @cached_property
    def _run_offsets(self) -> list[int]:
        return [0, *accumulate(len(run.text) for run in self.runs)]

    def source_range(self, offset: int) -> tuple[int, int]:
        """The source of the character at `offset` in the text."""
        index = bisect_right(self._run_offsets, offset) - 1
        run = self.runs[index]
        if len(run.text) != run.end - run.start:
            return run.start, run.end
        start = run.start + offset - self._run_offsets[index]
        return start, start + 1

    def to_source(self, finding: Finding, source: str) -> Finding:
        """Move a finding on the text to the source, keeping the markup that it spans."""
        ranges = [self.source_range(offset) for offset in range(finding.start, finding.end)]
        old = self.text[finding.start : finding.end]
        fixes = tuple(_rewrite(source, ranges, old, new) for new in finding.replacements)
        return replace(finding, start=ranges[0][0], end=ranges[-1][1], replacements=fixes)


def _rewrite(source: str, ranges: list[tuple[int, int]], old: str, new: str) -> str:
    position, end = ranges[0][0], ranges[-1][1]
    if source[position:end] == old:
        return new
    parts = []
    for operation, i, j, k, m in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        inserted = "" if operation == "equal" else new[k:m]
        for start, stop in ranges[i:j]:
            parts += [source[position : stop if operation == "equal" else start], inserted]
            position, inserted = stop, ""
        parts.append(inserted)
    return "".join(parts)

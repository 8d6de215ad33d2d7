"""Comments that turn checking off for a line, a region or a file, or for some rules."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from corrigo.finding import Finding

# It opens a comment or one of its lines, or follows another tool's pragma. " -- " brings in a reason.
DIRECTIVE = re.compile(
    r"(?:^[ \t]*+|(?<=[#/;] ))corrigo: ?(?P<action>enable|disable(?:-line|-next-line|-file)?)(?![\w-])"
    r"(?P<names>(?:[ \t,]++\w[\w-]*+)*+)[ \t]*+(?:$|--|#|//)",
    re.MULTILINE,
)
_EVERYTHING = "*"
_LINE_END = re.compile(r"\r\n?|\n")
_BLANK = re.compile(r"\s*")


class Directive(NamedTuple):
    action: str
    names: tuple[str, ...]  # Rule ids and categories; none means all.
    start: int
    end: int  # Of its comment, or of its line in a longer comment.


class Suppression:
    """Answers whether the directives of a source silence a finding."""

    def __init__(self, source: str, directives: Sequence[Directive]) -> None:
        self._line_ends = [match.end() for match in _LINE_END.finditer(source)] if directives else []
        self._in_file: set[str] = set()
        self._in_line: set[tuple[str, int]] = set()
        self._switches: dict[str, list[tuple[int, bool]]] = defaultdict(list)
        for action, names, start, end in directives:
            for name in names or (_EVERYTHING,):
                if action == "disable-file":
                    self._in_file.add(name)
                elif action == "disable-line":
                    self._in_line.add((name, self._line(start)))
                elif action == "disable-next-line":
                    self._in_line.add((name, self._line_after(end, source)))
                else:
                    self._switches[name].append((start, action == "disable"))

    @property
    def silences_everything(self) -> bool:
        return _EVERYTHING in self._in_file

    def silences(self, finding: Finding) -> bool:
        if not (self._in_file or self._in_line or self._switches):
            return False
        lines = {self._line(finding.start), self._line(finding.end - 1)}
        latest = (-1, False)
        for name in (finding.rule, finding.category, _EVERYTHING):
            if name in self._in_file or any((name, line) in self._in_line for line in lines):
                return True
            switches = self._switches.get(name, [])
            if passed := bisect_right(switches, (finding.start, True)):
                latest = max(latest, switches[passed - 1])
        return latest[1]

    def _line(self, offset: int) -> int:
        return bisect_right(self._line_ends, offset)

    def _line_after(self, offset: int, source: str) -> int:
        """Blank lines do not count, because formatters put one after a comment."""
        line = self._line(offset - 1)
        blank = _BLANK.match(source, self._line_ends[line]) if line < len(self._line_ends) else None
        return self._line(blank.end()) if blank else line + 1

"""Path patterns as git reads them in `.gitignore`.

They are matched name by name with fnmatch, which cannot backtrack badly. pathspec makes one regex of a
pattern, which can, and after a "!" line it lets in files that git ignores.
"""

import fnmatch
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

_ESCAPE = re.compile(r"\\(.)|\[\^")
_LONGEST = 1000  # No real pattern comes near, and fnmatch takes quadratic time to read unclosed brackets.


class _Pattern(NamedTuple):
    negated: bool
    folders_only: bool
    names: tuple[re.Pattern[str] | None, ...]  # None stands for any number of folders.

    def matches(self, parts: Sequence[str]) -> bool:
        if (last := self.names[-1]) and not last.match(parts[-1]):
            return False
        reached = {0}
        for name in self.names:
            if name is None:
                reached = set(range(min(reached), len(parts) + 1))
            elif not (reached := {at + 1 for at in reached if at < len(parts) and name.match(parts[at])}):
                return False
        return len(parts) in reached


class Patterns:
    def __init__(self, lines: Iterable[str]) -> None:
        self._last_first = list(filter(None, map(_parse, lines)))[::-1]

    def verdict(self, parts: Sequence[str], is_folder: bool) -> bool | None:
        """Whether the last pattern to match a relative path takes it in or out; None if none matches."""
        for pattern in self._last_first:
            if (is_folder or not pattern.folders_only) and pattern.matches(parts):
                return not pattern.negated
        return None

    def cover(self, parts: Sequence[str], is_folder: bool) -> bool:
        """Whether a relative path is matched, or lies in a folder that is."""
        depths = range(1, len(parts) + 1)
        return any(self.verdict(parts[:depth], is_folder or depth < len(parts)) for depth in depths)


def _parse(line: str) -> _Pattern | None:
    line = line if line.endswith("\\ ") else line.rstrip(" ")
    body = line.removeprefix("!").removesuffix("/")
    if not 0 < len(body) < _LONGEST or line.startswith("#"):
        return None
    names = body.removeprefix("/").split("/") if "/" in body else ["**", body]
    # "docs/**" matches what is in the folder, but not the folder.
    names += ["*"] * (names[-1] == "**")
    return _Pattern(line.startswith("!"), line.endswith("/"), tuple(map(_compile, names)))


def _compile(name: str) -> re.Pattern[str] | None:
    if name == "**":
        return None
    return re.compile(fnmatch.translate(_ESCAPE.sub(_as_fnmatch, name)))


def _as_fnmatch(escape: re.Match[str]) -> str:
    if escape[1] is None:
        return "[!"
    return f"[{escape[1]}]" if escape[1] in "*?[" else escape[1]

"""One input: its bytes as text, and its offsets as lines and columns."""

import codecs
import re
import sys
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from corrigo import files
from corrigo.config import Configuration
from corrigo.config.project import absolute
from corrigo.document import MAX_CHARACTERS
from corrigo.errors import InputError

_MAX_BYTES = 4 * MAX_CHARACTERS


class BinaryFileError(InputError):
    """An error where the file was named, and a reason to skip it where a walk found it."""


class Position(NamedTuple):
    """Both count from 1. Columns are code points."""

    line: int
    column: int


@dataclass(frozen=True)
class Target:
    """Something to check, not yet read."""

    name: str  # As reports show it.
    path: Path | None  # None for standard input.
    format: str
    configuration: Configuration
    optional: bool = False  # Skipped if it turns out to be binary.

    def name_from(self, folder: Path) -> str:
        """With forward slashes: relative to `folder` if the file lies in it, and otherwise absolute."""
        path = absolute(Path(self.name))
        return (path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix()


@dataclass(frozen=True)
class Source:
    target: Target
    text: str

    @cached_property
    def _line_starts(self) -> list[int]:
        first = int(self.text.startswith(files.BOM))
        return [first, *(match.end() for match in re.finditer(r"\r\n?|\n", self.text))]

    def position(self, offset: int) -> Position:
        line = bisect_right(self._line_starts, offset, lo=1)
        return Position(line, max(offset - self._line_starts[line - 1], 0) + 1)

    def line_span(self, line: int) -> tuple[int, int]:
        """Without the line end."""
        start = self._line_starts[line - 1]
        if line == len(self._line_starts):
            return start, len(self.text)
        end = self._line_starts[line]
        return start, end - (2 if self.text.endswith("\r\n", start, end) else 1)


def read_source(target: Target) -> Source:
    with files.reporting(target.name, "read"):
        if target.path is None:
            data = sys.stdin.buffer.read(_MAX_BYTES + 1) if sys.stdin else b""
        else:
            with target.path.open("rb") as file:
                data = file.read(_MAX_BYTES + 1)
    # UTF-16 is full of NUL bytes too, but its owner needs to hear that it went unchecked.
    if b"\0" in data and not data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise BinaryFileError(f"{target.name}: a binary file, or text that is not saved as UTF-8")
    if len(data) > _MAX_BYTES:
        raise InputError(f"{target.name}: too large: the limit is {MAX_CHARACTERS:,} characters")
    return Source(target, files.decode(data, target.name))

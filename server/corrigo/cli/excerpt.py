"""A finding as people read it: where it is, its line, and an underline."""

from typing import TextIO

from corrigo.cli.source import Source
from corrigo.cli.terminal import printable, printable_line, styled
from corrigo.config import Severity
from corrigo.finding import Finding

_WIDTH = 110  # A longer line is clipped round the finding.
_COLOURS = {
    Severity.ERROR: "red",
    Severity.WARNING: "yellow",
    Severity.INFORMATION: "blue",
    Severity.HINT: "dim",
}


def describe(source: Source, finding: Finding, stream: TextIO, hint: str = "") -> str:
    """Three lines, coloured if `stream` is a terminal. `hint` follows the underline."""
    line, column = source.position(finding.start)
    severity = source.target.configuration.severity(finding)
    before, marked, after = _clipped(source, finding, line)
    indent = _width(_shown(before))
    underline = "^" * max(_width(_shown(before + marked)) - indent, 1)
    place = styled(printable_line(f"{source.target.name}:{line}:{column}:"), "bold", stream)
    label = styled(f"{severity}:", _COLOURS[severity], stream)
    rule = styled(printable(f"[{finding.rule}]"), "dim", stream)
    gutter = f"{line:>5}"
    return (
        f"{place} {label} {printable(finding.message)} {rule}\n"
        f"{gutter} | {_shown(before + marked + after)}\n"
        f"{' ' * len(gutter)} | {' ' * indent}{styled(underline, _COLOURS[severity], stream)}"
        + (f" {styled(printable(hint), 'green', stream)}" if hint else "")
    )


def suggestions(finding: Finding, count: int = 3) -> str:
    return ", ".join(map(show_fix, finding.replacements[:count]))


def show_fix(replacement: str) -> str:
    if not replacement:
        return "(remove)"
    return replacement if replacement.replace("'", "").replace("’", "").isalnum() else f'"{replacement}"'


def _clipped(source: Source, finding: Finding, line: int) -> tuple[str, str, str]:
    """The first line of the finding: the text before it, itself, and the text after it."""
    first, last = source.line_span(line)
    start = min(max(finding.start, first), last)
    end = min(finding.end, last, start + _WIDTH)
    room = _WIDTH - (end - start)
    left = max(first, start - max(room // 2, room - (last - end)))
    right = min(last, left + _WIDTH)
    text = source.text
    return "…" * (left > first) + text[left:start], text[start:end], text[end:right] + "…" * (right < last)


def _shown(text: str) -> str:
    """A tab stop would move with the gutter and the clipping, so a tab is a fixed run of spaces."""
    return printable(text.replace("\t", "    "))


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return wcswidth(text)

"""reStructuredText, with the directives and roles of Sphinx."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from corrigo.formats.builder import Builder, Reading, inline_markup
from corrigo.formats.layout import Line, lines_of

_MARKUP = inline_markup(
    r"""
      \\\s | \\(?P<escaped>.) | \[(?:\d++|\#[\w-]*+|\*)\]_
    | (?<![\w`])(?:
          (?P<opaque>``(?:[^`]|`(?!`))++``++)
        | (?::(?:ref|doc|term):)?`(?P<text>(?:[^`<\s]|\s++(?!<))++)\s++<[^`<>]++>`_{0,2}
        | :(?:emphasis|strong|dfn):`(?P<text>[^`]++)`
        | (?P<opaque>(?:(?::[\w.+-]++){1,3}:|_)?`[^`]++`(?:__?|:[\w.+-]++:)?)
        | (?P<opaque>\|(?=\S)[^|]++(?<=\S)\|_{0,2} | \[[\w.-]++\]_
            | (?<![.-])[^\W_]++(?:[._-][^\W_]++)*+__?(?!\w))
        | (?<!\*)(?P<stars>\*{1,3})(?=[^\s*])(?P<text>[^*]++)(?<=\S)(?P=stars)(?![\w*])
      )
    """,
    openings=r"_|(?<![\w.-])[^\W_]++[._-]",
)
_ADORNMENT = re.compile(r"([!-/:-@\[-`{-~])\1+")
_DIRECTIVE = re.compile(r"\.\. ++(?P<name>[\w.+-]++(?::[\w.+-]++)*+) ?::")
_FIELD = r":(?P<field>[^\s:`][^:`]*+):(?:\s|$)"
_OPTION = re.compile(_FIELD)
_MARKER = re.compile(
    rf"(?:[-*+•|]|\(?(?P<number>\d++|\#|(?i:[a-z]|[ivx]{{2,4}}))[.)]|\.\. \[[^\]\s]++\])(?:\s|$)"
    rf"|{_FIELD}|--?\w.{{0,60}}?(?:  |$)"
)
_DATA_FIELD = re.compile(
    r"(?:r|var)?type\b|meta\b|(?i:authors?|contact|version|date|copyright|license|tags|keywords|slug)$"
)
_GRID_BORDER = re.compile(r"\+[-=][-=+]*\+")
_SIMPLE_BORDER = re.compile(r"=++(?: ++=++)++")

_ADMONITIONS = "attention caution danger error hint important note tip warning seealso todo impl-detail"
_VERSIONS = "versionadded versionchanged versionremoved deprecated"
_TITLED = "admonition topic sidebar rubric table list-table dropdown card"
_CONTAINERS = (
    "figure container only ifconfig compound epigraph highlights pull-quote glossary hlist tabs tab tab-set "
    "tab-item grid grid-item grid-item-card envvar confval describe object event type member macro var struct"
)
# Descriptions of objects, such as "c:enum", "http:get" and "coroutinefunction".
_DESCRIPTION = re.compile(
    r":|(?:function|method|class|attribute|property|data|exception|decorator|module|option)$"
)
# Each directive whose body is prose, and how many words of its first line are not. Others hold code or data.
_PROSE_DIRECTIVES: dict[str, int | None] = (
    dict.fromkeys(f"{_ADMONITIONS} {_TITLED}".split(), 0)
    | dict.fromkeys(_VERSIONS.split(), 1)
    | dict.fromkeys(_CONTAINERS.split())
)
_SAME_WIDTH = range(1)


def read(source: str) -> Reading:
    out = Builder(source)
    scanner = _Scanner(out, [*lines_of(out.source), *[Line("", len(out.source), 0)] * 2])
    scanner.scan()
    return out.finish()


class _Scanner:
    def __init__(self, out: Builder, lines: list[Line]) -> None:
        self._out, self._lines = out, lines  # Two blank lines at the end save checks of the index.
        self._index = 0  # Of the next line.

    def scan(self) -> None:
        while self._index < len(self._lines) - 2:
            self._index += 1
            if (line := self._lines[self._index - 1]).text:
                self._element(line, self._lines[self._index])

    def _element(self, line: Line, below: Line) -> None:
        margin, is_item = line.indent, False
        # A few markers can share a line, as in a table made of lists.
        for _ in range(4):
            if not (marker := _MARKER.match(line.text)):
                break
            if (
                marker["number"]
                and below.text
                and below.indent == line.indent
                and not _MARKER.match(below.text)
            ):
                break  # "A. Smith wrote" only looks like an item.
            if marker["field"] and _DATA_FIELD.match(marker["field"]):
                self._skip_indented(margin)
                return
            margin, is_item, line = line.indent, True, line.after(marker.end())
        if directive := _DIRECTIVE.match(line.text):
            self._directive(directive["name"].lower(), line, line.after(directive.end()))
        elif line.text == ".." or line.text.startswith((".. ", "__ ")):
            lines = [line.after(2), *self._skip_indented(line.indent)]
            self._out.comment(line.start, lines[-1].end, "\n".join(line.text for line in lines))
        elif line.text.startswith(">>>"):
            self._take_lines(-1)
            self._out.display()
        elif _GRID_BORDER.fullmatch(line.text):
            self._grid_table([line, *self._take_lines(-1)])
        elif _SIMPLE_BORDER.fullmatch(line.text):
            self._simple_table(line)
        elif _ADORNMENT.fullmatch(line.text) and line.text != "::":
            return
        elif _ADORNMENT.fullmatch(below.text) and len(below.text) >= min(len(line.text), 4) and line.text:
            # The title must not outgrow its underline, even if every word is mended.
            room = max(len(below.text) - len(line.text) - line.indent + below.indent, 0) // len(
                line.text.split()
            )
            self._read([line], fragment=True, growth=range(-len(line.text), room + 1))
        elif is_item:
            self._paragraph([line, *self._take_lines(margin)], min(line.indent, margin + 3), fragment=True)
        else:
            self._paragraph([line, *self._take_lines(margin - 1, margin)], margin, fragment=False)

    def _directive(self, name: str, line: Line, argument: Line) -> None:
        if name not in _PROSE_DIRECTIVES and not _DESCRIPTION.search(name):
            self._skip_indented(line.indent)
            self._out.display()
            return
        skipped, lines = _PROSE_DIRECTIVES.get(name), self._take_lines(line.indent)
        if skipped is not None:
            argument = argument.after(len(argument.text.partition(" ")[0]) * skipped)
            self._paragraph([argument, *lines], line.indent + 3, fragment=name not in _ADMONITIONS.split())
        while (option := self._lines[self._index]).indent > line.indent and _OPTION.match(option.text):
            self._index += 1
            self._take_lines(option.indent)

    def _paragraph(self, lines: Sequence[Line], margin: int, fragment: bool) -> None:
        """If it ends in "::", what is indented beyond `margin` after it is code."""
        last = lines[-1]
        if not last.text.endswith("::"):
            self._read(lines, fragment)
            return
        self._read([*lines[:-1], last._replace(text=last.text[:-2])], fragment)
        if last.text[-3:-2].strip():
            self._out.literal(":", last.end - 2, last.end, fixed=True)
        self._skip_indented(margin if len(lines) == 1 else last.indent)
        self._out.display()

    def _grid_table(self, lines: Sequence[Line]) -> None:
        for is_border, group in groupby(lines, lambda line: line.text[0] == "+"):
            rows = [] if is_border else list(group)
            bars = [{match.start() for match in re.finditer(r"\|", row.text)} for row in rows]
            for left, right in pairwise(sorted(set.intersection(*bars)) if bars else ()):
                self._cell(rows, left + 1, right)

    def _simple_table(self, border: Line) -> None:
        starts = [match.start() for match in re.finditer("=+", border.text)]
        rows: list[list[Line]] = []
        while (line := self._lines[self._index]).text or self._lines[self._index + 1].text:
            self._index += 1
            if _SIMPLE_BORDER.fullmatch(line.text) and not self._lines[self._index].text:
                break
            if line.text.strip("=- ") and line.indent >= border.indent:
                padding = min(line.indent - border.indent, line.start)
                rows += [] if padding and rows else [[]]
                rows[-1].append(Line(" " * padding + line.text, line.start - padding, border.indent))
        for row in rows:
            width = max(len(line.text) for line in row)
            for left, right in pairwise([*starts[: width // 2 + 1], width + starts[-1]]):
                row = [line for line in row if len(line.text) > left]  # Short lines are not visited again.
                self._cell(row, left, right)

    def _cell(self, rows: Sequence[Line], left: int, right: int) -> None:
        """Other cells lie between the lines of this one, and no fix may move its edge."""
        parts = [Line(row.text[left:right], row.start + left, 0).after(0) for row in rows]
        parts = [part._replace(text=part.text.rstrip()) for part in parts if part.text]
        if any("::" in part.text or part.text.count("`") % 2 or part.text.count("``") % 2 for part in parts):
            return
        self._out.begin(fragment=True, growth=_SAME_WIDTH)
        for part in parts:
            self._out.inline(_MARKUP, part.start, part.end)
            self._out.line_break(part.end, part.end + 1)

    def _read(self, lines: Sequence[Line], fragment: bool, growth: range | None = None) -> None:
        self._out.begin(fragment, growth)
        self._out.inline(_MARKUP, lines[0].start, lines[-1].end)

    def _take_lines(self, margin: int, deepest: int | None = None) -> list[Line]:
        """The next lines that are indented beyond `margin`, up to a blank line or a nested element."""
        first = self._index
        while (line := self._lines[self._index]).text and line.indent > margin:
            is_nested = (
                line.indent > deepest if deepest is not None else margin >= 0 and _starts_element(line)
            )
            if is_nested:
                break
            self._index += 1
        return self._lines[first : self._index]

    def _skip_indented(self, margin: int) -> list[Line]:
        skipped: list[Line] = []
        while self._index < len(self._lines) - 2:
            line = self._lines[self._index]
            if line.text and line.indent <= margin:
                break
            self._index += 1
            if line.text:
                skipped.append(line)
        return skipped


def _starts_element(line: Line) -> bool:
    return bool(_OPTION.match(line.text)) or line.text.startswith(("- ", "* ", ".. "))

"""Plain text as people paste it, with hard wraps, lists, quoted mail and indented code."""

import re
from itertools import groupby

from corrigo.formats.builder import Builder, Reading, ends_sentence, overwritten
from corrigo.formats.codelike import is_code, is_example
from corrigo.formats.layout import CASUAL_MARKUP, Line, Unit, lines_of, paragraphs, units

_QUOTE_MARKS = re.compile(r"^[ \t]{0,3}>(?!>> )(?:[ \t]?>)*+", re.MULTILINE)
_FENCED = re.compile(r"^[ \t]*+```[\w+-]*+[ \t]*+\n(?:(?![ \t]*+```).*\n)*+[ \t]*+```", re.MULTILINE)
# Plain text has no comments, so a directive has a line to itself.
_DIRECTIVE_LINE = re.compile(r"^(?:#|//|<!--)? ?(corrigo: ?(?:dis|en)able.*)", re.MULTILINE)
_CODE_INDENT = 4


def read(source: str) -> Reading:
    out = Builder(source, keeps_spaces=True, stops_optional=False)
    read_lines(out)
    return out.finish()


def read_lines(out: Builder, start: int = 0) -> None:
    """Read `out.source` from `start`, which is the start of a line."""
    out.source = overwritten(out.source, [match.span() for match in _FENCED.finditer(out.source)])
    directives = list(_DIRECTIVE_LINE.finditer(out.source))
    for match in directives:
        out.comment(*match.span(), match[1])
    out.source = overwritten(out.source, [match.span() for match in directives])
    quotes = list(_QUOTE_MARKS.finditer(out.source))
    depths = {match.start(): match[0].count(">") for match in quotes}
    out.source = overwritten(out.source, [match.span() for match in quotes])

    def depth(line: Line) -> int:
        return depths.get(out.source.rfind("\n", 0, line.start) + 1, 0) if depths else 0

    found = []
    for quoted, group in groupby(lines_of(out.source, start), depth):
        lines = list(group)
        margin = min((line.indent for line in lines if line.text), default=0) if quoted else 0
        for paragraph in paragraphs(lines):
            found += [(unit, margin) for unit in units(paragraph)]
    for unit, margin in found:
        if not unit.is_item and _is_code(unit, margin):
            out.display()
        else:
            # A lone line is the writer's sentence, even if it lacks its full stop.
            out.begin(unit.is_item or (unit.is_heading and len(found) > 1))
            _read_unit(out, unit, margin)


def _is_code(unit: Unit, margin: int) -> bool:
    if all(line.indent >= margin + _CODE_INDENT for line in unit.lines) and is_example(unit.lines):
        return len(unit.lines[0].text) < 80 or is_code(unit.lines[0].text)
    return unit.lines[0].text.startswith((">>> ", "$ ")) and is_code(unit.lines[0].text)


def _read_unit(out: Builder, unit: Unit, margin: int) -> None:
    """Code may follow its introduction with no blank line between them."""
    start, above, in_code = unit.lines[0].start, unit.lines[0], False
    for line in unit.lines[1:]:
        is_set_off = line.indent >= max(unit.lines[0].indent, margin) + _CODE_INDENT
        starts_code = is_set_off and not in_code and (above.text[-1:] == ":" or is_code(line.text))
        if starts_code and is_example([line]) and (ends_sentence(above.text) or is_code(line.text)):
            out.inline(CASUAL_MARKUP, start, above.end)
            out.display()
            in_code = True
        elif in_code and not is_set_off:
            start, in_code = line.start, False
        above = line
    if not in_code:
        out.inline(CASUAL_MARKUP, start, above.end)

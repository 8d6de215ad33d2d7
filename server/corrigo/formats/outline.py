"""Reads a format whose structure shows at the starts of its lines, given a pattern for that structure."""

import regex

from corrigo.formats.builder import Builder, Reading, first_group

# AsciiDoc puts a cell's span and style just before its bar.
_CELL = regex.compile(r"\|(?P<text>(?:\\\||(?!\s(?:[\d.]{1,5}[+*])?[<^>.]{0,3}[adehlms]?(?<=\S)\|)[^|])++)")


def read_outline(source: str, structure: regex.Pattern[str], markup: regex.Pattern[str]) -> Reading:
    """Each match of `structure` ends a block, and what lies between matches is prose with inline `markup`.

    A match is dropped, but for the part that a group names: `title` is a fragment, `item` starts one,
    `term` does both, `cells` are parted by bars, and `comment` may be a directive. After `display`,
    a sentence may go on.
    """
    out, position = Builder(source), 0
    for match in structure.finditer(out.source):
        out.inline(markup, position, match.start())
        position = match.end()
        kind = first_group(match, "title", "term", "item", "cells", "comment", "display")
        out.begin(fragment=kind in ("title", "term", "item"))
        if kind in ("title", "term"):
            out.inline(markup, *match.span(kind))
            out.begin(fragment=kind == "term")
        elif kind == "cells":
            for cell in _CELL.finditer(out.source, *match.span(kind)):
                out.begin(fragment=True)
                out.inline(markup, *cell.span("text"))
        elif kind in ("comment", "display"):
            out.comment(*match.span(), match["comment"] or "")
            out.display()
    out.inline(markup, position, len(out.source))
    return out.finish()
